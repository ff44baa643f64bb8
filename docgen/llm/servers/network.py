"""Why no connection came about: a certificate, a proxy, or a server that is not there."""

import os
import ssl
from collections.abc import Iterator
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from docgen.errors import InputError, ModelError
from docgen.llm.servers.refusals import DiagnosedError

_NOT_TLS = ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE", "UNKNOWN_PROTOCOL")


def bad_setting(error: OSError | ValueError | httpx2.InvalidURL) -> InputError:
    """For an HTTP client that cannot be set up from the environment."""
    if isinstance(error, OSError):
        return InputError(
            f"SSL_CERT_FILE should name a file of certificates in PEM format. {os.environ.get('SSL_CERT_FILE')} "
            f"cannot be used: {error.strerror or error}."
        )
    variables = " or ".join(_variable(scheme) for scheme in ("https", "http", "all") if getproxies().get(scheme))
    if not variables:
        return InputError(f"The base URL cannot be used: {error}.")
    # The error is not quoted, because it may hold the proxy's password.
    return InputError(f"{variables} should look like http://host:3128 or socks5://host:1080.")


def failed_connection(error: BaseException, address: str) -> ModelError:
    causes = list(_causes(error))
    if untrusted := next((cause for cause in causes if isinstance(cause, ssl.SSLCertVerificationError)), None):
        return DiagnosedError(
            f"The certificate of {address} is not trusted ({untrusted.verify_message.rstrip('.')}). If a private "
            "authority signed it, set SSL_CERT_FILE to that authority's certificate; otherwise check --base-url.",
            "fatal",
            "network",
        )
    if any(isinstance(cause, ssl.SSLError) and getattr(cause, "reason", None) in _NOT_TLS for cause in causes):
        return DiagnosedError(f"{address} does not speak TLS. Try http:// in --base-url.", "fatal", "network")
    is_of_proxy = any(isinstance(cause, httpx2.ProxyError) or _is_of_socks(cause) for cause in causes)
    if not (is_of_proxy or any(isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout) for cause in causes)):
        return ModelError("the connection was dropped")
    reason = next(
        (str(cause) for cause in reversed(causes) if str(cause) and isinstance(cause, Exception)), "no answer"
    )
    if variable := _proxy_variable(address):
        advice = f"through the proxy in {variable} ({reason}). Check the proxy, or list the host in NO_PROXY"
    else:
        advice = f"({reason}). Check --base-url and that the server is running"
    return DiagnosedError(
        f"Cannot reach {address} {advice}, then run the same command again.", "unreachable", "network"
    )


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _is_of_socks(error: BaseException) -> bool:
    return type(error).__module__.startswith("socksio")


def _proxy_variable(address: str) -> str | None:
    url, proxies = urlsplit(address), getproxies()
    scheme = next((scheme for scheme in (url.scheme, "all") if proxies.get(scheme)), None)
    return _variable(scheme) if scheme and not proxy_bypass(url.hostname or "") else None


def _variable(scheme: str) -> str:
    return f"{scheme}_proxy" if f"{scheme}_proxy" in os.environ else f"{scheme.upper()}_PROXY"

"""Private authorities and proxies, all on loopback."""

import os
import select
import socket
import socketserver
import ssl
import threading

import pytest
import trustme

import docgen
from tests.builders import free_port, outline
from tests.stand_in import StandIn


@pytest.fixture(autouse=True)
def no_proxy_from_the_environment(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


class Socks(socketserver.BaseRequestHandler):
    """SOCKS 5 with no password. Whatever is asked for, it connects to the stand-in."""

    def handle(self):
        client = self.request
        client.recv(64)
        client.sendall(b"\x05\x00")
        self.server.asked.append(client.recv(512))
        with socket.create_connection(self.server.target) as target:
            client.sendall(b"\x05\x00\x00\x01" + bytes(6))
            while data := (source := select.select([client, target], [], [])[0][0]).recv(65536):
                (target if source is client else client).sendall(data)


def test_private_authority_is_named_and_then_trusted(generate, monkeypatch, tmp_path):
    authority, context, secure = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), StandIn()
    authority.issue_cert("127.0.0.1").configure_cert(context)
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    writer = docgen.Endpoint(base_url=secure.url.replace("http:", "https:"), model="stand-in")
    with secure:
        for endpoint in (writer, writer.naming(None)):
            with pytest.raises(docgen.GenerationError, match=r"certificate .* not trusted.*SSL_CERT_FILE"):
                generate(outline(1), writer=endpoint)
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        assert generate(outline(1), writer=writer).errors == []


@pytest.mark.parametrize("content", [None, "not a certificate"])
def test_unusable_file_of_certificates_is_named(content, generate, monkeypatch, tmp_path):
    if content:
        (tmp_path / "ca.pem").write_text(content)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    with pytest.raises(docgen.InputError, match=r"SSL_CERT_FILE.*ca\.pem"):
        generate(outline(1))


def test_https_to_a_plain_server_says_so(server, generate):
    with pytest.raises(docgen.GenerationError, match="Try http://"):
        generate(outline(1), writer=docgen.Endpoint(base_url=server.url.replace("http:", "https:"), model="m"))


def test_calls_go_through_a_socks_proxy(server, generate, monkeypatch):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks) as proxy:
        proxy.target, proxy.asked, proxy.daemon_threads = server.server_address, [], True
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        result = generate(outline(1))
        proxy.shutdown()
    assert result.errors == [] and proxy.asked[0].endswith(server.server_port.to_bytes(2))


@pytest.mark.parametrize(("variable", "scheme"), [("ALL_PROXY", "socks5"), ("http_proxy", "http")])
def test_proxy_that_is_down_is_blamed_and_its_password_is_not_shown(variable, scheme, generate, monkeypatch):
    monkeypatch.setenv(variable, f"{scheme}://me:hush@127.0.0.1:{free_port()}")
    with pytest.raises(docgen.GenerationError, match=f"(?i)proxy in {variable}.*NO_PROXY") as raised:
        generate(outline(1))
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize("proxy", ["socks4://me:hush@127.0.0.1:9", "socks5://127.0.0.1:port"])
def test_proxy_of_an_unknown_kind_is_bad_input(proxy, generate, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", proxy)
    with pytest.raises(docgen.InputError, match="ALL_PROXY should look like") as raised:
        generate(outline(1))
    assert "hush" not in str(raised.value)

"""What is known of each kind of server before it is asked. Everything else is learnt from its answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal
from urllib.parse import parse_qs, urlsplit

from docgen.settings import Endpoint

Role = Literal["writer", "judge", "painter"]
JsonMode = Literal["bounded_schema", "schema", "object", "text"]

FLAGS: Mapping[Role, str] = {"writer": "--model", "judge": "--judge-model", "painter": "--image-model"}


@dataclass(frozen=True, kw_only=True)
class Provider:
    hosts: tuple[str, ...] = ()
    """Each stands for its subdomains too."""
    path: str = ""
    """Of its API, for a URL that has none."""
    key_header: str | None = None
    """Where the key goes, besides `Authorization`."""
    needs_key: bool = False
    has_default_models: bool = False
    names_deployments: bool = False
    """Whether a model goes by a name that its user chose."""
    lists_context: bool = True
    """Whether `/models` may tell a model's context size."""
    context: int = 8192
    """For a model of which nothing else is known."""
    may_trim: bool = True
    """Whether it may drop part of a long prompt without a word."""
    thinks: bool = False
    """Whether most of its models do, so that they get room for it from the first call."""
    limit_name: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    json_mode: JsonMode = "bounded_schema"
    must_ask_for_base64: bool = False


COMPATIBLE = Provider()
_HOSTED = Provider(needs_key=True, lists_context=False, context=128_000, may_trim=False, thinks=True)
OPENAI = replace(
    _HOSTED,
    hosts=("api.openai.com",),
    path="/v1",
    has_default_models=True,
    limit_name="max_completion_tokens",
    json_mode="schema",
)
AZURE = replace(
    OPENAI,
    hosts=("openai.azure.com", "services.ai.azure.com", "cognitiveservices.azure.com"),
    path="/openai/v1",
    key_header="api-key",
    names_deployments=True,
)
ANTHROPIC = replace(_HOSTED, hosts=("api.anthropic.com",), path="/v1", json_mode="schema")
GEMINI = replace(_HOSTED, hosts=("generativelanguage.googleapis.com",), path="/v1beta/openai", must_ask_for_base64=True)
OPENROUTER = Provider(hosts=("openrouter.ai",), path="/api/v1", needs_key=True, thinks=True)
KNOWN = (OPENAI, AZURE, ANTHROPIC, GEMINI, OPENROUTER)

# A local server tells the context that a model was loaded with only outside its compatible API. The keys are what
# `/models` gives as `owned_by`: Ollama's and LM Studio's.
LOADED_MODELS = {"library": "/api/ps", "organization_owner": "/api/v1/models"}
# vLLM, llama.cpp, OpenRouter and Ollama, Groq, and LiteLLM. Not `max_context_length`: a model may be loaded with less.
CONTEXT_KEYS = ("max_model_len", "n_ctx", "context_length", "context_window", "max_input_tokens")


def provider_of(endpoint: Endpoint) -> Provider:
    url = urlsplit(endpoint.base_url)
    for provider in KNOWN:
        if any(f".{url.hostname}".endswith(f".{host}") for host in provider.hosts):
            return provider
    # Only Azure has this query, and a company's gateway to it keeps it.
    return replace(AZURE, needs_key=False) if "api-version" in parse_qs(url.query) else COMPATIBLE

"""Turn a short brief into a finished, illustrated document.

The names in `__all__` are public. Each is imported when it is first used, so that importing docgen is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docgen import gateway
    from docgen.brief import Brief
    from docgen.client import Client, agenerate, generate
    from docgen.document import Document
    from docgen.errors import DocgenError, GenerationError, InputError, ModelError, Notice
    from docgen.illustration.verdict import PictureJudge, Verdict
    from docgen.llm.prompting import Tuned
    from docgen.llm.transport import (
        ChatModel,
        ChatReply,
        ChatRequest,
        ImageModel,
        ImagePart,
        ImageReply,
        ImageRequest,
        Message,
    )
    from docgen.renderers.job import File
    from docgen.renderers.themes import Theme
    from docgen.rendering import render
    from docgen.result import Result
    from docgen.runs.budget import Usage
    from docgen.runs.events import (
        BatchBuilt,
        Event,
        Finished,
        Progress,
        SceneBuilt,
        SectionFinished,
        SkeletonReady,
    )
    from docgen.settings import Endpoint, Price, Settings
    from docgen.tuning.examples import Example

__all__ = [
    "BatchBuilt", "Brief", "ChatModel", "ChatReply", "ChatRequest", "Client", "DocgenError", "Document", "Endpoint",
    "Event", "Example", "File", "Finished", "GenerationError", "ImageModel", "ImagePart", "ImageReply", "ImageRequest",
    "InputError", "Message", "ModelError", "Notice", "PictureJudge", "Price", "Progress", "Result", "SceneBuilt",
    "SectionFinished", "Settings", "SkeletonReady", "Theme", "Tuned", "Usage", "Verdict", "agenerate", "gateway",
    "generate", "render",
]  # fmt: skip

# Searched in this order, so that a light name never costs a heavy import.
_HOMES = (
    "errors", "client", "llm.transport", "document", "renderers.job", "rendering", "illustration.verdict", "brief",
    "settings", "runs.budget", "runs.events", "result", "llm.prompting", "tuning.examples",
)  # fmt: skip


def __getattr__(name: str) -> Any:
    if name == "gateway":
        return import_module("docgen.gateway")
    for home in _HOMES if name in __all__ else ():
        if hasattr(module := import_module(f"docgen.{home}"), name):
            return getattr(module, name)
    raise AttributeError(f"module 'docgen' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__

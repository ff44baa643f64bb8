"""Turn a short brief into a finished, illustrated document.

The names in `__all__` are public. Each is imported when it is first used, so that importing docgen is quick.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docgen import gateway
    from docgen.brief import Brief
    from docgen.claim import Claim
    from docgen.client import Client, agenerate, check, generate, refresh
    from docgen.document import Document
    from docgen.errors import DocgenError, GenerationError, InputError, ModelError, Notice
    from docgen.files.output import File
    from docgen.llm.prompting import Tuned
    from docgen.renderers.rendering import render
    from docgen.renderers.themes import Theme
    from docgen.roles.transport import (
        ChatModel,
        ChatReply,
        ChatRequest,
        ImageModel,
        ImagePart,
        ImageReply,
        ImageRequest,
        Message,
    )
    from docgen.roles.verdict import PictureJudge, Verdict
    from docgen.runs.events import (
        BatchBuilt,
        Event,
        Finished,
        Progress,
        SceneBuilt,
        SectionFinished,
        SkeletonReady,
    )
    from docgen.runs.result import CheckResult, Result
    from docgen.settings import Endpoint, Price, Settings
    from docgen.tuning.examples import Example
    from docgen.usage import Usage

__all__ = [
    "BatchBuilt", "Brief", "ChatModel", "ChatReply", "ChatRequest", "CheckResult", "Claim", "Client", "DocgenError",
    "Document", "Endpoint", "Event", "Example", "File", "Finished", "GenerationError", "ImageModel", "ImagePart",
    "ImageReply", "ImageRequest", "InputError", "Message", "ModelError", "Notice", "PictureJudge", "Price", "Progress",
    "Result", "SceneBuilt", "SectionFinished", "Settings", "SkeletonReady", "Theme", "Tuned", "Usage", "Verdict",
    "agenerate", "check", "gateway", "generate", "refresh", "render",
]  # fmt: skip

# In a checkout without symbolic links, renderers/, prompts/ and samples/ stand only beside this folder.
if not os.path.isdir(os.path.join(__path__[0], "renderers")):
    __path__.append(os.path.dirname(__path__[0]))

# Searched in this order, so that a light name never costs a heavy import.
_HOMES = (
    "errors", "client", "roles.transport", "document", "files.output", "renderers.themes", "renderers.rendering",
    "roles.verdict", "brief", "settings", "runs.events", "runs.result", "llm.prompting", "tuning.examples",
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

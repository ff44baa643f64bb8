"""What a writer is asked for, and what it hands back."""

import os
from dataclasses import dataclass, field
from datetime import UTC, datetime

from docgen.files.output import File
from docgen.renderers.themes import Theme

_EPOCH_2000 = 946_684_800
_EPOCH_1980 = 315_532_800  # the earliest time that a ZIP entry can carry
_EPOCH_2100 = 4_102_444_800


class RenderError(ValueError):
    """A template or an add-on cannot be used."""


def build_time() -> datetime:
    """The time that file headers carry: never the clock's, so that equal input gives equal bytes."""
    stated = os.environ.get("SOURCE_DATE_EPOCH", "").strip()
    seconds = int(stated) if stated.isdecimal() else _EPOCH_2000
    return datetime.fromtimestamp(min(max(seconds, _EPOCH_1980), _EPOCH_2100), UTC)


def length_warning(filled: int, wanted: int) -> str:
    return f"The pictures and text fill {filled} page{'s' * (filled != 1)}, not the {wanted} asked for."


@dataclass(frozen=True)
class RenderJob:
    theme: Theme
    stem: str = "document"
    templates: dict[str, bytes] = field(default_factory=dict)
    embed: bool = False
    time: datetime = field(default_factory=build_time)
    warnings: dict[str, str] = field(default_factory=dict)
    """Kind by message, so that a message is given once however many formats meet its cause."""

    def warn(self, kind: str, message: str) -> None:
        self.warnings[message] = kind

    def file(self, extension: str, mime_type: str, data: bytes) -> File:
        return File(f"{self.stem}.{extension}", mime_type, data)

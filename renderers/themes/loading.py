"""The theme that a name, a theme file or a document's metadata stands for."""

import base64
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from docgen.errors import InputError, suggestion
from docgen.files.attachments import Files, checked_picture
from docgen.files.data import Data, parse_data
from docgen.renderers.themes import NAMES, Theme, derive


def load_theme(name: str, files: Files) -> str | dict[str, Any]:
    """A theme as a document's metadata holds it: a shipped one by name, any other whole."""
    if name.lower() in NAMES:
        return name.lower()
    if not Path(name).suffix:
        raise InputError(f'Unknown theme "{name}".{suggestion(name, NAMES)} Use {", ".join(NAMES)} or a theme file.')
    data = parse_data(files.read(name), name)
    if not isinstance(data.value, dict):
        raise InputError(f'{name} should hold lines of the form "key: value".')
    changes = {key: value for key, value in data.value.items() if value is not None}
    base = changes.pop("extends", "report")
    if base not in NAMES:
        raise InputError(f"{data.place(['extends'])}: a theme extends {', '.join(NAMES)}.")
    if logo := changes.get("logo"):
        changes["logo"] = base64.b64encode(checked_picture(files.beside(name, str(logo)), files)).decode()
    if changes.get("format_version") == "1":
        changes["format_version"] = 1
    try:
        return derive(base, changes).model_dump(mode="json", exclude_none=True)
    except ValidationError as error:
        raise data.explain(error, Theme) from None


def theme_of(stated: str | dict[str, Any] | None) -> Theme:
    if isinstance(stated, dict):
        return Data(stated, "The document's theme").validate(Theme)
    return derive(stated if stated in NAMES else "report", {})

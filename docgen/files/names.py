"""Names for files and for what they hold."""

import hashlib
import json
import os
import re
import unicodedata
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python


def content_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest(*parts: Any) -> str:
    """A stable name for a value."""
    canonical = json.dumps(to_jsonable_python(parts), sort_keys=True)
    return hashlib.sha256(canonical.encode()).hexdigest()[:32]


def path_from(folder: Path, path: str | Path) -> str:
    """The way to `path` from `folder`. To another drive there is none, so that path stays whole."""
    try:
        return os.path.relpath(path, folder)
    except ValueError:
        return os.path.abspath(path)


_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def slug(text: str, fallback: str = "document", length: int = 60) -> str:
    """Letters, digits and hyphens only: safe as a file name on every system."""
    text = re.sub("['’]", "", unicodedata.normalize("NFC", text).lower())
    kept = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in text)
    name = "-".join(kept.split())[:length].strip("-")
    return f"{name}-{fallback}" if _WINDOWS_DEVICES.fullmatch(name) else name or fallback

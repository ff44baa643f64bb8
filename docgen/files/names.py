"""Names for files and for what they hold."""

import hashlib
import json
import os
import re
import unicodedata
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote_to_bytes

from pydantic_core import to_jsonable_python


def content_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest(*parts: Any) -> str:
    """A stable name for a value."""
    canonical = json.dumps(to_jsonable_python(parts), sort_keys=True)
    return hashlib.sha256(canonical.encode()).hexdigest()[:32]


def as_text(name: str) -> str:
    """A file's name may hold bytes or halves of characters that no JSON can. They are spelt out: caf%E9.csv."""
    return re.sub("[\ud800-\udfff]", lambda half: quote(_bytes_of(half[0])), name)


def _bytes_of(half: str) -> bytes:
    try:
        return os.fsencode(half)
    except UnicodeError:  # no file here can have such a name
        return half.encode(errors="surrogatepass")


def on_disk(name: str) -> str:
    """What `as_text` was given, unless the name really holds such percent signs."""
    try:
        return re.sub("(%[89A-F][0-9A-F])+", lambda spelt: os.fsdecode(unquote_to_bytes(spelt[0])), name)
    except UnicodeError:
        return name


def stem_of(path: Path) -> str:
    return as_text(path.stem)


def path_from(folder: Path, path: str | Path) -> str:
    """The way to `path` from `folder`, as text. To another drive there is none, so that path stays whole."""
    try:
        return as_text(os.path.relpath(path, folder))
    except ValueError:
        return as_text(os.path.abspath(path))


def found_at(folder: Path, name: str) -> Path:
    """Where a brief's or a record's name for a file leads. One written on Windows has backslashes."""
    readings = (name, on_disk(name), name.replace("\\", "/"))
    paths = [folder / os.path.expanduser(reading) for reading in dict.fromkeys(readings)]
    return next(filter(os.path.lexists, paths), folder / os.path.expanduser(readings[-1]))


_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def slug(text: str, fallback: str = "document", length: int = 60) -> str:
    """Letters, digits and hyphens only: safe as a file name on every system."""
    text = re.sub("['’]", "", unicodedata.normalize("NFC", text).lower())
    kept = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in text)
    name = "-".join(kept.split())[:length].strip("-")
    return f"{name}-{fallback}" if _WINDOWS_DEVICES.fullmatch(name) else name or fallback

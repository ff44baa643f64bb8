"""The YAML at the head of a Markdown file."""

import re
from typing import Any

from docgen.files.data import parse_data

# Its first line must be a key, since a file may also just open with a rule.
_FRONT_MATTER = re.compile(r"\s*---[ \t]*(\n(?:\s*#.*\n)*\s*[\w-][\w -]*:(?s:.*?)\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_KEYS = {
    "title": "title", "subtitle": "subtitle", "author": "author", "authors": "author", "date": "date",
    "lang": "language", "language": "language",
}  # fmt: skip


def split_front_matter(text: str, name: str) -> tuple[dict[str, str], str]:
    """Those of its keys that a document's metadata has, and the rest of the file. Raises `InputError`."""
    if not (head := _FRONT_MATTER.match(text)):
        return {}, text
    data = parse_data(head[1].encode(), name).value
    stated = data.items() if isinstance(data, dict) else ()
    metadata = {_KEYS[key.lower()]: _text_of(value) for key, value in stated if key.lower() in _KEYS and value}
    return metadata, text[head.end() :]


def _text_of(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text_of, value))
    return _text_of(value.get("name")) if isinstance(value, dict) else str(value or "")

"""Removing the markup that a model puts around what was asked for. Its sentences all stay."""

import re
from collections.abc import Sequence

from docgen.text import prose


def without_echoed_heading(text: str, headings: Sequence[str]) -> str:
    first, _, rest = text.strip().partition("\n")
    is_echo = first.startswith(("#", "**")) and prose.words(first) in map(prose.words, headings)
    return rest.strip() if is_echo and rest.strip() else text.strip()


def without_fence(code: str) -> str:
    return re.sub(r"\A```\S*\n(.*)\n```\s*\Z", r"\1", code, flags=re.DOTALL)


def tidy_items(items: Sequence[str]) -> list[str]:
    """Without empty ones, and without bullets or numbers of their own."""
    return list(filter(None, (re.sub(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+", "", item).strip() for item in items)))

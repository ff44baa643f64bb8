"""What the fields at the head of a document already say, so that it is not printed twice."""

import datetime
import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from docgen.renderers.book.blocks import Block, FieldGroup, Fields
from docgen.text.inline import plain


def opening_fields(blocks: Iterable[Block]) -> list[Fields]:
    return [block for block in takewhile(lambda block: isinstance(block, Fields), blocks) if isinstance(block, Fields)]


def values_of(groups: Iterable[FieldGroup]) -> list[str]:
    return [plain(spans) for group in groups for spans in (group.title, *(field.value for field in group.items))]


def holds_name(texts: Iterable[str], name: str) -> bool:
    """Its parts, such as a person and a firm, may stand on different lines."""
    return _words(name) <= _words(" ".join(texts))


def holds_date(texts: Sequence[str], date: str, language: str) -> bool:
    """A date such as 2026-03-09 is also found as its language writes it."""
    spellings = "|".join(map(re.escape, [date, *_spelled(date, language)] if texts else []))
    return any(re.search(rf"(?<!\w)({spellings})(?!\w)", text, re.I) for text in texts)


def _spelled(date: str, language: str) -> list[str]:
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", date):
        return []
    from babel import UnknownLocaleError, dates

    try:
        day, locale = datetime.date.fromisoformat(date), language.replace("-", "_")
        return [dates.format_date(day, pattern, locale) for pattern in ("long", "medium", "d MMMM y")]
    except (ValueError, UnknownLocaleError):
        return []


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))

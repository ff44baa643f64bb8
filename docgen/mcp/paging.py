"""Replies of a size that an agent's context can take."""

from collections.abc import Iterable, Sequence

from docgen.errors import InputError
from docgen.files.names import as_text

PAGE = 16_000  # characters
_LONGEST_ENTRY, _LONGEST_REMARK = 4000, 600
_MOST_REMARKS = 12


def page_of(entries: Iterable[str], offset: int, *, head: Sequence[str] = (), most: int | None = None) -> str:
    """The entries from `offset` that fit, and how to go on. A long one is divided, so that none of it is lost."""
    pieces = [entry[at : at + _LONGEST_ENTRY] for entry in entries for at in range(0, len(entry) or 1, _LONGEST_ENTRY)]
    if offset and offset >= len(pieces):
        raise InputError(f"There are {len(pieces):,} entries, so nothing stands at offset {offset:,}. Start from 0.")
    shown, room = [], PAGE
    for piece in pieces[offset:][:most]:
        if (room := room - len(piece) - 1) < 0:
            break
        shown.append(piece)
    end = offset + len(shown)
    more = [f"({len(pieces) - end:,} more. Call again with offset={end}.)"] if end < len(pieces) else []
    return "\n".join([*(clipped(line, _LONGEST_ENTRY) for line in head), *shown, *more])


def remarks(label: str, messages: Iterable[object]) -> list[str]:
    """The first few warnings or errors, and a count of the rest."""
    distinct = list(dict.fromkeys(map(str, messages)))
    lines = [f"{label}: {clipped(message, _LONGEST_REMARK)}" for message in distinct[:_MOST_REMARKS]]
    return [*lines, f"({len(distinct) - len(lines):,} more of these.)"] if len(distinct) > len(lines) else lines


def clipped(text: str, length: int) -> str:
    text = as_text(text)  # it may name a file in bytes that JSON cannot carry
    return text if len(text) <= length else f"{text[: length - 1]}…"

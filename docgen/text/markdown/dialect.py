"""Where a piece of Markdown comes from decides how much of it is markup."""

from enum import Enum, auto


class Dialect(Enum):
    VERSION_1 = auto()
    """In a document of format version 1, which has no maths and no footnotes."""
    TEXT = auto()
    """In a document, a brief or a reply. A line ends where it ends, and `&amp;` stays as typed."""
    FILE = auto()
    """A user's file, read as GitHub reads it."""


def dialect_of(format_version: int) -> Dialect:
    return Dialect.TEXT if format_version > 1 else Dialect.VERSION_1

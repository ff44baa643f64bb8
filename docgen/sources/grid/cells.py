"""Cells as a reader hands them over, and the rows that they form."""

import gc
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import date, datetime, time
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from docgen.sources.numbers import is_figure, shown
from docgen.text.inline import clean

MOST_CELLS = 10_000_000
TOO_MANY_CELLS = f"has more than the limit of {MOST_CELLS:,} cells"
NOTHING = {"", "-", "–", "—", "n/a", "na", "n.a.", "n.p.", "null", "nan", "\\n", ".", "..", "...", "…", ":"}
YEAR = re.compile(r"(19|20)\d\d")
_SHORT_NUMBER = re.compile(r"-?[1-9]\d{0,8}(\.\d{0,3}[1-9])?")
_SAMPLE = 40  # rows that show what a column holds
_MOST_RANGES = 8


class RawCell(NamedTuple):
    value: object = None
    percent: bool = False
    problem: str = ""
    is_sum: bool = False
    """Its formula adds up cells above it."""
    currency: str = ""
    indent: int = 0
    is_bold: bool = False


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """Cells form no cycles, and Python would search the growing heap for some again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@lru_cache(2**14, typed=True)
def text_of(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "minutes")
    if isinstance(value, date | time):
        return value.isoformat()
    if type(value) in (int, float) and _SHORT_NUMBER.fullmatch(text := repr(value)):  # most cells of a large sheet
        return text
    if isinstance(value, int | float) and not isinstance(value, bool):
        return shown(float(value)) if abs(value) < 10**15 else str(value)
    text = "" if value is None else unicodedata.normalize("NFC", str(value))
    return " ".join(clean(text).replace("\u200b", "").split())


def without_formula(cell: str) -> str:
    """Such as ="0123", by which a CSV keeps Excel from dropping a zero."""
    return re.sub(r'^="(.*)"$', r"\1", cell) if "=" in cell else cell


def is_word(text: str) -> bool:
    """Neither a figure nor a mark for a missing one."""
    return text.lower() not in NOTHING and not text.startswith("#") and not is_figure(text)


class Line:
    """One row of the grid."""

    def __init__(self, number: int, cells: Sequence[RawCell], texts: list[str], position: int) -> None:
        self.number, self.cells, self.texts = number, cells, texts
        self.position = position  # among the visible rows, since a hidden one is no gap
        places = range(len(texts))
        self.filled = list(places) if all(texts) else [at for at in places if texts[at] or cells[at].problem]
        self.has_figures = any(map(is_figure, texts)) or any(cell.problem for cell in cells)

    @property
    def is_caption(self) -> bool:
        """One value alone, or one merged across the row."""
        return not self.has_figures and len({self.texts[index] for index in self.filled}) == 1

    @property
    def label(self) -> str:
        return self.texts[self.filled[0]]

    @property
    def joined(self) -> str:
        return " ".join(dict.fromkeys(filter(None, self.texts)))

    @property
    def indent(self) -> int:
        """Of its label, whether set as a format or typed as spaces."""
        cell = self.cells[self.filled[0]]
        typed = cell.value if isinstance(cell.value, str) else ""
        return cell.indent + (len(typed) - len(typed.lstrip())) // 2

    def within(self, columns: range) -> "Line":
        """Only its filled cells are looked at, as a wide row is cut many times."""
        part, width = copy(self), len(self.texts)
        cells, part.texts = [RawCell()] * width, [""] * width
        part.cells, part.filled = cells, [at for at in self.filled if at in columns]
        for at in part.filled:
            cells[at], part.texts[at] = self.cells[at], self.texts[at]
        part.has_figures = any(is_figure(self.texts[at]) or cells[at].problem for at in part.filled)
        return part


def figure_columns(lines: Sequence[Line]) -> list[int]:
    """Those that hold more figures than words, in the last rows that have any."""
    sample = [line.texts for line in lines[-_SAMPLE:] if line.has_figures]
    return [
        index
        for index, texts in enumerate(zip(*sample, strict=True))
        if sum(map(is_figure, texts)) > sum(is_word(text) and not YEAR.fullmatch(text) for text in texts)
    ]


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def named_rows(numbers: Iterable[int]) -> str:
    """Such as "row 4" or "rows 4-6, 9"."""
    ordered = sorted(numbers)
    runs = [[n for _, n in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])]
    ranges = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RANGES]]
    more = sum(map(len, runs[_MOST_RANGES:]))
    return ("rows " if len(ordered) > 1 else "row ") + ", ".join(ranges) + (f" and {more:,} more" if more else "")

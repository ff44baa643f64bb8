"""How wide a table's columns are, for every format that has a page."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from docgen.renderers.book.blocks import Table
from docgen.text.inline import Spans, plain

Measure = Callable[[str], float]
"""The width of a text in ems."""

PADDING = 0.55  # ems on each side of a cell
_LONGEST_WHOLE_WORD = 12.0  # ems; a longer word is broken rather than starve the other columns
_WIDEST_FORMULA = 24.0  # a wider one is set smaller
_LONGEST_LINE = 45.0
_BOLD = 1.08
_CODE_LETTER = 0.56  # ems
_SHARED_BY_NAMES = 36.0  # ems; in a table of few columns, a name in code may be longer than other words
_CAPITAL = re.compile("[A-ZÀ-ÞΑ-ΩЀ-Я]")


@dataclass(frozen=True)
class Band:
    """Columns that stand side by side. A table too wide for its page is several bands."""

    columns: tuple[int, ...]
    widths: tuple[float, ...]


@dataclass(frozen=True)
class Demand:
    """Per column, in ems: the width that keeps its words whole, and the width that needs no wrapping."""

    least: tuple[float, ...]
    ideal: tuple[float, ...]

    def size_that_fits(self, width: float, largest: float, smallest: float) -> float | None:
        size = min(largest, int(width / sum(self.least) * 2) / 2)
        return size if size >= min(smallest, largest) else None

    def bands(self, width: float, size: float) -> list[Band]:
        """Each band after the first repeats the first column, which names the rows."""
        groups = [[0]]
        for column in range(1, len(self.least)):
            if len(groups[-1]) > 1 and sum(self.least[c] for c in [*groups[-1], column]) * size > width + 0.01:
                groups.append([0])
            groups[-1].append(column)
        return [Band(tuple(group), self._share(group, width, size)) for group in groups]

    def widths(self, width: float, size: float) -> tuple[float, ...]:
        return self._share(range(len(self.least)), width, size)

    def _share(self, columns: Sequence[int], width: float, size: float) -> tuple[float, ...]:
        least = [self.least[column] * size for column in columns]
        ideal = [self.ideal[column] * size for column in columns]
        if sum(ideal) <= width or sum(least) >= width:
            basis = ideal if sum(ideal) <= width else least
            return tuple(part * width / sum(basis) for part in basis)
        share = (width - sum(least)) / (sum(ideal) - sum(least))
        return tuple(low + (high - low) * share for low, high in zip(least, ideal, strict=True))


def count_capitals(text: str) -> int:
    return len(_CAPITAL.findall(text))


def estimated_width(text: str) -> float:
    """A generous measure for formats whose reader chooses the font."""
    if text.isascii():
        return 0.56 * len(text) + 0.14 * count_capitals(text)
    return sum(1.0 if ord(character) >= 0x2E80 else 0.6 for character in text)


def _formula_widths(spans: Spans) -> list[float]:
    if not (sources := [span.text for span in spans if span.math]):
        return []
    from docgen.renderers.layout.typesetting import FORMULA_SCALE, inline_formula

    drawn = zip(sources, map(inline_formula, sources), strict=True)
    return [formula.width * FORMULA_SCALE if formula else estimated_width(source) for source, formula in drawn]


def demand(table: Table, measure: Measure) -> Demand:
    least, ideal = [], []
    longest_name = max(_LONGEST_WHOLE_WORD, _SHARED_BY_NAMES / len(table.all_rows[0]))
    for column in zip(*table.all_rows, strict=True):
        word = line = 1.0
        whole = 0.0
        for index, cell in enumerate(column):
            weight = _BOLD if (index == 0 and table.header) or any(span.bold for span in cell.spans) else 1.01
            formulas = _formula_widths(cell.spans)
            text = plain(span for span in cell.spans if not span.math) if formulas else cell.text
            widest = (max((measure(row[:150]) for row in text.splitlines()), default=0) + sum(formulas)) * weight
            whole = max([whole, *formulas])
            if code := [span.text for span in cell.spans if span.code]:  # its font is wider than the one measured
                widest += sum(max(len(part) * _CODE_LETTER - measure(part[:150]), 0) for part in code)
                letters = max(map(len, " ".join(code).split()), default=0) + 1  # with a comma after it
                whole = max(whole, min(letters * _CODE_LETTER, longest_name))
            line = max(line, widest)
            if widest > word:
                words = [text] if cell.value is not None else sorted(set(text.split()), key=len)[-4:]
                word = max(word, *(measure(piece[:40]) * weight for piece in words), 0)
        least.append(max(min(word, _LONGEST_WHOLE_WORD), min(whole * 1.01, _WIDEST_FORMULA)) + 2 * PADDING)
        ideal.append(max(min(line, _LONGEST_LINE) + 2 * PADDING, least[-1]))
    return Demand(tuple(least), tuple(ideal))


def first_of_totals(table: Table, widths: Sequence[float], size: float, measure: Measure) -> int:
    """The column at which a block of totals starts: the last that leaves its labels room before the amounts."""
    assert table.totals
    end, labels = table.totals.amount_column, (row[table.totals.label_column] for row in table.rows[table.item_count :])
    needed = (max(measure(label.text) for label in labels) * _BOLD + 2 * PADDING) * size
    return max((column for column in range(end) if sum(widths[column:end]) >= needed), default=0)

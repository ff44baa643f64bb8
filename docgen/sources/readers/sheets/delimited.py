"""CSV files, with any common delimiter."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import mul

from docgen.sources.bulk.body import Body
from docgen.sources.bulk.sieve import Irregular, Sieve
from docgen.sources.collector import Collector
from docgen.sources.grid import MOST_CELLS, TOO_MANY_CELLS, GridReader, RawCell
from docgen.sources.grid.cells import named_rows, without_formula, without_garbage_collection
from docgen.sources.grid.reader import Unshown
from docgen.sources.model import LONG_TABLE, Unreadable
from docgen.sources.numbers import is_figure

MOST_BULK_CELLS = 50_000_000
_DELIMITERS = ";\t,|"
_FENCE = re.compile(r"(`{3,}|~{3,}) ?\w*\s*")  # around a table that was copied out of Markdown
_SAMPLE = 1000  # rows that show what each column holds
_UNSEEN = 0.05  # the weight of a kind of value that its column never holds
_DECISIVE = 8  # how many times likelier than the next the best alignment must be


@without_garbage_collection()
def read_csv(data: bytes, collector: Collector) -> None:
    text = collector.decoded(data)
    declared = re.match(r'"?sep=(.)"?\s*?\n', text)
    text = "\n" + text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda candidate: _regularity(text, candidate))
    lines = text.count("\n")

    def has_more_cells_than(most: int) -> bool:
        return len(text) > most and text.count(delimiter) + lines > most

    if has_more_cells_than(MOST_BULK_CELLS):
        raise Unreadable(f"has more than the limit of {MOST_BULK_CELLS:,} cells")
    if lines > LONG_TABLE and delimiter in _DELIMITERS and _was_read_in_bulk(text, delimiter, lines, collector):
        return
    if has_more_cells_than(MOST_CELLS):
        raise Unreadable(f"{TOO_MANY_CELLS} for a CSV that is not one regular table of figures")
    _add_rows(dict(enumerate(_parsed(text, delimiter), 1)), delimiter, collector)


def _was_read_in_bulk(text: str, delimiter: str, lines: int, collector: Collector) -> bool:
    before = collector.extract.model_copy(deep=True)
    try:
        sieve = Sieve(text, delimiter, most_shown=lines // 2)
        _add_rows({number: [*row] for number, row in sieve.shown.items()}, delimiter, collector, Body(sieve))
    except (Irregular, csv.Error):  # reading row by row will name the place of a fault
        collector.extract = before
        return False
    return True


def _parsed(text: str, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            if reader.line_num - start > 1 and text.count('"') % 2 and any(cell.count(delimiter) > 1 for cell in row):
                raise Unreadable(f"has a quotation mark in line {start} that is never closed")
            yield row
            start = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(f"is not valid CSV from line {start} on: {error}") from None


def _add_rows(rows: dict[int, list[str]], delimiter: str, collector: Collector, unshown: Unshown | None = None) -> None:
    rows |= {number: [] for number, row in rows.items() if len(row) == 1 and _FENCE.fullmatch(row[0])}
    sections = list(_sections(rows))
    if mended := [number for section in sections for number in _realign(section, delimiter)]:
        collector.extract.warnings.append(
            f'{collector.name}: a value holds "{delimiter}" without quotes in {named_rows(mended)}. '
            "It was put together again by what each column holds."
        )
    collector.extract.warnings += [
        f"{collector.name}: most rows below row {min(section)} have more values than it has names. "
        f'If values hold "{delimiter}", put them in quotes.'
        for section in sections
        if _outgrows_header(list(section.values()))
    ]
    collector.allowance.take_padding(map(len, rows.values()), "its table")
    grid = [[RawCell(without_formula(cell)) for cell in row] for row in rows.values()]
    collector.grid(grid, GridReader(collector.name, likely_point="," if delimiter == ";" else ".", unshown=unshown))


def _regularity(text: str, delimiter: str) -> int:
    """How many of the first lines agree on a number of columns above one."""
    try:
        widths = Counter(map(len, csv.reader(text[:50_000].splitlines()[:200], delimiter=delimiter)))
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _sections(rows: dict[int, list[str]]) -> Iterator[dict[int, list[str]]]:
    """The rows of each table, by number: one may be wider than the one above it."""
    section: dict[int, list[str]] = {}
    after_break = False
    for number, row in rows.items():
        if len(row) - row.count("") < 2 or row[0].endswith(":"):
            after_break = True
            continue
        if after_break and section and not any(map(is_figure, row)):
            yield section
            section = {}
        section[number], after_break = row, False
    if section:
        yield section


def _realign(rows: dict[int, list[str]], delimiter: str) -> Iterator[int]:
    """A value such as 1,200 without quotes shifts the rest of its row. Mends such rows and gives their numbers."""
    widths = Counter(map(len, rows.values()))
    width, count = widths.most_common(1)[0]
    if count < 2 or max(widths) == width:
        return
    regular = [number for number, row in rows.items() if len(row) == width]
    kinds = [Counter(_kind(rows[number][column]) for number in regular[1:_SAMPLE]) for column in range(width)]

    def likelihoods(cells: Iterable[str]) -> list[float]:
        return [(seen[_kind(cell)] or _UNSEEN) / max(seen.values()) for cell, seen in zip(cells, kinds, strict=True)]

    for number, row in rows.items():
        if len(row) <= width or number < regular[0]:
            continue
        size = len(row) - width + 1
        joined = [_rejoined(row[at : at + size], delimiter) for at in range(width)]
        # Left of the joined value the cells stay in their columns, and right of it they move up.
        left = list(accumulate(likelihoods(row[:width]), mul, initial=1.0))
        right = list(accumulate(reversed(likelihoods(row[-width:])), mul, initial=1.0))[::-1]
        is_padded = not any(cell.strip() for cell in row[width:])
        ranked = sorted(
            ((left[at] * fit * right[at + 1], at) for at, fit in enumerate(likelihoods(joined))), reverse=True
        )
        if is_padded and left[-1] * _DECISIVE > ranked[0][0]:
            continue
        score, at = ranked[0]
        best = [*row[:at], joined[at], *row[at + size :]]
        misfits = any(
            _kind(cell) not in seen and set(seen) <= {"number", ""}
            for cell, seen in zip(best, kinds, strict=True)
            if cell
        )
        if misfits or (len(ranked) > 1 and score < ranked[1][0] * _DECISIVE):
            raise Unreadable(
                f"has {len(row)} values in row {number} but {width} in the others; "
                f'put values that hold "{delimiter}" in quotes'
            )
        row[:] = best
        yield number


def _outgrows_header(rows: list[list[str]]) -> bool:
    header, body = rows[0], rows[1:_SAMPLE]
    has_names_only = bool(body) and not any(map(is_figure, header)) and any(map(is_figure, body[0]))
    return has_names_only and sum(any(row[len(header) :]) for row in body) * 2 > len(body)


def _rejoined(cells: list[str], delimiter: str) -> str:
    """The space after a comma in prose was dropped in reading."""
    tight = delimiter.join(cells)
    return tight if is_figure(tight) else f"{delimiter} ".join(cells)


def _kind(cell: str) -> str:
    if not (cell := cell.strip()):
        return ""
    if not any(map(str.isdigit, cell)):
        return "words"
    if cell.isdecimal() or is_figure(cell):
        return "number"
    return "words and digits" if any(map(str.isalpha, cell)) else "digits and marks"

"""Tables of figures in a PDF, which knows only where its words stand.

A table is taken only if it has a header, clear columns and a clear end: a sum over part of one would be wrong.
Any other stays text. Lengths are in points, and y runs upwards.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
from statistics import median

from docgen.sources.numbers import is_figure
from docgen.sources.readers.pdf.columns import Columns, Extent
from docgen.sources.readers.pdf.headers import Header, with_labels
from docgen.sources.readers.pdf.lines import Word

# In type sizes.
_LETTER_GAP, _CELL_GAP = 0.12, 0.75
_SAME_BASELINE, _WIDEST_LEADING, _WIDEST_PITCH = 0.3, 1.65, 5.5
_MOST_HEADER_LINES = 12
_CURRENCY_SIGNS = ("$", "€", "£", "¥")
_CONTINUED = re.compile(r"\bcont(inu|\.|['’]d)|\bfort(setzung|gesetzt)|\bsuite\b", re.I)


_Line = list[Word]
"""The runs on one baseline, from the left."""


@dataclass
class FoundTable:
    header: list[str]
    rows: list[list[str]]
    line_ids: set[int]
    page: int
    columns: Columns
    is_sound: bool
    opens_page: bool
    closes_page: bool
    is_header_guessed: bool = False


def tables_on(page: int, words: Sequence[Word]) -> Iterator[FoundTable]:
    lines, end = lines_of(words), 0
    while (seed := next((index for index in range(end, len(lines)) if _is_row(lines[index])), None)) is not None:
        floor, start, end = end, seed, _end_of_table(lines, seed)
        columns = Columns([run for line in lines[start:end] if _is_row(line) for run in line])
        while start > floor and columns.hold(above := lines[start - 1]) and _are_near(above, lines[start]):
            if len(above) == 1 and above[0].in_margin:  # a page number or a running head
                break
            start -= 1
        yield _table(page, lines, range(start, end), floor)


def whole_tables(pieces: Sequence[FoundTable]) -> list[FoundTable]:
    """Joins what a page break divided."""
    tables: list[FoundTable] = []
    for piece in pieces:
        last = tables[-1] if tables else None
        if last and piece.columns.match(last.columns) and piece.page <= last.page + 1:
            if last.closes_page and piece.opens_page and piece.page > last.page and piece.header in ([], last.header):
                last.rows += piece.rows
                last.line_ids |= piece.line_ids
                last.page, last.closes_page = piece.page, piece.closes_page
                last.is_sound &= piece.is_sound
                continue
            last.is_sound &= bool(piece.header)  # or these may be more of its rows
        tables.append(piece)
    return [table for table in tables if table.is_sound and table.header and len(table.rows) > 1]


def lines_of(words: Sequence[Word]) -> list[_Line]:
    """By place alone: programs write a table's cells in any order."""
    levels: list[list[Word]] = []
    for word in sorted(words, key=lambda word: -word.baseline):
        if not levels or levels[-1][0].baseline - word.baseline > word.size * _SAME_BASELINE:
            levels.append([])
        levels[-1].append(word)
    return [_runs(sorted(level, key=lambda word: word.left)) for level in levels]


def _runs(words: Sequence[Word]) -> _Line:
    runs = [words[0]]
    for word in words[1:]:
        last, gap = runs[-1], (word.left - runs[-1].right) / word.size
        if gap < _CELL_GAP or last.text in _CURRENCY_SIGNS:  # accounts set the sign at the cell's far edge
            text = last.text + " " * (gap > _LETTER_GAP) + word.text
            ids, overprinted = last.line_ids | word.line_ids, last.is_overprinted or gap < -_CELL_GAP
            runs[-1] = last._replace(text=text, right=word.right, line_ids=ids, is_overprinted=overprinted)
        else:
            runs.append(word)
    return runs


def _is_row(line: _Line) -> bool:
    return len(line) > 1 and any(run.is_figure for run in line[1:])


def _step(above: _Line, below: _Line) -> float:
    return above[0].baseline - below[0].baseline


def _are_near(above: _Line, below: _Line) -> bool:
    size = below[0].size
    return _step(above, below) <= size * _WIDEST_PITCH and abs(above[0].size - size) <= size * 0.12


def _end_of_table(lines: Sequence[_Line], seed: int) -> int:
    """At a line that runs across the columns, stands apart, or is the header of another table."""
    runs, widest_step = list(lines[seed]), 0.0
    for end in range(seed + 1, len(lines)):
        above, line, columns = lines[end - 1], lines[end], Columns(runs)
        step = _step(above, line)
        stands_out = step > max(widest_step * 1.15, line[0].size * _WIDEST_LEADING) or len(above) == 1
        is_header = end > seed + 1 and len(line) > 1 and not _is_row(line) and stands_out
        if (
            not _are_near(above, line)
            or not columns.hold(line)
            or (is_header and step > line[0].size * _WIDEST_LEADING)
        ):
            return end
        runs += line if _is_row(line) else ()
        widest_step = max(widest_step, step)
    return len(lines)


def _table(page: int, lines: Sequence[_Line], extent: range, floor: int) -> FoundTable:
    """Lines before `floor` belong to another table."""
    bands = _bands(lines[extent.start : extent.stop])
    filled = [index for index, band in enumerate(bands) if len(band) > 1 and any(run.is_figure for run in band)]
    columns = Columns([run for index in filled for run in bands[index]])
    head = next((i for i in range(filled[0] - 1, -1, -1) if any(map(columns.index_of, bands[i]))), None)
    used = bands[filled[0] if head is None else head : filled[-1] + 1]
    rows = [_cells(band, columns) for band in used]
    header: list[str] = []
    is_guessed = False
    labels: list[Word] = []
    if head is not None:
        del rows[0]
        bottom = min(run.baseline for run in bands[head])
        (header, is_guessed), labels = _header(
            [line for line in lines[floor:] if line[-1].baseline >= bottom - 1], bands[head], columns
        )
    is_sound = (
        len(columns.extents) > 1
        and all(header[1:])
        and not any(map(is_figure, header))
        and any(map(_is_column_of_figures, list(zip(*rows, strict=True))[1:]))
        and len(filled) * 2 > len(rows)
        and not any(_has_two_figures_in_a_cell(bands[index], columns) for index in filled)
        and not any(run.is_overprinted for band in used for run in band)
        and not _has_a_broken_figure(used, columns)
        and not _starts_in_its_header(rows)
        and not any(map(_is_running_text, zip(*rows, strict=True)))
    )
    runs = [*labels, *(run for band in used for run in band)]
    opens_page, closes_page = place_on_page(runs, [run for line in lines for run in line])
    ids = {id for run in runs for id in run.line_ids}
    return FoundTable(header, rows, ids, page, columns, is_sound, opens_page, closes_page, is_guessed)


def place_on_page(table: Sequence[Word], page: Sequence[Word]) -> tuple[bool, bool]:
    """Whether no text stands above the table, and whether none stands below it."""
    top, bottom, size = max(run.baseline for run in table), min(run.baseline for run in table), table[-1].size
    text = [run for run in page if not run.in_margin and run.size > size * 0.95 and not _CONTINUED.search(run.text)]
    return all(run.baseline < top + size for run in text), all(run.baseline > bottom - size for run in text)


def _header(lines: Sequence[_Line], band: Sequence[Word], columns: Columns) -> tuple[Header, list[Word]]:
    """The columns' names and the runs that give them, from the band that ends these lines upwards."""
    if not lines:
        return Header(_cells(band, columns)), []
    header, runs, extents = Header(_cells(lines[-1], columns)), list(lines[-1]), list(columns.extents)
    for run in lines[-1] if columns.hold(lines[-1]) else ():
        left, right = extents[index := columns.index_of(run)]
        extents[index] = (min(left, run.left), max(right, run.right))
    for below, line in pairwise(reversed(lines[-_MOST_HEADER_LINES:])):
        if line[0] not in band and not _is_more_header(line, below, header.names, extents):
            break
        header, runs = with_labels(line, header, extents), [*line, *runs]
    return header, runs


def _is_more_header(line: _Line, below: _Line, names: Sequence[str], extents: Sequence[Extent]) -> bool:
    """A caption starts over the first column and runs on, or stands alone over names that need no more."""
    size = below[0].size
    if _step(line, below) > size * 2.6 or abs(line[0].size - size) > size * 0.2 or any(run.is_figure for run in line):
        return False
    if line[0].in_margin or (line[0].left < extents[0][1] and len(extents) > 1 and line[0].right > extents[1][0]):
        return False
    labels = [run for run in line if run.left >= extents[0][1]]
    are_unclear = len(set(names[1:]) - {""}) < len(names) - 1
    is_wrapped = _step(line, below) < size * 1.35 and all(
        sum(left < run.right and run.left < right for left, right in extents) == 1 for run in labels
    )
    return (are_unclear or len(labels) > 1 or is_wrapped) if labels else are_unclear and not names[0]


def _bands(lines: Sequence[_Line]) -> list[list[Word]]:
    """The rows: lines stay together while they are closer than rows are, or go on in lower case."""
    size, with_figures = lines[-1][0].size, [line for line in lines if any(run.is_figure for run in line)]
    pitch = median([_step(above, below) for above, below in pairwise(with_figures)] or [size * _WIDEST_PITCH])
    bands = [list(lines[0])]
    for above, line in pairwise(lines):
        step = _step(above, line)
        is_wrapped = step <= size * _WIDEST_LEADING and (step < pitch * 0.85 or line[0].text[:1].islower())
        # Figures join only what leaves room for them: not another row, and not the header.
        is_taken = any(run.is_figure for run in bands[-1]) or len(above) >= len(line) > 1
        if is_wrapped and not (is_taken and any(run.is_figure for run in line)):
            bands[-1] += line
        else:
            bands.append(list(line))
    return bands


def _cells(band: Sequence[Word], columns: Columns) -> list[str]:
    texts: list[list[str]] = [[] for _ in columns.extents]
    for run in band:
        texts[columns.index_of(run)].append(run.text)
    return [" ".join(cell) for cell in texts]


def _has_two_figures_in_a_cell(band: Sequence[Word], columns: Columns) -> bool:
    places = [columns.index_of(run) for run in band if run.is_figure]
    return len(set(places)) < len(places)


def _has_a_broken_figure(bands: Sequence[Sequence[Word]], columns: Columns) -> bool:
    """A column too narrow for its figures leaves their ends on a close line with no label, which is no row."""
    gaps = [(above[-1].baseline - below[0].baseline) / below[0].size for above, below in pairwise(bands)]
    unlabelled = (all(map(columns.index_of, band)) for band in bands[1:])
    return any(gap < max(gaps) * 0.8 for gap in compress(gaps, unlabelled))


def _is_column_of_figures(column: Sequence[str]) -> bool:
    """An index has page numbers here and there, but no column of them."""
    return sum(map(is_figure, column)) > sum(map(bool, column)) * 0.6


def _starts_in_its_header(rows: Sequence[Sequence[str]]) -> bool:
    """A number in a wrapped name, as in "Top 100", makes a line of the header look like a row with no label."""
    first = rows[0]
    return not first[0] and any(
        re.search(r"[^\W\d]{4}", cell) and _is_column_of_figures([row[index] for row in rows if row[0]])
        for index, cell in enumerate(first)
    )


def _is_running_text(column: Sequence[str]) -> bool:
    """As where a table stands in one column of a page and prose in the other."""
    return sum(cell[:1].islower() and len(cell.split()) > 3 for cell in column) * 2 > len(column)

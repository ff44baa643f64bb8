"""Tables whose cells are drawn, which may hold any text and span rows and columns."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from docgen.sources.numbers import is_figure
from docgen.sources.readers.pdf.characters import Box
from docgen.sources.readers.pdf.columns import Columns
from docgen.sources.readers.pdf.lines import Word
from docgen.sources.readers.pdf.tables import FoundTable, lines_of, place_on_page


def ruled_tables(page: int, grids: Sequence[Sequence[Box]], words: Sequence[Word]) -> list[FoundTable]:
    return [table for cells in grids if (table := _table(page, cells, words))]


def _table(page: int, cells: Sequence[Box], words: Sequence[Word]) -> FoundTable | None:
    contents = _contents(cells, words)
    texts = {cell: " ".join(run.text for line in lines_of(held) for run in line) for cell, held in contents.items()}
    columns, levels = _innermost(texts, 0), _innermost(texts, 1)[::-1]
    if len(columns) < 2 or len(levels) < 2:
        return None
    grid = [[next((cell for cell in texts if _covers(cell, x, y)), None) for x in columns] for y in levels]
    if len(set(grid[0])) == 1:  # a title
        del grid[0]
    while grid and len(set(grid[-1])) == 1:  # notes
        del grid[-1]
    if len(grid) < 2:
        return None
    depth = _depth_of_header(grid, texts)
    header = [
        " ".join(texts[cell] for cell in dict.fromkeys(column) if cell) for column in zip(*grid[:depth], strict=True)
    ]
    rows = list(_rows(grid[depth:], texts))
    used = [word for cell in {cell for row in grid for cell in row if cell} for word in contents[cell]]
    is_sound = (
        all(header[1:])
        and sum(bool(text) for row in rows for text in row) * 2 > len(rows) * len(columns)
        and not any(_stacks_figures(contents[cell]) for row in grid[depth:] for cell in row if cell)
    )
    if not is_sound:
        return None
    opens_page, closes_page = place_on_page(used, [run for line in lines_of(words) for run in line])
    last_column = [word for *_, before, cell in grid if cell and cell != before for word in contents[cell]]
    ids = {id for word in used for id in word.line_ids}
    return FoundTable(header, rows, ids, page, Columns(last_column or used), is_sound, opens_page, closes_page)


def _contents(cells: Sequence[Box], words: Sequence[Word]) -> dict[Box, list[Word]]:
    contents: dict[Box, list[Word]] = {}
    for y, level in groupby(words, key=lambda word: word.baseline + word.size * 0.3):
        row = [cell for cell in cells if cell[1] <= y < cell[3]]
        for word in level:
            if cell := next((cell for cell in row if _covers(cell, (word.left + word.right) / 2, y)), None):
                contents.setdefault(cell, []).append(word)
    return contents


def _covers(cell: Box, x: float, y: float) -> bool:
    return cell[0] <= x < cell[2] and cell[1] <= y < cell[3]


def _innermost(texts: dict[Box, str], axis: int) -> list[float]:
    """The middles of the columns (axis 0) or the rows: the cells that span no others."""
    middles: list[float] = []
    for start, end in sorted({(cell[axis], cell[axis + 2]) for cell in texts}, key=lambda span: span[1] - span[0]):
        if not any(start <= middle < end for middle in middles):
            middles.append((start + end) / 2)
    return sorted(middles)


def _depth_of_header(grid: Sequence[Sequence[Box | None]], texts: dict[Box, str]) -> int:
    """It goes on below a cell that spans columns or reaches down, and never holds figures."""
    for depth, row in enumerate(grid[:-1]):
        if any(is_figure(texts[cell]) for cell in row[1:] if cell):
            return depth
        filled = [cell for cell in row if cell]
        if len(set(filled)) == len(filled) and not set(filled) & set(grid[depth + 1]):
            return depth + 1
    return len(grid) - 1


def _rows(grid: Sequence[Sequence[Box | None]], texts: dict[Box, str]) -> Iterator[list[str]]:
    """A label holds for each row that it spans, but a figure counts once."""
    seen: set[Box] = set()
    for row in grid:
        values = []
        for column, cell in enumerate(row):
            is_repeated = cell in row[:column] or (cell in seen and is_figure(texts[cell]))
            values.append(texts[cell] if cell and not is_repeated else "")
        seen.update(cell for cell in row if cell)
        yield values


def _stacks_figures(words: Sequence[Word]) -> bool:
    """As where rules divide the columns but not each row."""
    return sum(run.is_figure for line in lines_of(words) for run in line) > 1

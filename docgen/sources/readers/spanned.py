"""Tables of documents, whose cells may span rows and columns, as plain grids."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from docgen.sources.collector import Collector
from docgen.sources.numbers import is_figure
from docgen.sources.readers.styled import Piece, notes_apart, one_line, plain_text

LONGEST_SPAN = 1000
_BEFORE_FIGURE = re.compile(r"\(?[A-Z]{0,2}[$€£¥₹]\(?|\(")
_AFTER_FIGURE = re.compile(r"[%)]{1,2}")
_STACKED = re.compile(r"[-−(]?[$€£¥]?\s?\d[\d.,]*%?\)?|[-–—]")
_MOST_STACKED = 5


@dataclass(eq=False)
class Cell:
    """A cell that spans stands, as the same object, in each place that it covers."""

    pieces: Sequence[Piece] = ()
    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = one_line(self.pieces) if self.pieces else ""


def add_table(rows: Sequence[Sequence[Cell]], collector: Collector) -> None:
    noted = dict.fromkeys(cell for row in rows for cell in row)
    rows = [line for row in rows for line in _unstacked(row)]
    width = max(map(len, rows), default=0)
    collector.allowance.take_cells(sum(width - len(row) for row in rows), collector.next_table)
    columns = [[row[index] if index < len(row) else Cell() for row in rows] for index in range(width)]
    _join_signs_to_figures(columns)
    seen: set[Cell] = set()
    texts = []
    for row in zip(*_without_spacers(columns), strict=True):
        line = []
        for index, cell in enumerate(row):
            # A label holds for all that it spans, but a figure must be counted once.
            line.append("" if index and cell in seen and is_figure(cell.text) else cell.text)
            seen.add(cell)
        texts.append(line)
    collector.table(texts)
    for cell in noted:
        for note in notes_apart(cell.pieces):
            collector.add(note)


def _unstacked(row: Sequence[Cell]) -> list[Sequence[Cell]]:
    """A row whose cells each hold the figures of several years, one to a line, is that many rows."""
    if sum(" " in cell.text and not any(map(str.isalpha, cell.text)) for cell in row) < 2:  # nearly all rows
        return [row]
    lines = {cell: [line.strip() for line in plain_text(cell.pieces).splitlines() if line.strip()] for cell in row}
    stacks = {cell: texts for cell, texts in lines.items() if texts and all(map(_STACKED.fullmatch, texts))}
    heights = {len(texts) for texts in stacks.values()}
    if len(stacks) < 2 or len(heights) > 1 or not 1 < (height := heights.pop()) <= _MOST_STACKED:
        return [row]
    if any(all(text[0] == "(" for text in texts[1:]) and texts[0][0] != "(" for texts in stacks.values()):
        return [row]  # an estimate above its error, or a count above its share
    parts = [{cell: Cell([Piece(texts[at])]) for cell, texts in stacks.items()} for at in range(height)]
    return [[part.get(cell, cell) for cell in row] for part in parts]


def _join_signs_to_figures(columns: list[list[Cell]]) -> None:
    """Accounts align their digits by giving "$" and ")" columns of their own."""
    for index, column in enumerate(columns):
        neighbours = [columns[other] for other in (index - 1, index + 1) if 0 <= other < len(columns)]
        signs = {
            row: cell
            for row, cell in enumerate(column)
            if cell.text and not any(neighbour[row] is cell for neighbour in neighbours)
        }
        for pattern, side in ((_BEFORE_FIGURE, index + 1), (_AFTER_FIGURE, index - 1)):
            if 0 <= side < len(columns) and all(pattern.fullmatch(cell.text) for cell in signs.values()):
                for row, sign in signs.items():
                    figure = columns[side][row]
                    if re.fullmatch(r"\W*\d[\d\W]*", figure.text):
                        figure.text = sign.text + figure.text if side > index else figure.text + sign.text
                        sign.text = ""
                    elif not figure.text.strip("-–—"):
                        sign.text = ""


def _without_spacers(columns: list[list[Cell]]) -> list[list[Cell]]:
    """Two columns are one if a cell spans both and no row tells them apart."""
    kept = columns[:1]
    for column in columns[1:]:
        filled = [(left, right) for left, right in zip(kept[-1], column, strict=True) if left.text and right.text]
        if filled and all(left is right for left, right in filled):
            kept[-1] = [left if left.text else right for left, right in zip(kept[-1], column, strict=True)]
        else:
            kept.append(column)
    return kept

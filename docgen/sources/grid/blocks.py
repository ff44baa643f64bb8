"""Cutting a sheet into one block of rows for each table, and the notes around them."""

import re
from collections.abc import Set
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from docgen.sources.grid.cells import YEAR, Line, figure_columns, is_word
from docgen.sources.grid.headers import has_no_header
from docgen.text.totals import hints_at_total

_LOOK_AHEAD = 12  # rows
_MOST_HEADER_ROWS = 4
_MOST_SIDE_BY_SIDE = 50  # tables; more empty columns are margins
_NOTE = re.compile(r"(sources?|notes?|quelle)\b|[*†(]", re.I)
_CONTINUES = re.compile(r"\b(page|seite)\s+\d|\b(continued|cont'?d|fortsetzung)\b", re.I)


@dataclass
class Block:
    title: str = ""
    lines: list[Line] = field(default_factory=list)
    doubtful_rows: list[int] = field(default_factory=list)
    """Where the table was taken to go on, though another might start."""

    @property
    def openings(self) -> list[list[str]]:
        """The texts of the first rows that may be its header."""
        return [line.texts for line in self.lines[:_MOST_HEADER_ROWS] if line is self.lines[0] or not line.has_figures]


def find_blocks(lines: list[Line], notes: list[tuple[int, str]], hidden_columns: Set[int]) -> list[Block]:
    """Lines that belong to no table are added to `notes`."""
    if parts := _side_by_side(lines, hidden_columns):
        return [block for part in parts for block in find_blocks(part, notes, hidden_columns)]
    blocks = []
    for block in _stacked(lines, notes):
        parts = _side_by_side(block.lines, hidden_columns)
        found = [inner for part in parts for inner in find_blocks(part, notes, hidden_columns)] if parts else [block]
        blocks += [replace(inner, title=inner.title or block.title) for inner in found]
    return blocks


def _side_by_side(lines: list[Line], hidden_columns: Set[int]) -> list[list[Line]]:
    """An empty column parts two tables if each has figures and labels; otherwise it is only a margin."""
    rows = [line for line in lines if not line.is_caption]
    used = sorted({column for line in rows for column in line.filled})
    gaps = [after for before, after in pairwise(used[1:-1]) if not set(range(before + 1, after)) <= hidden_columns]
    for after in gaps if len(gaps) < _MOST_SIDE_BY_SIDE else ():
        left, right = (
            [part for line in rows if (part := line.within(columns)).filled]
            for columns in (range(after), range(after, used[-1] + 1))
        )
        if not all(any(line.has_figures for line in side) for side in (left, right)):
            continue
        labels = [line.texts[after] for line in right if line.has_figures]
        has_labels = sum(is_word(label) and len(label) > 1 for label in labels) * 2 > len(labels)
        has_same_header = left[0].joined == right[0].joined and not left[0].has_figures
        shared = {line.number for line in left} & {line.number for line in right}
        # Figures that stand beside no label of the left table cannot be its columns.
        outlasts_left = sum(line.has_figures and line.number not in shared for line in right) > 1
        if has_labels or has_same_header or outlasts_left:
            return _cut(lines, after)
    return []


def _cut(lines: list[Line], column: int) -> list[list[Line]]:
    left: list[Line] = []
    right: list[Line] = []
    for line in lines:
        if line.is_caption:
            (left if line.filled[0] < column else right).append(line)
            continue
        for side, columns in ((left, range(column)), (right, range(column, len(line.texts)))):
            if (part := line.within(columns)).filled:
                side.append(part)
    return [left, right]


def _stacked(lines: list[Line], notes: list[tuple[int, str]]) -> list[Block]:
    if all(len(line.filled) == 1 for line in lines):
        return [Block("", lines)] if lines else []
    blocks = [Block()]
    captions: list[Line] = []  # what follows them decides whether they are section labels or notes
    for index, line in enumerate(lines):
        block = blocks[-1]
        follows_closely = bool(block.lines) and not captions and line.position == lines[index - 1].position + 1
        if follows_closely and _is_next_row(line, block):
            block.lines.append(line)
            continue
        ahead = lines[index + 1 : index + _LOOK_AHEAD]
        if line.is_caption and not _heads_figures(line, ahead):
            captions.append(line)
            continue
        gap = line.position - lines[max(index - len(captions) - 1, 0)].position - len(captions) - 1
        if block.lines and _starts_table(line, block, ahead=ahead, captions=captions, gap=gap):
            blocks.append(block := Block())
        if not block.lines and _precedes_header(line, ahead):
            captions.append(line)
            continue
        repeats_header = any(line.texts == header.texts for header in _header_lines(block))
        if block.lines and not repeats_header:
            block.lines += captions
        else:
            notes += [(caption.number, caption.joined) for caption in captions]
            block.title = block.title or ("" if block.lines else _title(captions, blocks[:-1]))
        captions = []
        if not repeats_header:  # as on each printed page
            block.lines.append(line)
    while captions and blocks[-1].lines and _is_bare_row(captions[0], blocks[-1].lines[-1]):
        blocks[-1].lines.append(captions.pop(0))
    notes += [(caption.number, caption.joined) for caption in captions]
    return [block for block in blocks if block.lines]


def _is_next_row(line: Line, block: Block) -> bool:
    """Most rows of a large table, which need no closer look."""
    if line.texts in block.openings:  # a header is not repeated straight below a row like it
        return len(block.lines) > _LOOK_AHEAD and line.texts == block.lines[-1].texts
    if line.has_figures:
        return True
    return not (line.is_caption or line.label == block.lines[0].label or hints_at_total(block.lines[-1].label))


def _is_bare_row(line: Line, above: Line) -> bool:
    """A name whose values are missing, as against a note below the table."""
    is_name = len(line.label.split()) <= 3 and not _NOTE.match(line.label) and not re.search(r"[:©]|\.$", line.label)
    is_in_line = line.position == above.position + 1 and line.filled == above.filled[:1]
    return is_name and is_in_line and not hints_at_total(above.label)


def _title(captions: list[Line], earlier: list[Block]) -> str:
    """Between two tables, the lines before the last gap are the notes of the upper one."""
    starts = [below for above, below in pairwise(captions) if below.position > above.position + 1]
    if starts and earlier:
        return starts[-1].joined
    if earlier and captions and captions[0].position == earlier[-1].lines[-1].position + 1:
        captions = [caption for caption in captions if not _NOTE.match(caption.joined)]
    return captions[0].joined if captions else ""


def _header_lines(block: Block) -> list[Line]:
    if not block.lines or has_no_header(block.lines[:_LOOK_AHEAD]):
        return []
    leading = list(takewhile(lambda line: not line.has_figures, block.lines[: _MOST_HEADER_ROWS + 1]))
    is_followed_by_figures = len(leading) < min(len(block.lines), _MOST_HEADER_ROWS + 1)
    return leading if leading and is_followed_by_figures else block.lines[:1]


def _heads_figures(line: Line, ahead: list[Line]) -> bool:
    """Whether one text alone is a header: it leaves out the labels, and spans figures or stands right above them."""
    data = next((below for below in ahead if below.has_figures), None)
    if data is None or line.filled[0] <= data.filled[0]:
        return False
    if len(line.filled) > 1:
        return ahead[0].position == line.position + 1
    between = ahead[: ahead.index(data)]
    if len(between) > 1 and between[0].position == line.position + 1 and not any(row.is_caption for row in between):
        return line.filled[0] == between[0].filled[0] or figure_columns([data]) == line.filled
    has_no_other_header = all(below.is_caption or YEAR.fullmatch(below.texts[line.filled[0]]) for below in between)
    return has_no_other_header and figure_columns([data]) == line.filled


def _precedes_header(line: Line, ahead: list[Line]) -> bool:
    """Such as "Printed:, today" above a wider table."""
    if not ahead:
        return False
    if len(line.filled) > 2:  # such as a row of links, set apart from a header that is complete without it
        is_apart = ahead[0].position > line.position + 1 and not (line.has_figures or ahead[0].has_figures)
        return is_apart and len(set(filter(None, ahead[0].texts))) > len(line.filled) * 2
    if line.label.endswith(":"):
        return any(len(below.filled) > 2 or not (below.has_figures or below.label.endswith(":")) for below in ahead)
    data = next((below for below in ahead if below.has_figures), ahead[0])
    if line.filled[0] > data.filled[0]:  # the upper row of a header
        return False
    if ahead[0].position > line.position + 1:
        return len(data.filled) > 2 and not ahead[0].has_figures
    is_narrow = len(line.filled) * 2 <= len(ahead[0].filled)
    is_upper_header = line.filled[0] not in ahead[0].filled
    return (is_narrow and not is_upper_header) or (len(data.filled) > 3 and len(ahead[0].filled) == 2)


def _starts_table(line: Line, block: Block, *, ahead: list[Line], captions: list[Line], gap: int) -> bool:
    """`gap` is the number of empty rows around the captions that stand before the line."""
    last = block.lines[-1]
    after_gap, is_far = gap > 0, gap > 1
    has_title = any(caption.joined != block.title and not _CONTINUES.search(caption.joined) for caption in captions)
    after_total = last.has_figures and hints_at_total(last.label)
    if any(line.texts == header.texts for header in _header_lines(block)):
        data = next((below for below in ahead if below.has_figures), None)
        first = next((above for above in block.lines if above.has_figures), None)
        starts_over = after_gap and data is not None and first is not None and data.label == first.label
        if has_title or after_total or starts_over or (data is not None and hints_at_total(data.label)):
            return True
        block.doubtful_rows += [line.number] * (
            after_gap and not any(_CONTINUES.search(row.joined) for row in captions)
        )
        return False
    if line.has_figures:
        return after_gap and len(block.lines) > 1 and _is_header_of_numbers(line, block)
    if not (measures := figure_columns(block.lines)):
        is_complete = len(block.lines) > 1 and not last.has_figures
        heads_figures = bool(ahead) and ahead[0].has_figures and len(block.lines) > _MOST_HEADER_ROWS
        return after_gap and is_complete and (has_title or heads_figures)
    over_figures = [line.texts[column] for column in measures if is_word(line.texts[column])]
    if len(over_figures) == 1 and YEAR.fullmatch(over_figures[0]) and line.filled == last.filled:
        if line.label == block.lines[0].label or (is_far and not line.indent):
            return True
        block.doubtful_rows += [line.number] * after_gap
        return False  # an amount that looks like a year
    is_elsewhere = not set(line.filled) <= {column for above in block.lines[-_LOOK_AHEAD:] for column in above.filled}
    if not any(below.has_figures for below in ahead):
        return after_gap and (has_title or is_elsewhere or line.label.endswith(":"))
    if after_gap or has_title or after_total:
        return bool(over_figures) or (after_gap and _names_columns_below(line, ahead))
    return len(over_figures) == len(measures) and line.label == block.lines[0].label


def _names_columns_below(line: Line, ahead: list[Line]) -> bool:
    return any(is_word(line.texts[column]) for column in figure_columns(ahead[:_MOST_HEADER_ROWS]))


def _is_header_of_numbers(line: Line, block: Block) -> bool:
    """Such as "Region, 1, 2, 3" below a table that has "Region" in its corner too."""
    return not block.lines[0].has_figures and line.label == block.lines[0].label

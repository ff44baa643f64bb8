"""Telling the rows that name a table's columns from those that are its body."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from docgen.sources.grid.cells import NOTHING, YEAR, Line, figure_columns, is_word

_UNIT = re.compile(r"[(\[].*[)\]]|[%$€£¥#]|(in )?(k?g|t|k?m|h|pcs|units|stk\.?|[kmt]?(eur|usd|chf|gbp)|[km]wh)", re.I)
_NAMES_UNITS = re.compile(r"(units?|einheit|unité|unidad)( of measure)?:?", re.I)
_NAMES_METADATA = re.compile(r"(source|frequency|currency|code|(series|data) \w+|type|description|scale):?", re.I)
_PERIOD = re.compile(r"(1[6-9]|20)\d\d\b.{0,15}|\d\d?[./]\d\d?[./]\d{2,4}|\w{1,9}[- ](19|20)\d\d")
_DASHES = ("-", "–", "—")
_LONGEST_UNIT = 12  # characters
_SAMPLE = 20  # rows that show what a column holds
_MOST_ROWS = 5
_MOST_METADATA = 30  # rows


@dataclass
class Head:
    names: list[str]
    """For every column of the grid; none if the table has no header."""
    body: list[Line]
    metadata: list[Line] = field(default_factory=list)
    """Rows that describe each column, such as its source or frequency."""


def split_head(lines: list[Line]) -> Head:
    first, body = lines[0], lines[1:]
    measures = figure_columns(body)
    if body and has_no_header(lines):
        return Head([], lines)
    rows, units = [first.texts], [""] * len(first.texts)
    while len(body) > 1 and measures and len(rows) < _MOST_ROWS:
        if _numbers_columns(body[0], body[1]) or body[0].joined in _DASHES:
            pass
        elif not any(units) and _are_units(body[0], rows, measures):
            units = _units(body[0], measures)
        elif _continues_header(body[0], rows, measures):
            rows.append(body[0].texts)
        else:
            break
        body = body[1:]
    metadata = _metadata(body, measures)
    for line in metadata:
        if _NAMES_UNITS.fullmatch(line.label):
            units = _units(line, measures)
    names = [
        f"{name} ({unit})".strip() if unit else name for name, unit in zip(_names(rows, measures), units, strict=True)
    ]
    return Head(names, body[len(metadata) :], metadata)


def has_no_header(lines: list[Line]) -> bool:
    """Whether the first row is one like the others."""
    first, body = lines[0], lines[1:]
    measures = figure_columns(body)
    if first.has_figures:
        return not (body and _is_header_with_figures(first, body[0], measures))
    sample = body[:_SAMPLE]
    over_figures = [first.texts[column] for column in measures]
    if over_figures and all(text in _DASHES for text in over_figures):
        return True
    if any(map(is_word, over_figures)):  # unless they are amounts with a unit, beside a label that comes again
        are_amounts = all(text[:1].isdigit() and not _PERIOD.fullmatch(text) for text in over_figures)
        return are_amounts and any(line.has_figures and line.label == first.label for line in sample)
    # Dates, codes and ranges are no figures, but a header would not be written the way they are.
    usual = {column: _usual_form(sample, column) for column in first.filled}
    matches = [_form(first.texts[column]) == form for column, form in usual.items() if "0" in form]
    return bool(matches) and all(matches)


def _form(text: str) -> str:
    """Such as "0 a" for both "12 years" and "4 - 20 years"."""
    text = re.sub(r"^[\d.,]+ ?[-–] ?(?=[\d.,]+ \w)", "", text)
    return re.sub(r"[^\W\d]+( [^\W\d]+)*", "a", re.sub(r"\d+([.,]\d+)*", "0", text))


def _usual_form(lines: list[Line], column: int) -> str:
    """That of most values in the column, if there is one."""
    forms = [_form(line.texts[column]) for line in lines if line.texts[column]]
    return next((form for form in forms if forms.count(form) * 2 > len(forms)), "")


def _counts_up(texts: list[str]) -> bool:
    numbers = [int(digits) for text in texts if (digits := text.strip("()[]")).isdecimal()]
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _is_header_with_figures(first: Line, second: Line, measures: list[int]) -> bool:
    """Such as "Region, 1, 2, 3" above the months' figures, or one figure among names."""
    if sum(map(str.isdecimal, first.texts)) > 2 and _counts_up(first.texts) and second.has_figures:
        return True
    return sum(is_word(first.texts[column]) for column in measures) * 2 > len(measures) > 0


def _numbers_columns(line: Line, following: Line) -> bool:
    """Such as "1, 2, 3" or "(1), (2)" below the names, for the text to refer to."""
    texts = [line.texts[column].strip("()[]") for column in line.filled]
    numbers = [text for text in texts if text.isdecimal()]
    if not _counts_up(texts) or numbers[0] not in "012" or any(len(text) > 2 for text in texts):
        return False
    corner = line.texts[following.filled[0]]
    has_no_label = is_word(following.label) and not YEAR.fullmatch(following.label) and not is_word(corner)
    return has_no_label or all(line.texts[column][0] in "([" for column in line.filled)


def _has_gaps(rows: list[list[str]], measures: list[int]) -> bool:
    """Whether the rows so far leave a column of figures without a name of its own."""
    names = [tuple(row[column] for row in rows) for column in measures]
    return len(set(names)) < len(names) or not all(map(any, names))


def _are_units(line: Line, rows: list[list[str]], measures: list[int]) -> bool:
    """Known units, or any short words that stand over figures alone and below complete names."""
    filled = [column for column in line.filled if line.texts[column].lower() not in NOTHING]
    if line.has_figures or not set(filled) & set(measures) or _has_gaps(rows, measures):
        return False
    if all(_UNIT.fullmatch(line.texts[column]) for column in filled):
        return True
    return all(
        column in measures and len(line.texts[column]) <= _LONGEST_UNIT and not YEAR.fullmatch(line.texts[column])
        for column in filled
    )


def _units(line: Line, measures: list[int]) -> list[str]:
    return [
        text.strip("()[]") if text.lower() not in NOTHING and (column in measures or _UNIT.fullmatch(text)) else ""
        for column, text in enumerate(line.texts)
    ]


def _continues_header(line: Line, rows: list[list[str]], measures: list[int]) -> bool:
    if line.has_figures or not any(is_word(line.texts[column]) for column in measures):
        return False
    if line.is_caption and line.filled[0] < measures[0]:  # a section label, merged across the table
        return False
    labels = [column for column in line.filled if column < measures[0]]
    above = [row[column] for row in rows for column in labels if row[column]]
    if _has_gaps(rows, measures) or all(line.texts[column] in above for column in labels):
        return True
    # The name of the labels may stand in the lowest row alone.
    is_metadata = _NAMES_UNITS.fullmatch(line.label) or _NAMES_METADATA.fullmatch(line.label)
    is_named = all(is_word(line.texts[column]) for column in measures)
    return not above and not is_metadata and is_named and len(measures) > 1


def _metadata(body: list[Line], measures: list[int]) -> list[Line]:
    def describes(line: Line) -> bool:
        return any(is_word(line.texts[column]) and not YEAR.fullmatch(line.texts[column]) for column in measures)

    def is_named(line: Line) -> bool:
        return bool(_NAMES_UNITS.fullmatch(line.label) or _NAMES_METADATA.fullmatch(line.label)) and describes(line)

    undated = list(takewhile(lambda line: not _PERIOD.fullmatch(line.label), body[:_MOST_METADATA]))
    dated = body[len(undated) : len(undated) + 3]
    is_series = len(dated) > 1 and all(_PERIOD.fullmatch(line.label) for line in dated)
    if is_series and sum(map(describes, undated)) * 2 >= len(undated):
        return undated
    return list(takewhile(is_named, body[:-1][:_MOST_METADATA]))


def _names(rows: list[list[str]], measures: list[int]) -> list[str]:
    names = rows[-1]
    for upper in reversed(rows[:-1]):
        lower = [names[column] for column in measures]
        upper = _spread_to_the_left(upper, names, measures)
        starts = [column for column in measures if upper[column]]
        is_spaced = len(starts) > 1 and all(column + 1 not in starts for column in starts)
        spans = len(set(lower)) < len(lower) or is_spaced or (starts == measures[:1] and len(rows) > 2)
        group, joined = "", []
        for column, (above, below) in enumerate(zip(upper, names, strict=True)):
            # The name of a group is typed once, over the first of its columns.
            group = above or (group if spans and below and column > measures[0] else "")
            is_repeated = below == group or below.startswith(f"{group} ")
            joined.append(below if is_repeated else f"{group} {below}".strip())
        names = joined
    return names


def _spread_to_the_left(upper: list[str], names: list[str], measures: list[int]) -> list[str]:
    """Accounts set a group's name flush right like their figures, over the last of its columns."""
    ends = [column for column in measures if upper[column]]
    lower = [names[column] for column in measures]
    if not ends or upper[measures[0]] or ends[-1] != measures[-1] or not all(lower):
        return upper
    groups = [[column for column in measures if start < column <= end] for start, end in pairwise([-1, *ends])]
    are_alike = len(groups) > 1 and len({tuple(names[column] for column in group) for group in groups}) == 1
    are_periods = all(YEAR.search(upper[end]) for end in ends) and not any(map(YEAR.search, lower))
    if not are_alike and not (are_periods and all(len(group) > 1 for group in groups)):
        return upper
    spread = {column: upper[group[-1]] for group in groups for column in group}
    return [spread.get(column, text) for column, text in enumerate(upper)]


def is_section_label(body: list[Line], index: int, measures: list[int]) -> bool:
    """A row that only names the rows below it. A name whose figures are merely missing is set like its neighbours."""
    line = body[index]
    if line.has_figures or not measures or index + 1 == len(body):
        return False
    if line.is_caption and len(line.filled) > 1:
        return True
    if any(line.texts[column] for column in measures):
        return False
    below = body[index + 1]
    is_bolder = line.cells[line.filled[0]].is_bold and not below.cells[below.filled[0]].is_bold
    is_outer = (below.filled[0], below.indent) > (line.filled[0], line.indent)
    after_gap = index > 0 and line.position > body[index - 1].position + 1
    starts = [place for place, other in enumerate(body[:200]) if other.is_caption] if body[0].is_caption else []
    opens_body = len(starts) > 1 and all(end - start > 2 for start, end in pairwise(starts))
    return is_bolder or is_outer or after_gap or line.label.endswith(":") or (opens_body and line.is_caption)


def stated_head(lines: list[Line], header_rows: int) -> Head:
    rows, body = [line.texts for line in lines[:header_rows]], lines[header_rows:]
    return Head(_names(rows, figure_columns(body) or [0]) if rows else [], body)

"""An answer as a table, or as key figures."""

from datetime import date

from docgen.analysis.answers import Answer
from docgen.analysis.database import BadQuery
from docgen.analysis.fields import Field, is_number
from docgen.analysis.periods import day_of
from docgen.analysis.profile import Datum
from docgen.document import CellValue, KeyFigure, KeyFigures, NumberFormat, Table
from docgen.text.formats import Figures
from docgen.text.inline import escape
from docgen.text.labels import labels_for

_MOST_KEY_FIGURES = 8
_SMALLEST_COMPACT = 100_000


def as_table(found: Answer, caption: str) -> Table:
    rows = [[_cell(value, field, found) for field, value in zip(found.fields, row, strict=True)] for row in found.rows]
    if found.total:
        total: list[CellValue] = [field.number(value) for field, value in zip(found.fields, found.total, strict=True)]
        named = next((place for place, field in enumerate(found.fields) if not field.is_figure), None)
        if named is not None:
            total[named] = f"**{escape(found.total_label)}**"
        rows.append(total)
    formats = [field.format for field in found.fields]
    return Table(
        headers=[escape(field.header) for field in found.fields],
        rows=[[*row] for row in rows],
        caption=with_note(caption, found),
        columnTypes=[
            _column_type(field, [row[place] for row in found.rows]) for place, field in enumerate(found.fields)
        ],
        columnFormats=formats if any(formats) else None,
        origin=found.origin,
    )


def with_note(caption: str, found: Answer) -> str:
    note = escape(found.note)
    return caption if not note or note in caption else f"{caption.rstrip('.')}. {note}".lstrip(". ")


def _column_type(field: Field, values: list[Datum]) -> str:
    if field.is_figure:
        return "percent" if field.format and field.format.style == "percent" else "number"
    return "plain" if any(map(is_number, values)) else "auto"


def _cell(value: Datum, field: Field, found: Answer) -> CellValue:
    if value is None:
        return labels_for(found.language).all if found.has_subtotals and not field.is_figure else None
    period = field.periods.get(value)
    if isinstance(value, date) and period and period.months < 3 and value not in field.partial:
        return day_of(value).isoformat()
    if isinstance(value, bool):
        return value
    if is_number(value) and value not in field.partial:
        return field.number(value)
    return escape(field.label(value, found.language))


def as_key_figures(found: Answer) -> KeyFigures:
    """Each column of one row, or each row of a name and a figure."""
    fields, language = found.fields, found.language
    if len(found.rows) == 1:
        named = [(field.header, field, value) for field, value in zip(fields, found.rows[0], strict=True)]
    elif len(fields) == 2:
        named = [(fields[0].label(name, language), fields[1], value) for name, value in found.rows]
    else:
        raise BadQuery("key figures need one row, or two columns of names and values")
    if len(named) > _MOST_KEY_FIGURES:
        raise BadQuery(f"there are {len(named)} key figures, and at most {_MOST_KEY_FIGURES} can be shown")
    items = [KeyFigure(value=escape(_headline(value, f, language)), label=escape(name)) for name, f, value in named]
    return KeyFigures(items=items, origin=found.origin)


def _headline(value: Datum, field: Field, language: str) -> str:
    if not field.is_figure or (number := field.number(value)) is None:
        return field.label(None if field.is_figure else value, language)
    format = field.format or NumberFormat()
    if format.compact is None and abs(number) >= _SMALLEST_COMPACT:
        has_one_digit = len(f"{abs(number):.0f}") % 3 == 1  # and so shows too little with one decimal
        format = format.model_copy(update={"compact": True, "decimals": 2 if has_one_digit else None})
    return Figures.of(format, [number], language).text(number)

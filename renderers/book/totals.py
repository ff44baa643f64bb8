"""Labelled amounts that follow a table become its last rows."""

import re
from collections.abc import Sequence
from dataclasses import replace

from docgen.renderers.book import Section
from docgen.renderers.book.blocks import Field, FieldGroup, Fields, Table, Totals
from docgen.text.cells import Cell, read_column
from docgen.text.inline import Resolver, Spans, bolded, escape, plain, uncited

# A number with at most a sign and a currency around it, or a blank to fill in.
_AMOUNT = re.compile(r"[^\d%]{0,5}(\d[\d.,'’٫٬\s]*|\[.*\])[^\d%]{0,6}")
_LONGEST_TOTAL = 40  # characters


def with_totals(sections: Sequence[Section], language: str) -> list[Section]:
    result: list[Section] = []
    for section in sections:
        match (result[-1].blocks if result else (), section.blocks):
            case (*earlier, Table() as table), (Fields(groups=(group,)),) if _sums_up(group, table):
                result[-1] = replace(result[-1], blocks=(*earlier, _totalled(table, group, language)))
            case _:
                result.append(section)
    return result


def _sums_up(group: FieldGroup, table: Table) -> bool:
    if table.totals or not table.rows or len(table.numeric) < 2 or not group.items:
        return False
    are_brief = all(field.label and len(plain(field.value)) <= _LONGEST_TOTAL for field in group.items)
    return are_brief and _is_amount(Cell(group.items[-1].value))


def _is_amount(cell: Cell) -> bool:
    return bool(_AMOUNT.fullmatch(plain(uncited(cell.spans)).strip()))


def _totalled(table: Table, group: FieldGroup, language: str) -> Table:
    columns = [[cell for cell in column if cell.spans] for column in zip(*table.rows, strict=True)]
    money = [index for index, cells in enumerate(columns) if index and sum(map(_is_amount, cells)) * 2 > len(cells)]
    amount_column = max(money, default=len(columns) - 1)
    label_column = max(range(amount_column), key=lambda index: sum(len(cell.text) for cell in columns[index]))
    *subtotals, total = [Field(group.title, ()), *group.items] if group.title else group.items

    def row(field: Field) -> tuple[Cell, ...]:
        cells = {label_column: Cell(field.label), amount_column: _amount(field.value, language)}
        return tuple(cells.get(index, Cell(())) for index in range(len(columns)))

    rows = [*map(row, subtotals), row(Field(bolded(total.label), bolded(total.value)))]
    return replace(
        table,
        rows=(*table.rows, *rows),
        has_total=True,
        totals=Totals(len(rows), label_column, amount_column),
        money_columns=frozenset({*money, amount_column}),
    )


def _amount(spans: Spans, language: str) -> Cell:
    (cell,) = read_column([escape(plain(uncited(spans)))], "currency", language, Resolver())
    return cell._replace(spans=spans)

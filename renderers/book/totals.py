"""An invoice's totals: the last rows of its table, or labelled amounts that follow it and become those rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from docgen.formulas.calculation import Calculation
from docgen.formulas.references import Place
from docgen.renderers.book import Section
from docgen.renderers.book.blocks import Field, FieldGroup, Fields, Table, Totals
from docgen.text.cells import Cell, read_column
from docgen.text.inline import Resolver, Spans, bolded, escape, plain, uncited
from docgen.text.totals import hints_at_total, names_total

# A number with at most a sign and a currency around it, or a blank to fill in.
_AMOUNT = re.compile(r"[^\d%]{0,5}(\d[\d.,'’٫٬\s]*|\[.*\])[^\d%]{0,6}")
_LONGEST_TOTAL = 40  # characters


def with_totals(sections: Sequence[Section], calculation: Calculation, language: str) -> list[Section]:
    result: list[Section] = []
    for section in sections:
        match (result[-1].blocks if result else (), section.blocks):
            case (*earlier, Table() as table), (Fields(groups=(group,)),) if _sums_up(group, table):
                result[-1] = replace(result[-1], blocks=(*earlier, _totalled(table, group, language)))
            case _:
                blocks = (_with_own_totals(b, calculation) if isinstance(b, Table) else b for b in section.blocks)
                result.append(replace(section, blocks=tuple(blocks)))
    return result


def _with_own_totals(table: Table, calculation: Calculation) -> Table:
    """They hold only a label and an amount. So may an item, which is why they start with the first that sums up."""
    filled = [tuple(index for index, cell in enumerate(row) if cell.spans) for row in table.rows]
    if len(filled) < 2 or len(filled[-1]) != 2 or not _is_amount(table.rows[-1][filled[-1][1]]):
        return table
    label_column, amount_column = filled[-1]

    def sums_up(index: int) -> bool:
        place = Place(table.name or "", index + 1 + bool(table.header), amount_column + 1)
        references = formula.references if (formula := calculation.formulas.get(place)) else []
        reads_above = any(each.table == place.table and each.rows[0] < place.row for each in references)
        return reads_above or names_total(table.rows[index][label_column].text)

    sparse = list(takewhile(lambda index: filled[index] == filled[-1], range(len(filled) - 1, 0, -1)))
    first = next(filter(sums_up, reversed(sparse)), None)
    if (
        first is None
        and sparse
        and len(filled[sparse[-1] - 1]) > 2
        and hints_at_total(table.rows[-1][label_column].text)
    ):
        first = sparse[-1]
    if first is None:
        return table
    return replace(
        table,
        rows=(*table.rows[:-1], tuple(cell._replace(spans=bolded(cell.spans)) for cell in table.rows[-1])),
        has_total=True,
        totals=Totals(len(filled) - first, label_column, amount_column),
        money_columns=frozenset({amount_column}),
    )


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

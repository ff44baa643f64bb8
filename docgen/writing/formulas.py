"""What a model's formulas must meet before they are accepted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from docgen.document import CellValue, Chart, DetailedCell, Element, KeyFigures, NumberFormat, Table
from docgen.formulas.calculation import Fault
from docgen.formulas.filling import fill, refers_to_cells
from docgen.formulas.grids import Grid, has_formulas, is_formula
from docgen.formulas.references import Place
from docgen.kinds import text_of
from docgen.kinds.kind import Draft
from docgen.roles.skeleton import Plan, PlannedSection
from docgen.roles.tasks import WritingTask
from docgen.text.markdown.patterns import QUOTED_CELL
from docgen.text.totals import names_total

_CURRENCY = r"(?:[$¢-¥₠-₿]|\b(?:CHF|USD|EUR|GBP)\b)"
_DIGITS = r"\d{1,3}(?:[,.'’\s]?\d{3}){0,4}(?:[.,]\d\d?)?(?!\d)"
_MONEY = re.compile(rf"{_CURRENCY}\s?({_DIGITS})|({_DIGITS})\s?{_CURRENCY}")
_MOST_FAULTS = 12


def planned_elements(section: PlannedSection) -> list[Element]:
    """What the plan itself holds of it. Raises `ValueError`."""
    if section.text and section.given is None:
        return section.content_kind.reply_in(section.text).as_draft([]).elements
    return section.given_elements


def faults_in(
    written: Mapping[str, Sequence[Element]], others: Mapping[str, Sequence[Element]], plan: Plan, supplied: str
) -> list[Fault]:
    """Those of the sections that a model has `written`. `supplied` is all that the user said."""
    if not (plan.genre.is_calculated or any(map(refers_to_cells, written.values()))):
        return []
    sections = [*written.items(), *(entry for entry in others.items() if entry[0] not in written)]
    filled = fill(sections, plan.language)
    faults = [fault for fault in filled.faults if fault.section in written]
    if plan.genre.is_calculated:
        has_tables = bool(filled.calculation.grids)
        for id, elements in written.items():
            typed = (what for element in elements if has_tables for what in _typed_results(element, plan, supplied))
            faults += [Fault(id, what) for what in typed]
    return faults[:_MOST_FAULTS]


def _typed_results(element: Element, plan: Plan, supplied: str) -> Iterator[str]:
    if isinstance(element, Table):
        if typed := [place.address for place in _typed_sums(Grid("", element, plan.language), plan.genre.has_totals)]:
            yield f"{', '.join(typed[:8])} should be calculated by a formula, and not typed"
    elif isinstance(element, Chart | KeyFigures) and not refers_to_cells([element]):
        yield "its figures are typed; they should come from the cells of a table"
    elif plan.genre.has_totals:
        known = {_whole_part(digits) for digits in re.findall(_DIGITS, supplied)}
        amounts = _MONEY.finditer(QUOTED_CELL.sub("", text_of([element])))
        if typed := [amount[0] for amount in amounts if _whole_part(amount[1] or amount[2]) not in known]:
            yield f"{typed[0]} is typed; calculate it in the table, and quote that cell as [](#section_id!D9)"


def _whole_part(digits: str) -> str:
    return re.sub(r"\D", "", re.sub(r"[.,]\d\d?$", "", digits))


def _typed_sums(grid: Grid, is_invoice: bool) -> Iterator[Place]:
    for row in range(grid.first_row, grid.height + 1):
        places = [Place("", row, column) for column in range(1, grid.width + 1)]
        label = next((cell.text for cell in map(grid.cell, places) if cell.spans and cell.value is None), "")
        numbers = [place for place in places[1:] if isinstance(grid.cell(place).value, int | float)]
        if not numbers or any(is_formula(grid.given(place)) for place in places):
            continue
        is_invoice_sum = len(numbers) > 2 or "%" in label or (row == grid.height and row > grid.first_row)
        if (names_total(label) and row > grid.first_row + 1) or (is_invoice and is_invoice_sum):
            yield numbers[-1]


def checked_calculations(draft: Draft, task: WritingTask) -> Draft:
    """Raises `ValueError`. What the planner wrote was checked with the whole plan."""
    plan, section = task.plan, task.section
    if plan.genre.has_totals:
        draft = replace(draft, elements=[_rounded(e) if isinstance(e, Table) else e for e in draft.elements])
    if section.text and task.step == "draft" and not task.fault:
        return draft
    others = {id: [table] for id, table in task.tables.items()}
    supplied = "\n".join([plan.prompt, task.supplied, task.instruction, task.draft, *(p.text for p in task.passages)])
    if faults := faults_in({section.id: draft.elements}, others, plan, supplied):
        raise ValueError("; ".join(fault.message for fault in faults))
    return draft


def keeps_its_cells(draft: Draft, corrected: Draft) -> bool:
    """Other sections may read a table that calculates, so a correction must leave its cells in their places."""

    def shapes(elements: Sequence[Element]) -> list[tuple[int, int]]:
        return [(len(e.headers), len(e.rows)) for e in elements if isinstance(e, Table) and has_formulas(e)]

    return shapes(draft.elements) in ([], shapes(corrected.elements))


def _rounded(table: Table) -> Table:
    """Each amount to the decimals that are printed, so that the printed lines add up."""
    formats = dict(enumerate(table.column_formats or ()))

    def rounded(cell: CellValue | DetailedCell, of_column: NumberFormat | None) -> CellValue | DetailedCell:
        if not (isinstance(cell, DetailedCell) and cell.formula):
            return cell
        format, formula = cell.format or of_column or NumberFormat(), cell.formula.removeprefix("=")
        is_exact = re.fullmatch(r'ROUND\((?:[^()]|\([^()]*\))*\)|SUM\([\w:$]+\)|.*".*', formula, re.I)
        if is_exact or format.style in ("date", "percent") or not re.search("[*/%^]|SUMPRODUCT", formula, re.I):
            return cell
        return cell.model_copy(update={"formula": f"=ROUND({formula},{_decimals_of(format)})"})

    rows = [[rounded(cell, formats.get(index)) for index, cell in enumerate(row)] for row in table.rows]
    return table.model_copy(update={"rows": rows}) if has_formulas(table) else table


def _decimals_of(format: NumberFormat) -> int:
    from babel.numbers import get_currency_precision

    return get_currency_precision(format.currency or "") if format.decimals is None else format.decimals

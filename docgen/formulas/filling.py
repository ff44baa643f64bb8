"""Sections with their values in place: in tables, in charts of cells, and where text quotes a cell."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel

from docgen.document import AnySection, Chart, Code, Document, Element, Image, Part, Table
from docgen.formulas.calculation import Calculation, Fault
from docgen.formulas.grids import has_formulas
from docgen.formulas.references import Reference
from docgen.text.cells import Cell
from docgen.text.inline import escape_always, plain, uncited
from docgen.text.markdown.patterns import CODE_SPAN, QUOTED_CELL

T = TypeVar("T")

MOST_CHARTED_CELLS = 25_000
_LONGEST_QUOTED = 300  # characters
_CODE_OR_QUOTED_CELL = re.compile(rf"{CODE_SPAN.pattern}|{QUOTED_CELL.pattern}", re.S)
_NO_PROSE = ("rows", "headers", "origin", "base64_data", "code", "latex", "source", "values", "generation_hint")


@dataclass
class Filled:
    calculation: Calculation
    elements: list[list[Element]] = field(default_factory=list)
    """Of each section."""
    faults: list[Fault] = field(default_factory=list)


def fill(sections: Sequence[tuple[str | None, Sequence[Element]]], language: str) -> Filled:
    """Each section is its id and its elements. Stored values count for nothing."""
    # Each gets a list of rows of its own, by which a renderer knows it again.
    tables = [
        (id, element.model_copy(update={"rows": [*element.rows]}))
        for id, elements in sections
        for element in elements
        if isinstance(element, Table)
    ]
    calculation = Calculation(tables, language)
    filled, results = Filled(calculation, faults=calculation.faults), iter(calculation.results.values())
    for id, elements in sections:
        showing = _Showing(calculation, id, filled.faults)
        calculated = (next(results).table if isinstance(element, Table) else element for element in elements)
        filled.elements.append([showing.element(element) for element in calculated])
    return filled


def filled_parts(parts: Sequence[Part], language: str) -> tuple[list[Part], Filled]:
    filled = fill([(section.id, section.elements) for part in parts for section in part.sections], language)
    elements = iter(filled.elements)

    def changed(section: AnySection) -> AnySection:
        showing = _Showing(filled.calculation, section.id, filled.faults)
        said = {key: showing.in_text(getattr(section, key)) for key in ("slide_points", "takeaway", "notes")}
        return section.model_copy(update={"elements": next(elements), **said})

    return [part.model_copy(update={"sections": list(map(changed, part.sections))}) for part in parts], filled


def filled_document(document: Document) -> tuple[Document, list[Fault]]:
    """Parts that become files of their own cannot refer to each other."""
    apart = document.metadata.split_strategy == "per_document"
    groups = [[part] for part in document.documents] if apart else [document.documents]
    results = [filled_parts(group, document.metadata.language or "en") for group in groups]
    parts, faults = [part for parts, _ in results for part in parts], [f for _, each in results for f in each.faults]
    return document.model_copy(update={"documents": parts}), faults


def refers_to_cells(elements: Sequence[Element]) -> bool:
    """Whether they hold a formula, chart a range or quote a cell."""
    return any(
        (isinstance(element, Table) and has_formulas(element))
        or (isinstance(element, Chart) and _shows_cells(element))
        or unquoted(element) is not element
        for element in elements
    )


def _shows_cells(chart: Chart) -> bool:
    return bool(chart.category_range) or any(series.range for series in chart.series)


def with_quoted_cells(holder: T, change: Callable[[re.Match[str]], str]) -> T:
    """`change` is given each match of `QUOTED_CELL` outside code."""

    def changed(text: str) -> str:
        return _CODE_OR_QUOTED_CELL.sub(lambda found: found[0] if found["ticks"] else change(found), text)

    return with_linking_text(holder, changed)


def unquoted(holder: T) -> T:
    """With the values that its text quotes as ordinary text."""
    return with_quoted_cells(holder, lambda quoted: quoted["shown"])


def with_linking_text(value: T, change: Callable[[str], str]) -> T:
    """Only text that may link within the document is changed, and what is not changed is not copied."""
    changed: Any = value
    if isinstance(value, str):
        changed = change(value) if "](#" in value else value
    elif isinstance(value, list):
        changed = [with_linking_text(item, change) for item in value]
    elif isinstance(value, BaseModel) and not isinstance(value, Code | Image):
        fields = {name: held for name, held in value.__dict__.items() if name not in _NO_PROSE}
        if changes := {name: new for name, held in fields.items() if (new := with_linking_text(held, change)) != held}:
            changed = value.model_copy(update=changes)
    return changed  # type: ignore[no-any-return]


@dataclass(frozen=True)
class _Showing:
    """Puts results into one section."""

    calculation: Calculation
    section: str | None
    faults: list[Fault]

    def element(self, element: Element) -> Element:
        if isinstance(element, Chart):
            try:
                element = self._chart(element)
            except ValueError as error:
                self.faults.append(
                    Fault(self.section, f'the chart "{element.title[:60]}" cannot show its cells: {error}')
                )
        return self.in_text(element)

    def in_text(self, holder: T) -> T:
        return with_quoted_cells(holder, self._quoted)

    def _quoted(self, found: re.Match[str]) -> str:
        try:
            (cell,) = self._cells(self.calculation.range_for(found["cell"]))
            if len(cell.text) > _LONGEST_QUOTED:
                raise ValueError(f"it is longer than the limit of {_LONGEST_QUOTED} characters")
        except ValueError as error:
            self.faults.append(Fault(self.section, f"the text cannot quote {found['cell']}: {error}"))
            return f"[{found['shown'] or '??'}](#{found['cell']})"
        return f"[{escape_always(plain(uncited(cell.spans))) or '–'}](#{found['cell']})"

    def _cells(self, reference: Reference) -> list[Cell]:
        return list(map(self.calculation.results[reference.table].cell, reference.places))

    def _chart(self, chart: Chart) -> Chart:
        if not _shows_cells(chart):
            return chart
        categories = chart.categories
        if chart.category_range:
            categories = [
                escape_always(cell.text) for cell in self._cells(self.calculation.range_for(chart.category_range))
            ]
        if len(categories) * len(chart.series) > MOST_CHARTED_CELLS:
            raise ValueError(f"they are more than the limit of {MOST_CHARTED_CELLS:,}")
        filled = []
        for series in chart.series:
            if series.range:
                cells = self._cells(reference := self.calculation.range_for(series.range, len(categories)))
                values = [cell.value if isinstance(cell.value, int | float) else None for cell in cells]
                numbers = [place for place, value in zip(reference.places, values, strict=True) if value is not None]
                if not numbers and any(cell.spans for cell in cells):
                    raise ValueError(f"{series.range} holds no numbers")
                format = self.calculation.format_of(numbers[0]) if numbers and not chart.format else None
                series = series.model_copy(update={"values": values, "format": series.format or format})
            filled.append(series)
        return chart.model_copy(update={"categories": categories, "series": filled})

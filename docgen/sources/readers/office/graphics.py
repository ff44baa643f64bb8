"""Charts and SmartArt, which Word and PowerPoint store alike."""

from contextlib import suppress
from typing import Any

from docgen.sources.collector import Collector
from docgen.sources.readers.omissions import Omissions
from docgen.sources.readers.package import Part, find, first
from docgen.text.inline import escape


def add_graphic(graphic: Any, owner: Part, collector: Collector, omissions: Omissions) -> None:
    """Takes an `a:graphicData` element."""
    for id in find(graphic, "*[local-name()='chart']/@r:id"):
        if not _add_chart(owner.by_id(id).root, collector):
            omissions.unread("a chart")
    for id in find(graphic, "dgm:relIds/@r:dm"):
        if (diagram := owner.by_id(id).root) is None:
            omissions.unread("a diagram")
        for point in find(diagram, ".//dgm:pt/dgm:t"):
            collector.add(escape(_words(point)), "bullet_list")


def _words(element: Any) -> str:
    return " ".join(" ".join("".join(find(line, ".//a:t/text()")) for line in find(element, ".//a:p")).split())


def _add_chart(chart: Any, collector: Collector) -> bool:
    collector.add(escape(_words(first(chart, "c:chart/c:title"))))
    # Series with the same categories make one table, even if some are bars and others lines.
    tables: dict[tuple[tuple[int, object], ...], list[tuple[str, dict[int, object]]]] = {}
    for series in find(chart, ".//c:ser"):
        if values := _points(first(series, "c:val | c:yVal")):
            categories = _points(first(series, "c:cat | c:xVal")) or {index: str(index + 1) for index in values}
            name = " ".join(find(series, "c:tx//c:v/text()"))
            tables.setdefault(tuple(categories.items()), []).append((name, values))
    axis = _words(first(chart, ".//c:catAx/c:title | .//c:dateAx/c:title"))
    for labels, columns in tables.items():
        collector.allowance.take_padding([len(labels), *(len(values) for _, values in columns)], "a chart")
        header = [axis or "Category", *(name or f"Series {number}" for number, (name, _) in enumerate(columns, 1))]
        collector.table([header, *([label, *(values.get(index) for _, values in columns)] for index, label in labels)])
    return bool(tables)


def _points(data: Any) -> dict[int, object]:
    from openpyxl.styles.numbers import is_date_format
    from openpyxl.utils.datetime import from_excel

    are_numbers = bool(find(data, "c:numRef | c:numLit"))
    are_dates = is_date_format(first(data, ".//c:formatCode/text()", ""))
    points: dict[int, object] = {}
    for point in find(data, "(.//c:pt/..)[1]/c:pt[c:v/text()]"):
        index, text = int(point.get("idx", len(points))), first(point, "c:v/text()")
        points[index] = text
        if are_numbers:
            with suppress(ValueError, OverflowError):
                points[index] = from_excel(float(text)) if are_dates else float(text)
    return points

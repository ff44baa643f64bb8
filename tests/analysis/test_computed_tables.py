import re

import openpyxl
import pytest

import docgen
from docgen.analysis import hints
from docgen.analysis.compute import BadQuery, compute
from docgen.brief.query import TableQuery
from docgen.sources.readers import extract
from docgen.sources.search import Index
from docgen.text.labels import labels_for
from tests.builders import FORMATS, SAMPLES, deck, part, text_of

CSV = b"""Year,Region,Revenue,Margin
2025,North,0.1,10%
2025,South,0.2,20%
Subtotal,,0.3,
2026,North,0.4,30%
2026,South,0.1,40%
Total,,0.8,
"""


def answer(**query):
    return compute(TableQuery(**query), extract("a.csv", CSV).tables[0], labels_for("en")).as_table("").model_dump()


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ({"group_by": ["year"], "total": True}, [[2025, 0.3], [2026, 0.5], ["**Total**", 0.8]]),
        ({"group_by": ["Year"], "derive": ["growth", "share"]}, [[2025, 0.3, None, 0.375], [2026, 0.5, 0.667, 0.625]]),
        (
            {"group_by": ["Region"], "split_by": "Year", "derive": ["growth"]},
            [["North", 0.1, 0.4, 3], ["South", 0.2, 0.1, -0.5]],
        ),
        ({"group_by": ["Region"], "aggregate": "mean", "sort": "ascending", "limit": 1}, [["South", 0.15]]),
        (
            {
                "group_by": ["Region"],
                "aggregate": "count",
                "filters": [{"column": "Margin", "op": ">", "value": "15%"}],
            },
            [["South", 2], ["North", 1]],
        ),
    ],
)
def test_code_does_the_arithmetic_and_sums_no_total_twice(query, rows):
    assert answer(columns=["Revenue"], **query)["rows"] == rows


def test_table_records_its_range_and_filter():
    origin = answer(filters=[{"column": "Year", "value": "2026"}])["origin"]
    assert (origin["range"], origin["filter"]) == ("A1:D7", "Year = 2026")


@pytest.mark.parametrize(
    ("columns", "message"), [(["Profit"], "no column"), (["Margin"], "cannot be added up"), (["Region"], "no numbers")]
)
def test_query_that_makes_no_sense_is_refused(columns, message):
    with pytest.raises(BadQuery, match=message):
        answer(columns=columns, group_by=["Year"])


class CountedRows(list):
    passes = 0

    def __iter__(self):
        self.passes += 1
        return super().__iter__()


def passes_over_a_table_of(length):
    lines = (f"{('North', 'South')[n % 2]},Shop {n},{n}.5" for n in range(length))
    (table,) = extract("a.csv", "\n".join(["Region,Shop,Revenue", *lines]).encode()).tables
    table.rows = CountedRows(table.rows)
    by_shop = hints.query_for("Revenue by shop and region", table, Index([], "en"), for_chart=False)
    for query in (TableQuery(), hints.whole_table(table), by_shop):
        compute(query, table, labels_for("en"))
    return table.rows.passes


def test_longer_table_is_not_scanned_more_often():
    assert passes_over_a_table_of(300) == passes_over_a_table_of(30)


def choose(request):
    table = re.search(r'<table id="(\w+)"', request.text)[1]
    corrected = "has no column" in request.text
    return {
        "table": table,
        "columns": ["Revenue" if corrected else "Turnover"],
        "group_by": ["Region"],
        "split_by": "Year",
        "total": True,
    }


@pytest.mark.parametrize("with_model", [False, True])
def test_report_sample_has_computed_tables_native_charts_and_citations_in_every_format(with_model, server, settings):
    server.on["choose_data"] = choose
    server.on["write_paragraph"] = lambda r: {
        "text": f"On {r.hint.split()[1]}: the hall cost €2.4 million. [@s2p{r.find(r'id=.s2p(.).>[^<]*2.4 million')}]"
    }
    brief = docgen.Brief.load(SAMPLES / "report.yaml")
    brief.outline = [entry for entry in brief.outline if entry.content_type != "image"]
    result = docgen.generate(brief, formats=FORMATS, settings=settings() if with_model else None)
    rows = [row for row in openpyxl.load_workbook(SAMPLES / "report/sales.xlsx").active.values if row[0] == 2026]
    total = sum(row[5] for row in rows)
    files = dict(zip(FORMATS, (file.data for file in result.files), strict=True))
    assert result.errors == []
    for format, data in files.items():
        shown = data.decode() if format == "md" else text_of(data, format)
        assert (str(total) if format == "xlsx" else f"{total:,}") in shown, format
        assert "sales.xlsx, Sales!A3:F77" in shown and "operations.pdf, p. 3" in shown, format
    assert "c:chart" in part(files["docx"], "word/document.xml") and "barChart" in part(
        files["xlsx"], "xl/charts/chart1.xml"
    )
    assert (
        sum(getattr(shape, "has_chart", False) for slide in deck(files["pptx"]).slides for shape in slide.shapes) == 2
    )
    assert not with_model or any(str(total) in request.text for request in server.asked("write_paragraph"))


def test_query_finds_the_table_with_its_columns_and_keeps_the_currency(tmp_path):
    (path := tmp_path / "both.csv").write_text("Team,Heads,,Item,Price\nCrew,7,,Rope,$4.50\nOffice,3,,Net,$9.00\n")
    result = docgen.generate(
        {"sources": [path], "outline": [{"table": {"query": {"group_by": ["Item"], "columns": ["Price"]}}}]}
    )
    [table] = result.document.sections[0].elements
    assert (table.headers, table.rows) == (["Item", r"Price ($)"], [["Rope", 4.5], ["Net", 9]])

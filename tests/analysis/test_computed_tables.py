import openpyxl
import pytest

import docgen
from docgen.analysis.database import BadQuery
from docgen.brief.query import TableQuery
from tests.analysis.exhibits import chart_of, table_of
from tests.builders import FORMATS, SAMPLES, deck, part, text_of

CSV = b"""Year,Region,Revenue,Margin
2025,North,0.1,10%
2025,South,0.2,20%
Subtotal,,0.3,
2026,North,0.4,30%
2026,South,0.1,40%
Total,,0.8,
"""


ORDERS = b"""Date,Year,State,Kind,Sales,Profit
2023-11-08,2023,Utah,Desks,200.1234,-40.5
2022-10-11,2022,Ohio,Paper,900,-380.25
2021-06-09,2021,Iowa,Desks,50,914.10
2024-04-15,2024,Maine,Paper,15.5,5
2021-02-01,2021,Iowa,Paper,150,20.25
"""


def answer(data=CSV, **query):
    return table_of(data, query).model_dump()


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ({"group_by": ["year"], "total": True}, [[2025, 0.3], [2026, 0.5], ["**Total**", 0.8]]),
        (
            {"group_by": ["Year"], "derive": ["growth", "share"]},
            [[2025, 0.3, None, 0.375], [2026, 0.5, pytest.approx(2 / 3), 0.625]],
        ),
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


def test_time_runs_in_order_and_growth_is_from_one_period_to_the_next():
    rows = answer(ORDERS, columns=["Sales"], group_by=["Year"], derive=["growth"])["rows"]
    assert [row[0] for row in rows] == [2021, 2022, 2023, 2024]
    assert [row[2] for row in rows] == [
        None,
        3.5,
        pytest.approx(200.1234 / 900 - 1),
        pytest.approx(15.5 / 200.1234 - 1),
    ]


@pytest.mark.parametrize(
    ("periods", "expected"),
    [
        ("Mar 2024,Dec 2023,Jan 2024", "Dec 2023,Jan 2024,Mar 2024"),
        ("Q1 2024,Q4 2023,Q2 2023", "Q2 2023,Q4 2023,Q1 2024"),
        ("March,January,April,February", "January,February,March,April"),
        ("Oct,Nov,Dec,Jan", "Oct,Nov,Dec,Jan"),
        ("Pears,Apples,Figs", "Pears,Apples,Figs"),
    ],
)
def test_periods_that_are_text_run_in_order_too(periods, expected):
    data = "When,Sales\n" + "".join(f"{period},5\n" for period in periods.split(","))
    assert [row[0] for row in answer(data.encode(), group_by=["When"])["rows"]] == expected.split(",")


def test_growth_stays_within_each_group():
    rows = answer(columns=["Revenue"], group_by=["Region", "Year"], derive=["growth"])["rows"]
    assert [(row[0], row[3]) for row in rows] == [("North", None), ("North", 3), ("South", None), ("South", -0.5)]


def test_total_is_of_the_rows_shown():
    query = {"columns": ["Profit"], "sort": "ascending", "limit": 2, "total": True}
    assert answer(ORDERS, group_by=["State"], **query)["rows"][-1] == ["**Total**", -420.75]
    assert answer(ORDERS, **query | {"columns": ["State", "Profit"]})["rows"][-1] == ["**Total**", -420.75]


@pytest.mark.parametrize(("how", "row"), [("mean", ["**Average**", 103.72]), ("max", ["**Maximum**", 914.1])])
def test_mean_or_maximum_is_not_called_a_total(how, row):
    assert answer(ORDERS, columns=["Profit"], group_by=["State"], aggregate=how, total=True)["rows"][-1] == row


def test_stated_aggregate_with_no_groups_gives_one_row():
    assert answer(ORDERS, columns=["Sales", "Profit"], aggregate="sum")["rows"] == [[1315.6234, 518.6]]
    assert len(answer(ORDERS, columns=["Sales", "Profit"])["rows"]) == 5


@pytest.mark.parametrize("stated", [{}, {"aggregate": "sum"}])
def test_stored_query_means_what_it_meant(stated):
    query = TableQuery(columns=["Sales"], **stated)
    for stored in (query.model_dump(), query.model_dump(exclude_defaults=True)):
        assert TableQuery.model_validate(stored) == query


def test_split_keeps_every_measure():
    table = answer(ORDERS, columns=["Sales", "Profit"], group_by=["State"], split_by="Kind")
    assert table["headers"] == ["State", "Sales Desks", "Sales Paper", "Profit Desks", "Profit Paper"]
    assert ["Iowa", 50, 150, 914.1, 20.25] in table["rows"]


def test_chart_draws_the_shares_that_are_asked_for():
    chart = chart_of(ORDERS, {"columns": ["Sales"], "group_by": ["Year"], "split_by": "Kind", "derive": ["share"]})
    assert [(series.name, series.values[0]) for series in chart.series] == [("Desks", 0.25), ("Paper", 0.75)]
    assert chart.format.style == "percent"


def test_names_and_values_stay_text_in_the_sql():
    data = b"""\"Na\"\"me; --",Sum\nO'Neil' OR '1'='1,3\nOther,4\n"""
    query = {"group_by": ['Na"me; --'], "filters": [{"column": 'Na"me; --', "value": "o'neil' or '1'='1"}]}
    assert [row[1] for row in answer(data, **query)["rows"]] == [3]


def choose(request):
    measure = "Revenue" if "Candidate" in request.text else "Turnover"
    return {"sql": f"PIVOT sales ON Year USING sum({measure}) GROUP BY Region"}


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
    total = sum(row[5] for row in rows if row[2] == "North")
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
    assert (table.headers, table.rows) == (["Item", "Price"], [["Rope", 4.5], ["Net", 9]])
    assert table.column_formats[1].currency == "USD"

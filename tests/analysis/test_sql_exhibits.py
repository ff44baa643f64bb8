from datetime import date, timedelta

import pytest

import docgen
from docgen.analysis.database import BadQuery
from docgen.kinds import text_of
from tests.analysis.exhibits import chart_of, draft_of, table_of
from tests.builders import document, part, rendered

SALES = """Order ID,Day,Region,Sales,Profit,Discount
1,2023-03-02,West,€100.10,€30.00,10%
2,2021-01-05,East,€200.20,-€50.00,0%
3,2022-07-09,West,€300.30,€60.00,20%
4,2021-12-30,North,€400.40,€20.00,0%
""".encode()
DAYS = (date(2023, 1, 1) + timedelta(n) for n in range(500))
DAILY = ("Day,Sales\n" + "".join(f"{day},2.5\n" for day in DAYS)).encode()


def shown(sql, data=SALES):
    return text_of([table_of(data, sql)]).splitlines()


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("sum(Sales) AS x", "€1001"),
        ("sum(Sales * (1 - Discount)) AS x", "€930.93"),
        ("sum(Sales) / count(*) AS x", "€250.25"),
        ("median(Sales) AS x", "€250.25"),
        ("sum(Sales) / 1000 AS x", "1.00"),
        ("sum(Profit) / sum(Sales) AS Margin", "6.0%"),
        ("sum(Sales) / sum(Profit) AS Multiple", "16.68"),
        ("sum(Sales) / sum(Profit) - 1 AS x", "1568.3%"),
        ("100 * sum(Profit) / sum(Sales) AS x", "6.0"),
        ("avg(Discount) AS x", "7.5%"),
        ("count(*) FILTER (Profit < 0) / count(*) AS Losses", "25%"),
        ("count(DISTINCT Region) AS x", "3"),
        ("sum(Sales) / 0 AS x, 1 AS y", " | 1"),
    ],
)
def test_format_follows_from_what_is_computed(expression, expected):
    assert shown(f"SELECT {expression} FROM t")[1] == expected


def test_unit_is_followed_through_subqueries():
    sql = "WITH a AS (SELECT Region r, sum(Sales) s FROM t GROUP BY 1) SELECT r, top FROM (SELECT *, s AS top FROM a)"
    assert table_of(SALES, sql).column_formats[1].currency == "EUR"


def test_years_and_ids_are_not_figures():
    table = table_of(SALES, 'SELECT year(Day), "Order ID" * 1 AS n, "Order ID" FROM t')
    assert (table.column_types[0], table.column_types[2]) == ("plain", "plain")


def test_percent_format_is_not_applied_twice():
    query = {"sql": "SELECT 100 * sum(Profit) / sum(Sales) FROM t", "columnFormats": ["percent 1"]}
    assert shown(query)[1] == "6.0%"


def test_column_with_no_name_gets_a_readable_one():
    table = table_of(SALES, "SELECT Region, sum(Sales), avg(Profit), count(*) FROM t GROUP BY 1")
    assert table.headers == ["Region", "Sales", "Profit (Average)", "Count"]


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("SELECT year(Day), sum(Sales) FROM t GROUP BY 1", ["2021", "2022", "2023"]),
        ("SELECT year(Day), sum(Sales) FROM t GROUP BY 1 ORDER BY 2", ["2023", "2022", "2021"]),
        ("SELECT strftime(Day, '%b %Y'), sum(Sales) FROM t GROUP BY 1 ORDER BY 1", ["Jan 2021", "Dec 2021"]),
        ("SELECT date_trunc('quarter', Day), sum(Sales) FROM t GROUP BY 1", ["Q1 2021", "Q4 2021"]),
        ("SELECT Region, sum(Profit) FROM t GROUP BY 1", ["West", "North", "East"]),
    ],
)
def test_rows_are_in_reading_order_unless_the_sql_orders_them(sql, expected):
    assert chart_of(SALES, sql, kind="bar").categories[: len(expected)] == expected


def test_line_runs_forwards_whatever_the_sql_says():
    chart = chart_of(SALES, "SELECT year(Day), sum(Sales) FROM t GROUP BY 1 ORDER BY 2", kind="line")
    assert (chart.categories, chart.series[0].values) == (["2021", "2022", "2023"], [600.6, 300.3, 100.1])


@pytest.mark.parametrize(
    ("period", "last_two"),
    [
        ("year(Day)", ["2023", "2024*"]),
        ("date_trunc('quarter', Day)", ["Q1 2024", "Q2 2024*"]),
        ("date_trunc('month', Day)", ["Apr 2024", "May 2024*"]),
        ("strftime(Day, '%Y-%m')", ["2024-04", "2024-05*"]),
    ],
)
def test_partial_period_is_marked_and_explained(period, last_two):
    chart = chart_of(DAILY, f"SELECT {period} AS Period, sum(Sales) FROM t GROUP BY 1", caption="Sales")
    assert chart.categories[-2:] == last_two and not chart.categories[0].endswith("*")
    assert chart.title == "Sales. *Incomplete: the data cover Jan 1, 2023 – May 14, 2024"


def test_whole_periods_are_not_marked():
    monthly = ("Month,Sales\n" + "".join(f"2023-{month:02}-01,5\n" for month in range(1, 13))).encode()
    for data, where in ((monthly, ""), (DAILY, "WHERE year(Day) = 2023")):
        day = "Month" if data is monthly else "Day"
        table = table_of(data, f"SELECT year({day}), sum(Sales) FROM t {where} GROUP BY 1", caption="Sales")
        assert (table.rows[0][0], table.caption) == (2023, "Sales")


@pytest.mark.parametrize(
    ("sql", "label"),
    [
        ("SELECT Region, sum(Sales), sum(Profit) / sum(Sales) FROM t GROUP BY ROLLUP(1) ORDER BY 2 DESC", "Total"),
        ("SELECT Region, round(sum(Sales)) FROM t GROUP BY ROLLUP(1)", "Total"),
        ("SELECT Region, sum(Sales) FROM t GROUP BY ROLLUP(1) ORDER BY 2 DESC LIMIT 3", "All"),
        ("SELECT Region, sum(Sales), max(Sales) FROM t GROUP BY ROLLUP(1)", "All"),
        ("SELECT Region, avg(Sales) FROM t GROUP BY 1 UNION ALL SELECT 'Total', avg(Sales) FROM t", "All"),
        ("SELECT coalesce(Region, 'Total'), count(*) FROM t GROUP BY ROLLUP(Region) ORDER BY 2 DESC", "Total"),
    ],
)
def test_row_that_sums_up_comes_last_and_is_a_total_only_if_it_is_one(sql, label):
    assert table_of(SALES, sql).rows[-1][0] == f"**{label}**"
    assert set(chart_of(SALES, sql).categories) <= {"West", "East", "North"}


def test_total_of_sql_leaves_out_what_does_not_add_up():
    sql = "SELECT Region, sum(Sales), avg(Sales), sum(Sales) / sum(sum(Sales)) OVER () FROM t GROUP BY 1"
    assert table_of(SALES, {"sql": sql, "total": True}).rows[-1] == ["**Total**", 1001, None, pytest.approx(1)]


def test_second_column_of_names_makes_series():
    chart = chart_of(SALES, "SELECT year(Day), Region, sum(Sales) FROM t GROUP BY ALL", kind="stacked_bar")
    assert chart.categories == ["2021", "2022", "2023"]
    assert {series.name: series.values for series in chart.series}["West"] == [None, 300.3, 100.1]


def test_two_units_need_two_axes():
    sql = "SELECT year(Day), sum(Sales) AS Sales, sum(Profit) / sum(Sales) AS Margin FROM t GROUP BY 1"
    combined, bars = chart_of(SALES, sql), draft_of("chart", SALES, sql, kind="bar")
    assert (combined.kind, combined.format.currency, combined.series[1].format.style) == ("combo", "EUR", "percent")
    assert len(bars.elements[0].series) == 1 and "Margin" in bars.warnings[0]


def test_period_is_highlighted_however_it_is_named():
    sql = "SELECT date_trunc('month', Day), sum(Sales) FROM t GROUP BY 1"
    assert chart_of(DAILY, sql, highlight=["2024-05", "March 2023"]).highlight == ["May 2024*", "Mar 2023"]


def test_key_figures_are_set_in_the_documents_language():
    sql = "SELECT sum(Sales) * 2300 AS Umsatz, sum(Profit) / sum(Sales) AS Marge FROM t"
    (figures,) = draft_of("key_figures", SALES, sql, language="de").elements
    assert [(item.label, item.value.split()) for item in figures.items] == [
        ("Umsatz", ["2,30", "Mio.", "€"]),
        ("Marge", ["6,0", "%"]),
    ]
    assert figures.origin.sql == sql


@pytest.mark.parametrize(
    ("sql", "cause"), [("SELECT Region FROM t", "needs a column of names and"), ("FROM t WHERE false", "no rows")]
)
def test_result_that_cannot_be_drawn_is_refused(sql, cause):
    with pytest.raises(BadQuery, match=cause):
        chart_of(SALES, sql)


def test_outline_joins_files_and_keeps_the_sql_and_every_source(tmp_path):
    (tmp_path / "Order Lines.csv").write_text("item,units\n1,3\n2,1\n1,4\n")
    (tmp_path / "items.csv").write_text("item,name,price\n1,Rope,0.10\n2,Net,0.20\n")
    sql = "SELECT name, sum(units * price) FROM order_lines JOIN items USING (item) GROUP BY 1 ORDER BY 2 DESC"
    entry = {"table": {"sql": sql, "columnFormats": [None, {"style": "currency", "currency": "GBP"}]}}
    result = docgen.generate({"sources": sorted(tmp_path.glob("*.csv")), "outline": [entry]}, formats=["txt"])
    (table,) = result.document.sections[0].elements
    assert (table.rows, table.origin.sql) == ([["Rope", 0.7], ["Net", 0.2]], sql)
    assert all(part in result.files[0].data.decode() for part in ("£0.70", "Order Lines.csv", "items.csv"))


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"table": {"sql": "SELECT Sale FROM t"}, "id": "x"}, '(?s)"x" cannot be answered.*Sales'),
        ({"table": {"sql": "DROP TABLE t"}}, "cannot be answered"),
        ({"table": {"sql": "FROM t", "query": {"group_by": ["Region"]}}}, 'does not go with "sql"'),
        ({"table": {"sql": "SELECT Sales FROM t", "columnFormats": [None, "EUR"]}}, "2 formats for 1 column"),
        ({"paragraph": {"sql": "FROM t"}}, "only a table"),
    ],
)
def test_mistake_in_an_outline_is_named(entry, cause, tmp_path):
    (tmp_path / "t.csv").write_bytes(SALES)
    with pytest.raises(docgen.InputError, match=cause):
        docgen.generate({"sources": [tmp_path / "t.csv"], "outline": [entry]})


SURVEYS = b"Day,Price\n" + b"".join(
    f"{day},{n}.5\n".encode()
    for n, day in enumerate("2020-01-01 2021-01-09 2022-01-01 2022-07-15 2023-01-01 2023-07-01 2024-01-01".split())
)


def test_line_over_uneven_dates_has_even_steps_and_its_table_no_empty_rows():
    chart = chart_of(SURVEYS, "SELECT Day, Price FROM t", highlight=["2022-07-15"])
    assert chart.categories[:3] == ["Jan 2020", "Jul 2020", "Jan 2021"] and chart.highlight == ["Jul 2022"]
    assert chart.series[0].values == [0.5, None, 1.5, None, 2.5, 3.5, 4.5, 5.5, 6.5]
    source = document({"content_type": "chart", "elements": [chart.model_dump(by_alias=True)]})
    assert b"Jul 2020" not in rendered(source, "md")
    assert 'dispBlanksAs val="span"' in part(rendered(source, "xlsx"), "xl/charts/chart1.xml")


@pytest.mark.parametrize(("years", "count"), [("2020, 2021, 2023, 2024", 5), ("2020, 2021, 2024", 3)])
def test_bars_leave_room_for_a_missing_year_unless_they_compare_a_few(years, count):
    chart = chart_of(SURVEYS, f"SELECT year(Day), max(Price) FROM t WHERE year(Day) IN ({years}) GROUP BY 1")
    assert len(chart.categories) == count


def test_writer_is_shown_empty_cells_in_their_place_and_charts_in_their_format():
    sql = "SELECT Region, nullif(sum(Profit), 20) AS Profit, sum(Profit) / sum(Sales) AS Margin FROM t GROUP BY 1"
    assert "North |  | 5.0%" in shown(sql)
    assert "North | 5.0%" in text_of([chart_of(SALES, f"SELECT Region, Margin FROM ({sql})")])


def test_average_under_a_computed_table_is_set_off_like_a_total():
    table = table_of(SALES, {"columns": ["Sales"], "group_by": ["Region"], "aggregate": "mean", "total": True})
    source = document({"content_type": "table", "elements": [table.model_dump(by_alias=True)]})
    assert 'lastRow="1"' in part(rendered(source, "pptx"), "ppt/slides/slide2.xml")


def test_figures_that_name_the_bars_keep_their_format():
    sql = "SELECT Discount, sum(Sales) FROM t GROUP BY 1 ORDER BY 1"
    assert chart_of(SALES, sql).categories == ["0%", "10%", "20%"]


@pytest.mark.parametrize(("caption", "drawn"), [("By region", "Orders"), ("Mean score by region", "Mean score")])
def test_count_and_average_share_no_axis_and_the_caption_chooses(caption, drawn):
    sql = """SELECT Region, count(*) AS Orders, avg("Order ID" * 2) AS "Mean score" FROM t GROUP BY 1"""
    assert [series.name for series in chart_of(SALES, sql, kind="bar", caption=caption).series] == [drawn]


@pytest.mark.parametrize(
    ("read", "warns"),
    [("(SELECT Field, Old FROM t)", False), ("(SELECT Field, Share FROM t)", True), ("(FROM t)", True), ("t", True)],
)
def test_unpivot_warns_only_of_cells_in_the_columns_that_reach_it(read, warns):
    data = ("Field,Old,Share\n" + "".join(f"F{n},{n + 20},{n}.5\n" for n in range(12)) + "Last,7,*\n").encode()
    sql = (
        f"WITH u AS (UNPIVOT {read} ON COLUMNS(* EXCLUDE Field) INTO NAME y VALUE n) SELECT y, sum(n) FROM u GROUP BY 1"
    )
    assert any('"*"' in warning for warning in draft_of("table", data, sql).warnings) == warns

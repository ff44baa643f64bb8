import io

import pytest
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Spacer, Table

import docgen
from docgen.sources.readers import extract
from tests.builders import document, heading, paragraph, printed_by_libreoffice, rendered, table
from tests.stand_in import prose

SALES = (["Region", "2025", "Growth"], [["North", "1,975,620", "13.3%"], ["West", "", "-9.0%"], ["Total", "1,975,620"]])
WORK = (
    ["Item", "What was done", "Cost of an hour of work"],
    [["Roof", prose(1, 25), "€45.50"], ["Cellar", "Swept", "€38.00"], ["Garden", prose(2, 14), "€20.00"]],
)
SHOPS = (["Name", "Units"], [[f"Shop {n}", n * 7] for n in range(1, 91)])
REPORT = document(
    heading("Sales"), paragraph("We sold 12 of 40 in 3 days."), table(*SALES, "Revenue"), table(*WORK),
    heading("Shops"), table(*SHOPS), paragraph("That is all."), pages=6,
)  # fmt: skip


def tables_in(*pages):
    """Each page is rows of cells, set 150 points apart. A row that is one string is a line of text."""
    canvas = Canvas(out := io.BytesIO())
    for rows in pages:
        for number, row in enumerate(rows):
            for column, text in enumerate([row] if isinstance(row, str) else row):
                canvas.drawString(72 + 150 * column, 740 - 22 * number, text)
        canvas.showPage()
    canvas.save()
    return [[row.values for row in found.rows] for found in extract("a.pdf", out.getvalue()).tables]


@pytest.mark.parametrize("maker", ["pdf", "docx", "xlsx"])
def test_tables_are_read_whole_with_wrapped_and_empty_cells_and_across_pages(maker, tmp_path):
    data = rendered(REPORT, maker)
    sales, work, shops = extract(
        "a.pdf", data if maker == "pdf" else printed_by_libreoffice(data, maker, tmp_path)
    ).tables
    assert (sales.headers, work.headers, shops.headers) == (SALES[0], WORK[0], SHOPS[0])
    assert [row.values for row in sales.data_rows] == [["North", 1_975_620, 0.133], ["West", None, -0.09]]
    assert [row.values for row in work.rows] == [[*row[:2], float(row[2][1:])] for row in WORK[1]]
    assert [row.values for row in shops.rows] == SHOPS[1]


def test_table_is_computed_and_cited_by_its_page_and_its_lines_are_not_reprinted_as_prose(tmp_path):
    (path := tmp_path / "report.pdf").write_bytes(rendered(REPORT, "pdf"))
    query = {"table": "Shops", "filters": [{"column": "Units", "op": ">", "value": "620"}], "total": True}
    result = docgen.generate({"outline": [{"table": {"query": query}}], "sources": [path]})
    assert result.document.sections[0].elements[0].rows[-1] == ["**Total**", 623 + 630]
    assert result.document.metadata.sources[0].location == "p. 2"
    whole = docgen.generate({"prompt": "All of it", "sources": [path]}, formats=["txt"])
    assert whole.files[0].data.decode().count("Shop 57") == 1


HEAD, FIRST, SECOND = ["Name", "Units"], [["a", "1"], ["b", "2"]], [["c", "3"], ["d", "4"]]


def test_table_goes_on_over_a_page_that_does_not_repeat_its_header():
    assert tables_in([HEAD, *FIRST], SECOND) == [[["a", 1], ["b", 2], ["c", 3], ["d", 4]]]


def test_table_with_the_same_header_under_a_new_heading_is_another_table():
    assert tables_in([HEAD, *FIRST], ["Next year", HEAD, *SECOND]) == [[["a", 1], ["b", 2]], [["c", 3], ["d", 4]]]


def test_currency_sign_at_the_far_edge_of_its_cell_belongs_to_the_figure():
    assert tables_in([["Name", "", "Cost"], ["a", "$", "1.5"], ["b", "$", "2.5"]]) == [[["a", 1.5], ["b", 2.5]]]


@pytest.mark.parametrize(
    "rows",
    [
        ["Contents", ["Summary", "3"], ["Sales", "4"], ["Risks", "7"]],
        [HEAD, *FIRST, "A remark that runs across both of the columns, after which more rows may follow", *SECOND],
        [["Name", "Units"], ["a", "1", "5"], ["b", "2", "6"]],
        [["text that runs down the", *row] for row in (HEAD, *FIRST)],
    ],
    ids=["no header", "no clear end", "a column without a name", "prose beside it"],
)
def test_what_might_be_misread_stays_text(rows):
    assert tables_in(rows) == []


def drawn(rows, *style, rules=False):
    grid = [("GRID", (0, 0), (-1, -1), 0.5, "black")] * rules
    SimpleDocTemplate(out := io.BytesIO()).build([Table(rows, 80, style=[*style, *grid], repeatRows=1)])
    found = extract("a.pdf", out.getvalue())
    assert found.warnings == []
    return [(table.headers, [row.values for row in table.rows]) for table in found.tables]


@pytest.mark.parametrize("align", ["LEFT", "CENTER"])
def test_header_that_spans_columns_leads_the_name_of_each(align):
    rows = [["", "Men", "", "Women", ""], ["Port", "Crew", "Ashore", "Crew", "Ashore"]]
    rows += [["Hull", 1, 2, 3, 4], ["Leith", 5, 6, 7, 9]]
    spans = ("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0)), ("ALIGN", (0, 0), (-1, -1), align)
    assert drawn(rows, *spans) == [(["Port", "Men Crew", "Men Ashore", "Women Crew", "Women Ashore"], rows[2:])]


def test_ruled_table_of_text_is_read_with_its_spans():
    rows = [["Port", "Staff", ""], ["", "Master", "Pilot"], ["Hull", "Ann\nLee", "Bo"], ["", "Cy", "Di"]]
    spans = ("SPAN", (0, 0), (0, 1)), ("SPAN", (1, 0), (2, 0)), ("SPAN", (0, 2), (0, 3))
    assert drawn(rows, *spans, rules=True) == [
        (["Port", "Staff Master", "Staff Pilot"], [["Hull", "Ann Lee", "Bo"], ["Hull", "Cy", "Di"]])
    ]


def test_ruled_table_goes_on_over_pages():
    rows = [[f"Boat {letter}{n}", "Hull"] for letter in "ABCDEF" for n in range(10)]
    assert drawn([["Boat", "Port"], *rows], rules=True) == [(["Boat", "Port"], rows)]


def test_page_with_a_table_of_figures_keeps_its_ruled_table_too():
    boats = Table(
        [["Boat", "Master"], ["Tern", "Ann"], ["Gull", "Bo"]], 80, style=[("GRID", (0, 0), (-1, -1), 1, "black")]
    )
    SimpleDocTemplate(out := io.BytesIO()).build([boats, Spacer(1, 90), Table([HEAD, *FIRST], 80)])
    assert [found.headers for found in extract("a.pdf", out.getvalue()).tables] == [["Boat", "Master"], HEAD]


def unevenly_spanned(*spans):
    top = [""] * 7
    for label, first, _ in spans:
        top[first] = label
    rows = [top, ["Port", "Crew", "Ashore", "Sick", "Leave", "Other", "Dock"]]
    rows += [["Hull", 110, 131, 172, 113, 194, 145], ["Leith", 350, 357, 364, 371, 378, 329]]
    style = [("ALIGN", (1, 0), (-1, -1), "CENTER"), *(("SPAN", (first, 0), (last, 0)) for _, first, last in spans)]
    SimpleDocTemplate(out := io.BytesIO()).build([Table(rows, 60, style=style)])
    return extract("a.pdf", out.getvalue())


def test_labels_over_two_and_three_columns_each_lead_their_own():
    found = unevenly_spanned(("Men", 1, 2), ("Women", 3, 5))
    assert found.tables[0].headers[1:-1] == ["Men Crew", "Men Ashore", "Women Sick", "Women Leave", "Women Other"]
    assert found.warnings == []


def test_label_that_could_span_two_columns_or_four_warns():
    (warning,) = unevenly_spanned(("Men", 2, 3), ("Women", 5, 6)).warnings
    assert "page 1 has a table with a header over several columns" in warning

from datetime import datetime

import pytest

from tests.builders import chart, document, image, paragraph, part, rendered, section, table, workbook
from tests.stand_in import png, prose


@pytest.mark.parametrize(
    ("typed", "language", "value", "format"),
    [
        ("12.5%", "en", 0.125, "0.0%"),
        ("1,234.50", "en", 1234.5, "#,##0.00"),
        ("1.234,5", "de", 1234.5, "#,##0.0"),
        ("$1,200", "en", 1200, '"$"#,##0'),
        ("2026-03-01", "en", datetime(2026, 3, 1), "yyyy-mm-dd"),
        (-4, "en", -4, "0"),
        *(
            (text, "en", text, "General")
            for text in (
                "007",
                "+41 44 555 01 00",
                "+41445550100",
                "4155550123",
                "12345678901234567890",
                "=1+1",
                "#N/A",
                "1.2.3",
            )
        ),
    ],
)
def test_cell_has_its_real_type(typed, language, value, format):
    cell = workbook(rendered(document(table(["H"], [[typed]]), language=language), "xlsx")).worksheets[1]["A2"]
    assert (cell.value, cell.number_format) == (value, format)
    assert (cell.data_type == "s") == isinstance(value, str)


def test_each_table_has_a_valid_unique_sheet_that_is_ready_to_use():
    captions = ["Results", "results", "Q1: 2026/27", "x" * 60, "x" * 60, "History"]
    opened = workbook(
        rendered(document(*(table(["H"], [["a long enough value"]], caption) for caption in captions)), "xlsx")
    )
    assert opened.sheetnames == [
        "Overview",
        "Results",
        "results (2)",
        "Q1 2026 27",
        "x" * 31,
        "x" * 27 + " (2)",
        "History (2)",
    ]
    sheet = opened["Results"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet.print_title_rows) == ("A2", "A1:A2", "$1:$1")
    assert sheet.column_dimensions["A"].width >= len("a long enough value")


def test_picture_has_an_empty_row_of_its_own_and_charts_are_native():
    data = rendered(document(paragraph("Above"), image(alt="A fox", caption="Below"), chart()), "xlsx")
    sheet = workbook(data).active
    row = sheet._images[0].anchor._from.row + 1
    assert sheet.cell(row, 1).value is None
    assert sheet.row_dimensions[row].height * 12_700 >= sheet._images[0].anchor.ext.height
    assert 'descr="A fox"' in part(data, "xl/drawings/drawing1.xml")
    assert "barChart" in part(data, "xl/charts/chart1.xml")


@pytest.mark.parametrize("text", ["y" * 40_000, prose(0, 2000), "line\n" * 99 + "end", "月" * 9000], ids=len)
def test_text_that_no_row_can_show_goes_on_in_the_rows_below(text):
    sheet = workbook(rendered(document(table(["H", "N"], [[text, 7]])), "xlsx")).worksheets[1]
    assert "".join(cell.value for cell in sheet["A"][1:]) == text and sheet["B2"].value == 7
    assert sheet.max_row > 2 and max(row.height for row in sheet.row_dimensions.values()) <= 409


def test_cell_of_5000_characters_stays_whole_and_in_sight():
    text = prose(0, 800)[:5000].strip()
    sheet = workbook(rendered(document(table(["H"], [[text]])), "xlsx")).worksheets[1]
    assert sheet["A2"].value == text
    assert len(text) / sheet.column_dimensions["A"].width * 15 < sheet.row_dimensions[2].height <= 409


def test_total_is_bold_and_outside_the_filter_and_a_bold_number_is_still_a_number():
    rows = [["North", "**7**"], ["South", 2], ["Total", 9]]
    sheet = workbook(rendered(document(table(["Region", "Sold"], rows)), "xlsx")).worksheets[1]
    assert [(cell.value, bool(cell.font.b)) for cell in sheet["B"][1:]] == [(7, True), (2, False), (9, True)]
    assert sheet.auto_filter.ref == "A1:B3"


def test_caption_is_printed_above_its_table_as_typed_and_a_cut_name_ends_on_a_word_that_means_something():
    sheet = workbook(rendered(document(table(["H"], [["x"]], "R&D spending by product in 2026, planned")), "xlsx"))
    assert sheet.sheetnames[1] == "R&D spending by product in 2026"
    assert "R&&D spending" in sheet.worksheets[1].oddHeader.left.text
    cut = workbook(rendered(document(table(["H"], [["x"]], "Share of revenue by product in 2026")), "xlsx"))
    assert cut.sheetnames[1] == "Share of revenue by product"


@pytest.mark.parametrize("height", range(170, 200, 5))
def test_no_printed_page_parts_a_caption_from_its_picture(height):
    pictures = [image(png(size=(100, height)), caption="Cap")] * 5
    sheet = workbook(rendered(document(*pictures), "xlsx")).active
    assert {sheet.cell(page_break.id, 1).value for page_break in sheet.row_breaks.brk} <= {
        f"Figure {n}. Cap" for n in range(6)
    }


def overview_of(*sections, **metadata):
    sheet = workbook(rendered(document(*sections, **metadata), "xlsx")).active
    return {cell.value: cell for cell in sheet["A"] if cell.value}


def test_key_figures_maths_tasks_and_footnotes_stand_in_the_overview():
    figures = section("key_figures", items=[{"value": "3.8", "label": "Efficiency"}])
    text = paragraph("Let $x^2$ be.[^a]\n\n- [x] done\n\n  > quoted\n\n[^a]: Or not.")
    shown = overview_of(figures, text, section("equation", latex=r"\frac{a}{b}"), title="", genre="article")
    expected = ["3.8", "Efficiency", "Let $x^2$ be.1", "☑ done", "quoted", r"$$\frac{a}{b}$$", "Notes", "1 Or not."]
    assert list(shown) == expected


def test_callout_is_tinted_and_a_diagram_is_told_in_words():
    diagram = section("diagram", source="flowchart LR\n A[Start] --> B[Finish]", caption="Flow")
    shown = overview_of(section("callout", kind="warning", text="Hot."), diagram)
    assert shown["Warning"].fill.fgColor == shown["Hot."].fill.fgColor != shown["Figure 1. Flow"].fill.fgColor
    assert any("Start" in text and "Finish" in text for text in shown)


def test_cross_reference_is_a_link_in_a_short_cell_and_below_a_long_one():
    costs = table(["H"], [["x"]], "Costs") | {"id": "costs"}
    shown = overview_of(paragraph("See [](#costs)."), paragraph(prose(1, 60) + " [](#costs)"), costs)
    assert shown["See Table 1."].hyperlink.location == shown["→ Table 1"].hyperlink.location == "'Costs'!A1"


def test_cell_keeps_its_line_break_its_strike_and_the_footnote_of_its_number():
    data = rendered(document(table(["A", "B"], [["one<br>~~two~~", "7[^n]"]]), paragraph("[^n]: Or so.")), "xlsx")
    text, number = workbook(data).worksheets[1][2]
    assert (text.value, number.value, number.number_format) == ("one\ntwo", 7, '0"¹"')
    assert "<strike" in part(data, "xl/worksheets/sheet2.xml")

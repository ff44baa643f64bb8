from datetime import datetime

import pytest

from tests.builders import chart, document, image, paragraph, part, rendered, table, workbook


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


def test_cell_past_excels_limit_goes_on_in_the_next_row():
    sheet = workbook(rendered(document(table(["H"], [["y" * 40_000]])), "xlsx")).worksheets[1]
    assert sheet["A2"].value + sheet["A3"].value == "y" * 40_000

import json

import pytest

import docgen
from tests.builders import FORMATS, SAMPLES, document, rendered, section, table, text_of, workbook

COLUMN_FORMATS = [
    None,
    {"style": "currency", "currency": "EUR", "decimals": 2},
    {"style": "percent", "decimals": 1},
    {"style": "currency", "currency": "EUR", "compact": True},
    {"style": "date"},
]
FORMATTED = table(
    ["Name", "Price", "Share", "Sales", "Day"],
    [["=1+1", 1234.5, -0.104, {"formula": "=B2*2000"}, "2027-03-01"]],
    columnFormats=COLUMN_FORMATS,
)


def warnings_of(source):
    return [warning.message for warning in docgen.render(source, "txt").warnings]


def invoice(*rows, after=()):
    lines = [["Advice", "2", "€600.00", "€1,200.00"], ["Travel", "1", "€80.00", "€80.00"]]
    sums = [[label, None, None, amount] for label, amount in rows]
    return document(table(["Item", "Days", "Rate", "Amount"], [*lines, *sums]), *after, genre="invoice")


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "xlsx"])
@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en-GB", ["€1,234.50", "-10.4%", "€2.5m", "1 Mar 2027"]),
        ("de", ["1.234,50 €", "-10,4 %", "2,5 Mio. €", "01.03.2027"]),
    ],
)
def test_values_are_shown_in_their_formats_and_a_string_is_no_formula(format, language, shown):
    text = text_of(rendered(document(FORMATTED, language=language), format), format).replace("\xa0", " ")
    shown = shown if format in ("txt", "md") else [figure.replace("-", "−") for figure in shown]
    assert [figure for figure in [*shown, "=1+1"] if figure not in text] == []


@pytest.mark.parametrize("genre", ["report", "workbook"])
def test_xlsx_has_real_formats_and_the_formula_with_its_value(genre):
    data = rendered(document(FORMATTED, genre=genre, language="en-GB"), "xlsx")
    live, stored = (list(workbook(data, data_only=only).worksheets[-1].rows)[-1] for only in (False, True))
    assert [cell.data_type for cell in live] == ["s", "n", "n", "f", "d"]
    assert [cell.number_format for cell in live[1:]] == ['"€"#,##0.00', "#,##0.0%", '"€"#,##0.0,,"m"', 'd" "mmm" "yyyy']
    assert (live[3].value, stored[3].value) == (f"=B{live[3].row}*2000", 2469000)


def test_stored_value_is_calculated_again_and_a_refused_formula_is_not_written():
    rows = [[{"formula": "=1+1", "value": 5}], [{"formula": "=NOW()", "value": 7}]]
    source = document(table(["n"], rows))
    assert list(workbook(rendered(source, "xlsx")).worksheets[-1].values)[1:] == [("=1+1",), (7,)]
    assert "2" in rendered(source, "txt").decode() and "NOW is not one of" in warnings_of(source)[0]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("Total", "€1,290.00")], "come to 1,280.00"),
        ([("Subtotal", "€1,280.00"), ("VAT 20%", "€265.00"), ("Total", "€1,545.00")], "rate comes to 256.00"),
        ([("Subtotal", "€1,280.00"), ("VAT 20%", "€256.00"), ("Total due", "€1,563.00")], "come to 1,536.00"),
    ],
)
def test_wrong_typed_sum_of_an_invoice_is_printed_with_a_warning(rows, message):
    fields = section("fields", items=[{"label": label, "value": amount} for label, amount in rows])
    for source in (invoice(*rows), invoice(after=[fields])):
        (warning,) = warnings_of(source)
        assert message in warning and rows[-1][1] in rendered(source, "txt").decode()


@pytest.mark.parametrize(
    "rows",
    [
        [("Subtotal", "€1,280.00"), ("Discount 10%", "€128.00"), ("VAT 20%", "€230.40"), ("Total", "€1,382.40")],
        [("Subtotal", "€1,280.00"), ("VAT 20% on advice", "€240.00"), ("Total", "€1,520.00")],
        [("Total", "€1,280.00"), ("Deposit", "-€500.00"), ("Its VAT 20%", "-€100.00"), ("To pay", "€680.00")],
        [("Total", "€1,280.00"), ("Includes VAT 25%", "€256.00")],
        [("Subtotal", "€1,280.00"), ("Deposit", "-€500.00"), ("To pay", "€780.00")],
    ],
)
def test_right_typed_sums_pass(rows):
    assert warnings_of(invoice(*rows)) == []


def test_wrong_line_amount_warns():
    source = json.loads((SAMPLES / "invoice.json").read_text())
    assert warnings_of(source) == []
    source["documents"][0]["sections"][1]["elements"][0]["rows"][2][3] = 786
    assert "quantity and price come to 768.00" in warnings_of(source)[0]


@pytest.mark.parametrize(("total", "is_wrong"), [(60, False), (61, False), (20, False), (70, True)])
def test_total_of_any_table_may_be_rounded_or_an_average_but_not_wrong(total, is_wrong):
    source = document(table(["Part", "n"], [["A", 10], ["B", 20], ["C", 30], ["Total", total]]))
    assert bool(warnings_of(source)) == is_wrong

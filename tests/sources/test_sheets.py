import io
import zipfile

import pytest
from openpyxl.chart import BarChart3D, Reference

import docgen
from docgen.sources.readers import extract
from tests.sources.test_readers import saved, sheet_of


def read(text):
    """With ";" between cells and "/" between rows."""
    return extract("a.csv", text.replace(";", "\t").replace("/", "\n").encode())


def data(table):
    return [row.values for row in table.data_rows]


def total(table, column=1):
    return sum(row.values[column] or 0 for row in table.data_rows)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("State;People/NSW;8166/Vic;6681/Qld;5185/Australia;20032", [20032]),
        ("State;People/Total;9/a;4/b;5", [9]),
        ('Field;N/All fields;61/"  Arts";25/"    Music";11/"    Film";14/"  Law";36', [61]),
        ("Item;N/Rent;1/Food;2/Fuel;3", [6]),
        ("Item;N/Hours in all jobs;148/Hours in all shops;148/Other;148", [444]),
        ("Item;N/Fruit;10/of which pears;4/Nuts;5/Total;15", [15]),
        ("Item;N;Price/a;2;10/b;2;20/Total;4;15", [4]),
        ("Item;N/a;33.3/b;33.3/c;33.3/Total;100", [pytest.approx(99.9)]),
        ("Who;N/Total;135/Men;74/Women;61/Young;35/Old;100", [135, 135]),
        ("Who;N/Men;74/Women;61/Total;135/Young;35/Old;100/Total;135", [135, 135]),
        ("Zone;N/a;1/b;2/Total;3//Zone;N/a;5/b;6/Total;11", [3, 11]),
        ("Zone;N/a;1/b;2/Zone;N/c;5/d;6", [14]),
        ("Team;N;;Item;Cost/Crew;7;;Rent;4/Office;3;;Fuel;5/Pilots;5;;Total;9", [15, 9]),
        ("Zone;N;;Cost/a;1;;4/b;2;;9", [3]),
        ("Zone;N;Cost/1;2;3/a;10;4/b;20;9", [30]),
        ("Place;N;Sex/a;1;Men/a;2;Women/b;4;Men/b;9;Women/Total;5;Men/Total;11;Women", [16]),
    ],
)
def test_each_figure_is_counted_once(text, totals):
    found = read(text)
    assert found.warnings == []
    assert [total(table) for table in found.tables] == totals


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        ([["a", 10], ["b", 20], ["Total", 45]], 'row 4 ("Total") gives 45 for "N", but rows 2-3 add up to 30'),
        ([["a", 10], ["b", 20], ["Total costs", 90]], 'row 4 ("Total costs") may include rows 2-3'),
        ([["a", 10], ["b", 20], ["c", 30], ["d", 40], ["Land", 100]], 'row 6 ("Land") equals the sum of rows 2-5'),
        ([["a", 1], ["b", 5], [], ["Item", "N"], ["c", 9]], "another table may start in row 5"),
    ],
)
def test_doubt_names_the_sheet_and_rows(rows, warning):
    (found,) = extract("a.xlsx", saved(sheet_of(["Item", "N"], *rows))).warnings
    assert found.startswith(f'a.xlsx, sheet "Sheet": {warning}')


def test_three_header_rows_make_one_name():
    (table,) = read(";Sales;;;/;2024;;2025;/Zone;Plan;Real;Plan;Real/a;1;2;3;4/b;5;6;7;9").tables
    assert table.headers == ["Zone", "Sales 2024 Plan", "Sales 2024 Real", "Sales 2025 Plan", "Sales 2025 Real"]


def test_rows_about_a_series_are_notes():
    found = read(";Hours/Unit;h/Kind;Flow/Count;2/ID;A84K/2020-03-01;51/2020-06-01;72")
    assert (found.tables[0].headers[1], total(found.tables[0])) == ("Hours (h)", 123)
    assert any("A84K" in passage.text for passage in found.passages)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Item;2021;;/a;$;1,500;/b;;(2,048.5;)", [1500, -2048.5]),
        ("Item;Net/a;$ (2,048)/b;(15) $", [-2048, -15]),
        ("Item;Share (%)/a;(4.7)/b;(9.1)", [4.7, 9.1]),
        ("Item;Change (%)/a;(4.7)/b;(9.1)", [-4.7, -9.1]),
        ("Item;N/a;12*/b;56 (a)/c;7/d;../e;10⁶", [12, 56, 7, None, "10⁶"]),
    ],
)
def test_numbers_are_read_as_printed(text, values):
    found = read(text)
    assert ([row[1] for row in data(found.tables[0])], found.warnings) == (values, [])


def test_currencies_are_kept_and_a_mix_is_a_warning():
    book = sheet_of(["Item", "Price", "Fee"], ["a", 1234.5, 1], ["b", 20, 2])
    for place, pattern in {"B2": '"$"#,##0.00', "B3": "[$€-407]#,##0.00", "C2": "£0", "C3": "£0"}.items():
        book.active[place].number_format = pattern
    found = extract("a.xlsx", saved(book))
    assert data(found.tables[0]) == [["a", 1234.5, 1, "$"], ["b", 20, 2, "€"]]
    assert found.tables[0].currencies == {2: "£"} and "£2" in found.passages[0].text
    assert '"Price" mixes currencies ($ in row 2; € in row 3)' in found.warnings[0]


def test_hidden_rows_and_columns_are_left_out_with_one_warning():
    book = sheet_of(["Item", "Our cost", "Price"], ["a", 1, 10], ["Withdrawn", 2, 500], ["b", 3, 20])
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["B"].hidden = True
    found = extract("a.xlsx", saved(book))
    assert data(found.tables[0]) == [["a", 10], ["b", 20]]
    assert found.warnings == ['a.xlsx: what is hidden is left out: row 3 of "Sheet"; column B of "Sheet".']


def test_chart_that_cannot_be_read_does_not_stop_the_cells():
    book, chart = sheet_of(["Item", "N"], ["a", 1]), BarChart3D()
    chart.add_data(Reference(book.active, 2, 1, 2, 2))
    book.active.add_chart(chart)
    with zipfile.ZipFile(io.BytesIO(saved(book))) as source, zipfile.ZipFile(out := io.BytesIO(), "w") as copy:
        for name in source.namelist():
            copy.writestr(name, b"<odd" if "charts/" in name else source.read(name))
    assert data(extract("a.xlsx", out.getvalue()).tables[0]) == [["a", 1]]


ORDERS = "Id,Name,Address,City,Freight\n1,Alder,5 High St,Leeds,3.5\n2,Birch,Obere Str. 57,Bonn,4.5\n"


@pytest.mark.parametrize("address", ["Rua do Paço, 67", "2, rue du Commerce"])
def test_surplus_cell_is_realigned_where_the_columns_decide_it(address):
    found = extract("a.csv", f"{ORDERS}3,Cedar,{address},Lyon,9.5\n".encode())
    assert data(found.tables[0])[2] == [3, "Cedar", address, "Lyon", 9.5]
    assert "without quotes in row 4" in found.warnings[0]


def test_surplus_cell_that_fits_two_ways_is_refused_with_its_row():
    with pytest.raises(docgen.InputError, match="4 values in row 4"):
        extract("a.csv", b"Item,Units,Price\na,1,2\nb,3,4\nc,1,200,5\n")


def test_last_row_that_has_only_a_name_is_kept():
    assert data(read("Name;City/Ann;Rome/Bo;Oslo/Di;").tables[0])[-1] == ["Di", None]


def test_brand_that_sounds_like_a_total_is_data_though_one_sum_fits():
    rows = "/".join(f"Total Care;{units}/Other;{units + 1}" for units in (1, 3, 50, 20, 70, 40, 90))
    found = read(f"Brand;N/{rows}")
    assert (len(found.tables[0].data_rows), found.warnings) == (14, [])


def test_surplus_cell_in_every_row_is_a_warning():
    assert "more values than it has names" in extract("a.csv", b"Item,N\na,1,200\nb,3,400\nc,9,100\n").warnings[0]


@pytest.mark.parametrize("fence", ["```", "~~~~"])
def test_markdown_fence_is_neither_row_nor_title(fence):
    found = read(f"{fence}csv/Item;N/a;1/b;2/{fence}/")
    assert [(table.name, table.range, data(table)) for table in found.tables] == [
        ("a.csv", "A2:B4", [["a", 1], ["b", 2]])
    ]


def test_row_that_equals_the_first_is_no_repeated_header():
    assert total(read("Tea;3/Cake;5/Tea;3/Tea;3").tables[0]) == 14


def test_dashes_below_the_header_are_no_row():
    assert [row.values for row in read("Item;N;M/;-;-/a;1;5/b;2;7").tables[0].rows] == [["a", 1, 5], ["b", 2, 7]]


def test_accents_in_a_workbook_are_composed():
    found = extract("a.xlsx", saved(sheet_of(["City", "N"], ["Zu\u0308rich", 1])))
    assert data(found.tables[0]) == [["Z\u00fcrich", 1]]


@pytest.mark.parametrize(
    "text",
    [
        "Vans;4 - 8 years/Office chairs;12 years/Tools;5 years",
        "Vans;4.5 years/Vans;4.2%/Tools;3.1%",
        "Vans;—;—/Chairs;12;14/Tools;30;41",
        "Vans;2024-01-15/Chairs;2024-02-20/Tools;2024-03-01",
    ],
)
def test_first_row_that_is_like_the_others_is_data(text):
    found = read(text)
    assert found.tables[0].headers[:2] == ["A", "B"] and data(found.tables[0])[0][0] == "Vans"
    assert "has no header row" in found.warnings[0]


@pytest.mark.parametrize(
    "text",
    ["Fund;1 year;5 years/Alder;3.5;4.5/Birch;2.5;6.5", "Asset;Life/Vans;4 - 8 years", "Line 1;Due/Flat 2;2024-01-15"],
)
def test_header_may_hold_digits(text):
    found = read(text)
    assert (found.tables[0].headers, found.warnings) == (text.partition("/")[0].split(";"), [])

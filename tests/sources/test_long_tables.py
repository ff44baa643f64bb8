"""A CSV that is read in bulk gives what it gives when read row by row."""

import json
import random
from collections.abc import Callable
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest
import xlsxwriter

from docgen.analysis.database import Database, Limits
from docgen.analysis.schema import sql_tables
from docgen.cli import main
from docgen.errors import InputError
from docgen.runs.journal import sealed, unsealed
from docgen.sources import collector
from docgen.sources.bulk import sieve
from docgen.sources.bulk.loading import all_rows
from docgen.sources.library import Library, SourceFile
from docgen.sources.model import LONG_TABLE, Extract
from docgen.sources.readers import extract
from docgen.sources.readers.sheets import delimited

ROWS, DEEP = 1500, 777
HEADER = "Order,Date,Region,Units,Amount"
Lines = list[str]


@pytest.fixture
def short_ends(monkeypatch):
    """So that a small file counts as long."""
    monkeypatch.setattr(delimited, "LONG_TABLE", 100)
    monkeypatch.setattr(sieve, "_END", 30)
    monkeypatch.setattr(sieve, "_SAMPLE", 150)


def sales(count: int = ROWS, amount: Callable[[random.Random], str] | None = None) -> Lines:
    rng = random.Random(count)
    return [
        f"{1000 + n * 7},{date(2024, 1, 1) + timedelta(rng.randrange(60))},{rng.choice(['Köln', 'Graz', 'Bern'])},"
        f"{rng.randrange(1, 40)},{amount(rng) if amount else f'{rng.randrange(100, 500_000) / 100:.2f}'}"
        for n in range(count)
    ]


def total_of(lines: Lines, label: str = "Total,,", off: int = 0) -> str:
    units, amount = (sum(Decimal(line.split(",")[column]) for line in lines) for column in (3, 4))
    return f"{label},{units},{amount + off}"


def with_deep(*odd: str, lines: Lines | None = None) -> Lines:
    lines = lines or sales()
    return [HEADER, *lines[:DEEP], *odd, *lines[DEEP:]]


def with_column(cell: Callable[[random.Random], str], *odd: str) -> Lines:
    return with_deep(*(f"5,2024-01-05,Bern,3,{text}" for text in odd), lines=sales(amount=cell))


def with_subtotals(label: str, size: int, count: int = ROWS) -> Lines:
    lines = sales(count)
    groups = [lines[start : start + size] for start in range(0, count, size)]
    return [HEADER, *(line for group in groups for line in (*group, total_of(group, label))), total_of(lines)]


def moment(rng: random.Random) -> datetime:
    return datetime(2024, 1, 1) + timedelta(seconds=rng.randrange(9_000_000))


def german(line: str) -> str:
    order, day, rest = line.split(",", 2)
    return f"{order};{date.fromisoformat(day):%d.%m.%Y};{rest.translate(str.maketrans(',.', ';,'))}"


IN_BULK: dict[str, Lines] = {
    "plain": [HEADER, *sales()],
    "no header": sales(),
    "titles and notes": ["Sales of 2024", "", HEADER, ",,,pcs,EUR", *sales(), "", "Source: the ledger"],
    "a small table above": ["Key,Value", "Shops,12", "Staff,140", "", "Orders", HEADER, *sales()],
    "a total": [HEADER, *sales(), total_of(sales())],
    "a total on top": [HEADER, total_of(sales()), *sales()],
    "a total with no label": [HEADER, *sales(), total_of(sales(), ",,")],
    "a wrong total": [HEADER, *sales(), total_of(sales(), off=-5000)],
    "subtotals": with_subtotals("Subtotal,,", 50),
    "subtotals by name": with_subtotals(",,Bern total", 500),
    "subtotals with no label": with_subtotals(",,", 300),
    "a brand like a total": with_deep("5,2024-01-05,Total Care,3,12.50"),
    "decimal commas": [HEADER.replace(",", ";"), *map(german, sales()), "Summe;;;;1,00"],
    "tabs": [line.replace(",", "\t") for line in with_deep()],
    "spaces": [line.replace(",", " , ") for line in with_deep()],
    "all quoted": ['"' + line.replace(",", '","') + '"' for line in with_deep()],
    "empty columns": [f",{line}," for line in with_deep()],
    "blank lines": with_deep("", ",,,,"),
    "the header again": with_deep(HEADER),
    "short rows": with_deep("5,2024-01-05,Bern", "6,2024-01-05,Graz,4"),
    "a surplus comma": with_deep("5,2024-01-05,Bern, old town,3,200.50"),
    "quotes and line breaks": with_deep('5,2024-01-05,"Bern, ""old""\ntown",3,1.50', '6,2024-01-05,5" pipe,3,2'),
    "missing values": with_column(lambda rng: rng.choice(["", "n/a", "NULL", "-", f"{rng.randrange(9999) / 4}"])),
    "odd cells": with_deep(
        "x,2024-02-30,7,many,#DIV/0!", "5,soon,Bern,2.5,(1.23456)", "6,2024-01-05 10:30,O'Hare,1e+02,4*"
    ),
    "money": with_column(
        lambda rng: f'"{rng.choice(["${:,.2f}", "(${:,.2f})", "-${:,.2f}"]).format(rng.random() * 1e5)}"'
    ),
    "grouped with points": with_column(
        lambda rng: f'"{rng.randrange(1, 999)}.{rng.randrange(1000):03},{rng.randrange(100):02} €"'
    ),
    "percentages": with_column(lambda rng: f"{rng.randrange(1000) / 10}%", "0.125%"),
    "round percentages": with_column(lambda rng: f"{rng.randrange(10)}0%", "15%"),
    "round amounts": with_column(lambda rng: f"{rng.randrange(9999)}.00", "7.25"),
    "floats": with_column(lambda rng: repr(rng.uniform(-9, 9)), "1.5e-07"),
    "an unclear mark": with_column(lambda rng: f"{rng.randrange(1, 999)}.{rng.randrange(1000):03}"),
    "a late clue to the mark": with_column(lambda rng: f"{rng.randrange(1, 999)}.{rng.randrange(1000):03}", '"1,5"'),
    "one leading zero": with_column(lambda rng: str(rng.randrange(10_000, 99_999)), "01067"),
    "codes among numbers": with_column(lambda rng: str(rng.randrange(500_000, 600_000)), "C536379"),
    "times": with_column(lambda rng: f"{moment(rng):%Y-%m-%dT%H:%M:%S}+02:00", "2024-13-01T00:00:00"),
    "midnights": with_column(lambda rng: f"{moment(rng):%Y-%m-%d}T00:00:00+02:00", "2024-02-29"),
    "American dates": with_column(lambda rng: f"{moment(rng):%m/%d/%Y}", ""),
    "one number with the other mark": with_column(lambda rng: f'"{rng.randrange(999)},{rng.randrange(99):02}"', "12.5"),
    "large amounts with many decimals": with_column(
        lambda rng: f"{rng.randrange(10**12)}.{rng.randrange(99):02}", "0.12345678"
    ),
    "a column named like DuckDB's own": ["rowid,place,c0,given,start", *sales()],
    "many alike columns, then an odd cell": with_column(
        lambda rng: ",".join(rng.choices(["0.00", "1.50", "1.25"], k=60)), "0.00," * 59 + "x"
    )[1:],
    "names": with_column(lambda rng: f"Müller-{rng.randrange(9999)} & Co", "a  b", "n/a", "12", "USD 5", "#N/A", ""),
    "currencies in a column": with_column(lambda rng: "USD", "EUR"),
}
ROW_BY_ROW: dict[str, Lines] = {
    "two long tables": with_deep("", "Returns", "Shop,Day,Reason,Count,Refund"),
    "mixed currencies": with_column(lambda rng: f"${rng.randrange(9999)}", "€5"),
    "signs in their own column": [f"{HEADER},", *sales(amount=lambda rng: f"{rng.randrange(99)},%")],
    "comments": with_column(lambda rng: f"We waited {rng.randrange(99)} minutes and nobody came to take our order"),
    "words alone": ["Name,Town", *(f"Name {n},Town {n % 9}" for n in range(ROWS))],
    "tables side by side": [f"{line},,{line.split(',', 2)[2]}" for line in with_deep()],
}


def as_seen(found: Extract) -> dict[str, object]:
    """By the user, and by SQL."""
    tables = sql_tables(Library([SourceFile("sales.csv", found)]))
    database = Database(tables, Limits(rows=ROWS * 2))
    try:
        contents = [repr(database.query(f"FROM {table.name}").rows).split("], [") for table in tables]
    finally:
        database.close()
    return {
        "warnings": found.warnings,
        "notes": [passage.text for passage in found.passages if passage.kind != "rows"],
        "tables": [table.model_dump(exclude={"rows", "bulk", "position"}) for table in found.tables],
        "columns": [(table.columns, table.row_count, table.warnings) for table in tables],
        "rows": [row for table in found.tables for row in all_rows(table)],
        "contents": contents,
    }


@pytest.mark.usefixtures("short_ends")
@pytest.mark.parametrize("name", [*IN_BULK, *ROW_BY_ROW])
def test_long_file_gives_the_table_that_reading_each_row_gives(name, monkeypatch):
    data = "\n".join((IN_BULK | ROW_BY_ROW)[name]).encode()
    long = extract("sales.csv", data)
    monkeypatch.setattr(delimited, "LONG_TABLE", LONG_TABLE)
    assert any(table.bulk for table in long.tables) == (name in IN_BULK)
    assert as_seen(long) == as_seen(extract("sales.csv", data))


@pytest.mark.usefixtures("short_ends")
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_long_file_is_read_in_any_encoding(encoding):
    (table,) = extract("sales.csv", "\r\n".join(with_deep()).encode(encoding)).tables
    assert table.bulk
    assert [row.values[2] for row in all_rows(table)] == [line.split(",")[2] for line in sales()]


@pytest.mark.usefixtures("short_ends")
@pytest.mark.parametrize(
    ("line", "message"),
    [('5,2024-01-05,"Bern,3,1.50', f"line {DEEP + 2}"), ("5,2024-01-05,Bern,3,4,x,y,6", f"8 values in row {DEEP + 2}")],
)
def test_fault_deep_in_a_long_file_is_named_by_its_row(line, message):
    with pytest.raises(InputError, match=message):
        extract("sales.csv", "\n".join(with_deep(line)).encode())


@pytest.mark.usefixtures("short_ends")
def test_rows_in_bulk_come_back_from_a_run_folder():
    found = extract("sales.csv", "\n".join(with_deep()).encode())
    assert found.tables[0].bulk
    assert Extract.model_validate_json(unsealed("key", sealed("key", found))) == found


@pytest.mark.parametrize(("name", "is_whole"), [("comments", True), ("words alone", False)])
def test_only_the_ends_of_a_long_table_are_passages_unless_it_holds_prose(name, is_whole, monkeypatch):
    monkeypatch.setattr(collector, "LONG_TABLE", 1000)
    found = extract("sales.csv", "\n".join(ROW_BY_ROW[name]).encode())
    text = "\n".join(passage.text for passage in found.passages)
    is_there = [f"\n{line.partition(',')[0]} |" in text for line in ROW_BY_ROW[name][1:]]
    assert (is_there[0], is_there[DEEP], is_there[-1]) == (True, is_whole, True)


def test_dates_above_a_total_are_dates():
    (table,) = extract("a.csv", b"Day;Units\n30.01.2024;5\n31.01.2024 17:05;7\nSumme;12").tables
    assert [row.values[0] for row in table.rows] == ["2024-01-30", "2024-01-31 17:05", "Summe"]


def test_subtotal_is_found_however_many_rows_it_adds():
    (table,) = extract("sales.csv", "\n".join(with_subtotals(",,Bern total", 2500, 5000)).encode()).tables
    assert [row.number for row in table.rows if row.is_total] == [2502, 5003, 5004]


def test_limit_on_cells_is_lower_for_a_file_that_is_read_row_by_row(monkeypatch, short_ends):
    monkeypatch.setattr(delimited, "MOST_CELLS", ROWS)
    assert extract("sales.csv", "\n".join(with_deep()).encode()).tables[0].data_row_count == ROWS
    with pytest.raises(InputError, match="cells for a CSV that is not one regular table"):
        extract("names.csv", "\n".join(ROW_BY_ROW["words alone"]).encode())


def test_every_row_of_a_long_file_is_listed_and_summed(tmp_path, capsys):
    lines = sales(LONG_TABLE + 5000)
    (source := tmp_path / "sales.csv").write_text("\n".join([HEADER, *lines, total_of(lines)]), "utf-8")
    assert main(["sources", str(source), "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["sources"][0]["tables"][0]["rows"]
    assert [row["values"][0] for row in rows if row["is_data"]] == [int(line.split(",")[0]) for line in lines]

    outline = [{"table": {"sql": "SELECT sum(Amount) AS Amount FROM sales"}}]
    (brief := tmp_path / "brief.json").write_text(
        json.dumps({"title": "Sales", "sources": [source.name], "outline": outline})
    )
    assert main([str(brief), "-f", "md", "-o", str(tmp_path / "out"), "--strict"]) == 0
    (document,) = (tmp_path / "out").glob("*.md")
    assert f"{sum(Decimal(line.split(',')[4]) for line in lines):,.0f}"[:-1] in document.read_text("utf-8")


@pytest.mark.parametrize("has_inline_strings", [False, True])
def test_long_workbook_keeps_every_row_and_its_formats(has_inline_strings, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx", {"constant_memory": has_inline_strings}) as book:
        sheet = book.add_worksheet()
        formats = [book.add_format({"num_format": code}) for code in ("@", "dd/mm/yyyy", "0.0%", '#,##0 "€"', "00000")]
        sheet.write_row(0, 0, ["Name", "Day", "Share", "Amount", "Zip"])
        for n in range(1, ROWS + 1):
            sheet.set_row(n, options={"hidden": n == DEEP})
            for column, value in enumerate([f"Shop {n}", 45291 + n, n / 2000, n * 7 % 1009, n]):
                sheet.write(n, column, value, formats[column])
    (table,) = extract(path.name, path.read_bytes()).tables
    assert (table.percent[2], table.currencies) == (True, {3: "€"})
    assert [row.values for row in table.data_rows] == [
        [f"Shop {n}", str(date(2023, 12, 31) + timedelta(n)), n / 2000, n * 7 % 1009, f"{n:05}"]
        for n in range(1, ROWS + 1)
        if n != DEEP
    ]

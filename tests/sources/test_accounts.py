"""Tables as accountants and statistical offices set them."""

import io

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from docgen.analysis.answers import answer
from docgen.brief.query import TableQuery
from docgen.sources.library import Library, SourceFile
from docgen.sources.readers import extract

SECTIONS = """Item,2025,2024
Revenue:,,
Fares,9137,8214
Freight,2261,1937
Total revenue,11398,10151
Costs:,,
Fuel,4172,3958
Wages,3319,3126
Total costs,7491,7084
"""
PARENTS = """Field,2025,2024
Sciences,7351,6922
  Physics,3127,2981
  Biology,4224,3941
Arts,2613,2759
  Music,1192,1233
  Drama,1421,1526
"""


def page(*tables):
    rows = ("".join("<tr><td>" + "<td>".join(row.split("|")) for row in table) for table in tables)
    return extract("a.html", "".join(f"<table>{table}</table>" for table in rows).encode())


def workbook(*rows, creator=None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.properties.creator = creator
    for row in rows:
        book.active.append(row)
    book.save(data)
    return extract("a.xlsx", data.getvalue())


def asked(sql, found):
    found = extract("a.csv", found.encode()) if isinstance(found, str) else found
    return answer(TableQuery(sql=sql), Library([SourceFile("a.csv", found)]))


def test_each_figure_is_read_with_the_sign_that_it_was_printed_with():
    found = page(["|2025", "Profit|$2,111", "Per share|$0.10", "Shares|20,328,110", "Margin|4.2%"])
    assert found.passages[0].text.splitlines()[2:] == [
        "Profit | $2111",
        "Per share | $0.10",
        "Shares | 20328110",
        "Margin | 4.2%",
    ]


def test_cells_that_stack_two_years_become_two_rows():
    (table,) = page(["Name|Year|Pay|Bonus", "Ann<br>Chair|2025<br>2024|$275,000<br>$274,327|—<br>$900"]).tables
    assert [row.values for row in table.rows] == [["Ann Chair", 2025, 275000, None], ["Ann Chair", 2024, 274327, 900]]


def test_estimate_above_its_error_stays_one_row():
    (table,) = page(["Term|A|B", "Age|0.31<br>(0.02)|0.28<br>(0.03)", "Size|1.5|1.6"]).tables
    assert len(table.rows) == 2


def test_documents_earlier_table_settles_its_decimal_mark():
    found = page(["Port|Tonnes", "Hull|1.250.300"], ["Port|Calls", "Hull|1.933", "Kiel|2.120"])
    assert ([row.values[1] for row in found.tables[1].rows], found.warnings) == ([1933, 2120], [])


def test_shape_of_a_table_in_a_text_is_doubted_only_when_it_is_queried():
    found = page(["Business|4", "Risks|9", "Accounts|15"])
    assert not found.warnings
    assert "has no header row" in asked("FROM a", found).warnings[0]


@pytest.mark.parametrize(
    ("upper", "lower", "headers"),
    [
        ([None, None, "H1 2025"], ["Sales", "Cost", "Tax"], ["H1 2025 Sales", "H1 2025 Cost", "H1 2025 Tax"]),
        ([None, "Sea", None, "Air"], ["In", "Out", "In", "Out"], ["Sea In", "Sea Out", "Air In", "Air Out"]),
        ([None, None, "Deferred"], ["Sales", "Cost", "Tax"], ["Sales", "Cost", "Deferred Tax"]),
    ],
)
def test_name_over_the_last_of_its_columns_names_them_all(upper, lower, headers):
    body = [[name, *(seed * (n + 3) for n in range(len(lower)))] for name, seed in (("Hull", 17), ("Kiel", 29))]
    assert workbook(["In euros", *upper], [None, *lower], *body).tables[0].headers[1:] == headers


def test_raised_letter_in_a_cell_is_a_notes_mark():
    other = CellRichText("Other", TextBlock(InlineFont(vertAlign="superscript"), "a"))
    assert workbook(["Field", "Count"], ["Arts", 5], [other, 7]).tables[0].rows[1].values[0] == "Other (a)"


@pytest.mark.parametrize(
    ("table", "expected"),
    [(SECTIONS, [["Revenue", 11398], ["Costs", 7491]]), (PARENTS, [["Sciences", 7351], ["Arts", 2613]])],
)
def test_rows_can_be_summed_by_the_group_that_they_stand_in(table, expected):
    found = asked("""SELECT "Row group", sum("2025") FROM a_full WHERE "Row kind" = 'data' GROUP BY 1""", table)
    assert (found.rows, found.origin.table_ids) == (expected, ["s1t1"])


def test_printed_totals_are_in_the_full_table_alone():
    totals = """SELECT "Item", "2024" FROM {} WHERE "Item" LIKE 'Total%' OR "Item" = 'Fuel' ORDER BY rowid"""
    assert asked(totals.format("a"), SECTIONS).rows == [["Fuel", 3958]]
    assert [row[1] for row in asked(totals.format("a_full"), SECTIONS).rows] == [10151, 3958, 7084]


@pytest.mark.parametrize(
    ("sql", "warns"),
    [
        ("WITH t AS (SELECT * FROM a) SELECT Field, Count FROM t", False),
        ("UNPIVOT (SELECT Field, Count FROM a) ON Count", False),
        ("SELECT * FROM a", True),
        ("SELECT max(COLUMNS('Sh.*')) AS Most FROM a", True),
        ("UNPIVOT a ON Count, Share", True),
        ("UNPIVOT a ON * EXCLUDE (Field)", True),
    ],
)
def test_stray_word_is_reported_only_where_its_column_bears_on_the_result(sql, warns):
    assert bool(asked(sql, "Field,Count,Share\nArts,50,1.5\nLaw,71,2.5\nOther,1,*\n").warnings) == warns


def test_workbook_keeps_the_author_that_its_properties_name():
    assert workbook(["Port", "Calls"], ["Hull", 5], creator="Office of Ports").author == "Office of Ports"


@pytest.mark.parametrize("name", ["openpyxl", "Apache POI", "python-docx", "LibreOffice/7.4", "Microsoft Office User"])
def test_program_that_saved_a_file_is_not_its_author(name):
    assert workbook(["Port", "Calls"], ["Hull", 5], creator=name).author == ""

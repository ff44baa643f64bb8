import io
import shutil
import subprocess
import zipfile
from datetime import date
from email.message import EmailMessage

import docx
import pptx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from openpyxl.comments import Comment
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from docgen.errors import InputError
from docgen.sources.readers import extract
from tests.sources.test_readers import sheet_of


def texts(found):
    return [passage.text for passage in found.passages]


def converted(file, name, kind, folder):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    file.save(str(source := folder / name))
    profile = f"-env:UserInstallation={(folder.parent / 'libreoffice').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, source]
    subprocess.run(command, check=True, capture_output=True)
    return extract(f"a.{kind}", source.with_suffix(f".{kind}").read_bytes())


@pytest.mark.parametrize("kind", ["doc", "odt", "rtf"])
def test_document_keeps_its_exponents_and_tables_but_not_hidden_text(kind, tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Café ÿ holds 10")
    paragraph.add_run("6").font.superscript = True
    paragraph.add_run(" litres.")
    paragraph.add_run("Secret").font.hidden = True
    for row, values in zip(document.add_table(2, 2).rows, [("Item", "Cost"), ("Rope", "4")], strict=True):
        row.cells[0].text, row.cells[1].text = values
    found = converted(document, "a.docx", kind, tmp_path)
    assert texts(found)[0] == "Café ÿ holds 10⁶ litres." and found.tables[0].rows[0].values == ["Rope", 4]
    assert found.warnings == [f"a.{kind}: what is hidden or deleted was left out: text."]


def test_old_document_without_its_last_bytes_is_called_damaged(tmp_path):
    converted(docx.Document(), "a.docx", "doc", tmp_path)
    with pytest.raises(InputError, match="is damaged or cut short"):
        extract("a.doc", (tmp_path / "a.doc").read_bytes()[:-512])


@pytest.mark.parametrize("kind", ["docx", "doc", "odt", "rtf"])
def test_text_is_raised_or_hidden_by_a_style_or_by_hand(kind, tmp_path):
    document = docx.Document()
    document.styles.add_style("Raised", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    document.styles.add_style("Power", WD_STYLE_TYPE.CHARACTER).base_style = document.styles["Raised"]
    document.styles.add_style("Draft", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.add_paragraph("By style 10").add_run("6", "Power")
    document.add_paragraph("Secret", "Draft").add_run("Shown").font.hidden = False
    shift = {qn("w:val"): "8"}
    document.add_paragraph("By hand 10").add_run("3").element.get_or_add_rPr().append(OxmlElement("w:position", shift))
    document.add_paragraph("Room 7\n8 seats")
    if kind == "docx":
        document.save(out := io.BytesIO())
        found = extract("a.docx", out.getvalue())
    else:
        found = converted(document, "a.docx", kind, tmp_path)
    assert texts(found) == ["By style 10⁶", "Shown", "By hand 10³", "Room 7\n8 seats"]


def test_figure_that_is_moved_up_as_a_whole_is_no_exponent():
    assert texts(extract("a.rtf", rb"{\rtf1\ansi Sold {\up8 120}\par{\up8 45}\par}")) == ["Sold 120", "45"]


def test_old_deck_keeps_exponents_and_warns_of_tables_and_charts(tmp_path):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.placeholders[1].text = "Café 日本"
    paragraph = slide.placeholders[1].text_frame.add_paragraph()
    for text, baseline in (("10", 0), ("-6", 30_000), (" of CO", 0), ("2", -25_000)):
        (run := paragraph.add_run()).text = text
        run.font._element.set("baseline", str(baseline))
    frame = (0, 3_000_000, 3_000_000, 2_000_000)
    slide.shapes.add_table(2, 2, *frame).table.cell(0, 0).text = "Port"
    (figures := CategoryChartData()).categories = ["Hull"]
    figures.add_series("Tons", [4])
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, *frame, figures)
    found = converted(deck, "a.pptx", "ppt", tmp_path)
    assert texts(found)[0] == "Café 日本\n10⁻⁶ of CO₂"
    assert [warning.split()[2].rstrip(",") for warning in found.warnings] == ["charts", "tables"]


def test_old_deck_is_read_and_warns_of_hidden_slides(tmp_path):
    deck = pptx.Presentation()
    for title in ("Sales doubled", "Spare"):
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = title
    deck.slides[1].element.set("show", "0")
    found = converted(deck, "a.pptx", "ppt", tmp_path)
    assert texts(found)[0] == "Sales doubled" and "hidden slides" in found.warnings[0]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.doc", rb"{\rtf1\ansi 10\super 6\nosupersub  l\par}"),
        ("a.doc", b"<html><p>10<sup>6</sup> l"),
        ("a.xls", b"<html><p>10<sup>6</sup> l"),
    ],
)
def test_content_decides_the_kind(name, data):
    assert texts(extract(name, data)) == ["10⁶ l"]


def test_book_is_read_in_the_order_of_its_spine():
    with zipfile.ZipFile(out := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="book/a.opf"/></container>')
        book.writestr(
            "book/a.opf",
            '<package><title>Tides</title><item id="a" href="a.xhtml"/><item id="b" href="b%20b.xhtml"/>'
            '<itemref idref="b"/><itemref idref="a"/></package>',
        )
        book.writestr("book/a.xhtml", '<html><head><title/><script src="a"/></head><body><p>Second</p></body></html>')
        book.writestr("book/b b.xhtml", '<?xml version="1.0"?><html><body><p>First</p></body></html>')
    found = extract("a.epub", out.getvalue())
    assert (found.title, texts(found), found.warnings) == ("Tides", ["First", "Second"], [])


def test_mail_is_read_once_and_names_its_attachments():
    mail = EmailMessage()
    mail["Subject"], mail["From"] = "Příjmy", "anna@example.org"
    mail.set_content("Plzeň paid.")
    mail.add_alternative("<p>Plzeň paid.</p>", subtype="html", charset="iso-8859-2")
    mail.add_attachment(b"1", "application", "pdf", filename="bill.pdf")
    found = extract("a.eml", mail.as_bytes())
    assert (found.title, texts(found)) == ("Příjmy", ["From: anna@example.org", "Plzeň paid."])
    assert len(found.warnings) == 1 and "bill.pdf" in found.warnings[0]


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_workbook_keeps_its_formats_but_not_what_is_hidden(kind, tmp_path):
    day = date(2024, 1, 15)
    book = sheet_of(
        ["Item", "Secret", "Price", "Fee", "Share", "Code", "Day", "Low", "High"],
        ["Rope", 9, 1204.5, 3, 0.25, 7, day, 5, 5],
        ["Spare", 9, 50, 4, 0.5, 8, day, 6, 6],
        [None, 9, -30, 8, 0.125, 12, day, "=1+1", "=1/0"],
    )
    sheet = book.active
    for column, pattern in zip("CDEF", ("#,##0.00 [$€-407]", '"£"0', "0.0%", "000"), strict=True):
        for cell in sheet[column][1:]:
            cell.number_format = pattern
    sheet.merge_cells("A2:A4")
    sheet["C2"].comment = Comment("Ask Anna", "Ben")
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True
    book.create_sheet("Draft").append(["Secret", 1])
    book["Draft"].sheet_state = "hidden"
    found = converted(book, "a.xlsx", kind, tmp_path)
    assert texts(found)[0].splitlines()[1:] == [
        "Item | Price | Fee | Share | Code | Day | Low | High",
        "Rope | €1204.5 | £3 | 25% | 007 | 2024-01-15 | 5 | 5",
        "Rope | -€30 | £8 | 12.5% | 012 | 2024-01-15 | 2 |",
    ]
    assert found.warnings == [
        f"a.{kind}: cell Sheet!I4 holds the error #DIV/0!.",
        f'a.{kind}: what is hidden is left out: row 3 of "Sheet"; column B of "Sheet"; sheet "Draft".',
    ]


def open_document(rows):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(out := io.BytesIO(), "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        table = f'<office:spreadsheet><table:table table:name="Stock">{rows}</table:table></office:spreadsheet>'
        file.writestr("content.xml", f"<office:document-content {names}>{table}</office:document-content>")
    return out.getvalue()


def test_repeated_cells_count_towards_the_limit_unless_they_are_empty():
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'.format
    cell = '<table:table-cell table:number-columns-repeated="{}" {}/>'.format
    three = 'office:value-type="float" office:value="3"'
    found = extract("a.ods", open_document(row(2, cell(2, three)) + row(10**6, cell(16000, ""))))
    assert [row.values for row in found.tables[0].rows] == [[3, 3], [3, 3]]
    with pytest.raises(InputError, match="too many merged, repeated or empty cells"):
        extract("a.ods", open_document(row(10**6, cell(16000, three))))


def test_rtf_and_mail_that_are_cut_short_warn():
    mail = EmailMessage()
    mail.set_content("Sales were 12500.")
    mail.add_alternative("<p>Sales were 12500.</p>", subtype="html")
    for name, data in (("a.eml", mail.as_bytes()), ("a.rtf", rb"{\rtf1\ansi \{ Sales were 12500.\par}")):
        assert extract(name, data).warnings == []
        assert extract(name, data[: data.rindex(b"00.")]).warnings == [
            f"{name} seems cut short; its end may be missing."
        ]

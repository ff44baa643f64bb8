import io
import re
import zipfile

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from docgen.sources.readers import extract

RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def saved(file):
    file.save(out := io.BytesIO())
    return out.getvalue()


def edited(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    change(parts)
    with zipfile.ZipFile(out := io.BytesIO(), "w") as copy:
        for name, part in parts.items():
            copy.writestr(name, part)
    return out.getvalue()


def word(body):
    document = docx.Document()
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w', 'm')}>{body}</w:body>"))
    return saved(document)


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def cells(*texts):
    return "".join(f"<w:tc><w:p>{run(text)}</w:p></w:tc>" for text in texts)


def table(*rows):
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"


def maths(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def texts(found):
    return [passage.text for passage in found.passages]


RAISED = '<w:vertAlign w:val="superscript"/>'
HALF = f"<m:f><m:num>{maths(1)}</m:num><m:den>{maths(2)}</m:den></m:f>"


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (run(10) + run("-", RAISED) + run(6, RAISED), "10⁻⁶"),
        (run(1) + run("st", RAISED), "1st"),
        (run(2) + run(1.5, RAISED), "2^(1.5)"),
        (run("CO") + run(2, '<w:vertAlign w:val="subscript"/>'), "CO₂"),
        (run(5) + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g"), "5µg"),
        (run("a", '<w:rFonts w:ascii="Symbol"/>'), "α"),
        (f"<m:oMath>{HALF}</m:oMath>", "1/2"),
        (f"<m:oMath>{maths(2)}{HALF}</m:oMath>", "2(1/2)"),
        (f"<m:oMath><m:rad><m:deg/><m:e>{maths('a+b')}</m:e></m:rad></m:oMath>", "√(a+b)"),
        (run("shown", '<w:vanish w:val="0"/>'), "shown"),
    ],
)
def test_scripts_symbols_and_equations_keep_their_meaning(content, text):
    found = extract("a.docx", word(f"<w:p>{content}</w:p>"))
    assert (texts(found), found.warnings) == ([text], [])


@pytest.mark.parametrize(
    "row",
    [
        f"{cells('Paint')}<w:sdt><w:sdtContent>{cells(200)}</w:sdtContent></w:sdt>{cells(150)}",
        f'<w:trPr><w:gridBefore w:val="1"/></w:trPr>{cells(200, 150)}',
    ],
)
def test_cells_keep_their_columns(row):
    found = extract("a.docx", word(table(cells("Item", "Budget", "Spent"), cells("Rope", 100, 80), row)))
    assert [row.values[1:] for row in found.tables[0].rows] == [[100, 80], [200, 150]]


def test_hidden_and_deleted_content_is_left_out_with_one_warning():
    text = f"<w:p>{run('Fee')}{run('secret', '<w:vanish/>')}<w:del><w:r><w:delText>old</w:delText></w:r></w:del></w:p>"
    rows = table(cells("Item", "Cost"), cells("Rope", 1), f"<w:trPr><w:del/></w:trPr>{cells('Gone', 2)}")
    found = extract("a.docx", word(text + rows))
    (warning,) = found.warnings
    assert texts(found)[0] == "Fee" and len(found.tables[0].rows) == 1 and "hidden or deleted" in warning


def test_footnote_stays_with_its_sentence_and_spoils_no_figure():
    def add_notes(parts):
        parts["word/notes.xml"] = (
            f'<w:footnotes {nsdecls("w")}><w:footnote w:id="2"><w:p>{run("Unaudited.")}</w:p></w:footnote>'
            "</w:footnotes>"
        )
        link = f'<Relationship Id="n" Type="{RELATIONSHIPS}/footnotes" Target="notes.xml"/></Relationships>'
        name = "word/_rels/document.xml.rels"
        parts[name] = parts[name].replace(b"</Relationships>", link.encode())

    marked = f'<w:p>{run(250)}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>'
    body = marked + table(cells("Item", "Cost"), f"{cells('Rope')}<w:tc>{marked}</w:tc>")
    found = extract("a.docx", edited(word(body), add_notes))
    assert texts(found)[0] == texts(found)[-1] == "250 (Unaudited.)"
    assert found.tables[0].rows[0].values == ["Rope", 250]


def test_strict_document_with_a_missing_part_is_read():
    def make_strict(parts):
        del parts["word/theme/theme1.xml"]
        for name, part in parts.items():
            usual = rb"http://schemas.openxmlformats.org/(wordprocessingml|officeDocument)/2006/"
            parts[name] = re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", part)

    assert texts(extract("a.docx", edited(word(f"<w:p>{run('Text')}</w:p>"), make_strict))) == ["Text"]


def deck_of(*titles):
    deck = pptx.Presentation()
    for title in titles:
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = title
    return deck


def test_title_only_slide_is_read_and_hidden_slide_is_not():
    deck = deck_of("Sales doubled", "Secret", "10")
    deck.slides[1].element.set("show", "0")
    exponent = deck.slides[2].shapes.title.text_frame.paragraphs[0].add_run()
    exponent.text = "6"
    exponent.font._element.set("baseline", "30000")
    found = extract("a.pptx", saved(deck))
    assert [(passage.slide, passage.text) for passage in found.passages] == [(1, "Sales doubled"), (3, "10⁶")]
    assert found.warnings == ["a.pptx: what is hidden or deleted was left out: slide 2."]


def test_three_dimensional_chart_is_read_and_a_broken_one_is_named():
    deck, data = deck_of("Ducks"), CategoryChartData()
    data.categories = ["North", "South"]
    data.add_series("Count", [3, 4])
    for _ in range(2):
        deck.slides[0].shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, 0, 0, 9, 9, data)

    def change(parts):
        good, broken = (name for name in parts if name.startswith("ppt/charts/chart"))
        parts[good], parts[broken] = parts[good].replace(b"barChart", b"bar3DChart"), b"<cut"

    found = extract("a.pptx", edited(saved(deck), change))
    assert [row.values for row in found.tables[0].rows] == [["North", 3], ["South", 4]]
    assert found.warnings == ["a.pptx: what cannot be read was left out: a chart on slide 1."]

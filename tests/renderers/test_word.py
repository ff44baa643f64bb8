import io
import re

import docx
import pytest
from docx.shared import Pt
from lxml import etree

import docgen
from tests.builders import (
    as_template,
    chart,
    document,
    heading,
    image,
    paragraph,
    part,
    pdf_pages,
    printed_by_libreoffice,
    rendered,
    section,
    table,
    text_of,
    word,
)


def test_every_block_has_a_real_style():
    source = document(
        paragraph("Plain"),
        heading("Deep", 2),
        image(caption="Cap"),
        section("quote", text="Said"),
        section("bullet_list", items=["Item"]),
    )
    styles = {line.text: line.style.name for line in word(rendered(source, "docx")).paragraphs}
    assert styles == {
        "A Title": "Title", "Plain": "Normal", "Deep": "Heading 2", "": "Figure", "Figure 1. Cap": "Caption",
        "Said": "Quote", "Item": "List Bullet",
    }  # fmt: skip


def test_second_numbered_list_starts_again_at_one():
    lists = [
        section("numbered_list", items=["a", {"text": "b", "items": ["c"]}]),
        section("numbered_list", items=["d"]),
    ]
    opened = word(rendered(document(*lists), "docx"))
    a, b, c, d = (line._p.pPr.numPr for line in opened.paragraphs[1:])
    assert a.numId.val == b.numId.val != d.numId.val and c.ilvl.val == 1
    assert opened.part.numbering_part.element.xpath(f"w:num[@w:numId={d.numId.val}]//w:startOverride/@w:val") == ["1"]


def test_contents_are_filled_linked_and_ask_nothing_on_opening():
    data = rendered(document(heading("One"), heading("Two"), pages=8), "docx")
    body = word(data).element.body
    assert body.xpath("w:sdt//w:hyperlink/@w:anchor") == body.xpath(".//w:bookmarkStart/@w:name") != []
    assert body.xpath("w:sdt//w:t/text()") == ["Contents", "One", "Two"]  # and so no wrong page number
    assert body.xpath("w:sdt//w:instrText/text()") == [r' TOC \o "1-3" \h \z \u ']
    assert "updateFields" not in part(data, "word/settings.xml") and "dirty" not in part(data, "word/document.xml")


def test_fields_links_alt_text_header_rows_charts_and_footnotes_are_native():
    source = document(
        paragraph("[Go](https://example.org) now.[@a] And again.[@a]"), image(alt="A fox", caption="Cap"),
        table(["H"], [["x"]]), chart(), sources=[{"id": "a", "source": "notes.pdf"}],
    )  # fmt: skip
    data = rendered(source, "docx")
    opened = word(data)
    body = opened.element.body
    assert opened.paragraphs[1].hyperlinks[0].address == "https://example.org"
    assert body.xpath(".//wp:docPr/@descr") == ["A fox", "Units"]
    assert body.xpath(".//w:tblHeader") and body.xpath(".//c:chart") and "SEQ Figure" in body.xml
    assert len(body.xpath(".//w:footnoteReference")) == 1 and "NOTEREF" in body.xml
    assert "notes.pdf" in part(data, "word/footnotes.xml")
    assert "PAGE" in opened.sections[0].footer._element.xml


def test_chart_has_the_font_of_the_text_and_no_box_around_it():
    parts = word(rendered(document(chart()), "docx")).part.package.iter_parts()
    (space,) = (etree.fromstring(member.blob) for member in parts if member.content_type.endswith("chart+xml"))
    assert space.find("{*}spPr/{*}ln/{*}noFill") is not None
    assert space.find("{*}txPr//{*}latin").get("typeface") == "Calibri"


@pytest.mark.parametrize("theme", ["report", "minimal"])
def test_sixteen_columns_fit_with_their_words_whole(theme, tmp_path):
    headers = [f"Column{n}" for n in range(1, 17)]
    data = rendered(document(table(headers, [["cell"] * 16])), "docx", theme=theme)
    assert " ".join(headers) in "".join(pdf_pages(printed_by_libreoffice(data, "docx", tmp_path)))


def test_right_to_left_paragraphs_and_tables_are_marked():
    body = word(
        rendered(document(paragraph("مرحبا Atlas"), table(["الاسم"], [["نجوم"]]), language="ar"), "docx")
    ).element.body
    assert body.xpath(".//w:bidiVisual") and body.xpath("w:p[2]/w:pPr/w:bidi")
    assert [text.strip() for text in body.xpath("w:p[2]/w:r[not(w:rPr/w:rtl)]/w:t/text()")] == ["Atlas"]


def test_template_keeps_its_styles_and_header_and_loses_its_sample_text(tmp_path):
    house = docx.Document()
    house.add_paragraph("Sample text")
    house.sections[0].header.paragraphs[0].text = "House header"
    style = house.styles["Heading 1"]
    style.name, style.style_id, style.font.size = "Kapitel", "Kap1", Pt(31)
    house.save(out := io.BytesIO())
    (path := tmp_path / "house.dotx").write_bytes(as_template(out.getvalue(), "document"))
    data = rendered(document(paragraph("Text"), heading("One")), "docx", templates=[path])
    opened = word(data)
    assert opened.sections[0].header.paragraphs[0].text == "House header"
    assert opened.paragraphs[-1].style.font.size == Pt(31)
    assert "Sample text" not in text_of(data, "docx")


@pytest.mark.parametrize("name", ["house.docx", "house.potx"])
def test_broken_template_is_refused_before_any_call(name, tmp_path, server, generate):
    (tmp_path / name).write_bytes(b"not a zip")
    with pytest.raises(docgen.InputError, match=f"{name} cannot be used as a template"):
        generate({"prompt": "Anything", "templates": [str(tmp_path / name)]})
    assert server.requests == []


def test_one_pager_has_no_cover_and_no_contents():
    data = rendered(document(heading("First"), paragraph("Text."), heading("Second"), title="A note", pages=1), "docx")
    assert [line.text for line in word(data).paragraphs] == ["A note", "First", "Text.", "Second"]
    assert not re.search("pageBreakBefore|TOC", word(data).element.xml)

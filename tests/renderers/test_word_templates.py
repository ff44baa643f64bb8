import io

import docx
import pytest
from docx.enum.section import WD_ORIENT, WD_SECTION
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, RGBColor

import docgen
from tests.builders import document, heading, image, paragraph, section, table, text_of, word
from tests.renderers.test_word_blocks import EVERY_BLOCK, assert_word_has_nothing_to_repair, find
from tests.stand_in import png

TEXT = (heading("Harbour"), paragraph("Text."))
WIDE = table([f"Column{number}" for number in range(16)], [["cell"] * 16])


def house_with(*names, inheriting=()):
    """A section for each name, which its header says. An annex is landscape, and a cover has a picture."""
    house = docx.Document()
    for index, name in enumerate(names):
        page = house.add_section() if index else house.sections[0]
        sides = (Inches(11), Inches(8.5)) if name == "annex" else (Inches(8.5), Inches(11))
        page.page_width, page.page_height = sides
        page.orientation = WD_ORIENT.LANDSCAPE if name == "annex" else WD_ORIENT.PORTRAIT
        page.top_margin = Inches(2 if name == "cover" else 1)
        if name not in inheriting:
            page.header.is_linked_to_previous = False
            page.header.paragraphs[0].text = name
        if name == "cover":
            house.add_picture(io.BytesIO(png()), width=Inches(2))
        house.add_paragraph(f"Sample of the {name}", "Title" if name == "cover" else "Heading 1")
    return house


@pytest.fixture
def render_in(tmp_path):
    def render(house, source):
        house.save(path := tmp_path / "house.docx")
        files = docgen.render(source, "docx", templates=[path])
        assert "Sample" not in text_of(files[0].data, "docx")
        return files[0].data, [warning.message for warning in files.warnings if warning.kind == "template"]

    return render


def pages_of(data):
    return [(page.header.paragraphs[0].text, page.page_width > page.page_height) for page in word(data).sections]


def test_short_text_takes_the_main_section_and_is_told_what_was_not_used(render_in):
    data, warnings = render_in(house_with("cover", "body", "annex"), document(*TEXT))
    assert pages_of(data) == [("body", False)] and not find(data, "//w:drawing")
    assert len(warnings) == 2
    assert 'section 3 (landscape, "annex") is not used' in warnings[0] and "cover, section 1" in warnings[1]


def test_cover_and_annex_are_used_where_the_document_has_them(render_in, tmp_path):
    source = document(*TEXT, heading("Figures"), WIDE, image(), pages=12)
    data, warnings = render_in(house_with("cover", "body", "annex"), source)
    assert pages_of(data) == [("cover", False), ("body", False), ("annex", True), ("body", False)]
    assert word(data).sections[0].top_margin == Inches(2) and find(data, "//w:body/w:p[1]//pic:pic")
    assert warnings == []
    assert_word_has_nothing_to_repair(data, tmp_path)


def test_main_section_keeps_the_header_that_it_inherits(render_in):
    data, _ = render_in(house_with("cover", "body", "annex", inheriting=["body"]), document(*TEXT))
    assert pages_of(data) == [("cover", False)] and word(data).sections[0].top_margin == Inches(1)


def test_text_after_the_annex_does_not_inherit_its_header(render_in):
    data, _ = render_in(house_with("body", "annex", inheriting=["body"]), document(*TEXT, WIDE, paragraph("End")))
    assert pages_of(data) == [("", False), ("annex", True), ("", False)]


@pytest.mark.parametrize("names", [("body", "annex"), ("annex", "body"), ("body", "annex", "back"), ("body", "back")])
def test_first_upright_section_with_headings_is_the_main_one(names, render_in):
    data, warnings = render_in(house_with(*names), document(*TEXT))
    assert pages_of(data) == [("body", False)] and len(warnings) == len(names) - 1


def test_landscape_template_stays_landscape(render_in):
    data, warnings = render_in(house_with("annex"), document(*TEXT, WIDE))
    assert pages_of(data) == [("annex", True)] and warnings == []


def test_masthead_is_not_taken_for_a_cover(render_in):
    house = house_with("cover", "body")
    house.sections[1].start_type = WD_SECTION.CONTINUOUS
    data, warnings = render_in(house, document(*TEXT, pages=12))
    assert pages_of(data) == [("body", False)] and "section 1" in warnings[0]


def test_cover_page_from_the_gallery_keeps_its_artwork_and_loses_its_text_boxes(render_in):
    house = house_with("body")
    house.add_picture(io.BytesIO(png()))
    picture = house.paragraphs[-1]._p
    cover = parse_xml(
        f'<w:sdt {nsdecls("w")} xmlns:v="urn:schemas-microsoft-com:vml"><w:sdtPr><w:docPartObj>'
        '<w:docPartGallery w:val="Cover Pages"/></w:docPartObj></w:sdtPr><w:sdtContent><w:p><w:r><w:pict><v:rect>'
        "<v:textbox><w:txbxContent><w:p><w:r><w:t>Sample title</w:t></w:r></w:p></w:txbxContent></v:textbox>"
        "</v:rect></w:pict></w:r></w:p></w:sdtContent></w:sdt>"
    )
    cover[1].append(picture)
    house.element.body.insert(0, cover)
    data, (warning,) = render_in(house, document(*TEXT, pages=12))
    assert len(word(data).inline_shapes) == 1 and "text boxes" in warning


def test_missing_styles_are_added_in_the_colours_of_the_template(render_in, tmp_path):
    house = docx.Document()
    house.styles["Heading 1"].font.color.rgb = RGBColor(0x7A, 0x10, 0x40)
    house.styles.add_style("Card Title", WD_STYLE_TYPE.PARAGRAPH).font.italic = True
    house.styles.add_style("Timeline", WD_STYLE_TYPE.CHARACTER)
    house.sections[0].header.paragraphs[0].add_run().add_picture(io.BytesIO(png()))
    data, _ = render_in(house, EVERY_BLOCK)
    styles = word(data).styles
    assert str(styles["Key Figure"].font.color.rgb) == "7A1040" and styles["Card Title"].font.italic
    assert styles["Timeline 2"].type == WD_STYLE_TYPE.TABLE
    assert_word_has_nothing_to_repair(data, tmp_path)


def test_rendered_file_can_be_the_next_template(render_in, tmp_path):
    source = document(image(), paragraph("Text[^a]\n\n[^a]: Old note"), section("numbered_list", items=["one"]))
    first = word(docgen.render(source, "docx")[0].data)
    data, _ = render_in(first, document(image(png(size=(40, 30))), paragraph("Text[^a]\n\n[^a]: New note")))
    assert "".join(find(data, "//w:t/text()", "footnotes")) == " New note"
    assert_word_has_nothing_to_repair(data, tmp_path)

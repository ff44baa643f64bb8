import io
import zipfile

import pptx
import pytest
from openxml_audit import OpenXmlValidator, ValidationSeverity
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

import docgen
from tests.builders import deck, document, image, paragraph, rendered, section
from tests.renderers.decks import RandomContent
from tests.stand_in import png

SECRET = "Last year's secret"
OLD_PICTURE = png((1, 2, 3))
NAMESPACES = nsdecls("a", "p", "r")


def in_outline_view(house, slide):
    view = house.part.part_related_by(RELATIONSHIP_TYPE.VIEW_PROPS)
    id = view.relate_to(slide.part, RELATIONSHIP_TYPE.SLIDE)
    view.blob = f"""<p:viewPr {NAMESPACES}><p:outlineViewPr><p:cViewPr><p:scale><a:sx n="1" d="3"/><a:sy n="1" d="3"/>
        </p:scale><p:origin x="0" y="0"/></p:cViewPr><p:sldLst><p:sld r:id="{id}"/></p:sldLst></p:outlineViewPr>
        </p:viewPr>""".encode()


def in_custom_show(house, slide):
    shows = f"""<p:custShowLst {NAMESPACES}><p:custShow name="{SECRET}" id="0"><p:sldLst>
        <p:sld r:id="{house.element.sldIdLst[0].rId}"/></p:sldLst></p:custShow></p:custShowLst>"""
    house.element.find("{*}notesSz").addnext(parse_xml(shows))
    settings = house.part.part_related_by(RELATIONSHIP_TYPE.PRES_PROPS)
    settings.blob = f'<p:presentationPr {NAMESPACES}><p:showPr><p:custShow id="0"/></p:showPr></p:presentationPr>'


def in_section(house, slide):
    sections = f"""<p:extLst {NAMESPACES}><p:ext uri="{{521415D9-36F7-43E2-AB2F-B90AF26B5E84}}">
        <sectionLst xmlns="http://schemas.microsoft.com/office/powerpoint/2010/main"><section name="{SECRET}"/>
        </sectionLst></p:ext></p:extLst>"""
    house.element.append(parse_xml(sections))


def in_links(house, slide):
    for owner in (house.slide_master, house.slide_layouts[1]):
        owner.shapes[0].click_action.target_slide = slide


def in_comments(house, slide):
    authors = f'<p:cmAuthorLst {NAMESPACES}><p:cmAuthor id="0" name="{SECRET}"/></p:cmAuthorLst>'.encode()
    listed = Part(PackURI("/ppt/commentAuthors.xml"), CONTENT_TYPE.PML_COMMENT_AUTHORS, house.part.package, authors)
    house.part.relate_to(listed, RELATIONSHIP_TYPE.COMMENT_AUTHORS)


def in_properties(house, slide):
    properties = house.part.package.part_related_by(RELATIONSHIP_TYPE.EXTENDED_PROPERTIES)
    properties.blob = properties.blob.replace(b"Office Theme", SECRET.encode())
    house.part.package.part_related_by(RELATIONSHIP_TYPE.THUMBNAIL).blob = OLD_PICTURE


@pytest.mark.parametrize("refer", [in_outline_view, in_custom_show, in_section, in_links, in_comments, in_properties])
def test_nothing_of_a_templates_slides_survives_whatever_refers_to_them(refer, tmp_path):
    house = pptx.Presentation()
    slide = house.slides.add_slide(house.slide_layouts[0])
    slide.shapes.title.text = slide.notes_slide.notes_text_frame.text = SECRET
    slide.shapes.add_picture(io.BytesIO(OLD_PICTURE), 0, 0)
    refer(house, slide)
    house.save(template := tmp_path / "house.pptx")
    source = document(paragraph("Prose") | {"slide_points": ["Point"]})
    (path := tmp_path / "new.pptx").write_bytes(rendered(source, "pptx", templates=[template]))
    with zipfile.ZipFile(path) as archive:
        names, contents = archive.namelist(), b"".join(map(archive.read, archive.infolist()))
    assert len(names) == len(set(names))
    assert not [trace for trace in (SECRET.encode(), OLD_PICTURE, b"custShow", b"hlinksldjump") if trace in contents]
    problems = OpenXmlValidator().validate(path).errors
    assert [str(problem) for problem in problems if problem.severity is ValidationSeverity.ERROR] == []


def test_new_picture_does_not_take_the_name_of_one_in_the_template(tmp_path):
    house = pptx.Presentation()
    house.slide_master.part.get_or_add_image_part(io.BytesIO(OLD_PICTURE))[0].partname = PackURI(
        "/ppt/media/imageG1.png"
    )
    house.save(template := tmp_path / "house.pptx")
    names = zipfile.ZipFile(io.BytesIO(rendered(document(image()), "pptx", templates=[template]))).namelist()
    assert len(names) == len(set(names))


def test_panel_takes_the_colours_and_the_width_of_the_template(tmp_path):
    pptx.Presentation().save(template := tmp_path / "house.pptx")
    figures = section("key_figures", items=[{"value": "7", "label": "Days"}, {"value": "9", "label": "Nights"}])
    data = rendered(document(figures), "pptx", templates=[template])
    group = deck(data).slides[1].shapes[1]
    assert group.left + group.width < deck(data).slide_width
    assert "accent1" in group.element.xpath(".//a:schemeClr/@val") and not group.element.xpath(".//a:srgbClr")


@pytest.mark.parametrize("scale", [0.75, 1, 2])
def test_content_keeps_clear_of_a_logo_in_the_body_of_a_template_of_any_size(scale, tmp_path):
    house = pptx.Presentation()
    house.slide_width, house.slide_height = round(house.slide_width * scale), round(house.slide_height * scale)
    for owner in (house.slide_master, *house.slide_layouts):
        for length in owner.element.xpath(".//a:off | .//a:xfrm/a:ext"):
            length.attrib.update({name: str(round(int(value) * scale)) for name, value in length.attrib.items()})
    _, id = house.slide_master.part.get_or_add_image_part(io.BytesIO(OLD_PICTURE))
    x, y, side = (round(house.slide_width * share) for share in (0.85, 0.6, 0.1))
    house.slide_master.shapes._spTree.add_pic(99, "Logo", "", id, x, y, side, side)
    house.save(template := tmp_path / "house.pptx")
    content = RandomContent(7)
    source = document(*(block for _ in range(10) for block in content.topic()), genre="deck")
    files = docgen.render(source, "pptx", templates=[template])
    assert not [warning.message for warning in files.warnings if "nearly empty" not in warning.message]
    for shape in (shape for slide in list(deck(files[0].data).slides)[1:] for shape in slide.shapes):
        is_clear = shape.left + shape.width <= x or shape.top + shape.height <= y or shape.top >= y + side
        assert is_clear or shape.name.startswith("Slide Number")

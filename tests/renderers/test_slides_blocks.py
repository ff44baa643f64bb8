import itertools
import json
import math
import re

import pptx
import pytest
from openxml_audit import OpenXmlValidator, ValidationSeverity

from docgen.renderers.layout.drawing import Connector
from docgen.renderers.office.ooxml import EMU_PER_POINT
from docgen.renderers.office.shapes import connector_properties
from tests.builders import (
    ROOT,
    deck,
    document,
    heading,
    paragraph,
    pdf_pages,
    printed_by_libreoffice,
    rendered,
    section,
    table,
    text_of,
)
from tests.stand_in import prose

FLOW = section(
    "diagram", source="flowchart LR\n A[Start] --> B{Ready?}\n B --> C[Go]\n B --> D[Wait]", altText="A choice"
)


def slides_of(*sections, **metadata):
    return list(deck(rendered(document(*sections, **metadata), "pptx")).slides)[1:]


def named(slide, name):
    (shape,) = [shape for shape in slide.shapes if shape.name == name]
    return shape


def every_block(**metadata):
    source = json.loads((ROOT / "samples/blocks.json").read_text(encoding="utf-8"))
    return source | {"metadata": source["metadata"] | metadata}


def words_of(data):
    return set(re.findall(r"[A-Za-z]{4,}", text_of(data, "pptx")))


@pytest.mark.parametrize("format", ["pptx", "xlsx"])
def test_every_block_passes_the_schema(format, tmp_path):
    (path := tmp_path / f"all.{format}").write_bytes(rendered(every_block(), format))
    problems = OpenXmlValidator().validate(path).errors
    assert [str(problem) for problem in problems if problem.severity is ValidationSeverity.ERROR] == []


@pytest.mark.parametrize(("count", "with_template"), [(4, False), (24, False), (None, True)])
def test_no_block_is_lost_or_overlaps_whatever_the_count_or_the_template(count, with_template, tmp_path):
    pptx.Presentation().save(template := tmp_path / "house.pptx")
    data = rendered(every_block(slides=count), "pptx", templates=[template] * with_template)
    shown = text_of(data, "pptx")
    assert {word for word in words_of(rendered(every_block(), "pptx")) if word not in shown} <= {"continued", "Figure"}
    opened = deck(data)
    for slide in opened.slides:
        boxes = [(shape.left, shape.top, shape.left + shape.width, shape.top + shape.height) for shape in slide.shapes]
        assert all(min(box) >= 0 and box[2] <= opened.slide_width and box[3] <= opened.slide_height for box in boxes)
        for a, b in itertools.combinations(boxes, 2):
            assert min(a[2], b[2]) - max(a[0], b[0]) <= 1 or min(a[3], b[3]) - max(a[1], b[1]) <= 1


def test_panel_is_a_group_of_legible_shapes_under_its_introduction():
    cards = section("cards", items=[{"title": name, "text": "A few words.", "icon": "wind"} for name in "ABC"])
    (slide,) = slides_of(paragraph("There are three."), cards)
    group = named(slide, "Cards")
    assert group.top > named(slide, "Text").top and "A few words" in group.element.xpath(".//@descr")[0]
    assert min(map(int, group.element.xpath(".//a:rPr/@sz"))) >= 1400


def test_long_panel_and_long_callout_go_on_to_further_slides():
    steps = section("steps", items=[{"title": f"Step{n}x", "text": prose(n, 20)} for n in range(14)])
    callout = section("callout", kind="tip", text=" ".join(f"w{n}q" for n in range(700)))
    data = rendered(document(steps, callout), "pptx")
    names = [shape.name for slide in deck(data).slides for shape in slide.shapes]
    assert names.count("Steps") > 1 and names.count("Tip") > 1
    assert re.findall(r"Step(\d+)x", text_of(data, "pptx")) == [str(n) for n in range(14)]
    assert re.findall(r"w(\d+)q", text_of(data, "pptx")) == [str(n) for n in range(700)]


def test_panel_that_no_slide_holds_is_shown_as_text():
    cards = section("cards", items=[{"title": "Long", "text": "word " * 900}])
    assert text_of(rendered(document(cards), "pptx"), "pptx").count("word") == 900


def test_connectors_are_attached_to_the_shapes_of_their_diagram():
    group = named(slides_of(FLOW)[0], "Diagram")
    names = {str(shape.shape_id): shape.name for shape in group.shapes}
    ends = [line.xpath(".//a:stCxn/@id | .//a:endCxn/@id") for line in group.element.xpath(".//p:cxnSp")]
    assert sorted([names[id] for id in pair] for pair in ends) == [
        ["Ready?", "Go"],
        ["Ready?", "Wait"],
        ["Start", "Ready?"],
    ]
    assert group.element.xpath(".//@descr") == ["A choice"]


def route_as_office_draws_it(transform, geometry):
    x, y, width, height = (int(value) / EMU_PER_POINT for child in transform for value in child.attrib.values())
    shares = [int(guide.get("fmla").split()[1]) / 100_000 for guide in geometry[0]]
    route = [(0, 0)]
    for turn, share in enumerate([*shares, 1, 1]):
        route.append((route[-1][0], share) if turn % 2 else (share, route[-1][1]))
    for across, down in route:
        across = (across - 0.5) * width * (-1 if transform.get("flipH") else 1)
        down = (down - 0.5) * height * (-1 if transform.get("flipV") else 1)
        across, down = (-down, across) if transform.get("rot") else (across, down)
        yield x + width / 2 + across, y + height / 2 + down


@pytest.mark.parametrize(
    "stretches", [(30, 40), (30, 40, 20), (30, 40, -30), (-10, 60, 50, -20), (10, 20, -70, 40, 15)]
)
def test_elbow_becomes_the_preset_connector_that_takes_the_same_route(stretches):
    for first_axis, across, down in itertools.product((0, 1), (1, -1), (1, -1)):
        points = [(100, 100)]
        for axis, length in enumerate(stretches, first_axis):
            x, y = points[-1]
            points.append((x, y + length * down) if axis % 2 else (x + length * across, y))
        transform, geometry, *_ = connector_properties(Connector(points=points, color="000000"))
        assert geometry.get("prst") == f"bentConnector{len(stretches)}"
        drawn = route_as_office_draws_it(transform, geometry)
        assert all(math.dist(*pair) < 0.6 for pair in zip(drawn, points, strict=True))


def test_slanted_route_gets_a_geometry_of_its_own():
    geometry = connector_properties(Connector(points=[(0, 0), (10, 30), (50, 40)], color="000000"))[1]
    assert len(geometry.findall(".//{*}lnTo")) == 2


def test_maths_is_an_office_equation_and_libreoffice_shows_its_fallback(tmp_path):
    source = document(
        paragraph(r"The angle $\alpha$ obeys"), section("equation", latex=r"\frac{a}{b}"), paragraph("always.")
    )
    data = rendered(source, "pptx")
    _, slide = deck(data).slides
    inline, displayed = slide.element.findall(".//{*}AlternateContent")
    assert inline[0].find(".//{*}oMath") is not None and displayed[0].find(".//{*}oMathPara//{*}f") is not None
    assert displayed[1].find(".//{*}custGeom") is not None and inline[1].find(".//{*}oMath") is None
    assert "The angle α obeys" in pdf_pages(printed_by_libreoffice(data, "pptx", tmp_path))[1]


@pytest.mark.parametrize("words", range(130, 220, 15))
def test_equation_stays_with_the_sentence_that_leads_to_it(words):
    slides = slides_of(paragraph(prose(1, words)), paragraph("It follows:"), section("equation", latex=r"\frac{a}{b}"))
    assert "It follows:" in slides[-1].element.xpath(".//a:t/text()")


def test_footnote_stands_at_the_foot_of_its_slide_or_in_the_notes_if_it_is_long():
    text = paragraph(f"One[^a] and two.[^b]\n\n[^a]: Short.\n\n[^b]: {prose(1, 300)}")
    first, second = slides_of(
        heading("A"), text, heading("B"), table(["H"], [["x[^c]"]]), paragraph("[^c]: In a cell.")
    )
    assert named(first, "Footnotes").text == "1 Short." and named(second, "Footnotes").text == "3 In a cell."
    assert first.notes_slide.notes_text_frame.text.startswith("2 ")


def test_cross_reference_leads_to_its_slide_and_a_relative_link_stays_relative():
    costs = table(["H"], [["x"]], "Costs") | {"id": "costs"}
    first, second = slides_of(heading("A"), paragraph("See [](#costs), [it](./docs/a.md)."), heading("B"), costs)
    jump, link = first.element.xpath(".//a:hlinkClick/@r:id")
    assert first.part.related_part(jump) is second.part and first.part.target_ref(link) == "docs/a.md"


def test_tasks_strikethrough_and_code_inside_an_item():
    (slide,) = slides_of(paragraph("- [x] ~~old~~\n- [ ] new\n\n  ```python\n  import os\n  ```"))
    assert slide.element.xpath(".//a:buChar/@char") == ["☑", "☐"]
    assert slide.element.xpath(".//a:r[a:rPr/@strike]/a:t/text()") == ["old"]
    assert "import" in "".join(slide.element.xpath(".//a:r[a:rPr/a:solidFill]/a:t/text()"))


@pytest.mark.parametrize("count", [None, 1, 3])
def test_document_without_a_title_gets_none(count):
    sections = [paragraph("First words."), heading("Topic"), paragraph("More."), paragraph("Still more.")]
    data = rendered(document(*sections, title="", genre="article", slides=count), "pptx")
    assert len(deck(data).slides) == (count or 2)
    assert words_of(data) - {"continued"} == {"First", "words", "Topic", "More", "Still", "more"}


def test_short_deck_still_gets_an_agenda_when_more_slides_are_asked_for():
    topics = [block for name in "ABC" for block in (heading(name), paragraph("Text."))]
    assert slides_of(*topics, slides=5)[0].shapes.title.text == "Contents"

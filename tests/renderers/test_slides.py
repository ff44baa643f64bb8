import io
import itertools
import re
import zipfile

import pptx
import pypdfium2
import pytest
from openxml_audit import OpenXmlValidator, ValidationSeverity
from PIL import Image

import docgen
from docgen.renderers.themes import NAMES
from tests.builders import (
    as_template,
    chart,
    deck,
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
    workbook,
)
from tests.renderers.decks import cards, figures, points, scene, steps
from tests.stand_in import png, prose

CROWDED = document(
    heading("A very long title " * 9),
    paragraph(prose(1, 700)),
    paragraph(prose(3, 400).upper()),
    section("bullet_list", items=[prose(n, 25) for n in range(20)]),
    table(["Key", "Text"], [["tall", prose(2, 600)], *[["row", n] for n in range(40)]], "Caption"),
    image(png(size=(100, 900)), caption="Tall"),
    paragraph("Beside it."),
    chart(),
)


def test_shapes_stay_on_the_slide_and_off_each_other():
    opened = deck(rendered(CROWDED, "pptx"))
    assert opened.slide_width / opened.slide_height == pytest.approx(16 / 9)
    for slide in opened.slides:
        boxes = [(shape.left, shape.top, shape.left + shape.width, shape.top + shape.height) for shape in slide.shapes]
        assert all(min(box) >= 0 and box[2] <= opened.slide_width and box[3] <= opened.slide_height for box in boxes)
        for a, b in itertools.combinations(boxes, 2):
            assert min(a[2], b[2]) - max(a[0], b[0]) <= 1 or min(a[3], b[3]) - max(a[1], b[1]) <= 1
        assert slide.shapes.title is not None


@pytest.mark.parametrize("theme", ["report", "minimal"])
def test_text_as_libreoffice_sets_it_ends_above_the_footer(theme, tmp_path):
    printed = printed_by_libreoffice(rendered(CROWDED, "pptx", theme=theme), "pptx", tmp_path)
    for page in pypdfium2.PdfDocument(printed):
        assert not page.get_textpage().get_text_bounded(0, 0, 800, 42).strip()


def test_every_numbered_list_on_a_slide_starts_at_one(tmp_path):
    lists = [section("numbered_list", items=[f"{name}1", f"{name}2"]) for name in "abc"]
    data = rendered(document(lists[0], paragraph("Between."), *lists[1:]), "pptx")
    shown = pdf_pages(printed_by_libreoffice(data, "pptx", tmp_path))[1]
    assert re.findall(r"(\d)[.)]\s*([abc]\d)", shown) == [(n, name + n) for name in "abc" for n in "12"]


def test_list_that_goes_on_after_a_paragraph_says_where_it_starts():
    slide = deck(rendered(document(paragraph("1. a\n2. b\n\nBetween.\n\n3. c\n4. d")), "pptx")).slides[1]
    assert [number.get("startAt") for number in slide.element.xpath(".//a:buAutoNum")] == [None, None, "3", "3"]


def test_small_table_stands_beside_its_text_and_a_chart_alone_is_titled_by_its_caption():
    sold = table(["Region", "Sold"], [["North", 7]], "By region")
    source = document(heading("Sales"), paragraph("Prose.") | {"slide_points": ["Up"]}, sold, chart())
    _, beside, alone = deck(rendered(source, "pptx")).slides
    assert [shape.name for shape in beside.shapes][:4] == ["Title", "Text", "Caption", "Table"]
    assert alone.shapes.title.text == "Units" and "Caption" not in [shape.name for shape in alone.shapes]


def test_table_beside_text_gets_a_slide_of_its_own_when_more_slides_are_asked_for():
    source = document(heading("Sales"), paragraph("Up."), table(["Region", "Sold"], [["North", 7]]), slides=3)
    opened = deck(rendered(source, "pptx"))
    assert sum(column.width for column in opened.slides[2].shapes[1].table.columns) > opened.slide_width * 0.5


def test_tables_charts_and_pictures_are_native_and_undistorted():
    shapes = [shape for slide in deck(rendered(CROWDED, "pptx")).slides for shape in slide.shapes]
    tables = [shape.table for shape in shapes if getattr(shape, "has_table", False)]
    assert len(tables) > 2 and all(grid.cell(0, 1).text == "Text" for grid in tables)
    (drawn,) = [shape.chart for shape in shapes if getattr(shape, "has_chart", False)]
    assert drawn.series[0].values == (4, -2)
    (picture,) = [shape for shape in shapes if hasattr(shape, "image")]
    assert picture.height / picture.width == pytest.approx(9, rel=0.01)
    assert picture.element.xpath(".//@descr") == ["A red field"]


def test_chart_label_that_looks_like_a_formula_stays_text():
    shape = deck(rendered(document(chart(categories=("=1+1", "b"))), "pptx")).slides[1].shapes[1]
    assert workbook(shape.chart.part.chart_workbook.xlsx_part.blob).active["A2"].data_type == "s"


def test_points_go_on_the_slide_and_prose_and_sources_in_the_notes():
    source = document(
        heading("Topic"),
        paragraph("The long prose.[@a]") | {"slide_points": ["Short"]},
        sources=[{"id": "a", "source": "notes.pdf"}],
    )
    slide = deck(rendered(source, "pptx")).slides[1]
    assert slide.placeholders[1].text == "Short"
    assert slide.notes_slide.notes_text_frame.text == "The long prose.[1]\n[1] notes.pdf"


@pytest.mark.parametrize("count", [3, 5, 7, 12])
def test_slide_count_is_met_and_no_point_is_lost(count):
    topics = [
        block
        for n in range(6)
        for block in (heading(f"Topic{n}"), paragraph("Prose.") | {"slide_points": [f"P{n}{c}" for c in "abcd"]})
    ]
    data = rendered(document(*topics, slides=count), "pptx")
    assert len(deck(data).slides) == count
    assert all(f"P{n}{c}" in text_of(data, "pptx") for n in range(6) for c in "abcd")


def test_slide_count_that_cannot_be_met_is_reported():
    overfull = docgen.render(document(chart(), chart(), chart(), slides=2), "pptx")
    assert [warning.kind for warning in overfull.warnings] == ["length"]


def test_logo_in_the_colour_of_the_cover_can_be_seen_on_it(tmp_path):
    logo = Image.new("RGBA", (300, 90))
    logo.paste((11, 80, 59, 255), (20, 20, 280, 70))
    logo.save(tmp_path / "logo.png")
    (theme := tmp_path / "house.yaml").write_text('colors: {accent: "#0B6E4F"}\nlogo: logo.png\n')
    printed = printed_by_libreoffice(rendered(document(), "pptx", theme=theme), "pptx", tmp_path)
    corner = pypdfium2.PdfDocument(printed)[0].render().to_pil().convert("L").crop((10, 10, 250, 110))
    assert corner.getextrema()[1] == 255


def test_template_layouts_are_found_by_what_they_hold(tmp_path):
    house = pptx.Presentation()
    house.slides.add_slide(house.slide_layouts[0]).shapes.title.text = "Sample slide"
    for number, layout in enumerate(house.slide_layouts):
        layout.name = f"Folie {number}"
        layout.element.attrib.pop("type", None)
    listed = house.slide_master.element.sldLayoutIdLst
    listed[:] = reversed(listed)
    house.save(out := io.BytesIO())
    (path := tmp_path / "house.potx").write_bytes(as_template(out.getvalue(), "presentation"))
    data = rendered(document(paragraph("Text")), "pptx", templates=[path])
    assert [slide.slide_layout.name for slide in deck(data).slides] == ["Folie 0", "Folie 1"]
    assert b"Sample slide" not in data and "Sample slide" not in text_of(data, "pptx")


@pytest.mark.parametrize("theme", NAMES)
def test_every_layout_passes_the_schema_and_takes_its_colours_and_fonts_from_the_theme(theme, tmp_path):
    contents = [[], [cards(3)], [points("A", "B")], [chart() | {"takeaway": "Up."}], [chart(), chart("pie")], [scene()]]
    contents += [
        [scene(), points("A")],
        [figures(2)],
        [steps("2020", "2021")],
        [table(["H"], [["x"]], highlight=["x"])],
    ]
    slides = [block for number, content in enumerate(contents) for block in (heading(f"T{number}", 2), *content)]
    source = document(scene(id="cover"), heading("Part"), *slides, genre="deck")
    (path := tmp_path / "all.pptx").write_bytes(data := rendered(source, "pptx", theme=theme))
    problems = OpenXmlValidator().validate(path).errors
    assert [str(problem) for problem in problems if problem.severity is ValidationSeverity.ERROR] == []
    opened = deck(data)
    for slide in opened.slides:
        offered = {placeholder.placeholder_format.idx for placeholder in slide.slide_layout.placeholders}
        used = [placeholder.placeholder_format.idx for placeholder in slide.placeholders]
        assert slide.shapes.title.text and len(used) == len(set(used)) and set(used) <= offered
    names = [name for name in zipfile.ZipFile(path).namelist() if re.match(r"ppt/(slide|chart)\w+/\w+.xml", name)]
    assert not [name for name in names if re.search(r'srgbClr|latin typeface="[^+]', part(data, name))]

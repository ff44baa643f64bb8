"""A deck as PDF and as HTML."""

import base64
import io
import json
import random
import re

import lxml.html
import pdfplumber
import pypdf
import pypdfium2
import pytest
from PIL import Image

import docgen
from docgen.renderers.book.compose import compose
from docgen.renderers.job import RenderJob
from docgen.renderers.pdf import pages_filled
from docgen.renderers.rendering import load_document
from docgen.renderers.themes import derive
from docgen.renderers.themes.colors import contrast
from docgen.renderers.themes.loading import theme_of
from tests.builders import (
    ROOT,
    chart,
    deck,
    document,
    heading,
    image,
    paragraph,
    pdf_pages,
    rendered,
    run_chromium,
    section,
    table,
)
from tests.renderers.test_pdf_tags import ARABIC, SOURCES, assert_pdf_ua, tree_of
from tests.stand_in import png, prose

CARDS = [{"title": "Air", "text": "See [the guide](https://example.org/air)."}, {"title": "Ground", "text": "$x^2$"}]
BLOCKS = (
    heading("Points"),
    paragraph("- one[^a] [@s1]\n  1. two\n  2. three\n- back to [](#rows)\n\n[^a]: Why."),
    heading("Rows"),
    table(["City", "Hubs"], [["Ghent", 2], ["Bremen", ""], ["Total", 2]], "Hubs by city") | {"id": "rows"},
    heading("Sales"),
    chart(values=range(1, 49), categories=[f"Week {n}" for n in range(1, 49)]),
    heading("Cards"),
    section("cards", items=CARDS),
    heading("Flow"),
    section("diagram", source="flowchart LR\n  A[Order] --> B[Door]", altText="Orders reach the door"),
    heading("Law"),
    section("equation", latex=r"\frac{a}{b}"),
    heading("Field"),
    image(png(size=(400, 400))),
    heading("Talk"),
    paragraph("Said <b>aloud</b>.") | {"slide_points": ["Shown"]},
)
TITLES = ["A Title", "Points", "Rows", "Sales", "Cards", "Flow", "Law", "Field", "Talk"]
JAPANESE = (
    heading("配送の費用は密度で決まる"),
    paragraph("\n".join(["- 倉庫は都市の外にあり、配送車は同じ通りを一時間に三度も走っている。" * 2] * 5)),
)


def slides_of(*sections, **metadata):
    return document(*sections, genre="deck", format_version=2, sources=SOURCES, **metadata)


def branded(theme):
    return derive(theme, {"logo": base64.b64encode(png(size=(200, 80))).decode()}).model_dump(mode="json")


def every_block():
    source = json.loads((ROOT / "samples/blocks.json").read_text(encoding="utf-8"))
    source["metadata"]["genre"] = "deck"
    return source


def pixels_of(data, index):
    return pypdfium2.PdfDocument(data)[index].render().to_pil().convert("RGB")


def words_of(data, index):
    with pdfplumber.open(io.BytesIO(data)) as opened:
        return opened.pages[index].extract_words()


@pytest.fixture(scope="module")
def pdf():
    return rendered(slides_of(*BLOCKS), "pdf")


@pytest.fixture(scope="module")
def page():
    return lxml.html.fromstring(rendered(slides_of(*BLOCKS), "html"))


def test_three_formats_have_the_same_slides(pdf, page):
    reader = pypdf.PdfReader(io.BytesIO(pdf))
    titles = [slide.shapes.title.text for slide in deck(rendered(slides_of(*BLOCKS), "pptx")).slides]
    assert [title for title in titles if title != "Contents"] == TITLES
    assert [(mark.title, reader.get_destination_page_number(mark)) for mark in reader.outline] == [
        (title, index) for index, title in enumerate(titles)
    ]
    assert {tuple(sheet.mediabox) for sheet in reader.pages} == {(0, 0, 960, 540)}
    assert [slide.xpath("string(.//h1 | .//h2)") for slide in page.xpath("//section")] == titles


def test_decks_pass_verapdf(pdf, tmp_path):
    files = {
        "usual": pdf,
        "blocks": rendered(every_block(), "pdf", theme="midnight"),
        "arabic": rendered(slides_of(*ARABIC, language="ar", theme=branded("poster")), "pdf"),
        "empty": rendered(slides_of(title=""), "pdf"),
    }
    assert_pdf_ua(files, tmp_path)


def test_pdf_tags_lists_tables_notes_and_figures(pdf):
    tree = tree_of(pdf)
    assert set(tree.roles) == {"Sect"} and tree.children[0].roles == ["Title"]
    (points,) = (slide for slide in tree.children if slide.find("Note"))
    assert points.roles[:2] == ["H1", "L"]
    assert [listing.roles for listing in points.find("L")] == [["LI", "LI"], ["LI", "LI"]]
    assert [row.roles for row in tree.find("TR")] == [["TH", "TH"], *[["TD", "TD"]] * 3]
    sales, *others = (figure.entries["/Alt"] for figure in tree.find("Figure"))
    assert "Week 1 1, " in sales and sales.endswith("Week 48 48")
    assert others == ["Orders reach the door", "A red field"]


def test_links_lead_to_their_slide_or_address(pdf, page):
    reader = pypdf.PdfReader(io.BytesIO(pdf))
    links = [link.get_object() for sheet in reader.pages for link in sheet.get("/Annots", [])]
    (goal,) = {reader.get_page_number(link["/Dest"][0].get_object()) for link in links if "/Dest" in link}
    assert "Ghent" in pdf_pages(pdf)[goal]
    assert {link["/A"]["/URI"] for link in links if "/A" in link} == {"https://example.org/air"}
    inner, outer = page.xpath("//a/@href")
    assert page.xpath("//*[@id=$id]/..//td", id=inner[1:])[0].text == "Ghent"
    assert outer == "https://example.org/air"


@pytest.mark.parametrize("theme", ["report", "poster", "midnight"])
def test_link_and_code_are_legible_on_a_coloured_slide(theme):
    source = slides_of(heading("See [mmmm](https://example.org) and `wwww`"), heading("Next", 2), paragraph("Text."))
    data = rendered(source, "pdf", theme=theme)
    picture = pixels_of(data, 1)
    ground = bytes(picture.getpixel((900, 20))).hex()
    for word in (word for word in words_of(data, 1) if word["text"] in ("mmmm", "wwww")):
        colors = picture.crop((word["x0"], word["top"], word["x1"], word["bottom"])).getcolors(10_000)
        commonest = [bytes(color).hex() for _, color in sorted(colors)[-2:]]
        assert ground in commonest and contrast(*commonest) >= 4.5
    assert "See mmmm and wwww" in pdf_pages(data)[1]


def test_picture_that_fills_a_frame_is_cropped_and_not_squeezed():
    grain = Image.frombytes("RGB", (1200, 800), random.Random(1).randbytes(1200 * 800 * 3))
    scene = Image.blend(Image.new("RGB", grain.size, "lime"), grain, 0.3)
    scene.paste("red", (500, 300, 700, 500))
    scene.save(file := io.BytesIO(), "JPEG", quality=100, subsampling=0)
    data = rendered(slides_of(image(file.getvalue()) | {"id": "cover"}, heading("One"), paragraph("Text.")), "pdf")
    picture = pixels_of(data, 0)
    left, top, right, bottom = picture.crop((481, 0, 960, 540)).getchannel("R").point(lambda red: red > 128).getbbox()
    assert right - left == pytest.approx(bottom - top, abs=2)
    assert [picture.getpixel(point)[1] > 170 for point in ((477, 5), (483, 5), (957, 535))] == [False, True, True]


def test_chart_fills_its_frame():
    words = words_of(rendered(slides_of(heading("Sales"), chart(values=(4, 2))), "pdf"), 1)
    tops = {word["text"]: word["top"] for word in words}
    assert tops["4"] < 220 and 450 < tops["North"] < 490


@pytest.mark.parametrize("format", ["pdf", "html"])
def test_chart_that_leaves_names_out_is_a_warning(format):
    crowded = chart("horizontal_bar", range(90), [f"Shop {n}" for n in range(90)])
    (notice,) = docgen.render(slides_of(heading("Sales"), crowded), format).warnings
    assert notice.kind == "chart" and "too many categories" in notice.message


def test_right_to_left_deck_is_mirrored():
    source = slides_of(*ARABIC[:1], table(["ID", "عدد"], [["first", 1], ["second", -2]]), language="ar")
    lefts = {word["text"]: word["x0"] for word in words_of(rendered(source, "pdf"), 1)}
    assert lefts["first"] > 480 > lefts["1"]
    root = lxml.html.fromstring(rendered(source, "html"))
    assert (root.get("dir"), root.xpath("//th/text()")) == ("rtl", ["ID", "عدد"])
    assert root.xpath("//td")[-1].get("dir") == "ltr"  # or it would read "2-"


def test_pages_of_a_deck_are_its_slides():
    def warnings(**length):
        return [notice.message for notice in docgen.render(slides_of(*BLOCKS[:4], **length), "pdf").warnings]

    job = RenderJob(theme_of(None))
    assert pages_filled(*compose(load_document(slides_of(*BLOCKS[:4])), job)[0]) == 3
    assert warnings(pages=3) == warnings(pages=1, slides=3) == []
    assert warnings(pages=2) == ["The pictures and text fill 3 pages, not the 2 asked for."]


def test_footnote_that_no_slide_has_room_for_is_a_warning_in_pdf_only():
    source = slides_of(heading("One"), paragraph(f"Short.[^a]\n\n[^a]: {prose(1, 400)}"))
    (notice,) = docgen.render(source, "pdf").warnings
    assert notice.message == "Footnote 1 is only in the speaker's notes, which the PDF leaves out."
    assert docgen.render(source, "html").warnings == []


def test_html_has_real_lists_tables_maths_and_notes(page):
    assert [item.text_content() for item in page.xpath("//ul/li/ol/li")] == ["two", "three"]
    assert page.xpath("//div[@class='slide']/table/thead//th/text()") == ["City", "Hubs"]
    assert page.xpath("//div[@class='slide']/table/tfoot//td")[0].text_content() == "Total"
    assert len(page.xpath("//details//tbody/tr")) == 48
    assert len(page.xpath("//math")) == 2
    assert page.xpath("//div[@role='img']/@aria-label") == ["Orders reach the door"]
    assert page.xpath("//section[last()]/details/p")[0].text_content().startswith("Said ")


def test_html_is_one_file_that_runs_and_fetches_nothing():
    hostile = '"></style><script>x</script>'
    blocks = (heading(hostile), image(alt=hostile), table([hostile], [[hostile]]), section("code_block", code=hostile))
    (file,) = docgen.render(slides_of(*blocks, title=hostile, theme=branded("report")), "html")
    root = lxml.html.fromstring(file.data)
    addresses = [*root.xpath("//@src | //link/@href"), *re.findall(r"url\((.{5})", file.data.decode())]
    assert root.xpath("//script") == [] and root.xpath("//div[@class='logo']")
    assert {address[:5] for address in addresses} == {"data:"}


def test_browser_prints_one_slide_a_page_in_its_colours(tmp_path):
    source = slides_of(*BLOCKS)
    (file := tmp_path / "deck.html").write_bytes(rendered(source, "html", theme="midnight"))
    run_chromium(file, "--no-pdf-header-footer", f"--print-to-pdf={tmp_path}/deck.pdf")
    printed, own = (tmp_path / "deck.pdf").read_bytes(), rendered(source, "pdf", theme="midnight")
    assert len(pdf_pages(printed)) == len(pdf_pages(own))
    assert "aloud" not in "".join(pdf_pages(printed))
    assert pixels_of(printed, 2).size == (960, 540)
    assert pixels_of(printed, 2).getpixel((950, 530)) == pytest.approx(pixels_of(own, 2).getpixel((950, 530)), abs=1)


MEASURE = """<script>
onload = async () => {
  await document.fonts.ready;
  const overflows = element => {
    const needed = [...element.children].reduce((sum, child) => sum + child.getBoundingClientRect().height, 0);
    const slide = element.closest(".slide").clientWidth;
    return needed > parseFloat(element.style.height) * slide / 100 + slide / 300;
  };
  const texts = [...document.querySelectorAll(".text")];
  const loaded = [...document.fonts].some(font => font.status == "loaded");
  const found = texts.filter(overflows).map(text => text.textContent);
  document.body.textContent = JSON.stringify({found, loaded, count: texts.length});
};
</script>"""


@pytest.mark.parametrize(
    ("source", "theme", "width"),
    [
        (every_block(), "report", 1400),
        (every_block(), "editorial", 500),
        (slides_of(*JAPANESE, language="ja"), "poster", 900),
    ],
)
def test_no_text_overflows_in_a_browser_without_the_office_fonts(source, theme, width, tmp_path):
    html = rendered(source, "html", theme=theme).decode()
    html = re.sub(r'(--(?:body|display|code): )"[^"]*"', r'\1"Not Installed"', html)
    html = re.sub(r"<meta http-equiv[^>]*>", MEASURE, html)
    (file := tmp_path / "deck.html").write_text(html, encoding="utf-8")
    dom = run_chromium(file, f"--window-size={width},900", "--virtual-time-budget=5000", "--dump-dom")
    measured = json.loads(lxml.html.fromstring(dom).body.text)
    assert measured["found"] == [] and measured["loaded"] and measured["count"] > 2

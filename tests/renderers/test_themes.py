import base64
import io
import random
import re
from itertools import combinations

import lxml.html
import pypdfium2
import pytest
from PIL import Image, ImageDraw

import docgen
from docgen.files import pictures
from docgen.renderers.layout.callouts import callout_look
from docgen.renderers.layout.covers import cover_of
from docgen.renderers.themes import NAMES, derive, ink_on
from docgen.renderers.themes.colors import contrast, is_dark
from docgen.renderers.themes.logos import plate_for
from docgen.renderers.themes.oklch import distance, oklch
from tests.builders import ROOT, document, heading, paragraph, part, pdf_pages, rendered, text_of, word
from tests.renderers.test_word_blocks import assert_word_has_nothing_to_repair

WITH_ART = ["midnight", "editorial", "poster", "lecture"]
HARD = ["FFFF00", "FFD500", "FFFFFF", "FAFAF5", "000000", "0A0A12", "777777", "00FF00", "0000FF", "00FFFF", "FF0000"]
REPORT = document(
    heading("One"), paragraph("See [this](https://example.org)."), heading("Two"), paragraph("More."),
    subtitle="Below it", author="Ada", pages=8,
)  # fmt: skip


def logo(mark, *, background=None, mode="RGBA", format="PNG"):
    """A small disc beside a larger black bar."""
    image = Image.new("RGBA", (300, 100), background)
    ImageDraw.Draw(image).ellipse((5, 20, 65, 80), mark)
    ImageDraw.Draw(image).rectangle((90, 25, 290, 75), "#111111")
    image.convert(mode).save(out := io.BytesIO(), format)
    return out.getvalue()


def with_logo(data, **changes):
    return derive("report", {"logo": base64.b64encode(data).decode(), **changes})


def pixel(data, page, x, y):
    """At these shares of the page."""
    image = pypdfium2.PdfDocument(data)[page].render(scale=0.5).to_pil().convert("RGB")
    return bytes(image.getpixel((image.width * x, image.height * y))).hex().upper()


def assert_legible(colors):
    for ink in (colors.text, colors.heading, colors.muted, colors.accent, colors.error):
        assert contrast(ink, colors.paper) >= 4.5 and contrast(ink, colors.tint) >= 3.5, (ink, colors)
    for fill in (colors.banner, colors.accent):
        assert contrast(ink_on(fill), fill) >= 4.1, colors
    for look in (callout_look(kind, colors) for kind in ("note", "tip", "warning")):
        assert min(contrast(look.accent, look.fill), contrast(colors.text, look.fill)) >= 4.5, colors


@pytest.mark.parametrize("name", NAMES)
def test_any_brand_colour_gives_legible_text_and_series_that_can_be_told_apart(name):
    dice = random.Random(name)
    for brand in [*HARD, *(dice.randbytes(3).hex().upper() for _ in range(40))]:
        theme = derive(name, {"colors": {"accent": brand}})
        assert theme.colors.accent == brand
        for shown in (theme.with_legible_accent(), theme.on_white()):
            colors = shown.colors
            assert_legible(colors)
            assert colors.brand == brand and len(colors.chart) == 6
            assert all(contrast(color, colors.paper) >= 1.8 for color in colors.chart), colors
            assert all(distance(*pair) >= 0.09 for pair in combinations(colors.chart, 2)), colors
            inks = cover_of(shown, 960, 540, 56).inks(shown)
            assert all(contrast(ink, inks.paper) >= 4.5 for ink in (inks.heading, inks.text, inks.muted)), inks


@pytest.mark.parametrize("name", NAMES)
def test_shipped_theme_is_legible_on_its_paper_and_on_white(name):
    theme = derive(name, {})
    assert_legible(theme.with_legible_accent().colors)
    assert_legible(theme.on_white().colors)


@pytest.mark.parametrize(("name", "paper"), [("report", "101418"), ("midnight", "FFFFFF"), ("poster", "FFF4E0")])
def test_another_paper_brings_inks_that_suit_it(name, paper):
    assert_legible(derive(name, {"colors": {"paper": paper}}).with_legible_accent().colors)


def test_palette_takes_the_hue_of_the_brand_and_keeps_what_is_stated():
    colors = derive("report", {"colors": {"accent": "#C2185B", "muted": "#999", "chart": ["#ABCDEF"]}}).colors
    assert (colors.accent, colors.muted, colors.chart) == ("C2185B", "999999", ["ABCDEF"])
    for color in (colors.heading, colors.tint, colors.rule):
        assert abs((oklch(color).hue - oklch("C2185B").hue + 180) % 360 - 180) < 15


@pytest.mark.parametrize(
    "options",
    [{}, {"mode": "P"}, {"background": "white", "mode": "RGB", "format": "JPEG"},
     {"background": "white", "mode": "CMYK", "format": "JPEG"}],
)  # fmt: skip
def test_logo_gives_its_colour_where_none_is_stated(options):
    assert distance(with_logo(logo("#CC3333", **options)).colors.accent, "CC3333") < 0.03


def test_logo_on_a_colour_gives_that_colour():
    assert with_logo(logo("white", background="#00695C")).colors.accent == "00695C"


def test_black_logo_or_a_stated_colour_leaves_the_logo_out_of_the_palette():
    assert with_logo(logo("black")).colors == derive("report", {}).colors
    assert with_logo(logo("red"), colors={"accent": "#0B6E4F"}).colors.accent == "0B6E4F"


@pytest.mark.parametrize(
    ("background", "ground", "plate"),
    [(None, "0C1426", "FFFFFF"), (None, "FBF7EF", None), ("white", "4A2BE0", "FFFFFF"), ("white", "FFFFFF", None)],
)
def test_logo_stands_on_a_plate_only_where_it_needs_one(background, ground, plate):
    assert plate_for(pictures.load(logo("red", background=background)), ground) == plate


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("cover", ["block", "plain", "tiles", "frame", "rings", "band"])
@pytest.mark.parametrize("size", [(960, 540), (595, 842), (842, 595), (500, 500)])
def test_cover_keeps_its_art_and_its_text_on_the_page(name, cover, size):
    design = cover_of(derive(name, {"cover": cover}), *size, 56)
    for x, y, width, height in (design.text, *(shape.frame for shape in design.art)):
        assert min(x, y) > -0.01 and x + width < size[0] + 0.01 and y + height < size[1] + 0.01
    assert design.text.width > size[0] * 0.35 and design.text.height > size[1] * 0.19


@pytest.mark.parametrize("name", WITH_ART)
@pytest.mark.parametrize("language", ["en", "he"])
def test_cover_of_a_report_has_its_art_and_real_text_in_every_format(name, language, tmp_path):
    (tmp_path / "logo.png").write_bytes(logo("black"))
    (theme := tmp_path / "house.yaml").write_text(f"extends: {name}\nlogo: logo.png\n")
    source = REPORT | {"metadata": REPORT["metadata"] | {"language": language}}
    pdf, docx, html = (rendered(source, format, theme=theme) for format in ("pdf", "docx", "html"))
    assert set(pdf_pages(pdf)[0].split()) == {"A", "Title", "Below", "it", "Ada"}
    assert pixel(pdf, 0, 0.02, 0.4) == cover_of(derive(name, {}), 595, 842, 68).under_text
    styled = [(line.style.name, line.text) for line in word(docx).paragraphs[1:4]]
    assert styled == [("Title", "A Title"), ("Subtitle", "Below it"), ("Byline", "Ada")]
    assert part(docx, "word/document.xml").count('behindDoc="1"') == 2
    assert_word_has_nothing_to_repair(docx, tmp_path)
    assert f"{derive(name, {}).cover}-cover" in lxml.html.fromstring(html).find(".//header").classes


def test_long_title_shrinks_to_stay_on_the_cover_in_word():
    sources = (REPORT | {"metadata": {"title": "Long words " * count, "pages": 8}} for count in (1, 25))
    short, long = (word(rendered(source, "docx", theme="lecture")).styles["Title"].font.size.pt for source in sources)
    assert short > 40 and long < 24


def test_template_keeps_its_own_cover(tmp_path):
    (template := tmp_path / "house.docx").write_bytes(rendered(document(paragraph("Sample")), "docx"))
    assert "behindDoc" not in part(rendered(REPORT, "docx", theme="poster", templates=[template]), "word/document.xml")


def test_dark_theme_is_dark_in_pdf_and_html_and_light_where_it_is_edited():
    pdf, html, docx, xlsx = docgen.render(ROOT / "samples/blocks.json", "pdf,html,docx,xlsx", theme="midnight")
    colors = derive("midnight", {}).colors
    assert {pixel(pdf.data, page, 0.02, 0.5) for page in range(len(pdf_pages(pdf.data)))} == {colors.paper}
    screen, printed = re.findall(r"--paper: #(\w+)", html.data.decode())
    assert (screen, printed) == (colors.paper, "FFFFFF") and b"prefers-color-scheme" not in html.data
    assert is_dark(str(word(docx.data).styles["Normal"].font.color.rgb))
    assert colors.text not in part(xlsx.data, "xl/styles.xml") and "Survey" in text_of(xlsx.data, "xlsx")


def test_yellow_stays_yellow_on_the_cover_and_its_links_can_be_read(tmp_path):
    (theme := tmp_path / "house.yaml").write_text('extends: poster\ncolors: {accent: "#FFD500"}\n')
    assert pixel(rendered(REPORT, "pdf", theme=theme), 0, 0.5, 0.05) == "FFD500"
    link = word(rendered(REPORT, "docx", theme=theme)).styles["Hyperlink"].font.color.rgb
    assert contrast(str(link), "FFFFFF") >= 4.5

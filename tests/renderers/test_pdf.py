import io
import re

import numpy as np
import pypdf
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import docgen
from docgen.renderers.layout import fonts, shaping
from docgen.renderers.layout.typesetting import Type, Typesetter
from docgen.text.inline import Span, literal
from tests.builders import document, heading, image, paragraph, pdf_pages, rendered, table
from tests.stand_in import png, prose

LONG = document(
    *(
        block
        for n in range(30)
        for block in (
            heading(f"Chapter{n}"),
            paragraph(prose(n, 20 + n * 7)),
            image(png(size=(400, 120)), caption=f"Cap{n}"),
        )
    ),
    language="en-GB",
)
BODY = Type("FiraGO", 10)


def test_contents_are_linked_and_give_the_true_pages():
    data = rendered(LONG, "pdf")
    reader, pages = pypdf.PdfReader(io.BytesIO(data)), pdf_pages(data)
    listed = dict(re.findall(r"(Chapter\d+)\s+(\d+)", pages[1] + pages[2]))
    marked = {entry.title: str(reader.get_destination_page_number(entry) + 1) for entry in reader.outline[1:]}
    assert listed == marked and len(listed) == 30
    assert all(re.search(rf"(?m)^{title}\s*$", pages[int(page) - 1]) for title, page in listed.items())
    assert reader.pages[1]["/Annots"]


def test_title_and_language_are_set_and_every_font_is_embedded():
    reader = pypdf.PdfReader(io.BytesIO(rendered(LONG, "pdf")))
    assert (reader.metadata.title, reader.root_object["/Lang"]) == ("A Title", "en-GB")
    used = reader.pages[3]["/Resources"]["/Font"].values()
    assert used and all("/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"] for font in used)


def test_no_heading_is_stranded_and_no_caption_leaves_its_picture():
    data = rendered(LONG, "pdf")
    for page, text in list(zip(pypdfium2.PdfDocument(data), pdf_pages(data), strict=True))[3:]:
        body = text.partition("A Title")[0].strip()
        assert not re.fullmatch(r"Chapter\d+", body.splitlines()[-1].strip())
        assert len(re.findall(r"Cap\d+", body)) == len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])))


def test_table_header_repeats_and_a_wide_table_stays_on_the_page():
    assert all(
        "Amount" in page
        for page in pdf_pages(rendered(document(table(["Row", "Amount"], [["r", n] for n in range(120)])), "pdf"))
    )
    *_, page = pypdfium2.PdfDocument(
        rendered(document(table([f"Column{n}" for n in range(16)], [["cell0x10"] * 16])), "pdf")
    )
    text = page.get_textpage()
    assert text.get_text_range().count("cell0x10") == 16
    assert max(text.get_charbox(index)[2] for index in range(text.count_chars())) < page.get_width() - 60


def test_transparent_picture_shows_the_paper_not_black():
    Image.new("RGBA", (400, 300), (0, 0, 0, 0)).save(out := io.BytesIO(), "PNG")
    page = pypdfium2.PdfDocument(rendered(document(image(out.getvalue())), "pdf"))[0]
    assert np.asarray(page.render().to_pil().convert("L"))[200:350].min() > 250


def test_right_to_left_lines_run_downwards_with_latin_left_to_right():
    first, second = Typesetter("ar", "Cascadia Mono").lines(literal("واحد Atlas map اثنان ثلاثة"), BODY, 95, rtl=True)
    assert [piece.text.strip() for piece in first.pieces if piece.text.strip()][-2:] == ["Atlas map", "واحد"]
    assert "ثلاثة" in second.pieces[0].text


@pytest.mark.parametrize("word", ["سلام", "क्षि"])
def test_complex_scripts_are_shaped(word):
    (line,) = Typesetter("en", "Cascadia Mono").lines(literal(word), BODY, 500)
    (piece,) = line.pieces
    assert {glyph.id for glyph in piece.glyphs} - {piece.run.face.font.get_nominal_glyph(ord(c)) for c in word}


@pytest.mark.parametrize("family", ["FiraGO", "Literata", "Noto Sans", "Archivo", "Newsreader"])
@pytest.mark.parametrize("text", ["AVATAR, To office “Wärme” 11.7", "Τύχη, φεγγάρι", "ГУЛ Луна", "Việt Żółty"])
def test_setting_letters_by_pairs_gives_what_shaping_the_whole_text_gives(family, text):
    face = fonts.find(family)
    whole = [glyph for _, glyph in shaping._shaped(face, text, False, "en")]
    assert shaping.Shaper("en").glyphs(face, text, False) == whole


@given(
    st.lists(st.sampled_from(["word ", "Wärme", "  ", "\n", "-", "x" * 40, "سلام ", "क्षि", "e\u0301", "น้อย"])),
    st.integers(30, 300),
    st.booleans(),
)
def test_lines_hold_all_the_text_and_stay_inside_their_width(words, width, rtl):
    text = "".join(words)
    lines = Typesetter("en", "Cascadia Mono").lines(literal(text), BODY, width, rtl)
    set_text = "".join(piece.text for line in lines for piece in sorted(line.pieces, key=lambda piece: piece.run.start))
    assert set_text.replace(" ", "") == "".join(text.split())
    assert max(line.width for line in lines) <= width + BODY.size / 2  # a letter's form may change at a break
    assert {index + 1 for index, character in enumerate(text) if character == "\n"} <= {line.end for line in lines}


def test_last_line_is_not_a_single_word():
    text, setter = "Deep in the forest, Odo the owl was sitting on a log.", Typesetter("en", "Cascadia Mono")
    first, _ = setter.lines(literal(text), BODY, setter.width(text, "FiraGO") * BODY.size - 2)
    assert text[first.end :] == "a log."


def test_citation_stays_on_the_line_of_its_word():
    spans = (Span("one two"), Span("[1]", reference=1))
    setter = Typesetter("en", "Cascadia Mono")
    assert setter.line_ends(spans, BODY, setter.width("one two", "FiraGO") * BODY.size + 1) == [4, 10]


def test_thai_breaks_between_words():
    text = "กระต่ายน้อยตามหาดวงจันทร์"
    ends = [line.end for line in Typesetter("th", "Cascadia Mono").lines(literal(text), BODY, 45)]
    assert len(ends) > 1 and set(ends) <= {7, 11, 14, 16, 19, 25}


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "_installed", dict)
    fonts.find.cache_clear()
    yield
    fonts.find.cache_clear()


@pytest.mark.parametrize("theme", ["report", "storybook", "minimal"])
def test_european_scripts_need_no_system_font(theme, no_system_fonts):
    words = ["größer", "Żółty", "φεγγάρι", "Луна", "Việt"]
    files = docgen.render(document(paragraph(" ".join(words)), heading(" ".join(words))), "pdf", theme=theme)
    assert files.warnings == []
    assert all(word in pdf_pages(files[0].data)[-1] for word in words)


def test_character_without_a_font_is_named_with_the_font_to_install(no_system_fonts):
    (warning,) = docgen.render(document(paragraph("月")), "pdf").warnings
    assert "U+6708" in warning.message and "Noto Sans CJK" in warning.message


def test_east_asian_text_uses_an_installed_font():
    if not all(fonts.fallback(character, False, False, "en") for character in "月さ토"):
        pytest.skip("no font for Chinese, Japanese and Korean is installed")
    files = docgen.render(document(paragraph("月亮 うさぎ 토끼")), "pdf")
    assert files.warnings == [] and "月亮 うさぎ 토끼" in pdf_pages(files[0].data)[-1]


@pytest.mark.parametrize("pages", [4, 5, 8])
def test_storybook_meets_its_pages_without_contents_or_figure_numbers(pages):
    story = [
        block
        for n in range(3)
        for block in (heading(f"Part{n}"), image(png(size=(800, 600)), caption="Look"), paragraph(prose(n, 70)))
    ]
    files = docgen.render(document(*story, theme="storybook", pages=pages), "pdf")
    shown = pdf_pages(files[0].data)
    assert (len(shown), files.warnings) == (pages, [])
    assert not re.search("Contents|Figure", "".join(shown))


def test_picture_shrinks_a_little_rather_than_leave_a_gap_and_keeps_its_shape():
    pictures = [image(png(size=(1200, 960))) for _ in range(2)]
    _, page = pypdfium2.PdfDocument(rendered(document(*pictures, pages=6), "pdf"))
    boxes = [picture.get_bounds() for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
    first, second = ((right - left, top - bottom) for left, bottom, right, top in boxes)
    assert first[1] * 0.7 <= second[1] < first[1]
    assert second[0] / second[1] == pytest.approx(1.25, rel=0.01)


def test_title_does_not_leave_one_word_on_its_last_line():
    cover = pdf_pages(rendered(document(title="Flöckchen Looks for the Moon", pages=6), "pdf"))[0]
    assert cover.splitlines() == ["Flöckchen Looks", "for the Moon"]


def test_storybook_chapters_without_pictures_share_a_page():
    chapters = [block for n in range(3) for block in (heading(f"Part{n}"), paragraph("One line."))]
    assert len(pdf_pages(rendered(document(*chapters, theme="storybook"), "pdf"))) == 2


def test_storybook_cover_does_not_show_the_picture_of_the_next_page():
    story = [block for n in range(3) for block in (image(png(size=(800 + n, 600))), paragraph("Text."))]
    pages = pypdfium2.PdfDocument(rendered(document(*story, theme="storybook"), "pdf"))
    widths = [
        picture.get_px_size()[0] for page in pages for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    ]
    assert widths == [801, 800, 801, 802]


def one_pager(words):
    sections = (heading("First"), paragraph(prose(1, words)), heading("Second"), paragraph("The end."))
    return document(*sections, title="A brief note", author="Ada", pages=1)


def test_one_pager_has_its_title_above_the_text_and_no_contents():
    (page,) = pdf_pages(rendered(one_pager(100), "pdf"))
    assert page.split()[:5] == ["A", "brief", "note", "Ada", "First"] and "Contents" not in page


def test_one_pager_is_set_smaller_to_fit_and_warns_if_it_cannot():
    assert len(pdf_pages(rendered(one_pager(450), "pdf"))) == 1
    (warning,) = docgen.render(one_pager(900), "pdf").warnings
    assert "2 pages, not the 1" in warning.message


@pytest.mark.parametrize("count", range(26, 36))
def test_last_page_never_holds_a_lone_line(count):
    pages = pdf_pages(rendered(document(*(paragraph(f"Line {n}.") for n in range(count))), "pdf"))
    assert pages[-1].count("Line") > 2

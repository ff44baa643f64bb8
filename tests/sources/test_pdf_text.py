import io
import sys
from types import SimpleNamespace

import pypdf
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import docgen
from docgen.sources.readers import extract
from docgen.sources.readers.pdf import scans
from docgen.sources.readers.pdf.right_to_left import Glyph, text_from_the_right
from docgen.sources.readers.pdf.symbols import from_private_code
from tests.builders import document, paragraph, rendered

LEFT = ["The harbour board met in spring and", "agreed to dredge the north channel", "before the storms of the autumn."]
RIGHT = ["The ferry company will buy two new", "boats next year and will hire more", "crew to run them in the summer."]


def lines(texts, x=72, y=700, size=10):
    """In a line, what stands between two ^ is raised and what stands between two _ is lowered."""

    def draw(canvas):
        for number, line in enumerate(texts):
            text = canvas.beginText(x, y - number * size * 1.3)
            for index, part in enumerate(line.replace("_", "^").split("^")):
                text.setFont("Helvetica", size * (0.65 if index % 2 else 1))
                text.setRise(index % 2 * size * (-0.2 if "_" in line else 0.35))
                text.textOut(part)
            text.setRise(0)
            canvas.drawText(text)

    return draw


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("RGB", (20, 30), "white")), 0, 0, 595, 842)


def pdf(*pages):
    canvas = Canvas(out := io.BytesIO())
    for page in pages:
        for draw in page:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def texts(*pages):
    found = extract("a.pdf", pdf(*pages))
    assert found.warnings == []
    return [passage.text for passage in found.passages]


def test_prose_in_large_type_and_a_title_with_nothing_under_it_are_text():
    large = "Every harbour has to report its catch to the board."
    page = [lines([large], y=750, size=14), lines(LEFT + RIGHT), lines(["Thank you"], y=500, size=20)]
    assert texts(page) == [large, " ".join(LEFT + RIGHT), "Thank you"]


@pytest.mark.parametrize("turns", [1, 2, 3])
@pytest.mark.parametrize("is_shown_upright", [True, False])
def test_rotated_page_is_read_whole(turns, is_shown_upright):
    def turn(canvas):
        canvas.translate(*[(595, 0), (595, 842), (0, 842)][turns - 1])
        canvas.rotate(90 * turns)

    writer = pypdf.PdfWriter(io.BytesIO(pdf([turn, lines(LEFT, y=500), lines(RIGHT, y=400)])))
    writer.pages[0].rotate(90 * turns * is_shown_upright)
    writer.write(out := io.BytesIO())
    assert [passage.text for passage in extract("a.pdf", out.getvalue()).passages] == [" ".join(LEFT), " ".join(RIGHT)]


def test_margin_loses_its_running_head_and_page_number_and_nothing_else():
    pages = [[lines(["Annual report"], y=810, size=7), lines(LEFT), lines([str(n)], y=30)] for n in (1, 2)]
    pages[1].append(lines(["Figures are unaudited"], y=55, size=7))
    assert texts(*pages) == [" ".join(LEFT), " ".join(LEFT), "Figures are unaudited"]


ROW_BY_ROW = [lines([side[n]], x, 700 - 13 * n) for n in range(3) for side, x in ((LEFT, 72), (RIGHT, 300))]


@pytest.mark.parametrize("page", [ROW_BY_ROW, [lines(LEFT), lines(RIGHT, 300)], [lines(RIGHT, 300), lines(LEFT)]])
def test_left_column_comes_first_however_the_page_is_drawn(page):
    assert " ".join(texts(page)) == " ".join(LEFT + RIGHT)


def test_sentence_is_finished_from_the_next_page_and_the_rest_is_cited_by_its_own():
    found = extract("a.pdf", pdf([lines(LEFT[:2])], [lines([LEFT[2], *RIGHT])])).passages
    assert [(passage.page, passage.text) for passage in found] == [(1, " ".join(LEFT)), (2, " ".join(RIGHT))]


@pytest.mark.parametrize(
    ("before", "after", "word"),
    [
        ("har", "bour", "harbour"),
        ("Anglo", "Saxon", "Anglo-Saxon"),
        ("20", "metre", "20-metre"),
        ("well", "known", "well-known"),
        ("deep", "sea", "deep-sea"),
        ("north", "and south-bound", "north- and south-bound"),
    ],
)
def test_hyphen_at_the_end_of_a_line_stays_if_it_belongs_to_the_word(before, after, word):
    (text,) = texts([lines([f"Our deep-sea boats pass the {before}-", f"{after} lights."])])
    assert text == f"Our deep-sea boats pass the {word} lights."


@pytest.mark.parametrize(
    ("drawn", "read"),
    [
        ("It holds 10^6^ litres.", "It holds 10⁶ litres."),
        ("It earned 250^1^ euros on 40 m^2^.", "It earned 250¹ euros on 40 m²."),
        ("At most 10^-3^ by the 4^th^ day.", "At most 10⁻³ by the 4th day."),
        ("It emits CO_2_ and H_2_O.", "It emits CO₂ and H₂O."),
    ],
)
def test_raised_and_lowered_text_keeps_its_meaning(drawn, read):
    assert texts([lines([drawn])]) == [read]


def test_symbol_font_gives_its_own_characters():
    assert [from_private_code(code, "ABCDEF+SymbolMT") for code in "\uf06d\uf0b3"] == ["µ", "≥"]


def test_footnote_follows_its_sentence_and_a_power_is_no_mark():
    body = ["It holds 10^1^ boats. It earned 250^1^ euros in", "the spring.^2^ Nothing else happened."]
    notes = ["^1^Before tax and", "other dues.", "2 From March."]
    assert texts([lines(body), lines(notes, y=70, size=8)]) == [
        "It holds 10¹ boats. It earned 250 euros in the spring. (Before tax and other dues.) (From March.) "
        "Nothing else happened."
    ]


def test_arabic_ligature_latin_words_and_numbers_are_text_from_the_right():
    from_the_left = ["1", "2", " ", "G", "o", " ", "م", "ال", "س"]  # PDFium gives the ligature's letters reversed
    glyphs = [Glyph(letter, x * 5, x * 5 + 5) for x, glyph in enumerate(from_the_left) for letter in glyph]
    assert text_from_the_right(glyphs[3:], 10) == "سلام Go"
    assert text_from_the_right([*glyphs[:2], *glyphs[6:]], 10) == "سلام 12"


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)


@pytest.fixture
def ocr(monkeypatch):
    """A double of rapidocr, which reads well only a picture that is wider than it is high."""

    def engine(picture, use_cls):
        box, is_upright = [(100, 100), (900, 100), (900, 130), (100, 130)], picture.width > picture.height
        text, score = ("The quay is 40 m long.", 0.98) if is_upright else ("l1 i", 0.4)
        return SimpleNamespace(boxes=[box], txts=[text], scores=[score])

    monkeypatch.setitem(sys.modules, "rapidocr", SimpleNamespace(RapidOCR=lambda params: engine))
    yield
    scans._engine.cache_clear()


def test_scan_is_refused_with_the_name_of_the_extra(without_ocr):
    with pytest.raises(docgen.InputError, match=r"is a scan.*\[ocr\]"):
        extract("a.pdf", pdf([scan], [scan, lines(["Scanned on Monday"], y=20)]))


def test_scanned_page_among_others_is_named(without_ocr):
    (warning,) = extract("a.pdf", pdf([lines(LEFT)], [scan])).warnings
    assert "page 2" in warning and "[ocr]" in warning


def test_scanned_page_is_turned_until_it_reads_and_is_marked_as_ocr(ocr):
    found = extract("a.pdf", pdf([scan], [lines(LEFT)]))
    assert [(passage.text, passage.is_ocr) for passage in found.passages] == [
        ("The quay is 40 m long.", True),
        (" ".join(LEFT), False),
    ]
    assert found.warnings == ["a.pdf: page 1 has text that was read by OCR; check its figures."]


def test_arabic_and_hebrew_pages_read_back_as_they_were_written():
    written = ["حل المشكلات (من خلال) البرمجة بلغة Python في عام 2024 بنسبة 12.5 لا غير.", "שלום (בדיקה) עם 125 אנשים."]
    found = extract("a.pdf", rendered(document(*map(paragraph, written)), "pdf"))
    assert [passage.text for passage in found.passages] == written

import io
import re
import subprocess
from itertools import pairwise

import pypdf
import pytest

import docgen
from docgen.renderers.book.blocks import Caption, Table
from docgen.renderers.layout import columns
from docgen.renderers.layout.typesetting import Type, Typesetter
from docgen.text.cells import Cell
from docgen.text.inline import Span, literal
from tests.builders import document, heading, paragraph, pdf_pages, program, rendered, section, table
from tests.stand_in import prose

BODY = Type("FiraGO", 10)
LONG_WORDS = "The international telecommunications administration recommended comprehensive standardisation, " * 12


def pages_of(*sections, **metadata):
    return pdf_pages(rendered(document(*sections, **metadata), "pdf"))


def page_with(pages, word):
    (index,) = [index for index, page in enumerate(pages) if word in page]
    return index


def test_footnote_stands_on_the_page_of_its_mark_wherever_that_is():
    filler = [paragraph(prose(n, 170)) for n in range(8)]
    pages = pages_of(
        *filler[:2], paragraph("InText[^a]\n\n[^a]: OfText"),
        *filler[2:4], table(["A"], [["InCell[^b]"]], "InCaption[^c]"),
        *filler[4:], section("callout", kind="note", text="InCallout[^d]"),
        paragraph("[^b]: OfCell\n\n[^c]: OfCaption\n\n[^d]: OfCallout"),
    )  # fmt: skip
    places = ["Text", "Cell", "Caption", "Callout"]
    assert [page_with(pages, f"Of{place}") for place in places] == [page_with(pages, f"In{place}") for place in places]
    assert page_with(pages, "OfText") < page_with(pages, "OfCallout")


def test_footnote_longer_than_a_page_runs_on_and_loses_nothing():
    words = [f"w{n}x" for n in range(2500)]
    pages = pages_of(paragraph(f"Marked[^a]\n\n[^a]: {' '.join(words)}"), paragraph("Next[^b]\n\n[^b]: OfNext"))
    assert re.findall(r"w\d+x", " ".join(pages)) == words
    assert page_with(pages, "w0x") == 0 and page_with(pages, "OfNext") == page_with(pages, "Next2")


def test_picture_book_has_its_notes_at_the_end():
    pages = pages_of(paragraph("One[^a]\n\n[^a]: Why"), heading("Two"), paragraph("End."), theme="storybook")
    assert pages[-1].split()[-5:-1] == ["End.", "Notes", "1", "Why"]


def test_long_callout_breaks_across_pages_with_the_head_of_its_table():
    rows = "".join(f"| r{n}x | {n} |\n" for n in range(60))
    pages = pages_of(section("callout", kind="warning", text=f"Mind.\n\n| Row | Amount |\n|---|---|\n{rows}"))
    assert len(pages) > 1 and all("Amount" in page for page in pages)
    assert len(re.findall(r"r\d+x", " ".join(pages))) == 60


def test_panel_too_long_for_its_shapes_is_shown_as_text():
    assert "TheEnd" in "".join(pages_of(section("cards", items=[{"title": "A", "text": prose(1, 1500) + " TheEnd"}])))


def test_formula_is_never_broken_and_never_wider_than_its_line():
    formula = Span(" + ".join("a" * 30), math=True)
    lines = Typesetter("en", "Cascadia Mono").lines((Span("so "), formula, Span(" holds")), BODY, 100)
    assert [[piece.text for piece in line.pieces] for line in lines] == [["so"], [formula.text], ["holds"]]
    assert max(line.width for line in lines) <= 100.01


def test_table_column_is_as_wide_as_its_formula_and_not_as_its_source():
    cell = Cell((Span(r"\alpha_{\mathrm{i}}", math=True),))
    assert columns.demand(Table((), ((cell,),), Caption()), columns.estimated_width).ideal[0] < 3


def test_tall_formulas_do_not_reach_into_each_other():
    data = rendered(document(paragraph(r"$\dfrac{\dfrac{a}{b}}{\dfrac{c}{d}}$<br>" * 3)), "pdf")
    text = pypdf.PdfReader(io.BytesIO(data)).root_object["/StructTreeRoot"]["/K"]["/K"][1].get_object()
    bounds = [kid.get_object()["/A"]["/BBox"] for kid in text["/K"]]
    assert len(bounds) == 3 and all(upper[1] > lower[3] for upper, lower in pairwise(bounds))


def test_equation_is_numbered_only_if_referred_to():
    first, second = section("equation", latex="a=b"), section("equation", latex="c=d") | {"id": "it"}
    (page,) = pages_of(first, second, paragraph("See [](#it)."))
    assert re.search(r"a ?= ?b\s+c ?= ?d\s+\(1\)", page)


def hyphens(text, language, **style):
    lines = Typesetter(language, "Cascadia Mono").lines((Span(text, **style),), BODY, 150, hyphenated=True)
    return "".join("-" if line.hyphenated else "." for line in lines)


def test_long_words_are_hyphenated_but_never_three_lines_running():
    assert "-" in hyphens(LONG_WORDS, "en") and "---" not in hyphens(LONG_WORDS, "en")


def test_code_addresses_and_languages_without_a_dictionary_are_not_hyphenated():
    assert "-" not in hyphens(LONG_WORDS, "en", code=True) + hyphens(LONG_WORDS, "sw")
    assert "-" not in hyphens("see www.telecommunications.org/administration " * 9, "en")


@pytest.mark.parametrize("reader", ["pdfium", "pypdf", "pdftotext"])
def test_hyphenated_word_is_extracted_whole(reader):
    data = rendered(document(paragraph(LONG_WORDS)), "pdf")
    if reader == "pdftotext":
        text = subprocess.run([program(reader), "-", "-"], input=data, capture_output=True, check=True).stdout.decode()
    else:
        text = pdf_pages(data)[0] if reader == "pdfium" else pypdf.PdfReader(io.BytesIO(data)).pages[0].extract_text()
    assert text.split()[2:] == LONG_WORDS.split()
    lines = Typesetter("en", "Cascadia Mono").lines(literal(LONG_WORDS), BODY._replace(size=10.5), 459, hyphenated=True)
    assert any(line.hyphenated for line in lines)


def test_short_contents_share_their_page_with_the_text_and_long_ones_do_not():
    for count, first_page in ((3, 1), (26, 2)):
        chapters = [block for n in range(count) for block in (heading(f"Part{n}x"), paragraph(f"Text{n}x"))]
        pages = pages_of(*chapters, pages=8)
        assert page_with(pages, "Text0x") == first_page and re.search(rf"Part0x\s+{first_page + 1}", pages[1])


@pytest.mark.parametrize("lines", range(24, 31))
def test_few_sources_never_have_the_last_page_to_themselves(lines):
    sources = [{"id": f"s{n}", "source": f"file{n}.txt", "text": "A fact."} for n in range(4)]
    cited = paragraph("A line " + " ".join(f"[@s{n}]" for n in range(4)))
    assert "A line" in pages_of(*[cited] * lines, sources=sources)[-1]


def test_document_without_a_title_starts_with_its_text():
    assert pages_of(paragraph("Only this."), title="", genre="article") == ["Only this."]


def test_length_of_a_longer_paper_is_no_promise():
    assert docgen.render(document(paragraph(prose(1, 2200)), pages=3), "pdf").warnings == []


def test_two_note_marks_in_a_row_do_not_read_as_one_number():
    assert "So1,2" in pages_of(paragraph("So[^a][^b]\n\n[^a]: A\n\n[^b]: B"))[0]


def test_name_in_code_stays_whole_in_a_narrow_column():
    assert "illustrating" in pages_of(table(["A", "B", "C"], [["`illustrating`", prose(1, 60), prose(2, 60)]]))[0]


def test_title_shares_its_page_with_a_wide_table_that_opens_the_text():
    assert len(pages_of(table([f"Column{n}" for n in range(14)], [["cell0x10"] * 14]))) == 1

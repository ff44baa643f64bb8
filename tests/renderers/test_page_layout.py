import re

import pytest

from tests.builders import (
    FORMATS,
    chart,
    document,
    heading,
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
from tests.stand_in import prose


def cited(*locations, **metadata):
    sources = [{"id": f"s{n}", "source": "a.pdf", "location": place, "text": "x"} for n, place in enumerate(locations)]
    claims = (paragraph(f"Claim {number} [@s{number}].") for number in range(len(locations)))
    return document(*claims, sources=sources, source_titles={"a.pdf": "Annual Review"}, **metadata)


def rows(count):
    return table(["Name", "Sold"], [[f"Row{number}", number] for number in range(count)], "Sales") | {"id": "sales"}


def points(count, name="Point"):
    return [paragraph(f"{name}{number} {prose(number, 30)}") for number in range(count)]


def page_of(text, pages):
    return next(number for number, page in enumerate(pages) if text in page)


@pytest.mark.parametrize("format", FORMATS)
def test_lone_source_is_named_once_and_has_no_marks(format):
    text = text_of(rendered(cited("", ""), format), format)
    assert text.count("Source: Annual Review") == text.count("Annual Review") == 1
    assert "Claim 0." in text and "[1]" not in text


def test_short_word_file_names_titled_sources_in_footnotes_only_and_a_long_one_lists_each_work_once():
    short = rendered(cited("p. 2", "p. 9"), "docx")
    assert "Annual Review, p. 9" in part(short, "word/footnotes.xml") and "Annual Review" not in text_of(short, "docx")
    assert text_of(rendered(cited("p. 2", "p. 9", pages=9), "docx"), "docx").count("Annual Review") == 1


def test_list_of_places_in_one_work_names_it_once():
    (page,) = pdf_pages(rendered(cited("p. 2", "p. 9"), "pdf"))
    assert page.count("Annual Review") == 1 and "[2] p. 9" in page


def test_short_table_is_never_divided_and_stays_on_the_page_of_its_mention():
    for count in range(4, 11):
        source = document(paragraph("See [](#sales)."), *points(count), rows(10), heading("Next"), paragraph("End"))
        pages = pdf_pages(rendered(source, "pdf"))
        assert page_of("Row0", pages) == page_of("Row9", pages) == 0
        assert re.findall(r"Point(\d+)", " ".join(pages)) == [str(number) for number in range(count)]


def test_text_after_an_exhibit_fills_the_gap_that_it_leaves():
    source = document(*points(7), heading("Sales"), paragraph("See [](#sales)."), rows(11), *points(14, "Later"))
    pages = pdf_pages(rendered(source, "pdf"))
    assert page_of("Later0", pages) == 0 and page_of("Row0", pages) == 1


@pytest.mark.parametrize("format", ["pdf", "docx"])
def test_exhibit_stays_after_the_sentence_that_leads_into_it(format):
    text = text_of(
        rendered(document(*points(9), paragraph("As follows:"), rows(10), *points(12, "Later")), format), format
    )
    assert text.index("As follows") < text.index("Row0") < text.index("Later0")


def test_chart_that_would_miss_the_first_page_in_word_moves_up_to_it(tmp_path):
    figure = chart()
    figure["elements"][0]["title"] = "Units sold"
    data = rendered(document(*points(9), figure, heading("Next"), *points(8, "Later")), "docx")
    assert "Units sold" in pdf_pages(printed_by_libreoffice(data, "docx", tmp_path))[0]


@pytest.mark.parametrize("format", ["pdf", "docx"])
def test_few_lines_too_many_get_no_page_of_their_own(format, tmp_path):
    data = rendered(document(*points(25), genre="article"), format)
    assert len(pdf_pages(data if format == "pdf" else printed_by_libreoffice(data, format, tmp_path))) == 2


@pytest.mark.parametrize("subsections", [4, 5])
def test_contents_that_would_spill_a_few_lines_keep_to_one_page(subsections):
    chapters = ([heading(f"Part{n}"), *(heading(f"Sub{n}{m}", 2) for m in range(subsections))] for n in range(7))
    source = document(
        *(block for chapter in chapters for one in chapter for block in (one, paragraph("Text"))), pages=9
    )
    contents = pdf_pages(rendered(source, "pdf"))[1]
    assert f"Sub6{subsections - 1}" in contents and "Text" not in contents


def test_running_head_names_the_chapter_that_the_page_goes_on_with():
    for count in range(10, 14):
        source = document(
            heading("First"), *points(count), heading("Detail", 2), *points(1), heading("Second"), pages=9
        )
        last = pdf_pages(rendered(source, "pdf"))[-1]
        assert "A Title Second" not in last or last.startswith("Second")


def test_running_head_of_a_short_paper_is_its_whole_title():
    title = "Where our waiting times arise and what the practice should change about them"
    assert title in pdf_pages(rendered(document(heading("Monday"), *points(18), title=title), "pdf"))[1]


def test_signs_and_references_keep_their_numbers_on_their_line():
    lines = [paragraph(f"{'in ' * count}§ 14 Abs. 2 bei 19 % laut [](#sales) und so weiter") for count in range(28, 42)]
    source = document(rows(1), *lines, language="de")
    text = " ".join(pdf_pages(rendered(source, "pdf")))
    assert (
        text.count("§ 14")
        == text.count("Abs. 2")
        == text.count("19 %")
        == text.count("Tabelle 1 ") + text.count("Tabelle 1\r")
        == len(lines)
    )
    assert "§\xa014 Abs. 2 bei 19 % laut Tabelle\xa01" in word(rendered(source, "docx")).paragraphs[-1].text


def test_paper_is_set_larger_to_fill_the_last_of_the_pages_asked_for():
    free, asked = (pdf_pages(rendered(document(*points(15), pages=pages), "pdf")) for pages in (None, 2))
    assert len(free) == len(asked) == 2 and len(asked[1]) > len(free[1])


@pytest.mark.parametrize(
    ("language", "amount"), [("en", "$0.4 million"), ("de", "12 Milliarden"), ("es", "3 millones")]
)
def test_number_keeps_its_scale_word_on_its_line(language, amount):
    lines = [paragraph(f"{'in ' * count}{amount} and so on and on") for count in range(28, 50)]
    assert " ".join(pdf_pages(rendered(document(*lines, language=language), "pdf"))).count(amount) == len(lines)


@pytest.mark.parametrize("before", [9, 11, 13])
def test_short_timeline_stands_on_one_page(before):
    items = [{"label": f"May 202{n}", "title": f"Event{n}", "text": prose(n, 30)} for n in range(6)]
    pages = pdf_pages(rendered(document(*points(before), section("steps", items=items)), "pdf"))
    assert page_of("Event0", pages) == page_of("Event5", pages)

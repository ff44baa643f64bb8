from dataclasses import replace

import pytest

import docgen
from docgen.genres import GENRES
from docgen.renderers.book.compose import compose
from docgen.renderers.job import RenderJob
from docgen.renderers.pdf import pages_filled
from docgen.renderers.rendering import load_document
from docgen.renderers.themes import derive
from tests.builders import (
    deck,
    document,
    heading,
    image,
    paragraph,
    pdf_pages,
    printed_by_libreoffice,
    rendered,
    text_of,
    word,
)

SOURCE = document(heading("First"), image(caption="A hare"), paragraph("Text. " * 900), heading("Second"), pages=6)


@pytest.fixture
def theme_with(monkeypatch, tmp_path):
    def register(base, **changes):
        monkeypatch.setitem(GENRES, "new", replace(GENRES[base], name="new", **changes))
        (path := tmp_path / "new.yaml").write_text(f"extends: {GENRES[base].theme}\nlayout: new\n")
        return path

    return register


@pytest.mark.parametrize("format", ["pdf", "docx", "html"])
def test_registered_genre_decides_contents_and_caption_numbers(format, theme_with):
    usual = text_of(rendered(SOURCE, format), format)
    theme = theme_with("report", has_contents=False, numbers_captions=False)
    shown = text_of(rendered(SOURCE, format, theme=theme), format)
    assert "Contents" in usual and "Figure 1." in usual
    assert "Contents" not in shown and "Figure 1." not in shown and "A hare" in shown


def test_genre_can_do_without_cover_and_running_heads(theme_with):
    first, *others = pdf_pages(
        rendered(SOURCE, "pdf", theme=theme_with("report", cover="never", has_running_heads=False))
    )
    assert "A Title" in first and "First" in first
    assert others and not any("A Title" in page for page in others)


@pytest.mark.parametrize("format", ["pdf", "docx", "pptx"])
def test_name_of_a_genre_changes_nothing(format, theme_with):
    assert rendered(SOURCE, format, theme=theme_with("picture_book")) == rendered(SOURCE, format, theme="storybook")


def test_unknown_layout_is_refused_with_the_known_ones(tmp_path):
    (theme := tmp_path / "house.yaml").write_text("layout: reprot\n")
    with pytest.raises(docgen.InputError, match=r'line 1: .*"reprot"\. Did you mean "report"\?.*picture_book'):
        docgen.render(SOURCE, "pdf", theme=theme)


def test_theme_still_answers_for_its_genre():
    report, storybook = derive("report", {"font_size": 10}), derive("storybook", {"font_size": 10})
    assert (report.picture_book, report.heading_size(1), report.picture_ratio) == (False, 18.5, 1.5)
    assert (storybook.picture_book, storybook.heading_size(1)) == (True, 13)


def test_cover_picture_is_shown_on_the_cover_only():
    source = document(image(alt="Moon") | {"id": "cover"}, image(alt="Fox"), paragraph("Once."), genre="picture_book")
    assert len(pdf_pages(rendered(source, "pdf"))) == 2
    assert word(rendered(source, "docx")).element.body.xpath(".//wp:docPr/@descr") == ["Moon", "Fox"]
    assert [s.element.xpath(".//p:pic//@descr") for s in deck(rendered(source, "pptx")).slides] == [["Moon"], ["Fox"]]
    assert rendered(source, "html").decode().count("<img") == 2


def test_each_page_of_a_picture_book_holds_its_text(tmp_path):
    line = "The little fox looked up and wondered. "
    texts = (line * 3, line * 19, "\n".join([line] * 18), "\n\n".join([line * 3] * 6))
    source = document(*(part for text in texts for part in (image(), paragraph(text))), genre="picture_book")
    assert len(pdf_pages(rendered(source, "pdf"))) == 5
    assert len(pdf_pages(printed_by_libreoffice(rendered(source, "docx"), "docx", tmp_path))) == 5


def test_last_page_counts_by_the_share_that_is_used():
    def filled(*sections, **metadata):
        return pages_filled(
            *compose(load_document(document(*sections, **metadata)), RenderJob(derive("report", {})))[0]
        )

    assert 0 < filled() < filled(paragraph("Text. " * 300)) < 1
    assert 1 < filled(paragraph("Text."), pages=6) < 1.1

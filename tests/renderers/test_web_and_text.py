import lxml.html
import pytest
from markdown_it import MarkdownIt
from wcwidth import wcswidth

from tests.builders import chart, document, image, paragraph, rendered, section, table, text_of
from tests.stand_in import prose


def test_markdown_tables_fences_and_lists_survive():
    lists = [section("numbered_list", items=["a"]), section("numbered_list", items=["b"])]
    source = document(table(["A", "B"], [["a | b", "c"]]), section("code_block", code="```\nx\n```"), *lists, image())
    root = lxml.html.fromstring(MarkdownIt().enable("table").render(rendered(source, "md").decode()))
    assert root.xpath("//td/text()") == ["a | b", "c"]
    assert root.xpath("//pre/code/text()") == ["```\nx\n```\n"]
    assert len(root.xpath("//ol")) == 2
    assert root.xpath("//img/@src")[0].startswith("data:image/png")


def test_text_is_wrapped_and_aligned_by_display_width():
    source = document(
        paragraph(prose(0, 90)),
        paragraph("小兔子在森林里。" * 20),
        table(["Name", "N"], [["兔子", 1], ["fox", 22]]),
        image(alt="A fox"),
    )
    lines = rendered(source, "txt").decode().splitlines()
    assert max(map(wcswidth, lines)) <= 80
    assert len({wcswidth(line) for line in lines if line.startswith(("Name", "兔子 ", "fox"))}) == 1
    assert lines[-1] == "[Image: A fox]"


@pytest.mark.parametrize(("label", "language"), [("**Total**", "en"), ("Total:", "en"), ("Gesamt", "de")])
def test_row_of_totals_is_bold_throughout_and_set_apart(label, language):
    source = document(table(["Region", "Sold"], [["North", 7], ["South", 2], [label, 9]]), language=language)
    assert rendered(source, "md").decode().rstrip().endswith("**9** |")
    assert lxml.html.fromstring(rendered(source, "html")).xpath("//tfoot//td[2]/strong/text()") == ["9"]
    assert set(rendered(source, "txt").decode().splitlines()[-2]) == {"-", " "}


def test_row_that_only_has_the_word_total_in_it_is_no_total():
    source = document(table(["Company", "Wells"], [["Eni", 7], ["Shell", 2], ["Total Energies", 5]]))
    assert b"**" not in rendered(source, "md")


@pytest.mark.parametrize("format", ["txt", "md"])
def test_pie_that_becomes_a_table_shows_its_shares(format):
    shown = text_of(rendered(document(chart("pie", (1, 3))), format), format)
    assert "Share" in shown and shown.split()[-6:] == ["North", "1", "25%", "South", "3", "75%"]


def test_wide_table_goes_on_in_bands_that_repeat_its_first_column():
    source = document(table([f"Column{n}" for n in range(16)], [[f"cell{n}" for n in range(16)]]))
    lines = rendered(source, "txt").decode().splitlines()
    assert max(map(len, lines)) <= 80
    assert [word for line in lines if line.startswith("cell0") for word in line.split()[1:]] == [
        f"cell{n}" for n in range(1, 16)
    ]


@pytest.mark.parametrize("format", ["txt", "pdf"])
def test_korean_breaks_between_words(format):
    words = ["찾았습니다", "토끼가", "조용한"] * 30
    assert text_of(rendered(document(paragraph(" ".join(words))), format), format).count("찾았습니다") == 30


def test_exclamation_mark_is_escaped_only_where_it_would_start_a_picture():
    shown = rendered(document(paragraph(r"*Plop!* Look\![here](https://example.org)")), "md").decode()
    assert shown.splitlines()[-1] == r"*Plop!* Look\![here](https://example.org)"

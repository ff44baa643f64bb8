import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen import Document
from docgen.renderers import themes
from docgen.renderers.book.blocks import Callout, Code, Diagram, Equation, Figure, List, Paragraph, Table, walk
from docgen.renderers.book.compose import compose
from docgen.renderers.job import RenderJob
from docgen.text import inline
from docgen.text.quotes import typographic
from tests.builders import document, heading, image, paragraph, section, table


def composed(*sections, **metadata):
    """The book, and the kinds of its warnings."""
    job = RenderJob(themes.derive("report", {}), "stem")
    [(book, _)] = compose(Document.model_validate(document(*sections, **{"format_version": 2} | metadata)), job)
    return book, sorted(job.warnings.values())


def prose_of(book):
    return [inline.plain(block.spans) for block in walk(book.blocks) if isinstance(block, Paragraph)]


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $6",
        "from $5 to $10 a head",
        "US$5/US$6",
        "$5-$6, or $7–$8",
        "5$ and 6$",
        "$HOME/$USER",
        "${a} and ${b}",
        "It costs $5 ($4 for members).",
    ],
)
def test_money_and_shell_variables_stay_as_typed(text):
    assert inline.parse(text) == inline.literal(text)


@pytest.mark.parametrize(
    "formula", [r"a_i * b_j * c_k", r"\frac{x}{y}", r"\{x \mid x_1 < y_1\}", r"a\,b\;c", "2x", "[a](b)"]
)
@pytest.mark.parametrize("written", ["${}$", r"\({}\)", "$`{}`$"])
def test_formula_reaches_the_page_unaltered(formula, written):
    spans = inline.parse(f"So {written.format(formula)} holds.")
    assert [(span.text, span.math) for span in spans] == [("So ", False), (formula, True), (" holds.", False)]


@pytest.mark.parametrize(
    ("text", "bold"),
    [("这是**“重点”**内容", "“重点”"), ("**注意：**请看", "注意："), ("**중요(필수)**입니다", "중요(필수)")],
)
def test_bold_closes_beside_east_asian_punctuation(text, bold):
    assert [span.text for span in inline.parse(text) if span.bold] == [bold]


@given(st.text("ab1 *_`[]()$~^\\<>!#:&;", max_size=24))
def test_escaped_text_reads_back_as_itself(text):
    assert inline.plain(inline.parse(inline.escape(text))) == text


def test_line_break_is_the_only_html():
    assert inline.plain(inline.parse("a<br>b<BR />c <b>d</b>")) == "a\nb\nc <b>d</b>"


def test_version_1_has_no_maths_and_no_footnotes():
    book, warnings = composed(paragraph("Let $x$ be[^1].\n\n[^1]: So it is."), format_version=1)
    assert (prose_of(book), book.notes, warnings) == (["Let $x$ be[^1].", "[^1]: So it is."], [], [])


def test_sections_may_each_have_their_footnote_1():
    book, warnings = composed(*(paragraph(f"{name}[^1]\n\n[^1]: On {name}.") for name in ("Oak", "Elm")))
    assert [(note.number, inline.plain(note.spans)) for note in book.notes] == [(1, "On Oak."), (2, "On Elm.")]
    assert (prose_of(book), warnings) == (["Oak1", "Elm2"], [])


@pytest.mark.parametrize("text", ["A mark[^lost].", "[^spare]: A note with no mark."])
def test_half_a_footnote_stays_in_the_text_and_warns(text):
    book, warnings = composed(paragraph(text))
    assert (prose_of(book), warnings) == ([text], ["footnote"])


@pytest.mark.parametrize("genre", ["report", "article"])
def test_reference_takes_the_name_of_what_stands_later(genre):
    book, warnings = composed(
        paragraph("See [](#costs), [](#view), [](#law), [](#the-end) and [there](#costs)."),
        table(["A"], [["1"]], "Others"),
        table(["A"], [["2"]], "Costs") | {"id": "costs"},
        image(caption="A view") | {"id": "view"},
        section("equation", latex="a = b") | {"id": "law"},
        heading("The end"),
        genre=genre,
    )
    assert (prose_of(book), warnings) == (["See Table 2, Figure 1, Equation 1, The end and there."], [])


def test_reference_to_nothing_warns():
    book, warnings = composed(paragraph("See [the costs](#costs)."))
    assert (prose_of(book), warnings) == (["See the costs."], ["reference"])


def test_blocks_inside_a_list_stay_inside_it():
    text = "1. First\n\n   | A | B |\n   |---|---|\n   | x<br>y | 2 |\n\n2. Second\n   ```sh\n   ls\n   ```\n- [x] Done"
    [numbered, tasks] = composed(paragraph(text))[0].blocks
    assert [[type(block) for block in item.blocks] for item in numbered.items] == [[Table], [Code]]
    assert inline.plain(numbered.items[0].blocks[0].rows[0][0].spans) == "x\ny"
    assert [(item.checked, inline.plain(item.spans)) for item in tasks.items] == [(True, "Done")]


def test_paragraph_may_hold_every_block_that_markdown_has():
    picture = f"data:image/png;base64,{image()['elements'][0]['base64Data']}"
    text = f"> [!TIP]\n> Go\n\n$$\nx\n$$\n\n```mermaid\ngraph LR\nA-->B\n```\n\n- a\n\nSee ![it]({picture}) here."
    book, warnings = composed(paragraph(text))
    assert [type(block) for block in book.blocks] == [Callout, Equation, Diagram, List, Paragraph, Figure]
    assert warnings == []


def test_text_nested_past_the_limit_keeps_its_words():
    book, warnings = composed(paragraph("> " * 300 + "Deep"))
    assert prose_of(book)[0].endswith("Deep") and warnings == ["markdown"]


@pytest.mark.parametrize(
    ("language", "typed", "printed"),
    [
        ("en", "\"It's 'odd',\" she said.", "“It’s ‘odd’,” she said."),
        ("de", 'Er sagte "Ja".', "Er sagte „Ja“."),
        ("fr", 'Il dit "oui".', "Il dit «\xa0oui\xa0»."),
        ("en", "A 12\" by 5' board", "A 12\" by 5' board"),
        ("en", 'Run `say "hi"` for $f\'(x)$', 'Run `say "hi"` for $f\'(x)$'),
    ],
)
def test_quotation_marks_follow_the_language(language, typed, printed):
    assert typographic(typed, language) == printed

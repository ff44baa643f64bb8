import io
import zipfile

import pdfplumber
import pytest
from pptx import Presentation

from docgen.kinds import KINDS
from tests.builders import document, pdf_pages, rendered, section, text_of

FORMATS = ("pdf", "docx", "pptx", "xlsx", "html", "md", "txt")
QUESTIONS = section(
    "questions", items=[{"text": "Who gives way?", "choices": ["Sail", "Motor"]}, {"text": "Why so?", "lines": 2}]
)
ANSWERS = section("answers", items=[{"answer": "motor.", "reason": "It steers freely"}, "Safety"])
MAIL = section(
    "specimen",
    header=[{"label": "From", "value": "Bank <==desk@examp1e.com==>"}],
    text="Pay ==today==, [here](https://evil.test/pay), if `a ==b== c`.",
    annotations=[{"title": "Sender", "text": "A digit"}, "Pressure"],
)


def written(kind, text):
    [element] = KINDS[kind].reply_in(text).as_draft([]).elements
    return element.model_dump()


def words(*sections, format="txt", **metadata):
    return " ".join(text_of(rendered(document(*sections, **metadata), format), format).split())


@pytest.mark.parametrize("genre", ["article", "deck"])
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_shows_questions_answers_and_a_specimen(format, genre):
    text = words(QUESTIONS, ANSWERS, MAIL, format=format, genre=genre)
    for shown in ("Who gives way?", "Sail", "Why so?", "It steers freely", "Safety", "examp1e", "❷", "Pressure"):
        assert shown in text


@pytest.mark.parametrize("answer", ["Motor", "B", "b) Motor", "(B)"])
def test_answer_names_its_choice_by_words_or_by_letter(answer):
    assert words(QUESTIONS, section("answers", items=[answer])).endswith("1. B Motor")


def test_answer_that_only_starts_like_a_letter_stays_as_it_is():
    assert words(QUESTIONS, section("answers", items=["A dinghy"])).endswith("1. A dinghy")


@pytest.mark.parametrize(
    ("choices", "answer", "key"),
    [
        (["Co", "CO"], "CO", "B CO"),
        (["5", "-5"], "A -5", "A -5"),
        (["5", "-5"], "B – -5", "B -5"),
        ([12, 2.5], 2.5, "B 2.5"),
    ],
)
def test_key_keeps_the_case_and_the_sign_of_an_answer(choices, answer, key):
    asked = section("questions", items=[{"text": "Which?", "choices": choices}])
    assert words(asked, section("answers", items=[answer])).endswith(f"1. {key}")


def test_questions_number_on_and_answers_go_to_the_nearest():
    text = words(section("questions", items=["Warm?"]), QUESTIONS, ANSWERS)
    assert "2. Who gives way?" in text and text.endswith("2. B Motor It steers freely 3. Safety")


def test_japanese_choices_are_lettered_in_kana():
    assert "ア Sail イ Motor" in words(QUESTIONS, language="ja")


def test_slide_of_answers_repeats_the_questions_and_that_of_questions_gives_none_away():
    quiz, key = (section("heading", text=title) for title in ("Quiz", "Key"))
    deck = Presentation(io.BytesIO(rendered(document(quiz, QUESTIONS, key, ANSWERS, genre="deck"), "pptx")))
    *_, asked, answered = (" ".join(slide.element.xpath(".//a:t/text()")) for slide in deck.slides)
    assert "Sail" in asked and "steers" not in asked
    assert "Who gives way?" in answered and "steers" in answered and "Sail" not in answered


def test_word_rules_a_line_for_each_answer_line_and_each_blank():
    name = section("fields", items=[{"label": "Name", "value": "_____"}])
    body = zipfile.ZipFile(io.BytesIO(rendered(document(name, QUESTIONS), "docx"))).read("word/document.xml")
    assert body.count(b'w:leader="underscore"') == 3 and b"___" not in body


def test_specimen_highlights_its_marks_and_has_no_live_link():
    page = rendered(document(MAIL), "html").decode()
    assert ">today</mark>" in page and "a ==b== c" in page and "here (https://evil.test/pay)" in words(MAIL)
    assert 'href="https' not in page and "mailto" not in page


def test_plan_gives_questions_as_lines():
    items = written("questions", "1. Which?\n- A) One\n- B) Two\nWhat grows?\n- E. coli\nWhy?\n___\n___")["items"]
    assert [(item["text"], item["choices"], item["lines"]) for item in items] == [
        ("Which?", ["One", "Two"], 0),
        ("What grows?", ["E. coli"], 0),
        ("Why?", [], 2),
    ]


def test_lettered_lines_are_choices_without_a_bullet_too():
    items = written("questions", "Which?\nA) One\nB) Two\nE. coli is what?\na. A germ\nb. A fish")["items"]
    assert [item["choices"] for item in items] == [["One", "Two"], ["A germ", "A fish"]]


def test_plan_gives_a_specimen_as_lines():
    assert written("specimen", "From | ==Al==\n\nHello\n\nBye\n---\nSender | Unknown") == {
        "header": [{"label": "From", "value": "==Al=="}],
        "text": "Hello\n\nBye",
        "annotations": [{"title": "Sender", "text": "Unknown"}],
    }


def test_specimen_whose_notes_do_not_match_its_marks_is_refused():
    with pytest.raises(ValueError, match="2 are marked for 1"):
        written("specimen", "==One== and ==two==\n---\nFirst | Only")


def test_plan_gives_a_quote_and_code_as_text():
    assert written("quote", "“Go — now.”\n— Ada") == {"text": "Go — now.", "attribution": "Ada"}
    assert written("code_block", "```c++\nint a;\n  b();\n```") == {"code": "int a;\n  b();", "language": "c++"}


def test_blanks_between_words_stand_in_line_with_a_ruled_field():
    items = [{"value": "Page ___ of ___"}, {"label": "Name", "value": "______"}]
    with pdfplumber.open(io.BytesIO(rendered(document(section("fields", items=items)), "pdf"))) as pdf:
        tops = {word["text"]: word["top"] for word in pdf.pages[0].extract_words()}
    assert tops["Page"] == pytest.approx(tops["Name"], abs=0.1)


def test_blanks_for_class_and_name_share_one_row():
    blanks = section("fields", items=[{"label": label, "value": "____"} for label in ("Year", "Form", "Seat", "Name")])
    [page] = pdf_pages(rendered(document(blanks, genre="article"), "pdf"))
    assert "Year Form Seat Name" in page and "_" not in page

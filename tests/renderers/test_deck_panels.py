"""The finish of quizzes, specimens, cards, steps and key figures on slides."""

from itertools import pairwise

import pytest

from docgen.renderers.book.quotations import quote_and_speaker
from docgen.renderers.deck.model import Group
from docgen.renderers.layout.drawing import LEADING, Box
from docgen.text.inline import literal, plain
from tests.builders import deck, document, heading, paragraph, rendered, section
from tests.renderers.decks import slides_of, steps

END = heading("End"), paragraph("Thank you.")


def boxes(block, *, is_last=False, theme="report"):
    slides = slides_of(
        heading("Start"), paragraph("Hello."), heading("Topic"), block, *(() if is_last else END), theme=theme
    )
    [group] = (item for item in slides[1].items if isinstance(item, Group) and item.drawing.alt)
    return [part for part in group.drawing.parts if isinstance(part, Box)]


def passages(block, **options):
    return {plain(one.spans): one for box in boxes(block, **options) for one in box.text}


def cards_of(*texts):
    return section("cards", items=[{"title": f"Card {n}", "text": text} for n, text in enumerate(texts)])


@pytest.mark.parametrize("longest", ["Phone them", "Phone the number that you have on file, and ask for the owner"])
def test_choices_are_of_one_height(longest):
    quiz = section("questions", items=[{"text": "What now?", "choices": [longest, "Reply", "Wait"]}] * 3)
    choices = [box for box in boxes(quiz) if box.form == "rounded" and box.text]
    assert len(choices) == 9 and len({box.frame.height for box in choices}) == 1


def test_choices_of_several_questions_stand_in_columns():
    rows = (["Reply", "Wait", "Phone the number that is on file"], ["Delete it", "Tell us", "Wait"])
    quiz = section("questions", items=[{"text": "What now?", "choices": choices} for choices in rows])
    lefts = [box.frame.x for box in boxes(quiz) if box.form == "rounded" and box.text]
    assert lefts[:3] == lefts[3:] and len(set(lefts)) == 3


def test_quiz_of_short_choices_is_in_large_type():
    question = {
        "text": "A supplier sends new bank details. What do you do?",
        "choices": ["Reply", "Phone the number on file", "Wait"],
    }
    assert passages(section("questions", items=[question] * 3), theme="lecture")[question["text"]].size >= 20


def test_specimen_keeps_an_address_whole_and_its_notes_even_and_in_the_body_font():
    notes = ["Our address in this example is ourfirm.example", "A deadline", "Not ours"]
    mail = section(
        "specimen",
        header=[{"label": "From", "value": "IT Service Desk ==<help@ourfirm-support.example>=="}],
        text="Pay ==today== at ==our desk==.",
        annotations=[{"title": "Sign", "text": note} for note in notes],
    )
    found = boxes(mail, theme="lecture")
    [sender] = (box for box in found if box.text and "@" in plain(box.text[0].spans))
    written_lines = plain(sender.text[0].spans).count("\n") + 1
    assert sender.frame.height == pytest.approx(sender.text[0].size * LEADING * written_lines)
    assert len({round(b.frame.y - a.frame.y) for a, b in pairwise(box for box in found if box.form == "ellipse")}) == 1
    assert not any(passages(mail, theme="lecture")[note].display for note in notes)


def test_lines_of_a_card_are_real_bullets():
    source = document(heading("Topic"), cards_of(*["Check it\nReport it"] * 4), *END, genre="deck")
    assert len(deck(rendered(source, "pptx")).slides[1].element.xpath(".//p:grpSp//a:buChar")) == 8


def test_heads_of_three_compared_cards_are_of_one_colour():
    heads = [box.fill for box in boxes(cards_of(*["One\nTwo"] * 3)) if box.text and box.fill]
    assert len(heads) == 3 and len(set(heads)) == 1


@pytest.mark.parametrize("text", ["“Why not?” Ann, nurse", "“Why not?” — Ann, nurse", "“Why not?”\n– Ann, nurse"])
def test_speaker_stands_apart_from_the_quotation(text):
    found = passages(cards_of(text, text))
    assert found["— Ann, nurse"].size < found["“Why not?”"].size


@pytest.mark.parametrize("text", ["“Free” Wi-Fi", "“Is it safe?” Ask IT first", "“Stop,” she said", "“Yes.” “No.”"])
def test_other_words_after_quotation_marks_are_no_speaker(text):
    assert quote_and_speaker(literal(text)) is None


@pytest.mark.parametrize("is_last", [False, True])
@pytest.mark.parametrize(
    ("labels", "is_numbered"),
    [
        (("About 2 weeks", "6 weeks"), True),
        (("Finance", "Legal"), True),
        (("May", "June"), False),
        (("Week 1", "Week 3"), False),
    ],
)
def test_steps_are_numbered_unless_their_labels_tell_the_order(labels, is_numbered, is_last):
    found = passages(steps(*labels), is_last=is_last).keys()
    assert found >= set(labels) and (found >= {"1", "2"}) == is_numbered


@pytest.mark.parametrize("loss", ["-CHF 208m", "−3%", "$-2m", "CHF -2m"])
def test_negative_key_figure_has_not_the_colour_of_the_gains(loss):
    figures = section("key_figures", items=[{"value": value, "label": "Change"} for value in ("+4%", "5-7", loss)])
    gain, span, fall = (one.color for one in passages(figures).values() if one.display)
    assert gain == span != fall

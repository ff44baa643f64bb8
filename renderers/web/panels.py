"""Panels as lists, which panels.css makes look like the drawn ones."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from docgen.renderers.book.blocks import Cards, Field, FieldGroup, Fields, KeyFigures, Panel, Questions, Specimen, Steps
from docgen.renderers.layout.columns import estimated_width
from docgen.renderers.layout.panels.grid import balanced_rows
from docgen.renderers.layout.panels.key_figures import LONGEST_VALUE
from docgen.renderers.layout.panels.questions import choices_in_a_row
from docgen.renderers.web.svg import icon_svg
from docgen.renderers.web.text import TextWriter
from docgen.text.inline import Spans, plain

_TRACKS = 12  # of the grid, which one to four tiles share evenly
_MOST_IN_A_ROW = 4
# In ems, on one line.
_LONGEST_VALUE_OF_FOUR = 5
_LONGEST_CARD_OF_THREE = 110
_LONGEST_STEP_IN_A_ROW = 36
_ROW_OF_CHOICES, _BESIDE_A_CHOICE = 36, 3
_BOLD = 1.2


def panel_html(panel: Panel, text: TextWriter) -> Iterator[str]:
    yield '<div class="panel">'
    match panel:
        case KeyFigures():
            yield from _key_figures(panel, text)
        case Cards():
            yield from _cards(panel, text)
        case Steps():
            yield from _steps(panel, text)
        case Fields():
            yield f'<div class="fields" style="--columns:{len(balanced_rows(panel.groups, 3)[0])}">'
            for group in panel.groups:
                yield from ["<div>", *_field_group(group, text), "</div>"]
            yield "</div>"
        case Questions():
            yield from _questions(panel, text)
        case Specimen():
            yield from _specimen(panel, text)
        case _:
            assert_never(panel)
    yield "</div>"


def _ems(spans: Spans) -> float:
    return estimated_width(plain(spans))


def _tracks(items: Sequence[object], most_in_a_row: int) -> list[int]:
    """Per item, how many tracks of the grid it spans."""
    return [_TRACKS // len(row) for row in balanced_rows(items, most_in_a_row) for _ in row]


def _key_figures(panel: KeyFigures, text: TextWriter) -> Iterator[str]:
    longest = max([1, *(ems for figure in panel.items if (ems := _ems(figure.value)) <= LONGEST_VALUE)])
    tracks = _tracks(panel.items, _MOST_IN_A_ROW if longest <= _LONGEST_VALUE_OF_FOUR else 3)
    yield f'<dl class="tiles figures" style="--ems:{longest * _BOLD:.1f};--columns:{_TRACKS // tracks[0]}">'
    for figure, span in zip(panel.items, tracks, strict=True):
        kind = "value phrase" if _ems(figure.value) > LONGEST_VALUE else "value"
        label, value = text.element("dt", figure.label), text.element("dd", figure.value, f' class="{kind}"')
        yield f'<div style="--span:{span}">{label}{value}{text.optional("dd", figure.change)}</div>'
    yield "</dl>"


def _cards(panel: Cards, text: TextWriter) -> Iterator[str]:
    fit_in_threes = len(panel.items) == 3 or all(_ems(card.text) <= _LONGEST_CARD_OF_THREE for card in panel.items)
    yield f'<ul class="tiles cards{" with-icons" if any(card.icon for card in panel.items) else ""}">'
    for card, span in zip(panel.items, _tracks(panel.items, 3 if fit_in_threes else 2), strict=True):
        yield f'<li style="--span:{span}">{icon_svg(card.icon) if card.icon else ""}'
        yield f"{_titled(card.title, card.text, text)}</li>"
    yield "</ul>"


def _steps(panel: Steps, text: TextWriter) -> Iterator[str]:
    is_brief = all(_ems(spans) <= _LONGEST_STEP_IN_A_ROW for step in panel.items for spans in (step.title, step.text))
    across = " across" if is_brief and not panel.runs_down and 1 < len(panel.items) <= _MOST_IN_A_ROW else ""
    yield f'<ol class="steps {"timeline" if panel.is_timeline else "numbered"}{across}">'
    for step in panel.items:
        label = text.inline(step.label)
        date, number = (f'<p class="date">{label}</p>', "") if panel.is_timeline else ("", label)
        yield f'<li>{date}<div class="track"><span>{number}</span></div>'
        yield f'<div class="text">{_titled(step.title, step.text, text)}</div></li>'
    yield "</ol>"


def _titled(title: Spans, body: Spans, text: TextWriter) -> str:
    return text.optional("p", title, ' class="title"') + text.optional("p", body)


def _field_group(group: FieldGroup, text: TextWriter) -> Iterator[str]:
    yield text.optional("p", group.title, ' class="title"')
    for is_labelled, fields in groupby(group.items, key=lambda field: bool(field.label)):
        if is_labelled:
            pairs = (text.element("dt", field.label) + _value("dd", field, text) for field in fields)
            yield from ["<dl>", *pairs, "</dl>"]
        else:
            yield from (_value("p", field, text) for field in fields)


def _value(tag: str, field: Field, text: TextWriter) -> str:
    return f'<{tag} class="line"></{tag}>' if field.is_blank else text.element(tag, field.value)


def _questions(panel: Questions, text: TextWriter) -> Iterator[str]:
    yield f'<ol class="questions" start="{panel.items[0].number}">'
    for question in panel.items:
        yield f"<li><b>{question.number}.</b><div>{text.optional('p', question.text)}"
        if question.answer:
            yield _titled(question.answer, question.reason, text)
        elif question.choices:
            widest = max(_ems(choice.text) for choice in question.choices) + _BESIDE_A_CHOICE
            columns = choices_in_a_row(len(question.choices), int(_ROW_OF_CHOICES / widest))
            yield f'<ol class="choices" style="--columns:{columns}">'
            yield from (
                f"<li><b>{choice.letter}</b>{text.element('p', choice.text)}</li>" for choice in question.choices
            )
            yield "</ol>"
        yield '<div class="line"></div>' * question.lines + "</div></li>"
    yield "</ol>"


def _specimen(panel: Specimen, text: TextWriter) -> Iterator[str]:
    yield '<div class="specimen"><div class="sheet">'
    yield from _field_group(FieldGroup((), panel.header), text)
    yield from (text.element("p", spans) for spans in panel.paragraphs)
    yield "</div>"
    if panel.annotations:
        notes = (f"<li><b>{n.number}</b><div>{_titled(n.title, n.text, text)}</div></li>" for n in panel.annotations)
        yield from ["<ol>", *notes, "</ol>"]
    yield "</div>"

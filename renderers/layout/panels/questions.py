"""Questions on a page: each with its number, then its choices or ruled lines."""

from collections.abc import Iterator, Sequence

from docgen.renderers.book.blocks import Choice, Question, Questions
from docgen.renderers.layout.drawing import LEADING, Box, Drawing, Frame, Part, Passage, Surface
from docgen.renderers.layout.panels.grid import Columns, line
from docgen.renderers.layout.panels.text import height_of, stacked, unwrapped_width
from docgen.text.inline import literal

# In sizes of the body text.
_INDENT = 2
_LETTER = 1.7
_GUTTER = 1.2
_ABOVE_CHOICE = 0.45
_BETWEEN_QUESTIONS = 0.6  # as well as the gap between pieces
_LINE_PITCH = 2.4  # about 9 mm, as in an exercise book


def draw_questions(panel: Questions, surface: Surface) -> list[Drawing]:
    return [_question(question, surface, is_last=question is panel.items[-1]) for question in panel.items]


def choices_in_a_row(count: int, most: int) -> int:
    """All of them, or four as two and two, or else one."""
    if count <= most:
        return count
    return 2 if most >= 2 and count % 2 == 0 else 1


def _question(question: Question, surface: Surface, *, is_last: bool) -> Drawing:
    size, colors = surface.size, surface.theme.colors
    number = Passage(literal(f"{question.number}."), size, colors.accent, bold=True)
    left = max(size * _INDENT, unwrapped_width([number], surface))
    width = surface.width - left
    text = stacked(
        Passage(question.text, size, colors.text),
        Passage(question.answer, size, colors.accent, bold=True, space_before=size * _ABOVE_CHOICE),
        Passage(question.reason, size, colors.muted),
    )
    bottom = max(height_of(text, width, surface), size * LEADING)
    boxes = [
        Box(frame=Frame(0, 0, left, size * LEADING), text=[number]),
        Box(frame=Frame(left, 0, width, bottom), text=text),
    ]
    if question.choices and not question.answer:
        boxes += _choices(question.choices, Frame(left, bottom, width, 0), surface)
        bottom = boxes[-1].frame.y + boxes[-1].frame.height
    parts: list[Part] = [box for box in boxes if box.text]
    for _ in range(question.lines):
        bottom += size * _LINE_PITCH
        parts.append(line((left, bottom), (surface.width, bottom), colors.muted, 0.5))
    return Drawing(surface.width, bottom + (0 if is_last else size * _BETWEEN_QUESTIONS), parts)


def _choices(choices: Sequence[Choice], place: Frame, surface: Surface) -> Iterator[Box]:
    size, colors = surface.size, surface.theme.colors
    texts = [Passage(choice.text, size, colors.text) for choice in choices]
    hang, gap, top = size * _LETTER, size * _GUTTER, place.y
    most = Columns.at_least(hang + unwrapped_width(texts, surface), place.width, gap).number
    columns = Columns(place.width, choices_in_a_row(len(choices), most), gap)
    for start in range(0, len(choices), columns.number):
        row = range(start, start + columns.number)
        height = max(height_of([texts[index]], columns.width - hang, surface) for index in row)
        top += size * _ABOVE_CHOICE
        for index in row:
            left = place.x + columns.left(index - start)
            letter = Passage(literal(choices[index].letter), size, colors.accent, bold=True)
            yield Box(frame=Frame(left, top, hang, size * LEADING), text=[letter])
            yield Box(frame=Frame(left + hang, top, columns.width - hang, height), text=stacked(texts[index]))
        top += height

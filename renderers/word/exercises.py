"""Questions and specimens as tables, whose text can be edited."""

from collections.abc import Iterator
from dataclasses import replace

from docgen.renderers.book.blocks import FieldGroup, Question, Questions, Specimen
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.markup import W
from docgen.renderers.word.panel_text import description_of, em_of, stacked
from docgen.renderers.word.panels import field_paragraphs
from docgen.renderers.word.place import Place
from docgen.renderers.word.tables import layout_cell, layout_table
from docgen.renderers.word.text import Indent, ParagraphWriter
from docgen.text.inline import Spans, bolded, joined, literal

# In ems.
_NUMBER = 2.2
_LETTER = 1.7
_PADDING = 0.9

_SHARE_OF_SHEET = 0.6  # of the width, beside notes


def questions_table(panel: Questions, place: Place, writer: ParagraphWriter) -> Element:
    """A row for each, which keeps it on one page."""
    widths = [em_of(writer) * _NUMBER, place.width - em_of(writer) * _NUMBER]
    rows = (
        [
            layout_cell(stacked(["Question Number"], [literal(f"{question.number}.")], place, writer), writer),
            layout_cell(_question(question, widths[1], place, writer), writer),
        ]
        for question in panel.items
    )
    return layout_table(
        "Questions", widths, rows, place, writer, description=description_of(q.text for q in panel.items)
    )


def _question(question: Question, width: float, place: Place, writer: ParagraphWriter) -> Iterator[Element]:
    yield from stacked(
        ("Question", "Step Title", "Step Text"), (question.text, question.answer, question.reason), place, writer
    )
    for choice in () if question.answer else question.choices:
        yield _hanging("Choice", choice.letter, choice.text, place, writer)
    for _ in range(question.lines):
        yield writer.line_to_write_on("Answer Line", width, rtl=place.rtl)


def _hanging(style: str, marker: str, text: Spans, place: Place, writer: ParagraphWriter) -> Element:
    hang = em_of(writer) * _LETTER
    content = [*writer.runs(literal(marker), place.rtl, "Marker"), W("r", W("tab")), *writer.runs(text, place.rtl)]
    return writer.paragraph(style, content=content, indent=Indent(start=hang, hanging=hang), rtl=place.rtl)


def specimen_table(panel: Specimen, place: Place, writer: ParagraphWriter) -> Element:
    em, colors = em_of(writer), writer.styles.theme.colors
    width = place.width * (_SHARE_OF_SHEET if panel.annotations else 1)
    inside = replace(place, width=width - 2 * em * _PADDING)
    sheet = [
        *field_paragraphs(FieldGroup((), panel.header), inside, writer, style="Specimen Header"),
        *(writer.paragraph("Specimen Text", spans) for spans in panel.paragraphs),
    ]
    edges = (W(side, val="single", sz=6, color=colors.rule) for side in ("top", "left", "bottom", "right"))
    cells = [layout_cell(sheet, writer, W("tcBorders", *edges))]
    if panel.annotations:
        cells.append(layout_cell(_notes(panel, place, writer), writer))
    widths = [width, place.width - width][: len(cells)]
    return layout_table("Specimen", widths, [cells], place, writer, description=description_of(panel.paragraphs[:1]))


def _notes(panel: Specimen, place: Place, writer: ParagraphWriter) -> Iterator[Element]:
    for note in panel.annotations:
        yield _hanging("Annotation", str(note.number), joined([bolded(note.title), note.text]), place, writer)

"""Key figures, cards and fields as tables, whose text can be edited and grows its cell."""

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from docgen.renderers.book.blocks import Card, Cards, FieldGroup, Fields, KeyFigure, KeyFigures, Panel, Steps
from docgen.renderers.layout.panels.grid import Columns, balanced_rows
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.markup import W
from docgen.renderers.word.panel_text import description_of, em_of, least_width, stacked, widest
from docgen.renderers.word.place import Place
from docgen.renderers.word.shapes import inline_icon
from docgen.renderers.word.steps import steps_table
from docgen.renderers.word.table_styles import TILE_GAP
from docgen.renderers.word.tables import layout_cell, layout_table
from docgen.renderers.word.text import Indent, ParagraphWriter

# In ems.
_ICON = 1.8
_OPEN_GAP = 1.8
_NARROWEST_FIGURE, _NARROWEST_CARD, _NARROWEST_GROUP = 6.5, 10, 12
_VALUE, _SMALL_VALUE = 2.1, 1.4

_MOST_CARDS_IN_A_ROW = 4
_WIDEST_LABELS = 0.5  # of their group


def panel_table(panel: Panel, place: Place, writer: ParagraphWriter) -> Element:
    match panel:
        case KeyFigures():
            return _key_figures(panel.items, place, writer)
        case Cards():
            return _cards(panel.items, place, writer)
        case Steps():
            return steps_table(panel, place, writer)
        case Fields():
            return _fields(panel.groups, place, writer)
        case _:
            assert_never(panel)


def _key_figures(figures: Sequence[KeyFigure], place: Place, writer: ParagraphWriter) -> Element:
    em, values = em_of(writer), widest(figure.value for figure in figures)
    labels = least_width([text for figure in figures for text in (figure.label, figure.change)], most_lines=3)
    narrowest = max(_NARROWEST_FIGURE, values * _SMALL_VALUE, labels)
    columns = _tile_columns("Key Figures", len(figures), narrowest * em, place, writer)
    if len(figures) == 1:  # one alone is not stretched far past its text
        wanted = (max(values * _VALUE, widest([figures[0].label, figures[0].change])) + 2) * em
        columns = columns._replace(total=min(place.width, max(wanted, place.width / 3)))
    room = columns.width - 2 * writer.styles.cell_padding("Key Figures")
    value_style = "Key Figure" if values * _VALUE * em <= room else "Key Figure Small"
    styles = (value_style, "Key Figure Label", "Key Figure Change")
    contents = [stacked(styles, (figure.value, figure.label, figure.change), place, writer) for figure in figures]
    description = description_of(figure.label for figure in figures)
    return _side_by_side("Key Figures", contents, columns, place, writer, description=description)


def _cards(cards: Sequence[Card], place: Place, writer: ParagraphWriter) -> Element:
    em, has_icons = em_of(writer), any(card.icon for card in cards)

    def content_of(card: Card) -> list[Element]:
        text = stacked(("Card Title", "Card Text"), (card.title, card.text), place, writer)
        if card.icon:
            accent, alt = writer.styles.theme.colors.accent, card.icon.replace("-", " ")
            icon = inline_icon(card.icon, em * _ICON, accent, writer, alt=alt)
            return [writer.paragraph("Panel Icon", content=[icon], rtl=place.rtl), *text]
        # It leaves the room of an icon, so that the titles stand in line.
        return [writer.paragraph("Panel Icon", before=em * _ICON - 1), *text] if has_icons else text

    texts = least_width([text for card in cards for text in (card.title, card.text)], most_lines=9)
    narrowest = max(max(_NARROWEST_CARD, texts) * em, place.width / (_MOST_CARDS_IN_A_ROW + 1))
    columns = _tile_columns("Cards", len(cards), narrowest, place, writer)
    description = description_of(card.title for card in cards)
    return _side_by_side("Cards", [*map(content_of, cards)], columns, place, writer, description=description)


def _fields(groups: Sequence[FieldGroup], place: Place, writer: ParagraphWriter) -> Element:
    em = em_of(writer)
    needs = (_labels_width(group) + least_width([f.value for f in group.items], most_lines=3) for group in groups)
    columns = _columns(len(groups), max(_NARROWEST_GROUP, *needs) * em, place.width, _OPEN_GAP * em)
    contents = [list(_group(group, columns.width, place, writer)) for group in groups]
    description = description_of(group.title for group in groups)
    return _side_by_side("Fields", contents, columns, place, writer, description=description)


def _labels_width(group: FieldGroup) -> float:
    width = widest(field.label for field in group.items)
    return width + 0.6 if width else 0


def _group(group: FieldGroup, width: float, place: Place, writer: ParagraphWriter) -> Iterator[Element]:
    yield from stacked(["Field Title"], [group.title], place, writer)
    hanging = _labels_width(group) * em_of(writer)
    is_beside = hanging <= width * _WIDEST_LABELS  # or else a value stands under its label
    for field in group.items:
        label = [*writer.runs(field.label, place.rtl, "Field Label"), W("r", W("tab" if is_beside else "br"))]
        content = [*(label if field.label else ()), *writer.runs(field.value, place.rtl)]
        indent = Indent(start=hanging, hanging=hanging) if field.label and is_beside else None
        yield writer.paragraph("Field", content=content, indent=indent, rtl=place.rtl)


def _tile_columns(style: str, count: int, text_width: float, place: Place, writer: ParagraphWriter) -> Columns:
    gap = TILE_GAP if writer.styles.theme.filled else _OPEN_GAP * em_of(writer)
    return _columns(count, text_width + 2 * writer.styles.cell_padding(style), place.width, gap)


def _columns(count: int, narrowest: float, total: float, gap: float) -> Columns:
    rows = balanced_rows(range(count), Columns.at_least(narrowest, total, gap).number)
    return Columns(total, len(rows[0]), gap)


def _side_by_side(
    style: str,
    contents: Sequence[list[Element]],
    columns: Columns,
    place: Place,
    writer: ParagraphWriter,
    *,
    description: str,
) -> Element:
    """Word's spacing of cells would also indent the outer ones, so empty columns make the gaps."""

    def gap() -> Element:
        return layout_cell([], writer, W("tcMar", W("left", w=0, type="dxa"), W("right", w=0, type="dxa")))

    def cells_of(row: Iterable[list[Element]]) -> list[Element]:
        return [cell for content in row for cell in (gap(), layout_cell(content, writer))][1:]

    widths = ([columns.gap, columns.width] * columns.number)[1:]
    rows = map(cells_of, balanced_rows(contents, columns.number))
    return layout_table(style, widths, rows, place, writer, description=description)

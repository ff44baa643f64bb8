"""Key figures, cards and fields as tables, whose text can be edited and grows its cell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from docgen.renderers.book.blocks import Card, Cards, FieldGroup, Fields, KeyFigure, KeyFigures, Steps
from docgen.renderers.layout.panels.grid import Columns, balanced_rows, widths_of_groups
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.markup import W, shade
from docgen.renderers.word.panel_text import description_of, em_of, least_width, stacked, widest
from docgen.renderers.word.place import Place
from docgen.renderers.word.shapes import inline_icon
from docgen.renderers.word.steps import steps_table
from docgen.renderers.word.style_specs import KEY_FIGURE_SIZES
from docgen.renderers.word.table_styles import TILE_GAP
from docgen.renderers.word.tables import layout_cell, layout_table
from docgen.renderers.word.text import Indent, ParagraphWriter
from docgen.text.inline import Span

# In ems.
_ICON = 1.8
_OPEN_GAP = 1.8
_WIDEST_LABEL, _AFTER_LABEL = 11, 0.9
_FIELDS_GAP, _SHORT_VALUE = 1.5, 7
_NARROWEST_FIGURE, _NARROWEST_CARD, _NARROWEST_GROUP = 6.5, 10, 10

_LABELS_SHARE = 0.4  # of a wide group
_MOST_CARDS_IN_A_ROW = 4


def panel_table(panel: KeyFigures | Cards | Steps | Fields, place: Place, writer: ParagraphWriter) -> Element:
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
    (_, largest), *_, (smallest_style, smallest) = KEY_FIGURE_SIZES.items()
    narrowest = max(_NARROWEST_FIGURE, values * smallest, labels)
    columns = _tile_columns("Key Figures", len(figures), narrowest * em, place, writer)
    if len(figures) == 1:  # one alone is not stretched far past its text
        wanted = (max(values * largest, widest([figures[0].label, figures[0].change])) + 2) * em
        columns = columns._replace(total=min(place.width, max(wanted, place.width / 3)))
    room = columns.width - 2 * writer.styles.cell_padding("Key Figures")
    value_style = next((name for name, ems in KEY_FIGURE_SIZES.items() if values * ems * em <= room), smallest_style)
    styles = (value_style, "Key Figure Label", "Key Figure Change")
    contents = [stacked(styles, (figure.value, figure.label, figure.change), place, writer) for figure in figures]
    description = description_of(figure.label for figure in figures)
    return _side_by_side(
        "Key Figures", contents, columns.widths, place, writer, gap=columns.gap, description=description
    )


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
    return _side_by_side(
        "Cards", [*map(content_of, cards)], columns.widths, place, writer, gap=columns.gap, description=description
    )


def _fields(groups: Sequence[FieldGroup], place: Place, writer: ParagraphWriter) -> Element:
    em = em_of(writer)
    gap, needs = _FIELDS_GAP * em, [max(_NARROWEST_GROUP, _least_group_width(group)) * em for group in groups]
    widths = widths_of_groups(needs, place.width, gap)
    contents = [list(field_paragraphs(group, replace(place, width=min(widths)), writer)) for group in groups]
    description = description_of(group.title for group in groups)
    return _side_by_side("Fields", contents, widths, place, writer, gap=gap, description=description)


def _least_group_width(group: FieldGroup) -> float:
    values = [field.value for field in group.items if field.label]
    beside = max(least_width(values, most_lines=3), min(widest(values), _SHORT_VALUE))
    lines = least_width([field.value for field in group.items if not field.label], most_lines=3)
    return max(_labels_width(group, _WIDEST_LABEL) + beside, lines)


def _labels_width(group: FieldGroup, limit: float) -> float:
    """Of those that are short enough to stand beside their values."""
    widths = (widest([field.label]) for field in group.items if field.label)
    return max((width + _AFTER_LABEL for width in widths if width <= limit), default=0)


def field_paragraphs(
    group: FieldGroup, place: Place, writer: ParagraphWriter, *, style: str = "Field"
) -> Iterator[Element]:
    yield from stacked(["Field Title"], [group.title], place, writer)
    em = writer.styles.size_of(style)
    limit = max(_WIDEST_LABEL, place.width / em * _LABELS_SHARE)
    hanging = _labels_width(group, limit) * em
    for field in group.items:
        if field.is_blank:
            lead = [*writer.runs((*field.label, Span("\u2002")), place.rtl, "Field Label")] if field.label else []
            yield writer.line_to_write_on("Answer Line", place.width, lead, rtl=place.rtl)
            continue
        is_beside = widest([field.label]) <= limit
        label = [*writer.runs(field.label, place.rtl, "Field Label"), W("r", W("tab" if is_beside else "br"))]
        content = [*(label if field.label else ()), *writer.runs(field.value, place.rtl)]
        indent = Indent(start=hanging, hanging=hanging) if field.label and is_beside else None
        yield writer.paragraph(style, content=content, indent=indent, rtl=place.rtl)


def _tile_columns(style: str, count: int, text_width: float, place: Place, writer: ParagraphWriter) -> Columns:
    gap = TILE_GAP if writer.styles.theme.filled else _OPEN_GAP * em_of(writer)
    return _columns(count, text_width + 2 * writer.styles.cell_padding(style), place.width, gap)


def _columns(count: int, narrowest: float, total: float, gap: float) -> Columns:
    rows = balanced_rows(range(count), Columns.at_least(narrowest, total, gap).number)
    return Columns(total, len(rows[0]), gap)


def _side_by_side(
    style: str,
    contents: Sequence[list[Element]],
    widths: Sequence[float],
    place: Place,
    writer: ParagraphWriter,
    *,
    gap: float,
    description: str,
) -> Element:
    """Word's spacing of cells would also indent the outer ones, so empty columns make the gaps."""

    def between() -> Element:
        return layout_cell([], writer, W("tcMar", W("left", w=0, type="dxa"), W("right", w=0, type="dxa")))

    def blank() -> Element:
        return layout_cell([], writer, W("tcBorders", W("top", val="nil")), shade("FFFFFF"))

    def cells_of(row: Sequence[list[Element]]) -> list[Element]:
        tiles = [layout_cell(content, writer) for content in row] + [blank() for _ in range(len(row), len(widths))]
        return [cell for tile in tiles for cell in (between(), tile)][1:]

    grid = [length for width in widths for length in (gap, width)][1:]
    rows = map(cells_of, balanced_rows(contents, len(widths)))
    return layout_table(style, grid, rows, place, writer, description=description)

"""Blocks into the strips of one column of text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from docgen.renderers.book.blocks import (
    Block,
    Callout,
    Cards,
    Chart,
    Code,
    Diagram,
    Equation,
    Fields,
    Figure,
    Heading,
    Item,
    KeyFigures,
    LetterOpening,
    List,
    Panel,
    Paragraph,
    Questions,
    Quote,
    Rule,
    Specimen,
    Steps,
    Table,
)
from docgen.renderers.book.floats import introduces
from docgen.renderers.layout.callouts import callout_look
from docgen.renderers.layout.drawing import Frame
from docgen.renderers.layout.typesetting import Type
from docgen.renderers.pdf import drawings, exhibits, letter, tables, title
from docgen.renderers.pdf.column import Column
from docgen.renderers.pdf.marks import OVERLAP, Mark, Shifted, Strip, Stroke, Tag, box, keep_together, stack_height
from docgen.text.inline import Span, Spans, literal

_TALLEST_UNBROKEN_CALLOUT = 0.25  # of a page


def strips_of(column: Column, blocks: Sequence[Block]) -> list[Strip]:
    strips: list[Strip] = []
    for previous, block in zip([None, *blocks], blocks, strict=False):
        added = _strips_of_block(column, block)
        if not added:
            continue
        if isinstance(previous, Heading):
            added[0].space_before = column.size * (0.8 if isinstance(block, Heading | Callout | Panel) else 0.55)
        elif isinstance(previous, Equation):
            added[0].space_before = max(added[0].space_before, column.size * 0.9)
        elif isinstance(previous, Paragraph) and not previous.is_sign_off:
            strips[-1].keep_with_next = isinstance(block, List | Equation | Code) and introduces(previous)
        elif previous and not isinstance(previous, List | LetterOpening):
            added[0].space_before = max(
                added[0].space_before, column.size * (2.2 if isinstance(previous, Fields) else 1.4)
            )
        if isinstance(block, Paragraph) and (block.is_sign_off or block.is_source) and strips:
            strips[-1].keep_with_next = True
        for strip in added:
            strip.block, strip.ends_block = block, strip is added[-1]
        strips += added
    return strips


def references(column: Column) -> list[Strip]:
    book, type = column.book, column.small
    if not book.references:
        return []
    strips, whole = _sources_heading(column), Tag("L", numbering="Decimal")
    indent = type.size * (1.6 + 0.6 * len(str(len(book.references))))
    if work := book.only_work:
        strips += column.text(literal(work), type, column.theme.colors.text, column.tag("P"), before=type.size * 0.5)
        keep_together([*strips, Strip(0)])
    for reference in book.references:
        item = Tag("LI", whole)
        entry = column.hanging(
            literal(reference.place if work else reference.text), type, Tag("BibEntry", Tag("LBody", item)),
            marker=f"[{reference.number}]", label=Tag("Lbl", item), indent=indent, hang=indent,
        )  # fmt: skip
        entry[0].anchor = reference.anchor
        entry[0].space_before += column.size * 0.4 * (reference.number == 1 and book.has_cover)
        strips += entry
    return strips


def _sources_heading(column: Column) -> list[Strip]:
    """In a short paper they are a note at its end, and no chapter."""
    block = column.book.sources_heading
    if column.book.has_cover:
        return heading(column, block)
    type, tag = column.small._replace(bold=True), Tag("H", column.parent, number=block.level)
    strips = _under_a_rule(column, block.spans, type, column.theme.colors.heading, tag)
    strips[0].heading, strips[0].anchor, strips[-1].keep_with_next = block, block.anchor, True
    return strips


def heading(column: Column, block: Heading) -> list[Strip]:
    genre, theme = column.book.genre, column.theme
    size = genre.heading_size(block.level, theme.font_size) * column.size / theme.font_size
    strips = column.text(
        block.spans, column.display(size), theme.colors.heading, Tag("H", column.parent, number=block.level),
        leading=1.3, before=size * (0.8 if genre.informal else 1.4), balanced=True,
    )  # fmt: skip
    strips[0].heading, strips[0].anchor = block, block.anchor
    for strip in strips:
        strip.keep_with_next = True
    return strips


def _under_a_rule(column: Column, spans: Spans, type: Type, color: str, tag: Tag) -> list[Strip]:
    rule = Stroke([(0, 0), (column.width, 0)], column.theme.colors.rule, 0.5)
    above = Strip(column.size * 0.5, [rule], column.size * 1.6, keep_with_next=True)
    return [above, *column.text(spans, type, color, tag)]


def _strips_of_block(column: Column, block: Block) -> list[Strip]:
    colors = column.theme.colors
    match block:
        case Heading():
            return heading(column, block)
        case Paragraph(is_sign_off=True):
            return letter.sign_off(column, block)
        case Paragraph(is_source=True):
            return _under_a_rule(column, block.spans, column.small, colors.muted, column.tag("P"))
        case LetterOpening():
            return letter.opening(column, block) or [
                *(title.title_head(column) if block.title else ()),
                *strips_of(column, block.reduced),
            ]
        case Paragraph():
            color, gap = colors.error if block.error else colors.text, column.size * 0.7
            return column.text(
                block.spans, column.body, color, column.tag("P"), before=gap, hyphenated=column.hyphenates
            )
        case List():
            return list(_list(column, block))
        case Table():
            return tables.table(column, block)
        case Figure():
            return exhibits.figure(column, block)
        case Chart():
            return exhibits.chart(column, block)
        case Diagram():
            return exhibits.diagram(column, block)
        case Equation():
            return exhibits.equation(column, block)
        case Code():
            return exhibits.code(column, block)
        case Quote():
            return _quote(column, block)
        case Callout():
            return _callout(column, block)
        case KeyFigures() | Cards() | Steps() | Fields() | Questions() | Specimen():
            return exhibits.panel(column, block) or strips_of(column, block.reduced)
        case Rule():
            line = Stroke([(0, 0), (column.width, 0)], colors.rule, 0.75)
            return [Strip(0.75, [line], column.size * 1.4)]
        case _:
            assert_never(block)


def _list(column: Column, block: List) -> Iterator[Strip]:
    size = column.size
    hang = max(1.5, *(column.measure(item.marker) + 0.5 for item in block.items)) * size
    for index, (item, tag) in enumerate(_tagged_items(block, column.parent)):
        indent = column.indent(min(hang * (item.depth + 1), column.width / 2) + size * 0.3)
        assert tag.parent
        strips = column.hanging(
            item.spans, column.body, Tag("P", tag),
            marker=item.marker, label=Tag("Lbl", tag.parent), indent=indent, hang=hang,
        )  # fmt: skip
        follows_blocks = index > 0 and bool(block.items[index - 1].blocks)
        strips[0].space_before = size * (0.25 if index and not follows_blocks else 0.7)
        if inner := strips_of(column.narrowed(indent, tag), item.blocks):
            inner[0].space_before = size * (0.25 if isinstance(item.blocks[0], List) else 0.5)
            strips[-1].keep_with_next = len(strips) == 1
            rtl = column.book.rtl or column.book.reads_rtl(item.spans)
            strips += _nested(inner, 0 if rtl else indent, lambda _: [])
        yield from strips


def _tagged_items(block: List, parent: Tag | None) -> Iterator[tuple[Item, Tag]]:
    """Each item with the tag of its body, in which the list of any deeper items stands."""
    open_items: list[tuple[Item, Tag, Tag]] = []
    for item in block.items:
        whole = None
        while open_items and open_items[-1][0].depth >= item.depth:
            earlier, its_list, _ = open_items.pop()
            whole = its_list if (earlier.number is None) == (item.number is None) else None
        holder = open_items[-1][2] if open_items else parent
        whole = whole or Tag("L", holder, numbering="Disc" if item.number is None else "Decimal")
        body = Tag("LBody", Tag("LI", whole))
        open_items.append((item, whole, body))
        yield item, body


def _nested(strips: Sequence[Strip], left: float, ground: Callable[[float], list[Mark]]) -> list[Strip]:
    """The strips moved in, on a ground of a given height that also fills the gaps between them."""

    def moved(strip: Strip, gap: float) -> Strip:
        under = [Shifted(0, -gap, ground(gap + strip.height))]
        head = moved(strip.table_head, 0) if strip.table_head else None
        return replace(strip, marks=[*under, Shifted(left, 0, strip.marks)], table_head=head, most_shrink=0)

    return [moved(strip, strip.space_before if index else 0) for index, strip in enumerate(strips)]


def _quote(column: Column, quote: Quote) -> list[Strip]:
    book, colors, size = column.book, column.theme.colors, column.size
    indent = column.indent(size * 3.2) / 2
    inner = column.narrowed(2 * indent, column.tag("BlockQuote"))
    type = Type(column.theme.fonts.heading.pdf, size * 1.08, italic=True)
    strips = [
        strip
        for spans in quote.paragraphs or ([] if quote.blocks else [()])
        for strip in inner.text(spans, type, colors.text, inner.tag("P"), before=size * 0.4)
    ]
    strips += strips_of(inner, quote.blocks)
    if quote.attribution:
        strips[-1].keep_with_next = True
        source = (Span("— "), *quote.attribution)
        strips += inner.text(source, column.small, colors.muted, inner.tag("P"), before=size * 0.4)
    strips[0].space_before = size * 1.2
    x = column.width - 2 if book.rtl or any(map(book.reads_rtl, quote.paragraphs)) else 0
    return _nested(strips, indent, lambda height: [box(x, 0, 2, height + OVERLAP, colors.accent)])


def _callout(column: Column, callout: Callout) -> list[Strip]:
    from docgen.renderers.layout.icons import icon

    size, look = column.size, callout_look(callout.kind, column.theme.colors)
    rtl = column.book.rtl or column.book.reads_rtl(callout.title)
    pad, bar, side = column.indent(size * 2.2) / 2, size * 0.28, size * 1.15
    inner = replace(column.narrowed(2 * pad, column.tag("Div")), is_tinted=True)
    beside = side + size * 0.5
    label = inner.text(
        callout.title, column.body._replace(bold=True), look.accent, inner.tag("P"),
        left=0 if rtl else beside, width=inner.width - beside, align="right" if rtl else "left",
    )  # fmt: skip
    frame = Frame(inner.width - side if rtl else 0, 0, side, label[0].height)
    label[0].marks.append(drawings.outline_mark(icon(look.icon, frame, look.accent)))
    if text := strips_of(inner, callout.blocks):
        text[0].space_before = size * (0.2 if isinstance(callout.blocks[0], Paragraph | List) else 0.5)
    ends_in_text = not callout.blocks or isinstance(callout.blocks[-1], Paragraph | List)
    foot = Strip(size * 0.75 if ends_in_text else pad)
    strips = [Strip(size * 0.75, space_before=size * 1.3), *label, *text, foot]
    is_short = stack_height(strips) < column.height * _TALLEST_UNBROKEN_CALLOUT
    keep_together(strips if is_short else strips[: len(label) + 2])
    keep_together(strips[-2:])

    def ground(height: float) -> list[Mark]:
        edge = box(column.width - bar if rtl else 0, 0, bar, height + OVERLAP, look.accent)
        return [box(0 if rtl else bar, 0, column.width - bar, height + OVERLAP, look.fill), edge]

    return _nested(strips, pad, ground)

"""Markdown into blocks. Models put lists, tables and formulas inside paragraphs; those become real ones."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import TYPE_CHECKING

from docgen import document as source
from docgen.renderers.book.blocks import Block, Callout, Item, List, Paragraph, Quote, Rule
from docgen.renderers.book.exhibits import Exhibits
from docgen.renderers.book.links import Links
from docgen.text import inline
from docgen.text.inline import Spans, clean

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

DEEPEST_LIST = 8  # Word and PowerPoint have nine levels
_BLOCK_MARKUP = re.compile(
    r"^ {0,3}(#{1,6} |[-*+] |\d{1,2}[.)] |>[ \n\[]|```|~~~|\|.*\||[-*_ ]{3,}$|\$\$|\\\[|\[\^\S+\]:|!\[)|-:? ?\| ?:?-",
    re.M,
)
_BLANK_LINE = re.compile(r"\n\s*\n")


@dataclass
class Prose:
    links: Links
    exhibits: Exhibits
    blocks_of_section: Callable[[source.AnySection], Iterable[Block]]

    def spans(self, text: str) -> Spans:
        return inline.parse(clean(text).strip(), self.links)

    def paragraphs(self, text: str) -> tuple[Spans, ...]:
        return tuple(spans for piece in _BLANK_LINE.split(clean(text)) if (spans := self.spans(piece)))

    def inline_pictures(self) -> list[Block]:
        """Those that the text so far has named inside its lines."""
        images, self.links.pictures = self.links.pictures, []
        return [self.exhibits.figure(image) for image in images]

    def blocks(self, text: str) -> list[Block]:
        text = clean(text)
        if _BLOCK_MARKUP.search(text):
            from docgen.text.markdown.parser import TooLarge, parse_blocks

            try:
                return self._blocks_of(parse_blocks(text, self.links.dialect).children)
            except TooLarge as error:
                self.links.job.warn("markdown", f"A text is shown without its layout: its {error}.")
        return [*map(Paragraph, self.paragraphs(text)), *self.inline_pictures()]

    def callout(self, callout: source.Callout, blocks: Sequence[Block]) -> Callout:
        title = self.spans(callout.title) or inline.literal(getattr(self.exhibits.book.labels, callout.kind))
        return Callout(callout.kind, title, tuple(blocks))

    def items(self, entries: Sequence[str | source.ListItem], start: int | None, depth: int = 0) -> Iterator[Item]:
        """`start` is None for bullets."""
        for index, given in enumerate(entries):
            entry = source.ListItem(text=given) if isinstance(given, str) else given
            # One line is never a block, so that an item may start with "1." or "#".
            blocks = self.blocks(entry.text) if "\n" in entry.text.strip() else [Paragraph(self.spans(entry.text))]
            item = Item((), min(depth, DEEPEST_LIST), None if start is None else start + index, entry.checked)
            yield from _holding(item, [*blocks, *self.inline_pictures()])
            yield from self.items(entry.items, None if start is None else 1, depth + 1)

    def _blocks_of(self, nodes: Iterable["SyntaxTreeNode"]) -> list[Block]:
        return [block for node in nodes for block in [*self._blocks_of_node(node), *self.inline_pictures()]]

    def _blocks_of_node(self, node: "SyntaxTreeNode") -> Iterable[Block]:
        from docgen.text import elements

        if section := elements.leaf_section(node):
            return list(self.blocks_of_section(section))
        match node.type:
            case "bullet_list" | "ordered_list":
                return [List(tuple(self._items_of(node)))]
            case "blockquote":
                blocks = self._blocks_of(node.children)
                opening = [block.spans for block in takewhile(_is_paragraph, blocks) if isinstance(block, Paragraph)]
                return [Quote(tuple(opening), (), tuple(blocks[len(opening) :]))] if blocks else []
            case "alert":
                callout, children = elements.alert_parts(node)
                return [self.callout(callout, self._blocks_of(children))]
            case "hr":
                return [Rule()]
            case "footnote_reference":
                label, text = str(node.meta["label"]), elements.inline_source(node)
                is_marked = self.links.define(label, text)
                return [] if is_marked else [Paragraph((inline.Span(f"[^{label}]: "), *self.spans(text)))]
        return map(Paragraph, self.paragraphs(elements.inline_source(node)))

    def _items_of(self, node: "SyntaxTreeNode") -> Iterator[Item]:
        for number, child in enumerate(node.children, int(node.attrs.get("start", 1))):
            item = Item((), 0, number if node.type == "ordered_list" else None, child.meta.get("checked"))
            yield from _holding(item, self._blocks_of(child.children))


def _is_paragraph(block: Block) -> bool:
    return isinstance(block, Paragraph)


def _holding(item: Item, blocks: Sequence[Block]) -> Iterator[Item]:
    """The item with these blocks. One list that is all that follows its text becomes deeper items."""
    if blocks and isinstance(blocks[0], Paragraph):
        item, blocks = replace(item, spans=blocks[0].spans), blocks[1:]
    if len(blocks) == 1 and isinstance(blocks[0], List):
        yield item
        yield from (replace(inner, depth=min(item.depth + 1 + inner.depth, DEEPEST_LIST)) for inner in blocks[0].items)
    else:
        yield replace(item, blocks=tuple(blocks))

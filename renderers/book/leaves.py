"""Which text stands with which picture, and on which page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from docgen.files.pictures import Picture
from docgen.renderers.book import Block, Book, Figure, Heading, Paragraph
from docgen.text.inline import Spans, cut, plain

SMALLEST_TYPE = 13.0


@dataclass
class Leaf:
    """Starts a page: at most one picture, and the text that goes with it."""

    figure: Figure | None
    blocks: list[Block]

    @property
    def length(self) -> int:
        return sum(len(plain(b.spans)) if isinstance(b, Paragraph | Heading) else 200 for b in self.blocks)


def cover_picture(book: Book) -> Picture | None:
    """From the middle: the first would come again on the next page, and the last gives the ending away."""
    pictures = book.pictures
    return pictures[len(pictures) // 2] if pictures else None


def leaves_by_chapter(book: Book) -> list[Leaf]:
    chapters: list[list[Block]] = []
    for block in book.blocks:
        if not chapters or (isinstance(block, Heading) and not isinstance(chapters[-1][-1], Heading)):
            chapters.append([])
        chapters[-1].append(block)
    return [leaf for chapter in chapters for leaf in _leaves_of(chapter)]


def plan_leaves(book: Book) -> list[Leaf]:
    """What follows the cover: the pages asked for, as far as the pictures and the text allow.

    With no number to meet, chapters without a picture run on in one leaf, over as many pages as they fill.
    """
    leaves = leaves_by_chapter(book)
    if not book.pages:
        flowed: list[Leaf] = []
        for has_picture, group in groupby(leaves, key=lambda leaf: leaf.figure is not None):
            alike = list(group)
            flowed += alike if has_picture else [Leaf(None, [block for leaf in alike for block in leaf.blocks])]
        return flowed
    while len(leaves) > book.pages - 1 and _merge_lightest(leaves):
        pass
    while len(leaves) < book.pages - 1 and _split_fullest(leaves):
        pass
    return leaves


def held_to_one_page(leaves: Sequence[Leaf], book: Book) -> list[Leaf]:
    """The leaves that decide the size of the type, because they may not run on."""
    return [leaf for leaf in leaves if leaf.figure or book.pages]


def _leaves_of(chapter: Sequence[Block]) -> list[Leaf]:
    # A chapter that ends on a picture puts each picture after its text; any other, before it.
    text_leads = isinstance(chapter[-1], Figure)
    leaves = [Leaf(None, [])]
    for block in chapter:
        if leaves[-1].figure and (text_leads or isinstance(block, Figure)):
            leaves.append(Leaf(None, []))
        if isinstance(block, Figure):
            leaves[-1].figure = block
        else:
            leaves[-1].blocks.append(block)
    return leaves


def _merge_lightest(leaves: list[Leaf]) -> bool:
    pairs = [index for index in range(len(leaves) - 1) if not (leaves[index].figure and leaves[index + 1].figure)]
    if not pairs:
        return False
    index = min(pairs, key=lambda i: leaves[i].length + leaves[i + 1].length)
    first, second = leaves[index : index + 2]
    leaves[index : index + 2] = [Leaf(first.figure or second.figure, first.blocks + second.blocks)]
    return True


def _split_fullest(leaves: list[Leaf]) -> bool:
    for index in sorted(range(len(leaves)), key=lambda i: -leaves[i].length):
        leaf = leaves[index]
        blocks = leaf.blocks
        if blocks and isinstance(blocks[-1], Paragraph) and all(isinstance(b, Heading) for b in blocks[:-1]):
            blocks = [*blocks[:-1], *(Paragraph(half, blocks[-1].error) for half in halves(blocks[-1].spans))]
        points = [point for point in range(1, len(blocks)) if not isinstance(blocks[point - 1], Heading)]
        if points:
            point = min(points, key=lambda p: abs(Leaf(None, blocks[:p]).length - leaf.length / 2))
            leaves[index : index + 1] = [Leaf(leaf.figure, blocks[:point]), Leaf(None, blocks[point:])]
            return True
    return False


def sentence_ends(text: str) -> list[int]:
    from icu4py.breakers import SentenceBreaker

    return [end for _, end in SentenceBreaker(text, "en@ss=standard").segments()]


def halves(spans: Spans) -> list[Spans]:
    """Split at the end of the sentence nearest the middle; one sentence stays whole."""
    text = plain(spans)
    ends = sentence_ends(text)[:-1]
    if not ends:
        return [spans]
    middle = min(ends, key=lambda end: abs(end - len(text) / 2))
    return [cut(spans, 0, middle), cut(spans, middle)]

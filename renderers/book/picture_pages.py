"""Which text stands with which picture, and on which page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from docgen.files.pictures import Picture
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Figure, Heading, Paragraph
from docgen.renderers.book.lines import halves
from docgen.text.inline import plain

SMALLEST_TYPE = 13.0
SMALLEST_PICTURE = 0.55  # of its usual height, on a page with much text


@dataclass
class PicturePage:
    """Starts a page: at most one picture, and the text that goes with it."""

    figure: Figure | None
    blocks: list[Block]

    @property
    def all_blocks(self) -> list[Block]:
        return [self.figure, *self.blocks] if self.figure else self.blocks

    @property
    def length(self) -> int:
        return sum(len(plain(b.spans)) if isinstance(b, Paragraph | Heading) else 200 for b in self.blocks)


def cover_figure(book: Book) -> Figure | None:
    """The picture that was made for the cover alone."""
    return next((b for b in book.blocks if isinstance(b, Figure) and b.is_cover and b.picture), None)


def cover_picture(book: Book) -> Picture | None:
    """Its own, or one from the middle: the first would come again at once, and the last gives the ending away."""
    if figure := cover_figure(book):
        return figure.picture
    pictures = book.pictures
    return pictures[len(pictures) // 2] if pictures else None


def cover_alt(book: Book) -> str:
    figure = cover_figure(book)
    return (figure.alt if figure else "") or book.title


def pages_by_chapter(book: Book) -> list[PicturePage]:
    chapters: list[list[Block]] = []
    for block in book.blocks:
        if isinstance(block, Figure) and block.is_cover:
            continue
        if not chapters or (isinstance(block, Heading) and not isinstance(chapters[-1][-1], Heading)):
            chapters.append([])
        chapters[-1].append(block)
    return [page for chapter in chapters for page in _pages_of(chapter)]


def plan_picture_pages(book: Book) -> list[PicturePage]:
    """What follows the cover: the pages asked for, as far as the pictures and the text allow.

    With no number to meet, chapters without a picture become one, which runs on over as many pages as it fills.
    """
    pages = pages_by_chapter(book)
    if not book.pages:
        flowed: list[PicturePage] = []
        for has_picture, group in groupby(pages, key=lambda page: page.figure is not None):
            alike = list(group)
            flowed += alike if has_picture else [PicturePage(None, [block for page in alike for block in page.blocks])]
        return flowed
    while len(pages) > book.pages - 1 and _merge_lightest(pages):
        pass
    while len(pages) < book.pages - 1 and _split_fullest(pages):
        pass
    return pages


def held_to_one_page(pages: Sequence[PicturePage], book: Book) -> list[PicturePage]:
    """The pages that decide the size of the type, because they may not run on."""
    return [page for page in pages if page.figure or book.pages]


def _pages_of(chapter: Sequence[Block]) -> list[PicturePage]:
    # A chapter that ends on a picture puts each picture after its text; any other, before it.
    text_leads = isinstance(chapter[-1], Figure)
    pages = [PicturePage(None, [])]
    for block in chapter:
        if pages[-1].figure and (text_leads or isinstance(block, Figure)):
            pages.append(PicturePage(None, []))
        if isinstance(block, Figure):
            pages[-1].figure = block
        else:
            pages[-1].blocks.append(block)
    return pages


def _merge_lightest(pages: list[PicturePage]) -> bool:
    pairs = [index for index in range(len(pages) - 1) if not (pages[index].figure and pages[index + 1].figure)]
    if not pairs:
        return False
    index = min(pairs, key=lambda i: pages[i].length + pages[i + 1].length)
    first, second = pages[index : index + 2]
    pages[index : index + 2] = [PicturePage(first.figure or second.figure, first.blocks + second.blocks)]
    return True


def _split_fullest(pages: list[PicturePage]) -> bool:
    for index in sorted(range(len(pages)), key=lambda i: -pages[i].length):
        page = pages[index]
        blocks = page.blocks
        if blocks and isinstance(blocks[-1], Paragraph) and all(isinstance(b, Heading) for b in blocks[:-1]):
            blocks = [*blocks[:-1], *(Paragraph(half, blocks[-1].error) for half in halves(blocks[-1].spans))]
        points = [point for point in range(1, len(blocks)) if not isinstance(blocks[point - 1], Heading)]
        if points:
            point = min(points, key=lambda p: abs(PicturePage(None, blocks[:p]).length - page.length / 2))
            pages[index : index + 1] = [PicturePage(page.figure, blocks[:point]), PicturePage(None, blocks[point:])]
            return True
    return False

"""The paragraphs with which an exhibit may change places, if the page has no room for it in its own."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from docgen.renderers.book.floats import is_prose, may_float, refers_to
from docgen.renderers.pdf.marks import Strip


def floats(strips: Sequence[Strip], above: Strip) -> bool:
    """Whether they are a whole exhibit, and one that the text above does not lead into."""
    block, previous = strips[0].block, above.block
    return bool(block and previous and above.ends_block and strips[-1].ends_block and may_float(block, previous))


def last_paragraphs(page: list[Strip], exhibit: Strip, *, past_its_mention: bool) -> Iterator[list[Strip]]:
    """Ever more of them, but never the first under a heading."""
    for index in range(len(page) - 1, 0, -1):
        block, above = page[index].block, page[index - 1]
        if not (block and exhibit.block and is_prose(block)):
            return
        if above.ends_block:
            if refers_to(block, exhibit.block) and not past_its_mention:
                return
            if _is_prose(above) and not above.keep_with_next:
                yield page[index:]


def count_next_paragraphs(groups: Iterable[Sequence[Strip]], *, fits: Callable[[Sequence[Strip]], bool]) -> int:
    """How many of the first groups make whole paragraphs that fit."""
    text: list[Strip] = []
    whole = 0
    for count, group in enumerate(groups, 1):
        text += group
        if not (all(map(_is_prose, group)) and fits(text)):
            break
        whole = count if group[-1].ends_block else whole
    return whole


def _is_prose(strip: Strip) -> bool:
    return strip.block is not None and is_prose(strip.block)

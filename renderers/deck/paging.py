"""Breaking a text that one slide cannot hold."""

from collections.abc import Iterator, Sequence

from docgen.renderers.book.lines import sentence_ends
from docgen.renderers.deck.content import Boxed, SlideParagraph
from docgen.renderers.deck.prose import Setter
from docgen.renderers.layout.drawing import Frame
from docgen.text.inline import cut, plain

Paragraphs = tuple[SlideParagraph, ...]

_MOST_PAGES_EVENED = 5


def even_pages(setter: Setter, paragraphs: Sequence[SlideParagraph], frame: Frame) -> list[Paragraphs]:
    """So that the last is not a few lines above a void."""
    pages = list(_pages(setter, paragraphs, frame))
    if not 1 < len(pages) <= _MOST_PAGES_EVENED:
        return pages
    mean = sum(setter.height(paragraph, frame) for page in pages for paragraph in page) / len(pages)
    for slack in (1, 3):
        lower = frame._replace(height=min(mean + setter.size * slack, frame.height))
        evened = list(_pages(setter, paragraphs, lower))
        if len(evened) == len(pages) and all(setter.fits(page, frame) for page in evened):
            return evened
    return pages


def _pages(setter: Setter, paragraphs: Sequence[SlideParagraph], frame: Frame) -> Iterator[Paragraphs]:
    """Breaks between paragraphs where it can, and else between sentences."""
    page, room, most = list[SlideParagraph](), frame.height, setter.most_characters(frame)
    waiting = [part for paragraph in paragraphs for part in _divided(setter, paragraph, frame)][::-1]
    while waiting:
        paragraph = waiting.pop()
        room += 0 if page else setter.space(paragraph)
        # Only as much is measured as a slide could hold, or a long paragraph would be measured once for each slide.
        head = paragraph if paragraph.inset else paragraph._replace(spans=cut(paragraph.spans, 0, most))
        height = setter.height(head, frame)
        if (height <= room and head.spans == paragraph.spans) or (paragraph.inset and not page):
            page.append(paragraph)
            room -= height
            continue
        available = int((room - setter.space(paragraph)) / setter.line(head).leading)
        if not paragraph.inset and (not page or (available >= 3 and height > frame.height * 0.5)):
            text = plain(head.spans)
            end = _break_in(head, max(available, 1), setter, frame)
            page.append(paragraph._replace(spans=cut(head.spans, 0, len(text[:end].rstrip()))))
            if rest := cut(paragraph.spans, end):
                waiting.append(paragraph._replace(spans=rest, number=None, marker="", opens=False))
        else:
            waiting.append(paragraph)
            if len(page) > 1 and _leads_into(setter, page[-1], head, frame):
                waiting.append(page.pop())
        yield tuple(page)
        page, room = [], frame.height
    if page:
        yield tuple(page)


def _break_in(paragraph: SlideParagraph, lines: int, setter: Setter, frame: Frame) -> int:
    """The offset at which the text is cut, so that its first part has at most so many lines."""
    # As it is typed: a source's mark is not shown, but counts in offsets.
    line = setter.line(paragraph)._replace(spans=paragraph.spans)
    limit = max(setter.stage.line_ends(line, frame.width)[:lines][-1], 1)
    if paragraph.kind == "code":
        return limit
    return max(
        (end for end in sentence_ends(plain(line.spans)[: limit + 80]) if limit / 2 < end <= limit), default=limit
    )


def _leads_into(setter: Setter, first: SlideParagraph, second: SlideParagraph, frame: Frame) -> bool:
    belongs = (second.kind == "equation" and first.kind == "plain") or second.kind == "attribution"
    return first.kind == "heading" or (belongs and setter.fits([first, second], frame))


def _divided(setter: Setter, paragraph: SlideParagraph, frame: Frame) -> list[SlideParagraph]:
    """A callout that no slide holds becomes several."""
    if not isinstance(callout := paragraph.inset, Boxed) or setter.fits([paragraph], frame):
        return [paragraph]
    parts = _pages(setter, callout.paragraphs, setter.inside_callout(frame))
    return [Boxed(callout.kind, part).as_paragraph() for part in parts]

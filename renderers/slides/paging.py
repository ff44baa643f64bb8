"""Breaking a text that one slide cannot hold."""

from collections.abc import Iterator, Sequence

from docgen.renderers.book.picture_pages import sentence_ends
from docgen.renderers.slides.fitting import Fitter, inside_callout
from docgen.renderers.slides.model import Boxed, Drawn, Frame, SlideParagraph, Typeset
from docgen.text.inline import cut, plain


def pages(fitter: Fitter, lines: Sequence[SlideParagraph], size: float, frame: Frame) -> Iterator[list[SlideParagraph]]:
    """Breaks between paragraphs where it can, and else between sentences."""
    page: list[SlideParagraph] = []
    room = full = frame.height - fitter.height([], size, frame)
    waiting = [part for line in lines for part in _divided(fitter, line, size, frame)][::-1]
    while waiting:
        line = waiting.pop()
        free = room - fitter.room_for_footnotes((other.spans for other in (*page, line)), frame)
        height = fitter.line_height(line, size, frame)
        if height <= free or (line.inset and not page):
            page.append(line)
            room -= height
            continue
        leading = fitter.line_leading(line, size)
        available = int((free - size * line.space) / leading)
        if not line.inset and (not page or (available >= 3 and height > full * 0.5)):
            ends = fitter.line_ends(line, size, frame)
            text, limit = plain(line.spans), ends[max(available, 1) - 1]
            stops = (
                [] if line.kind == "code" else [e for e in sentence_ends(text[: limit + 80]) if limit / 2 < e <= limit]
            )
            end = stops[-1] if stops else limit
            page.append(line._replace(spans=cut(line.spans, 0, len(text[:end].rstrip()))))
            if rest := cut(line.spans, end):
                waiting.append(line._replace(spans=rest, number=None, opens=False))
        else:
            waiting.append(line)
            if len(page) > 1 and _leads_into(fitter, page[-1], line, size, frame):
                waiting.append(page.pop())
        yield page
        page, room = [], full
    if page:
        yield page


def _leads_into(fitter: Fitter, first: SlideParagraph, second: SlideParagraph, size: float, frame: Frame) -> bool:
    if isinstance(second.inset, Typeset | Drawn):
        return first.kind in ("plain", "heading") and fitter.fits([first, second], size, frame)
    return first.kind == "heading" or (second.kind == "attribution" and fitter.fits([first, second], size, frame))


def _divided(fitter: Fitter, line: SlideParagraph, size: float, frame: Frame) -> list[SlideParagraph]:
    """A callout that no slide holds becomes several."""
    if not isinstance(line.inset, Boxed) or fitter.fits([line], size, frame):
        return [line]
    parts = pages(fitter, line.inset.lines, size, inside_callout(frame, size))
    return [Boxed(line.inset.kind, tuple(part)).as_line() for part in parts]

"""A slide's lines as paragraphs, with their bullets, numbers and spacing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from docgen.renderers.office.ooxml import Element, emu
from docgen.renderers.slides.markup import A
from docgen.renderers.slides.model import CODE_SCALE, INDENT, SlideParagraph
from docgen.renderers.slides.text import TextWriter

_SYMBOL_FONT = "Segoe UI Symbol"


@dataclass(frozen=True, kw_only=True)
class ParagraphWriter:
    writer: TextWriter
    size: float
    inherited_size: float | None
    """That of the placeholder. None in any other shape, which has no bullets to hand down either."""
    is_flush: bool = False
    """Whether the first line starts at the very top. Programs differ on the space above it."""

    def write(self, lines: Sequence[SlideParagraph]) -> Iterator[Element]:
        for index, (line, numbering) in enumerate(zip(lines, _numbering(lines), strict=True)):
            yield self._paragraph(line, numbering, at_top=self.is_flush and not index)

    def _paragraph(self, line: SlideParagraph, numbering: Element, *, at_top: bool) -> Element:
        colors, inherits = self.writer.theme.colors, self.size == self.inherited_size
        size = None if inherits else self.size
        if line.kind == "code":
            size = self.size * CODE_SCALE
        space = 0 if at_top else round(self.size * line.space * 100)
        format = [] if inherits and not (line.opens or at_top) else [A("spcBef", A("spcPts", val=space))]
        if line.kind == "bullet":
            format += self._bullet(line, numbering)
            hanging = {} if self.inherited_size else {"marL": emu(INDENT * (line.depth + 1)), "indent": -emu(INDENT)}
            return self.writer.paragraph(line.spans, size, None, format, lvl=line.depth or None, **hanging)
        restyled = {"heading": {"bold": True}, "quote": {"italic": True}, "code": {"code": True}}.get(line.kind, {})
        spans = tuple(span._replace(**restyled) for span in line.spans)  # type: ignore[arg-type]
        color = {"heading": "tx2", "quote": "tx2", "attribution": colors.muted, "error": colors.error}.get(line.kind)
        margin = emu(INDENT) if line.kind in ("quote", "attribution") else 0
        direction = {"rtl": False, "algn": "l"} if line.kind == "code" else {}
        return self.writer.paragraph(spans, size, color, [*format, A("buNone")], marL=margin, indent=0, **direction)

    def _bullet(self, line: SlideParagraph, numbering: Element) -> list[Element]:
        if line.box:
            return [A("buFont", typeface=_SYMBOL_FONT), A("buChar", char=line.box)]
        if numbering is not None:
            return [A("buFont", typeface="+mn-lt"), numbering]
        return [] if self.inherited_size else [A("buFont", typeface="Arial"), A("buChar", char="•")]


def _numbering(lines: Sequence[SlideParagraph]) -> Iterator[Element]:
    """Per line, its automatic number or None.

    A text box has no lists, only paragraphs that count on while their scheme and start are the same.
    So a second list can start again only in another scheme: after "1." comes "1)".
    """
    counting: dict[int, tuple[str, int, int]] = {}  # by depth: punctuation, start, and the next number
    for line in lines:
        if line.kind == "bullet":
            counting = {d: state for d, state in counting.items() if d < line.depth + (line.number is not None)}
        else:  # PowerPoint starts again after a plain paragraph, so a list that goes on has to say where
            counting = {depth: (mark, expected, expected) for depth, (mark, _, expected) in counting.items()}
        if line.number is None:
            yield None
            continue
        mark, start, expected = counting.get(line.depth, ("Period", line.number, line.number))
        if line.number != expected:
            mark, start = "ParenR" if mark == "Period" else "Period", line.number
        counting[line.depth] = (mark, start, line.number + 1)
        scheme = ("alphaLc" if line.depth % 2 else "arabic") + mark
        yield A("buAutoNum", type=scheme, startAt=start if start > 1 else None)

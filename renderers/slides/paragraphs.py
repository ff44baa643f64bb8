"""A text's lines as paragraphs, which say only what their placeholder does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from docgen.renderers.deck.model import Align, Anchor, Line, Text, Zone
from docgen.renderers.layout.drawing import Point
from docgen.renderers.office.ooxml import Element, emu
from docgen.renderers.slides.markup import A
from docgen.renderers.slides.text import DEEPEST_LEVEL, TextWriter
from docgen.text.inline import bolded

ANCHORS: dict[Anchor, str] = {"top": "t", "middle": "ctr", "bottom": "b"}
TITLE_SPACING = 90_000
_SYMBOL_FONT = "Segoe UI Symbol"


def alignment(align: Align, rtl: bool) -> str:
    return "ctr" if align == "center" else "r" if (align == "end") != rtl else "l"


def insets_of(insets: Point) -> dict[str, int]:
    across, down = map(emu, insets)
    return {"lIns": across, "tIns": down, "rIns": across, "bIns": down}


@dataclass(frozen=True, kw_only=True)
class ParagraphWriter:
    writer: TextWriter
    text: Text
    zone: Zone | None
    """That of its placeholder."""

    def write(self) -> Iterator[Element]:
        return map(self._paragraph, self.text.lines, _numbering(self.text.lines))

    def _paragraph(self, line: Line, numbering: Element) -> Element:
        zone, text = self.zone, self.text
        size = None if zone and zone.size == line.size and not line.depth else line.size
        color = None if zone and zone.color == line.color else line.color
        spans = bolded(line.spans) if line.bold and not (zone and zone.bold) else line.spans
        if text.slot == "title":
            return self.writer.paragraph(spans, size, color)
        attributes: dict[str, object] = {"marL": emu(line.indent), "indent": -emu(line.hang * bool(line.marker))}
        attributes |= {"lvl": min(line.depth, DEEPEST_LEVEL) or None}
        if line.is_code:
            spans = tuple(span._replace(code=True) for span in spans)
            attributes |= {"rtl": False, "algn": "l"}
        elif text.align != (zone.align if zone else "start") or (not zone and self.writer.book.rtl):
            attributes["algn"] = alignment(text.align, self.writer.book.rtl)
        format = [
            A("lnSpc", A("spcPct", val=TITLE_SPACING if line.display else 100_000)),
            A("spcBef", A("spcPts", val=round(line.space_before * 100))),
            A("spcAft", A("spcPts", val=0)),
            *self._bullet(line, numbering),
        ]
        face = "+mj-lt" if line.display and not (zone and zone.display) else None
        return self.writer.paragraph(spans, size, color, format, face=face, **attributes)

    def _bullet(self, line: Line, numbering: Element) -> list[Element]:
        if not line.marker:
            return [A("buNone")]
        color = A("buClr", A("srgbClr", val=self.text.marker_color or line.color))
        if numbering is not None:
            return [color, A("buFont", typeface="+mn-lt"), numbering]
        font = _SYMBOL_FONT if line.marker in "☐☑" else "Arial"
        return [color, A("buFont", typeface=font), A("buChar", char=line.marker)]


def _numbering(lines: Sequence[Line]) -> Iterator[Element]:
    """Per line, its automatic number or None.

    A text box has no lists, only paragraphs that count on while their scheme and start are the same.
    So a second list can start again only in another scheme: after "1." comes "1)".
    """
    counting: dict[int, tuple[str, int, int]] = {}  # by depth: punctuation, start, and the next number
    for line in lines:
        if line.hang:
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

"""PowerPoint decks."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from docgen.sources.collector import Collector
from docgen.sources.readers.equations import office_equation
from docgen.sources.readers.office.graphics import add_graphic
from docgen.sources.readers.omissions import Omissions
from docgen.sources.readers.package import Part, find, first, main_part, tag_of
from docgen.sources.readers.spanned import Cell, add_table
from docgen.sources.readers.styled import Piece, Role, markdown, one_line
from docgen.sources.readers.symbols import UNKNOWN, from_symbol_font, is_private, is_symbol_font
from docgen.text.inline import escape

_TRUE = ("1", "true")
_PLACEHOLDER = "*/p:nvPr/p:ph"


def read_pptx(data: bytes, collector: Collector) -> None:
    deck, omissions = main_part(data), Omissions(collector)
    for number, id in enumerate(dict.fromkeys(find(deck.root, "p:sldIdLst/p:sldId/@r:id")), 1):
        slide = deck.by_id(id)
        collector.slide = None
        collector.leave_headings()
        if slide.root is None:
            omissions.unread(f"slide {number}")
        elif slide.root.get("show") in ("0", "false"):
            omissions.hidden(f"slide {number}")
        else:
            collector.slide = number
            _SlideReader(slide, collector, omissions).read()
    omissions.warn()


class _SlideReader:
    def __init__(self, slide: Part, collector: Collector, omissions: Omissions) -> None:
        self.slide, self.collector, self.omissions = slide, collector, omissions
        self.layout = slide.by_kind("slideLayout").root

    def read(self) -> None:
        collector = self.collector
        shapes = list(self._shapes(first(self.slide.root, "p:cSld/p:spTree")))
        title = next((shape for shape in shapes if _purpose(shape) in ("title", "ctrTitle")), None)
        heading = one_line(self._pieces(title))
        collector.heading(heading, 1)
        count = len(collector.extract.passages)
        for shape in shapes:
            if shape is not title and _purpose(shape) not in ("sldNum", "ftr", "dt"):
                self._add_shape(shape)
        if len(collector.extract.passages) == count:  # the title is all that the slide says
            collector.add(escape(heading))
        for notes in find(self.slide.by_kind("notesSlide").root, f".//p:sp[{_PLACEHOLDER}/@type='body']"):
            collector.add(markdown(self._pieces(notes)))

    def _shapes(self, group: Any) -> Iterator[Any]:
        for shape in sorted(find(group, "* | mc:AlternateContent/mc:Choice[1]/*"), key=self._position):
            if first(shape, "*/p:cNvPr/@hidden") in _TRUE:
                if find(shape, ".//a:t | .//a:graphicData"):
                    self.omissions.hidden("a shape")
            elif tag_of(shape) == "grpSp":
                yield from self._shapes(shape)
            elif tag_of(shape) in ("sp", "graphicFrame"):
                yield shape

    def _position(self, shape: Any) -> tuple[int, int]:
        """A placeholder that was never moved stands where the layout has it."""
        index = first(shape, f"{_PLACEHOLDER}/@idx")
        models = [model for model in find(self.layout, ".//p:sp") if first(model, f"{_PLACEHOLDER}/@idx", "") == index]
        for owner in (shape, *models):
            for offset in find(owner, "*/a:xfrm/a:off | p:xfrm/a:off"):
                with suppress(ValueError):
                    return int(offset.get("y", 0)), int(offset.get("x", 0))
        return 0, 0

    def _add_shape(self, shape: Any) -> None:
        for graphic in find(shape, "a:graphic/a:graphicData"):
            add_graphic(graphic, self.slide, self.collector, self.omissions)
            for table in find(graphic, "a:tbl"):
                add_table(list(self._rows(table)), self.collector)
            if find(graphic, ".//p:oleObj"):
                self.omissions.unread("an embedded object")
        paragraphs = [(line, " ".join(markdown(self._pieces(line)).split())) for line in find(shape, "p:txBody/a:p")]
        filled = [(line, text) for line, text in paragraphs if text]
        for line, text in filled:
            is_item = len(filled) > 1 and not find(line, "a:pPr/a:buNone")
            indent = "  " * min(int(first(line, "a:pPr/@lvl", 0)), 8)
            self.collector.add(indent + text, "bullet_list" if is_item else "paragraph")

    def _rows(self, table: Any) -> Iterator[list[Cell]]:
        above: list[Cell] = []
        for row in find(table, "a:tr"):
            cells: list[Cell] = []
            for element in find(row, "a:tc"):
                if element.get("hMerge") in _TRUE and cells:
                    cells.append(cells[-1])
                elif element.get("vMerge") in _TRUE and len(cells) < len(above):
                    cells.append(above[len(cells)])
                else:
                    cells.append(Cell(list(self._pieces(element))))
            self.collector.allowance.credit(len(cells))
            yield (above := cells)

    def _pieces(self, element: Any) -> Iterator[Piece]:
        for paragraph in find(element, "descendant-or-self::a:p"):
            for child in find(paragraph, "a:r | a:fld | a:br | .//m:oMath"):
                if tag_of(child) == "oMath":
                    yield Piece(office_equation(child))
                else:
                    yield Piece("\n") if tag_of(child) == "br" else self._run(child)
            yield Piece("\n")

    def _run(self, run: Any) -> Piece:
        text = first(run, "a:t/text()", "")
        if is_symbol_font(font := first(run, "a:rPr/a:latin/@typeface", "")):
            text = from_symbol_font(text, font)
        elif font := first(run, "a:rPr/a:sym/@typeface", ""):
            text = "".join(from_symbol_font(letter, font) if is_private(letter) else letter for letter in text)
        if font and UNKNOWN in text:
            self.omissions.unread(f"a symbol of the font {font}")
        role: Role = "text"
        if baseline := float(first(run, "a:rPr/@baseline", "0").rstrip("%")):
            role = "raised" if baseline > 0 else "lowered"
        return Piece(text, role, () if first(run, "a:rPr/@strike") in (None, "noStrike") else ("~~",))


def _purpose(shape: Any) -> str:
    return str(first(shape, f"{_PLACEHOLDER}/@type", ""))

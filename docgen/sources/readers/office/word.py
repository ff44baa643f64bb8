"""Word documents."""

import re
from collections.abc import Iterator
from typing import Any

from docgen.sources.collector import Collector
from docgen.sources.outline import LONGEST_HEADING
from docgen.sources.readers.office.graphics import add_graphic
from docgen.sources.readers.office.word_text import WordText
from docgen.sources.readers.omissions import Omissions
from docgen.sources.readers.package import author_of, find, first, main_part, tag_of
from docgen.sources.readers.spanned import LONGEST_SPAN, Cell, add_table
from docgen.sources.readers.styled import markdown, notes_apart, one_line

_WRAPPERS = ("sdt", "sdtContent", "customXml", "ins", "moveTo")
_SHOWN = "[not(ancestor::mc:Fallback or ancestor::w:del or ancestor::w:moveFrom)]"


def read_docx(data: bytes, collector: Collector) -> None:
    _WordReader(data, collector).read()
    collector.extract.author = author_of(data)


class _WordReader:
    def __init__(self, data: bytes, collector: Collector) -> None:
        self.collector, self.omissions = collector, Omissions(collector)
        self.document = main_part(data)
        self.text = WordText(self.document, self.omissions, collector.allowance)
        counted = "w:abstractNum[w:lvl[@w:ilvl='0']/w:numFmt/@w:val!='bullet']/@w:abstractNumId"
        numbering = self.document.by_kind("numbering").root
        self.numbered_lists = set(find(numbering, f"w:num[w:abstractNumId/@w:val=../{counted}]/@w:numId"))

    def read(self) -> None:
        self._blocks(first(self.document.root, "w:body", ()))
        self.omissions.warn()

    def _blocks(self, parent: Any) -> None:
        for block in _children(parent, "p", "tbl", "altChunk", "oMathPara"):
            if tag_of(block) == "altChunk":
                self.omissions.unread("an embedded document")
            elif not len(block):
                continue
            elif tag_of(block) != "tbl":
                self._paragraph(block)
                self._drawings(block)
            elif _is_page_layout(block):
                for row in self._shown_rows(block):
                    for cell in _children(row, "tc"):
                        self._blocks(cell)
            else:
                add_table(list(self._rows(block)), self.collector)
                for nested in find(block, "w:tr/w:tc/w:tbl"):
                    add_table(list(self._rows(nested)), self.collector)
                self._drawings(block)

    def _drawings(self, block: Any) -> None:
        outer_box = first(block, "ancestor::w:txbxContent[1]")
        for drawing in find(block, f".//w:txbxContent{_SHOWN} | .//a:graphicData{_SHOWN}"):
            if first(drawing, "ancestor::w:txbxContent[1]") is not outer_box:
                continue  # read with its own text box
            if tag_of(drawing) == "txbxContent":
                self._blocks(drawing)
            else:
                add_graphic(drawing, self.document, self.collector, self.omissions)

    def _paragraph(self, paragraph: Any) -> None:
        collector, styles = self.collector, self.text.styles_of(paragraph)
        names = [name.lower() for style in styles for name in find(style, "w:name/@w:val")]
        if any(name.startswith("toc ") for name in names):
            return
        pieces = list(self.text.pieces(paragraph))
        outline, level, list_id = (
            next((value for owner in (paragraph, *styles) for value in find(owner, f"w:pPr/{path}/@w:val")), "")
            for path in ("w:outlineLvl", "w:numPr/w:ilvl", "w:numPr/w:numId")
        )
        heading = next((int(name[-1]) for name in names if re.fullmatch(r"heading \d", name)), 0)
        if not heading and re.fullmatch("[0-8]", outline):
            heading = int(outline) + 1
        if "title" in names[:1] and not collector.extract.title:
            collector.extract.title = one_line(pieces)
        elif heading or "title" in names[:1]:
            collector.heading(one_line(pieces), heading or 1)
        elif list_id not in ("", "0"):
            item = "  " * min(_count(level), 8) + " ".join(markdown(pieces).split())
            return collector.add(item, "numbered_list" if list_id in self.numbered_lists else "bullet_list")
        elif any("quote" in name for name in names):
            return collector.add(markdown(pieces), "quote")
        elif len(text := markdown(pieces)) <= LONGEST_HEADING:
            return collector.line(text, self.text.look_of(paragraph))
        else:
            return collector.add(text)
        for note in notes_apart(pieces):
            collector.add(note)

    def _shown_rows(self, table: Any) -> Iterator[Any]:
        for row in _children(table, "tr"):
            if find(row, "w:trPr/w:del | w:trPr/w:hidden[not(@w:val='0' or @w:val='false')]"):
                self.omissions.hidden("a table row")
            else:
                yield row

    def _rows(self, table: Any) -> Iterator[list[Cell]]:
        above: list[Cell] = []
        allowance, place = self.collector.allowance, self.collector.next_table
        for row in self._shown_rows(table):
            cells = [Cell() for _ in range(_count(first(row, "w:trPr/w:gridBefore/@w:val", "")))]
            allowance.take_cells(len(cells), place)
            for element in _children(row, "tc"):
                if find(element, "w:tcPr/w:vMerge[not(@w:val='restart')]") and len(cells) < len(above):
                    cell = above[len(cells)]
                elif find(element, "w:tcPr/w:hMerge[not(@w:val='restart')]") and cells:
                    cell = cells[-1]
                else:
                    cell = Cell(list(self.text.pieces(element)))
                span = _count(first(element, "w:tcPr/w:gridSpan/@w:val", "")) or 1
                allowance.take_span(span, place)
                cells += [cell] * span
            if any(cell.text for cell in cells) or not find(row, ".//w:t | .//w:delText"):  # not all hidden
                yield (above := cells)


def _is_page_layout(table: Any) -> bool:
    """A frame of a row or two around other tables, or of one row around several paragraphs."""
    rows = len(list(_children(table, "tr")))
    return bool((rows <= 2 and find(table, ".//w:tbl")) or (rows == 1 and find(table, ".//w:tc/w:p[2]")))


def _children(parent: Any, *tags: str) -> Iterator[Any]:
    """Also those inside content controls and the like."""
    for child in parent:
        if tag_of(child) in tags:
            yield child
        elif tag_of(child) in _WRAPPERS:
            yield from _children(child, *tags)


def _count(value: str) -> int:
    return min(int(value), LONGEST_SPAN) if value.isdecimal() else 0

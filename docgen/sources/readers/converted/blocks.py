"""DOC, ODT, PPT and RTF, which anydoc converts. Its `to_document` works offline."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

import anydoc

from docgen.sources.collector import Collector
from docgen.sources.model import PassageKind, Unreadable
from docgen.sources.readers.converted.tagging import untagged
from docgen.sources.readers.converted.tagging_doc import tag_doc
from docgen.sources.readers.converted.tagging_odt import tag_odt
from docgen.sources.readers.converted.tagging_ppt import Loss, tag_ppt, what_is_lost
from docgen.sources.readers.converted.tagging_rtf import tag_rtf
from docgen.sources.readers.omissions import Omissions
from docgen.sources.readers.spanned import Cell, add_table
from docgen.sources.readers.styled import Piece, markdown, notes_apart, one_line
from docgen.sources.readers.symbols import from_symbol_font, is_private
from docgen.text.inline import escape

_LOST_IN_PPT: dict[Loss, str] = {
    "hidden slides": "hidden slides, which were read with the others. Save it as PPTX to leave them out.",
    "tables": "tables, whose cells were read as loose text. Save it as PPTX to keep their rows and columns.",
    "objects": "charts or other embedded objects, which were left out. Save it as PPTX to read its charts.",
}


def read_doc(data: bytes, collector: Collector) -> None:
    data, swaps = tag_doc(data)
    reader = _ConvertedReader(data, "doc", collector, swaps)
    if "Equation Native".encode("utf-16-le") in data:
        reader.omissions.unread("equations")
    reader.read()


def read_odt(data: bytes, collector: Collector) -> None:
    _ConvertedReader(tag_odt(data, collector.allowance), "odt", collector).read()


def read_rtf(data: bytes, collector: Collector) -> None:
    braces = Counter(re.findall(rb"\\.|[{}]", data, re.DOTALL))
    # Binary data may hold any byte, so with it the braces prove nothing.
    if braces[b"{"] > braces[b"}"] and not re.search(rb"\\bin\d", data):
        collector.extract.warnings.append(f"{collector.name} seems cut short; its end may be missing.")
    reader = _ConvertedReader(tag_rtf(data), "rtf", collector)
    if re.search(rb"\\objclass Equation", data):
        reader.omissions.unread("equations")
    reader.read()


def read_ppt(data: bytes, collector: Collector) -> None:
    data, swaps = tag_ppt(data)
    _ConvertedReader(data, "ppt", collector, swaps).read()
    collector.extract.warnings += (f"{collector.name} has {_LOST_IN_PPT[loss]}" for loss in sorted(what_is_lost(data)))


class _ConvertedReader:
    def __init__(
        self, data: bytes, format: anydoc.Format, collector: Collector, swaps: dict[int, str] | None = None
    ) -> None:
        try:
            self.document = anydoc.to_document(data, format)
        except anydoc.EncryptedError:
            raise Unreadable("is protected by a password; save a copy without one") from None
        except (anydoc.ResourceLimitError, anydoc.UnsupportedError) as error:
            raise Unreadable(f"cannot be read: {error}") from None
        self.collector, self.omissions, self.swaps = collector, Omissions(collector), swaps or {}
        self.is_deck = format == "ppt"
        self.notes = {note.id: note.blocks for note in self.document.notes}
        self.guessed_symbols: set[str] = set()

    def read(self) -> None:
        self._add(self.document.blocks, "paragraph", -1)
        self.omissions.warn()
        if self.guessed_symbols:
            self.collector.extract.warnings.append(
                f"{self.collector.name} has symbols whose font is not known. They were read as in the font Symbol: "
                f"{' '.join(sorted(self.guessed_symbols))}."
            )

    def _add(self, blocks: Sequence[anydoc.Block], kind: PassageKind, depth: int) -> None:
        for index, block in enumerate(blocks, 1):
            match block.kind:
                case "heading":
                    pieces = list(self._pieces([block]))
                    self.collector.heading(one_line(pieces), block.level or 1)
                    if self.is_deck and (index == len(blocks) or blocks[index].kind == "heading"):
                        self.collector.add(escape(one_line(pieces)))
                    for note in notes_apart(pieces):
                        self.collector.add(note)
                case "paragraph" | "math":
                    lines = markdown(self._pieces([block])).split("\n")
                    # Within a list, a new line would start a new item.
                    text = ("\n" if depth < 0 else " ").join(" ".join(line.split()) for line in lines).strip()
                    if not (self.is_deck and text in ("*", "\\*")):  # the field for a slide's number
                        self.collector.add("  " * max(depth, 0) + text, kind)
                case "list":
                    is_bulleted = block.list is not None and block.list.marker == "bullet"
                    self._add(_children(block), "bullet_list" if is_bulleted else "numbered_list", depth + 1)
                case "table":
                    self._add_table(block)
                case "block_quote":  # in a deck, the speaker's notes
                    self._add(_children(block), "paragraph" if self.is_deck else "quote", depth)
                case "code_block":
                    self.collector.add("".join(piece.text for piece in self._text(block.text or "")), "code_block")
                case "rule":
                    pass
                case _:
                    assert_never(block.kind)

    def _add_table(self, block: anydoc.Block) -> None:
        grid = block.table.grid if block.table and block.table.kind == "data" else []
        if len(grid) < 2 or any(child.kind == "table" for child in _children(block)):
            return self._add(_children(block), "paragraph", -1)
        cells = {
            (row, column): Cell(list(self._pieces(slot.cell.blocks)))
            for row, slots in enumerate(grid)
            for column, slot in enumerate(slots)
            if slot.cell
        }
        rows = [
            [
                cells[row, column] if slot.cell else cells[slot.origin_row or 0, slot.origin_col or 0]
                for column, slot in enumerate(slots)
            ]
            for row, slots in enumerate(grid)
        ]
        self.collector.allowance.credit(len(cells))
        add_table(rows, self.collector)

    def _pieces(self, blocks: Sequence[anydoc.Block]) -> Iterator[Piece]:
        for block in blocks:
            yield from self._inlines(block.content or [])
            if block.text:
                yield from [Piece(block.text, "latex")] if block.kind == "math" else self._text(block.text)
            yield from self._pieces(_children(block))
            yield Piece(" ")

    def _inlines(self, inlines: Sequence[anydoc.Inline]) -> Iterator[Piece]:
        # A tag and the text within it may come as inlines of their own.
        for (kind, is_struck), group in groupby(inlines, lambda inline: (inline.kind, _is_struck(inline))):
            if kind == "text":
                for piece in self._text("".join(inline.text or "" for inline in group)):
                    yield piece._replace(marks=("~~",) if is_struck else ())
            else:
                yield from self._objects(group)

    def _objects(self, inlines: Iterator[anydoc.Inline]) -> Iterator[Piece]:
        for inline in inlines:
            match inline.kind:
                case "link":
                    yield from self._inlines(inline.content or [])
                case "math":
                    yield Piece(inline.text or "", "latex")
                case "note_ref":
                    blocks = self.notes.pop(id := inline.note_id or "", [])  # so that it cannot include itself
                    if text := one_line(self._pieces(blocks)):
                        self.collector.allowance.take_text(len(text))
                        yield Piece(text, "note")
                    self.notes[id] = blocks
                case "checkbox":
                    yield Piece("☒ " if inline.checked else "☐ ")
                case "line_break":
                    yield Piece("\n")
                case "text" | "image" | "anchor":
                    pass
                case _:
                    assert_never(inline.kind)

    def _text(self, text: str) -> Iterator[Piece]:
        for part, effect in untagged(text.translate(self.swaps)):
            if effect == "hidden":
                self.omissions.hidden()
                continue
            symbols = {ord(letter): from_symbol_font(letter, "Symbol") for letter in set(part) if is_private(letter)}
            self.guessed_symbols.update(symbols.values())
            yield Piece(part.translate(symbols), effect or "text")


def _is_struck(inline: anydoc.Inline) -> bool:
    return inline.style is not None and inline.style.strike


def _children(block: anydoc.Block) -> list[anydoc.Block]:
    if block.list:
        return [child for item in block.list.items for child in item.blocks]
    if block.table:
        return [child for row in block.table.grid for slot in row if slot.cell for child in slot.cell.blocks]
    return block.blocks or []

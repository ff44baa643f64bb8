"""Fonts as PDF objects (ISO 32000-1, section 9.7). reportlab's own take no shaped glyphs or PostScript outlines."""

import hashlib
import io
import struct
import zlib
from functools import cache
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFString

from docgen.renderers.layout.fonts import Face
from docgen.renderers.layout.shaping import Glyph
from docgen.renderers.pdf.objects import ref_to, stream


class EmbeddedFont:
    """Gives each pair of glyph and text its own code, so that copied text is what was written."""

    def __init__(self, face: Face, name: str) -> None:
        self.face, self.name = face, name
        self._codes: dict[tuple[int, str], int] = {}
        self.operand = cache(self._operand)

    def _advance(self, glyph: int) -> float:
        return float(round(self.face.font.get_glyph_h_advance(glyph) * 1000 / self.face.units, 1))

    def _operand(self, glyph: Glyph) -> str:
        """The glyph as part of a TJ array, with the moves that shaping asked for."""
        code = f"<{self._codes.setdefault((glyph.id, glyph.text), len(self._codes) + 1):04X}>"
        before = round(-glyph.dx * 1000, 1)
        after = round(self._advance(glyph.id) - (glyph.advance - glyph.dx) * 1000, 1)
        return f"{before or ''}{code}{after or ''} " if before or after else code

    def embed(self, document: Any) -> str:
        """Returns the reference to its font dictionary."""
        by_code = [glyph for glyph, _ in self._codes]
        # PDF/UA forbids showing glyph 0, so the box for a missing character is embedded a second time.
        glyphs = [0, *dict.fromkeys(by_code)]
        positions = {glyph: position for position, glyph in enumerate(glyphs)}
        code_to_glyph = struct.pack(f">{len(by_code) + 1}H", 0, *(positions[glyph] for glyph in by_code))
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(repr((self.name, glyphs)).encode()).digest()[:6])
        name = PDFName(f"{tag}+" + "".join(c for c in self.face.name if c.isascii() and (c.isalnum() or c == "-")))
        program = self._true_type(glyphs)
        extents = self.face.font.get_font_extents("ltr")
        ascent, descent = (round(edge * 1000 / self.face.units) for edge in (extents.ascender, extents.descender))
        descriptor = {
            "Type": PDFName("FontDescriptor"),
            "FontName": name,
            "Flags": 4,
            "ItalicAngle": 0,
            "StemV": 80,
            "FontBBox": PDFArray([-1000, descent, 2000, ascent]),
            "Ascent": ascent,
            "Descent": descent,
            "CapHeight": 700,
            "FontFile2": document.Reference(stream(zlib.compress(program), Length1=len(program))),
        }
        system = {"Registry": PDFString("Adobe"), "Ordering": PDFString("Identity"), "Supplement": 0}
        descendant = {
            "Type": PDFName("Font"),
            "Subtype": PDFName("CIDFontType2"),
            "BaseFont": name,
            "CIDSystemInfo": PDFDictionary(system),
            "CIDToGIDMap": document.Reference(stream(zlib.compress(code_to_glyph))),
            "FontDescriptor": document.Reference(PDFDictionary(descriptor)),
            "W": PDFArray([0, PDFArray([self._advance(glyph) for glyph in (0, *by_code)])]),
        }
        font = {
            "Type": PDFName("Font"),
            "Subtype": PDFName("Type0"),
            "BaseFont": name,
            "Encoding": PDFName("Identity-H"),
            "DescendantFonts": PDFArray([document.Reference(PDFDictionary(descendant))]),
            "ToUnicode": document.Reference(stream(zlib.compress(self._to_unicode()))),
        }
        return ref_to(document, PDFDictionary(font))

    def _true_type(self, glyphs: list[int]) -> bytes:
        """Redrawn from outlines: one path serves TrueType, PostScript and variable fonts alike."""
        from fontTools.fontBuilder import FontBuilder
        from fontTools.pens.cu2quPen import Cu2QuPen
        from fontTools.pens.ttGlyphPen import TTGlyphPen

        outlines, metrics = {}, {}
        for code, glyph in enumerate(glyphs):
            pen = TTGlyphPen(None)
            self.face.font.draw_glyph_with_pen(glyph, Cu2QuPen(pen, max_err=1))
            name = f"g{code}" if code else ".notdef"
            outlines[name] = outline = pen.glyph()
            outline.recalcBounds(None)
            metrics[name] = (max(self.face.font.get_glyph_h_advance(glyph), 0), outline.xMin)
        builder = FontBuilder(self.face.units)
        builder.updateHead(created=0, modified=0)
        builder.setupGlyphOrder(list(outlines))
        builder.setupGlyf(outlines, calcGlyphBounds=False)
        builder.setupHorizontalMetrics(metrics)
        builder.setupHorizontalHeader()
        builder.setupPost(keepGlyphNames=False)
        builder.save(out := io.BytesIO())
        return out.getvalue()

    def _to_unicode(self) -> bytes:
        entries = [
            f"<{code:04X}> <{(text or chr(0x200B)).encode('utf-16-be').hex()}>"
            for (_, text), code in self._codes.items()
        ]
        blocks = [entries[start : start + 100] for start in range(0, len(entries), 100)]
        return "\n".join(
            [
                "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
                "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
                "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
                "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange",
                *("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks),
                "endcmap CMapName currentdict /CMap defineresource pop end end",
            ]
        ).encode()

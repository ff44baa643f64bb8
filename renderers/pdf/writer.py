"""Finished sheets into a file that meets PDF/UA-1, through reportlab's object layer."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any
from urllib.parse import quote

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFDocument, PDFName, PDFStream

from docgen.files.pictures import Picture
from docgen.renderers.book import Book
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.fonts import Face
from docgen.renderers.pdf.embedding import EmbeddedFont
from docgen.renderers.pdf.marks import Sheet
from docgen.renderers.pdf.objects import Indirect, ref_to, stream, text_string
from docgen.renderers.pdf.painter import Link, PagePainter
from docgen.renderers.pdf.pictures import picture_object
from docgen.renderers.pdf.structure import HeadingDepths, Structure

_ABOVE_DESTINATION = 12  # points
_KEPT_IN_ADDRESS = "%/:?#[]@!$&'()*+,;=~"


def write_file(sheets: Sequence[Sheet], book: Book, job: RenderJob) -> bytes:
    return _Writer(sheets, book, job).write()


@dataclass
class _Bookmark:
    item: Indirect
    children: list["_Bookmark"] = field(default_factory=list)

    def link_children(self) -> int:
        """Returns how many are below it."""
        items = [child.item for child in self.children]
        for index, item in enumerate(items):
            item.entries += f"/Parent {self.item.ref}"
            item.entries += f"/Prev {items[index - 1].ref}" if index else ""
            item.entries += f"/Next {items[index + 1].ref}" if item is not items[-1] else ""
        count = sum(1 + child.link_children() for child in self.children)
        self.item.entries += f"/First {items[0].ref}/Last {items[-1].ref}/Count {count}" if items else ""
        return count


class _Writer:
    def __init__(self, sheets: Sequence[Sheet], book: Book, job: RenderJob) -> None:
        self.sheets, self.book, self.job = sheets, book, job
        self.document: Any = PDFDocument(invariant=True, pdfVersion=(1, 7))
        self.page_tree, self.font_names = Indirect(self.document), Indirect(self.document)
        self.pages = [Indirect(self.document) for _ in sheets]
        self.structure = Structure(self.document, len(sheets))
        self.fonts: dict[Face, EmbeddedFont] = {}
        self.pictures: dict[Picture, tuple[str, str]] = {}
        """The name and the reference of each."""
        self.destinations = {
            strip.anchor: f"[{page.ref}/XYZ 0 {sheet.height - y + _ABOVE_DESTINATION:.1f} null]"
            for sheet, page in zip(sheets, self.pages, strict=True)
            for y, strip in sheet.placed
            if strip.anchor
        }

    def write(self) -> bytes:
        document, book = self.document, self.book
        for index in range(len(self.sheets)):
            self._write_page(index)
        self.structure.finish()
        self.font_names.entries = "".join(f"/{font.name} {font.embed(document)}" for font in self.fonts.values())
        self.page_tree.entries = f"/Type/Pages/Count {len(self.pages)}/Kids[{' '.join(p.ref for p in self.pages)}]"
        metadata = PDFStream(PDFDictionary({"Type": PDFName("Metadata"), "Subtype": PDFName("XML")}), self._xmp())
        document.Catalog = Indirect(
            document,
            f"/Type/Catalog/Pages {self.page_tree.ref}/Lang<{book.language.encode().hex()}>{self._outline()}"
            f"/MarkInfo<</Marked true>>/StructTreeRoot {self.structure.root.ref}/Metadata {ref_to(document, metadata)}"
            f"/ViewerPreferences<</DisplayDocTitle true/Direction/{'R2L' if book.rtl else 'L2R'}>>",
        )
        document.info = Indirect(document, self._info())
        data: bytes = document.format()
        return data

    def _write_page(self, index: int) -> None:
        sheet, page = self.sheets[index], self.pages[index]
        shown: dict[str, str] = {}

        def name_of(picture: Picture) -> str:
            if picture not in self.pictures:
                ref = ref_to(self.document, picture_object(picture, self.document))
                self.pictures[picture] = f"Picture{len(self.pictures)}", ref
            name, shown[name] = self.pictures[picture]
            return name

        painter = PagePainter(
            index=index, page=page.ref, colors=self.job.theme.colors, structure=self.structure,
            font_of=self._font_of, name_of=name_of, is_slide=sheet.is_slide,
        )  # fmt: skip
        content = zlib.compress(painter.paint(sheet.marks, sheet.height))
        self.document.updateSignature(content)
        pictures = "".join(f"/{name} {ref}" for name, ref in shown.items())
        page.entries = (
            f"/Type/Page/Parent {self.page_tree.ref}/MediaBox[0 0 {sheet.width:.4f} {sheet.height:.4f}]"
            f"/Resources<</Font {self.font_names.ref}/XObject<<{pictures}>>>>"
            f"/Contents {ref_to(self.document, stream(content))}/StructParents {index}/Tabs/S"
        )
        if painter.links:
            page.entries += f"/Annots[{' '.join(self._annotation(link, page).ref for link in painter.links)}]"

    def _font_of(self, face: Face) -> EmbeddedFont:
        if face not in self.fonts:
            self.fonts[face] = EmbeddedFont(face, f"Face{len(self.fonts)}")
        return self.fonts[face]

    def _annotation(self, link: Link, page: Indirect) -> Indirect:
        if link.anchor:
            # A heading that only repeats the title is not printed, and the title is on the first page.
            goal = "/Dest" + self.destinations.get(link.anchor, f"[{self.pages[0].ref}/Fit]")
        else:
            goal = f"/A<</S/URI/URI<{quote(link.address or '', _KEPT_IN_ADDRESS).encode().hex()}>>>"
        bounds = " ".join(f"{edge:.2f}" for edge in link.bounds)
        description = text_string(link.description.strip() or link.address or self.book.title)
        annotation = Indirect(
            self.document, f"/Type/Annot/Subtype/Link/F 4/Border[0 0 0]/Rect[{bounds}]/Contents{description}{goal}"
        )
        self.structure.add_annotation(link.tag, annotation, page.ref)
        return annotation

    def _outline(self) -> str:
        """As an entry of the catalogue."""
        headings = [strip.heading for sheet in self.sheets for _, strip in sheet.placed if strip.heading]
        if not headings:
            return ""
        path, depths = [_Bookmark(Indirect(self.document, "/Type/Outlines"))], HeadingDepths()
        for heading in headings:
            del path[depths.next(heading.level) :]
            entries = f"/Title{text_string(heading.text)}/Dest{self.destinations[heading.anchor]}"
            path[-1].children.append(bookmark := _Bookmark(Indirect(self.document, entries)))
            path.append(bookmark)
        path[0].link_children()
        return f"/Outlines {path[0].item.ref}"

    def _info(self) -> str:
        book, time = self.book, f"(D:{self.job.time:%Y%m%d%H%M%S}+00'00')"
        texts = {"Title": book.title, "Author": book.author, "Subject": book.subtitle, "Creator": "docgen"}
        entries = "".join(f"/{key}{text_string(text)}" for key, text in texts.items() if text)
        return f"{entries}/CreationDate{time}/ModDate{time}"

    def _xmp(self) -> bytes:
        book, time = self.book, f"{self.job.time:%Y-%m-%dT%H:%M:%S}Z"

        def listed(name: str, kind: str, text: str) -> str:
            language = ' xml:lang="x-default"' if kind == "Alt" else ""
            item = f"<rdf:{kind}><rdf:li{language}>{escape(text)}</rdf:li></rdf:{kind}>"
            return f"<dc:{name}>{item}</dc:{name}>" if text else ""

        return (
            '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n<x:xmpmeta xmlns:x="adobe:ns:meta/">'
            '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about=""'
            ' xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"'
            ' xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/"><pdfuaid:part>1</pdfuaid:part>'
            f"{listed('title', 'Alt', book.title)}{listed('description', 'Alt', book.subtitle)}"
            f"{listed('creator', 'Seq', book.author)}{listed('language', 'Bag', book.language)}"
            f"<xmp:CreatorTool>docgen</xmp:CreatorTool><xmp:CreateDate>{time}</xmp:CreateDate>"
            f"<xmp:ModifyDate>{time}</xmp:ModifyDate></rdf:Description></rdf:RDF></x:xmpmeta>\n"
            '<?xpacket end="r"?>'
        ).encode()

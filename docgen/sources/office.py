"""Word documents and PowerPoint decks."""

import io
import re
from collections.abc import Iterator
from typing import Any

from docgen.sources.collector import Collector
from docgen.text.inline import escape

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_NOT_SHOWN = ("del", "moveFrom", "Fallback", "pPr", "txbxContent")


def read_docx(data: bytes, collector: Collector) -> None:
    import docx
    from docx.oxml.parser import parse_xml

    document: Any = docx.Document(io.BytesIO(data))
    styles = {style.get(f"{_W}styleId"): style for style in document.styles.element.findall(f"{_W}style")}
    ordered = _ordered_lists(document)
    for block in _blocks(document.element.body):
        if block.tag == f"{_W}tbl":
            collector.table(list(_rows(block)))
            continue
        text = _text(block)
        chain = [block, *_style_chain(block, styles)]
        names = [name.lower() for style in chain[1:] for name in style.xpath("w:name/@w:val")]
        outline, level, list_id = (
            next((value for owner in chain for value in owner.xpath(f"w:pPr/{path}/@w:val")), None)
            for path in ("w:outlineLvl", "w:numPr/w:ilvl", "w:numPr/w:numId")
        )
        heading = next((int(name[-1]) for name in names if re.fullmatch(r"heading \d", name)), None)
        if any(name.startswith("toc ") for name in names):
            continue
        if "title" in names[:1]:
            collector.extract.title = collector.extract.title or text.strip()
        elif heading or (outline is not None and int(outline) < 9):
            collector.heading(text, heading or int(outline or 0) + 1)
        elif list_id not in (None, "0"):
            item = "  " * int(level or 0) + escape(" ".join(text.split()))
            collector.add(item, "numbered_list" if list_id in ordered else "bullet_list")
        else:
            collector.add(escape(text), "quote" if any("quote" in name for name in names) else "paragraph")
    for relationship in document.part.rels.values():
        if relationship.reltype.endswith(("/footnotes", "/endnotes")):
            for note in parse_xml(relationship.target_part.blob):
                collector.add(escape(_text(note)))


def _blocks(parent: Any) -> Iterator[Any]:
    for child in parent:
        if child.tag in (f"{_W}p", f"{_W}tbl"):
            yield child
            for box in child.iter(f"{_W}txbxContent"):
                if not any(ancestor.tag.endswith("}Fallback") for ancestor in box.iterancestors()):
                    yield from _blocks(box)
        elif child.tag in (f"{_W}sdt", f"{_W}sdtContent", f"{_W}customXml"):
            yield from _blocks(child)


def _text(element: Any) -> str:
    """As it reads with tracked changes accepted."""
    tag = str(element.tag).rpartition("}")[2]
    if tag == "t":
        return str(element.text or "")
    if tag in _NOT_SHOWN:
        return ""
    marks = {"tab": " ", "br": "\n", "noBreakHyphen": "-", "p": " "}
    return "".join(map(_text, element)) + marks.get(tag, "")


def _style_chain(paragraph: Any, styles: dict[str, Any]) -> Iterator[Any]:
    names = paragraph.xpath("w:pPr/w:pStyle/@w:val")
    for _ in range(10):
        if not names or names[0] not in styles:
            return
        yield styles[names[0]]
        names = styles[names[0]].xpath("w:basedOn/@w:val")


def _ordered_lists(document: Any) -> set[str]:
    if not any(relationship.reltype.endswith("/numbering") for relationship in document.part.rels.values()):
        return set()
    numbering = document.part.numbering_part.element
    counted = "w:abstractNum[w:lvl[@w:ilvl='0']/w:numFmt/@w:val!='bullet']/@w:abstractNumId"
    return set(numbering.xpath(f"w:num[w:abstractNumId/@w:val=../{counted}]/@w:numId"))


def _rows(table: Any) -> Iterator[list[str]]:
    above: list[str] = []
    for row in table.findall(f"{_W}tr"):
        texts: list[str] = []
        for cell in row.findall(f"{_W}tc"):
            continued = cell.vMerge == "continue" and len(texts) < len(above)
            text = above[len(texts)] if continued else _text(cell).strip()
            is_label = any(character.isalpha() for character in text) or not texts
            texts += [
                "" if continued and not is_label else text,
                *[text if is_label else ""] * (cell.grid_span - 1),
            ]
        yield (above := texts)


def read_pptx(data: bytes, collector: Collector) -> None:
    import pptx

    deck: Any = pptx.Presentation(io.BytesIO(data))
    for collector.slide, slide in enumerate(deck.slides, 1):
        title = slide.shapes.title
        if title is not None:
            collector.heading(title.text_frame.text, 1)
        for shape in _shapes(slide.shapes):
            if shape == title or shape.element.xpath(".//p:ph[@type='sldNum' or @type='ftr' or @type='dt']"):
                continue
            if getattr(shape, "has_table", False):
                collector.table([[cell.text for cell in row.cells] for row in shape.table.rows])
            elif getattr(shape, "has_chart", False):
                for plot in shape.chart.plots:
                    columns = [list(plot.categories), *(series.values for series in plot.series)]
                    collector.table([["", *(series.name for series in plot.series)], *zip(*columns, strict=False)])
            elif shape.has_text_frame:
                lines = [paragraph for paragraph in shape.text_frame.paragraphs if paragraph.text.strip()]
                for line in lines:
                    text = "  " * line.level + escape(" ".join(line.text.split()))
                    is_item = len(lines) > 1 and not line._p.xpath("a:pPr/a:buNone")
                    collector.add(text, "bullet_list" if is_item else "paragraph")
        if slide.has_notes_slide and slide.notes_slide.notes_text_frame is not None:
            collector.add(escape(slide.notes_slide.notes_text_frame.text))


def _shapes(shapes: Any) -> Iterator[Any]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        yield from _shapes(shape.shapes) if hasattr(shape, "shapes") else [shape]

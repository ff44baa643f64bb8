"""The pictures inside a PDF, DOCX or PPTX that have a caption or a description."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress

from docgen.sources.model import Passage, SourceFigure
from docgen.text import inline

_NUMBERED = re.compile(
    r"\W*(?:fig(?:ure|ura|uur)?|abb(?:ildung)?|exhibit|chart|photo|图|図|рис)\.? ?\d[\d.-]*[\s*]*[.:–—]?[\s*]*", re.I
)
_FILE_NAME = re.compile(r".*\.(?:png|jpe?g|gif|bmp|tiff?)", re.I)
_LONGEST_CAPTION = 300
_SMALLEST = 72  # points; less is a logo or an icon
_EMU_PER_POINT = 12_700
_DPI = 200
_SHOWN = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff")


def find_figures(data: bytes, passages: Sequence[Passage]) -> list[SourceFigure]:
    """`passages` are what was read of the same file."""
    if data.startswith(b"%PDF-"):
        return list(_in_pdf(data, passages))
    # A reader has accepted the file, and an odd part that these libraries refuse costs only its figures.
    with suppress(zipfile.BadZipFile, KeyError, ValueError):
        parts = zipfile.ZipFile(io.BytesIO(data)).namelist()
        if any(part.startswith("word/media/") for part in parts):
            return list(_in_docx(data))
        if any(part.startswith("ppt/media/") for part in parts):
            return list(_in_pptx(data))
    return []


def picture_of(figure: SourceFigure, data: bytes) -> bytes:
    if not figure.page:
        return zipfile.ZipFile(io.BytesIO(data)).read(figure.place)
    import pypdfium2

    from docgen.sources.readers.pdf import PDFIUM

    left, bottom, right, top = map(float, figure.place.split())
    with PDFIUM, pypdfium2.PdfDocument(data) as pdf:
        page = pdf[figure.page - 1]
        box = page.get_bbox()
        cut = (max(edge, 0) for edge in (left - box[0], bottom - box[1], box[2] - right, box[3] - top))
        page.set_rotation(0)
        page.render(scale=_DPI / 72, crop=tuple(cut)).to_pil().save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def _caption(text: str) -> str:
    """Without its number, since the new document counts for itself."""
    text = inline.one_line(text)
    number = _NUMBERED.match(text)
    return "" if _FILE_NAME.fullmatch(text) else text[number.end() if number else 0 :][:_LONGEST_CAPTION]


def _in_pdf(data: bytes, passages: Sequence[Passage]) -> Iterator[SourceFigure]:
    captions: dict[int, list[str]] = {}
    for passage in passages:
        if passage.page and len(passage.text) < _LONGEST_CAPTION and _NUMBERED.match(passage.text):
            captions.setdefault(passage.page, []).append(_caption(inline.plain(inline.parse(passage.text))))
    if not captions:
        return
    import pypdfium2

    from docgen.sources.readers.pdf import PDFIUM

    with PDFIUM, pypdfium2.PdfDocument(data) as pdf:
        for number, texts in captions.items():
            images = pdf[number - 1].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], max_depth=0)
            boxes = [
                box for image in images if min((box := image.get_bounds())[2] - box[0], box[3] - box[1]) > _SMALLEST
            ]
            boxes.sort(key=lambda box: (-box[3], box[0]))
            # With a picture more or less, as beside a drawn chart, a caption could go to the wrong one.
            for text, box in zip(texts, boxes, strict=True) if len(texts) == len(boxes) else ():
                yield from [SourceFigure(caption=text, place=" ".join(map(str, box)), page=number)] if text else ()


def _in_docx(data: bytes) -> Iterator[SourceFigure]:
    import docx

    document = docx.Document(io.BytesIO(data))
    for drawing in document.element.body.xpath(".//w:drawing[.//a:blip/@r:embed][not(ancestor::w:del)]"):
        widths, descriptions = drawing.xpath("./*/wp:extent/@cx"), drawing.xpath(".//wp:docPr/@descr")
        part = document.part.related_parts[drawing.xpath(".//a:blip/@r:embed")[0]].partname
        below = "".join(drawing.xpath("ancestor::w:p[1]/following-sibling::w:p[1]//w:t/text()"))
        caption = _caption(below if _NUMBERED.match(below) else "".join(descriptions[:1]))
        if caption and part.endswith(_SHOWN) and widths and int(widths[0]) > _SMALLEST * _EMU_PER_POINT:
            yield SourceFigure(caption=caption, place=part.lstrip("/"))


def _in_pptx(data: bytes) -> Iterator[SourceFigure]:
    import pptx

    for number, slide in enumerate(pptx.Presentation(io.BytesIO(data)).slides, 1):
        title = slide.shapes.title.text if slide.shapes.title else ""
        for picture in slide.element.xpath("self::*[not(@show='0')]//p:pic[.//a:blip/@r:embed]"):
            part = slide.part.related_part(picture.xpath(".//a:blip/@r:embed")[0]).partname
            caption = _caption("".join(picture.xpath(".//p:cNvPr/@descr")[:1])) or _caption(title)
            is_small = any(int(width) <= _SMALLEST * _EMU_PER_POINT for width in picture.xpath(".//a:xfrm/a:ext/@cx"))
            if caption and part.endswith(_SHOWN) and not is_small:
                yield SourceFigure(caption=caption, place=part.lstrip("/"), slide=number)

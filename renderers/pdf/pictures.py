"""Pictures as PDF objects (ISO 32000-1, section 8.9). reportlab's own are decoded and compressed again."""

import io
import struct
import zlib
from typing import Any

from PIL import Image
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFStream

from docgen.files.pictures import Picture
from docgen.renderers.pdf.objects import stream


def picture_object(picture: Picture, document: Any) -> Any:
    image = Image.open(io.BytesIO(picture.data))
    colors = 1 if image.mode == "L" else 3
    entries = {
        "Type": PDFName("XObject"),
        "Subtype": PDFName("Image"),
        "Width": picture.width,
        "Height": picture.height,
        "BitsPerComponent": 8,
        "ColorSpace": PDFName("DeviceGray" if colors == 1 else "DeviceRGB"),
    }
    if picture.extension == "jpg":
        return stream(picture.data, "DCTDecode", **entries)
    depth, interlaced = picture.data[24], picture.data[28]
    if depth == 8 and not interlaced and not image.has_transparency_data:
        # PDF reads PNG's own compression, so the pixels need not be unpacked.
        predictor = PDFDictionary({"Predictor": 15, "Colors": colors, "Columns": picture.width})
        return _PngStream(
            PDFDictionary({"Filter": PDFName("FlateDecode"), "DecodeParms": predictor, **entries}), picture.data
        )
    if image.has_transparency_data:
        alpha = zlib.compress(image.convert("RGBA").getchannel("A").tobytes(), 3)
        entries["SMask"] = document.Reference(stream(alpha, **entries | {"ColorSpace": PDFName("DeviceGray")}))
    return stream(zlib.compress(image.convert("L" if colors == 1 else "RGB").tobytes(), 3), **entries)


class _PngStream(PDFStream):  # type: ignore[misc]
    """Takes the pixels out of the file only while it is written, so that no copy of them is kept."""

    def format(self, document: Any) -> Any:
        return PDFStream(self.dictionary, _png_pixels(self.content)).format(document)


def _png_pixels(png: bytes) -> bytes:
    chunks, position = [], 8
    while position + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, position)
        if kind == b"IDAT":
            chunks.append(memoryview(png)[position + 8 : position + 8 + length])
        position += length + 12
    return b"".join(chunks)

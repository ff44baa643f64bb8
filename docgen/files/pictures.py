"""Any picture, made into an upright PNG or JPEG that every format can hold."""

import io
import math
from dataclasses import dataclass, field

import pybase64
from PIL import Image, ImageOps, UnidentifiedImageError

MAX_PIXELS, MAX_SIDE = 80_000_000, 65_500
_MOST_PIXELS_CONVERTED = 16_000_000  # a picture of a few kilobytes may have 80 million, and each then takes four bytes
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_EXIF_ORIENTATION = 0x0112
_LIGHT = 100_000  # bytes
_PRINT_SIDE = 2200  # pixels; over 250 to the inch across an A4 page
_PHOTOGRAPHIC = {"png": 0.4, "jpg": 0.15}  # bytes a pixel
DRAWING_KEY = "docgen:drawing"
"""Names the first text chunk of a PNG that docgen painted from an SVG."""


class BrokenPicture(ValueError):
    pass


@dataclass(frozen=True, eq=False)
class Picture:
    data: bytes = field(repr=False)
    extension: str
    width: int
    height: int

    @property
    def mime_type(self) -> str:
        return "image/png" if self.extension == "png" else "image/jpeg"

    @property
    def data_url(self) -> str:
        return f"data:{self.mime_type};base64,{pybase64.b64encode_as_string(self.data)}"

    @property
    def is_photograph(self) -> bool:
        """Told by how badly it compresses, so that it need not be decoded."""
        return len(self.data) >= self.width * self.height * _PHOTOGRAPHIC[self.extension]

    @property
    def is_drawing(self) -> bool:
        return DRAWING_KEY.encode() in self.data[:64]

    def fit(self, width: float, height: float, least_dpi: float = 0) -> tuple[float, float]:
        """The largest undistorted size within a box, in points, that keeps `least_dpi`."""
        scale = min(width / self.width, height / self.height)
        if least_dpi:
            scale = min(scale, 72 / least_dpi)
        return self.width * scale, self.height * scale


def from_base64(text: str) -> Picture:
    if "-" in text or "_" in text:
        text = text.replace("-", "+").replace("_", "/")
    try:
        return load(pybase64.b64decode(text if text.endswith("=") else text + "=="))
    except BrokenPicture:
        raise
    except ValueError as error:
        raise BrokenPicture("its data is not base64") from error


def load(data: bytes) -> Picture:
    try:
        return _load(data)
    except BrokenPicture:
        raise
    except Image.DecompressionBombError as error:
        raise BrokenPicture(f"it has more than {MAX_PIXELS:,} pixels") from error
    except UnidentifiedImageError as error:
        raise BrokenPicture("it is not a PNG, JPEG, WebP, GIF, BMP or TIFF file") from error
    except (OSError, SyntaxError, ValueError, EOFError, IndexError) as error:
        raise BrokenPicture("the file is damaged or cut short") from error


def _load(data: bytes) -> Picture:
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    size = image.size
    if image.width * image.height > MAX_PIXELS:
        raise BrokenPicture(f"it has more than {MAX_PIXELS:,} pixels")
    if max(size) > MAX_SIDE:
        raise BrokenPicture(f"a side of it has more than {MAX_SIDE:,} pixels")
    if image.format == "PNG" and image.mode in ("RGB", "RGBA", "L") and "exif" not in image.info:
        image.verify()  # checksums prove it whole without the cost of decoding
        return Picture(data, "png", *size)
    if image.format == "JPEG" and image.mode in ("RGB", "L") and image.getexif().get(_EXIF_ORIENTATION, 1) == 1:
        image.draft(None, (1, 1))
        image.load()
        return Picture(data, "jpg", *size)
    if (scale := math.sqrt(_MOST_PIXELS_CONVERTED / (image.width * image.height))) < 1:
        image.thumbnail((image.width * scale, image.height * scale))
    return encode(ImageOps.exif_transpose(image), as_jpeg=image.format in ("JPEG", "MPO"))


def encode(image: Image.Image, as_jpeg: bool) -> Picture:
    if image.mode.startswith("I"):  # 16-bit grey would clip to white
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data and not as_jpeg else "RGB")
    image.info = {}
    out = io.BytesIO()
    if as_jpeg:
        image.save(out, "JPEG", quality=92, subsampling=0)
    else:
        image.save(out, "PNG", compress_level=4)
    return Picture(out.getvalue(), "jpg" if as_jpeg else "png", *image.size)


def scaled_down(picture: Picture, longest_side: int, as_jpeg: bool = False) -> Picture:
    """For JPEG, what was transparent becomes white."""
    image: Image.Image = Image.open(io.BytesIO(picture.data))
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    if as_jpeg and image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return encode(image, as_jpeg)


def compacted(picture: Picture) -> Picture:
    """A photograph as a JPEG of print size. A drawing or a screenshot, which JPEG would smear, stays as it is."""
    longest = max(picture.width, picture.height)
    if len(picture.data) < _LIGHT or not picture.is_photograph:
        return picture
    try:
        image: Image.Image = Image.open(io.BytesIO(picture.data))
        if image.has_transparency_data and image.convert("RGBA").getchannel("A").getextrema() != (255, 255):
            return picture
        profile = image.info.get("icc_profile")
        if longest > _PRINT_SIDE:
            image.thumbnail((_PRINT_SIDE, _PRINT_SIDE), Image.Resampling.LANCZOS)
        image = image if image.mode in ("RGB", "L") else image.convert("RGB")
        image.save(out := io.BytesIO(), "JPEG", quality=88, icc_profile=profile)
    except (OSError, SyntaxError, ValueError) as error:
        raise BrokenPicture("the file is damaged or cut short") from error
    return Picture(out.getvalue(), "jpg", *image.size) if out.tell() < len(picture.data) * 0.7 else picture

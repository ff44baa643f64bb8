"""A picture continued upwards in the colour of its sky, which gives a cover's title a place in it."""

import io
from typing import NamedTuple

from PIL import Image, ImageChops, ImageStat

from docgen.files.pictures import Picture, encode
from docgen.renderers.themes import mix

_ALIKE, _LEAST_SKY = 24, 0.6  # levels of grey; the share of the top edge that must be so alike
_FADE = 0.07  # of the picture's height
_DEEPER = 0.5  # the top of the page is so much nearer to dusk
_DUSK = "14306B"


class Extended(NamedTuple):
    picture: Picture
    color: str
    """Halfway up the added part."""


def with_more_sky(picture: Picture, ratio: float) -> Extended | None:
    """`ratio` is the width over the height that is wanted. None if its top edge is not mostly one colour."""
    image = Image.open(io.BytesIO(picture.data))
    added = round(image.width / ratio) - image.height
    if image.has_transparency_data or added <= 0 or (sky := _color_of_top(rgb := image.convert("RGB"))) is None:
        return None
    red, _, blue = bytes.fromhex(sky)
    deep = mix(sky, _DUSK, _DEEPER) if blue > red else sky
    size = image.width, added + image.height
    page = Image.new("RGB", size, f"#{sky}")
    page.paste(f"#{deep}", (0, 0, image.width, added), ImageChops.invert(_ramp(image.width, added)))
    mask = Image.new("L", image.size, 255)
    mask.paste(_ramp(image.width, max(round(image.height * _FADE), 1)))
    page.paste(rgb, (0, added), mask)
    return Extended(encode(page, as_jpeg=picture.extension == "jpg"), mix(sky, deep, 0.5))


def _ramp(width: int, height: int) -> Image.Image:
    return Image.linear_gradient("L").resize((width, height))


def _color_of_top(image: Image.Image) -> str | None:
    edge = image.crop((0, 0, image.width, max(image.height // 50, 1)))
    color = "".join(f"{channel:02X}" for channel in ImageStat.Stat(edge).median)
    unlike = ImageChops.difference(edge, Image.new("RGB", edge.size, f"#{color}")).convert("L")
    return color if sum(unlike.histogram()[:_ALIKE]) >= _LEAST_SKY * edge.width * edge.height else None

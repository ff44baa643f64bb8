"""A drawing as a PNG. The PNG holds its SVG, so that it can be mended, copied from, or painted in another theme."""

import io

from PIL import Image, PngImagePlugin

from docgen.drawings import critic
from docgen.drawings.artwork import artwork_of
from docgen.drawings.canvas import color_of
from docgen.drawings.cleaning import Cleaned, cleaned
from docgen.drawings.labels import Label
from docgen.files.names import digest
from docgen.files.pictures import DRAWING_KEY
from docgen.renderers.themes.colors import legible_on
from docgen.roles.pictures import Canvas
from docgen.roles.search import Drawing

_CANVAS_KEY = "docgen:canvas"


def paint(svg: str, canvas: Canvas) -> Drawing:
    """Its survey is a `critic.Inspection`. Raises `ValueError`."""
    clean = cleaned(svg)
    artwork = artwork_of(clean.root, canvas)
    unlabelled = _rasterised(artwork.shapes, canvas, (canvas.width, canvas.height))
    # The labels go on top of everything, each in a shade that can be read where it stands.
    inks = [_ink(label, unlabelled, canvas) for label in artwork.labels]
    outlines = (f'<path d="{label.outline}" fill="#{ink}"/>' for label, ink in zip(artwork.labels, inks, strict=True))
    picture = _rasterised(artwork.shapes + "".join(outlines), canvas, canvas.pixels)
    source = PngImagePlugin.PngInfo()
    source.add_itxt(DRAWING_KEY, clean.svg, zip=True)
    source.add_text(_CANVAS_KEY, _digest(canvas))
    picture.save(png := io.BytesIO(), "PNG", pnginfo=source, compress_level=4)
    return Drawing(png.getvalue(), critic.inspect(artwork, inks, unlabelled, canvas))


def source_of(picture: bytes) -> Cleaned | None:
    """None unless it is a drawing. It is cleaned again, since a user may have replaced the picture."""
    try:
        return cleaned(Image.open(io.BytesIO(picture)).info.get(DRAWING_KEY, ""))
    except (OSError, ValueError):
        return None


def on_canvas(picture: bytes, canvas: Canvas) -> bytes:
    """A drawing that was made for another theme, painted in this one. Any other picture stays as it is."""
    source = source_of(picture)
    if source is None or Image.open(io.BytesIO(picture)).info.get(_CANVAS_KEY) == _digest(canvas):
        return picture
    try:
        return paint(source.svg, canvas).data
    except ValueError:
        return picture


def _digest(canvas: Canvas) -> str:
    return digest(canvas.colors, canvas.font)


def _ink(label: Label, unlabelled: Image.Image, canvas: Canvas) -> str:
    wanted = color_of(label.fill, canvas) or canvas.colors["ink"]
    return legible_on(critic.ground_under(label.box, unlabelled).color, wanted)


def _rasterised(content: str, canvas: Canvas, size: tuple[int, int]) -> Image.Image:
    import resvg_py

    width, height = size
    frame = f'width="{width}" height="{height}" viewBox="0 0 {canvas.width} {canvas.height}" preserveAspectRatio="none"'
    png = resvg_py.svg_to_bytes(
        svg_string=f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{content}</svg>',
        background=f"#{canvas.colors['ground']}",
        skip_system_fonts=True,
        dpi=96,
    )
    return Image.open(io.BytesIO(bytes(png))).convert("RGB")

"""Pictures that run to the edges of a slide."""

from dataclasses import replace

from docgen.renderers.book.blocks import Figure
from docgen.renderers.deck.model import Image
from docgen.renderers.layout.drawing import Frame

_LEAST_PIXELS_A_POINT = 0.9


def bleeding(figure: Figure, frame: Frame, most_crop: float) -> Image | None:
    """None unless it is a scene that is sharp enough, and loses at most that share in filling the frame."""
    if not (figure.is_scene and (picture := figure.picture)):
        return None
    pixels = min(picture.width / frame.width, picture.height / frame.height)
    across, down = 1 - frame.width * pixels / picture.width, 1 - frame.height * pixels / picture.height
    if pixels < _LEAST_PIXELS_A_POINT or max(across, down) > most_crop:
        return None
    return replace(inside(figure, frame), frame=frame, crop=(across / 2, down / 2))


def inside(figure: Figure, frame: Frame) -> Image:
    """Whole, and in the middle."""
    assert figure.picture
    width, height = figure.picture.fit(frame.width, frame.height)
    place = Frame(frame.x + (frame.width - width) / 2, frame.y + (frame.height - height) / 2, width, height)
    return Image(frame=place, picture=figure.picture, alt=figure.alt or "Picture", slot="picture")

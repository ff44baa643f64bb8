"""The artwork of a theme's cover, in the banner at the head of the page."""

from docgen.renderers.layout.contours import edge_of
from docgen.renderers.layout.covers import cover_of
from docgen.renderers.layout.drawing import Box, Outline
from docgen.renderers.themes import Theme
from docgen.renderers.web.svg import path_of

_WIDTH, _HEIGHT = 960, 540


def banner_art(theme: Theme) -> str:
    """What stands beside the title. A frame and a band must stretch with the text, so the style sheet draws those."""
    if theme.cover in ("frame", "band"):
        return ""
    parts = [part for part in cover_of(theme, _WIDTH, _HEIGHT, 0).art if isinstance(part, Box | Outline)]
    left, top = min(part.frame.x for part in parts), min(part.frame.y for part in parts)
    fit = "slice" if theme.cover == "tiles" else "meet"
    box = f"{left:.0f} {top:.0f} {_WIDTH - left:.0f} {_HEIGHT - top:.0f}"
    shapes = "".join(map(_shape, parts))
    return f'<svg viewBox="{box}" preserveAspectRatio="xMaxYMax {fit}" aria-hidden="true">{shapes}</svg>'


def _shape(part: Box | Outline) -> str:
    path = path_of(edge_of(part) if isinstance(part, Box) else part.segments)
    if part.fill:
        return f'<path d="{path}" fill="#{part.fill}"/>'
    return f'<path d="{path}" fill="none" stroke="#{part.stroke}" stroke-width="{part.stroke_width:.1f}"/>'

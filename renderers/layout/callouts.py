"""The colours and the icon of each kind of callout, the same in every format."""

from typing import NamedTuple, assert_never

from docgen.document import CalloutKind
from docgen.renderers.themes import Colors, mix
from docgen.renderers.themes.colors import colored_text_contrast, is_dark, legible_on, shade
from docgen.renderers.themes.oklch import oklch

# These two mean the same in any theme.
_GREEN = "23734A"
_AMBER = "9A5B00"
_YELLOW = "F5A800"  # thinned, the amber would be beige


class CalloutLook(NamedTuple):
    accent: str
    """Of its bar, icon and title."""
    fill: str
    icon: str


def callout_look(kind: CalloutKind, colors: Colors) -> CalloutLook:
    on_dark = is_dark(colors.paper)

    def look(ink: str, wash: str, share: float, icon: str) -> CalloutLook:
        fill = _dark_wash(wash, colors.tint) if on_dark else mix(wash, colors.paper, 1 - share)
        return CalloutLook(legible_on(fill, ink, colored_text_contrast(fill)), fill, icon)

    match kind:
        case "note":
            return look(colors.accent, colors.accent, 0.07, "info")
        case "tip":
            return look(_GREEN, _GREEN, 0.08, "lightbulb")
        case "warning":
            return look(_YELLOW if on_dark else _AMBER, _YELLOW, 0.11, "triangle-alert")
        case _:
            assert_never(kind)


def _dark_wash(color: str, tint: str) -> str:
    """Darkened first, since a yellow that is thinned with navy is grey."""
    return mix(shade(color, oklch(tint).lightness + 0.02, 0.045), tint, 0.3)

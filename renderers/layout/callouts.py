"""The colours and the icon of each kind of callout, the same in every format."""

from typing import NamedTuple, assert_never

from docgen.document import CalloutKind
from docgen.renderers.themes import Colors, mix

# These two mean the same in any theme, and are dark enough for a title on their fill.
_GREEN = "23734A"
_AMBER = "9A5B00"
_YELLOW = "F5A800"  # thinned, the amber would be beige


class CalloutLook(NamedTuple):
    accent: str
    """Of its bar, icon and title."""
    fill: str
    icon: str


def callout_look(kind: CalloutKind, colors: Colors) -> CalloutLook:
    match kind:
        case "note":
            return CalloutLook(colors.accent, mix(colors.accent, colors.paper, 0.93), "info")
        case "tip":
            return CalloutLook(_GREEN, mix(_GREEN, colors.paper, 0.92), "lightbulb")
        case "warning":
            return CalloutLook(_AMBER, mix(_YELLOW, colors.paper, 0.89), "triangle-alert")
        case _:
            assert_never(kind)

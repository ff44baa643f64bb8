"""The labels of a series' points."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from lxml import etree

from docgen.renderers.office.chart.markup import C, Look
from docgen.renderers.office.ooxml import Dialect, Element

Shown = Literal["Val", "CatName", "SerName", "Percent"]
Position = Literal["t", "b", "l", "r", "ctr", "inBase", "inEnd", "outEnd"]
_C15, _LEADERS = Dialect("c15", etree.Element), "{CE6537A1-D6FC-4f65-9D91-7224C49458BB}"
_FLAGS = ("LegendKey", "Val", "CatName", "SerName", "Percent", "BubbleSize")


class Label(NamedTuple):
    position: Position
    color: str
    format: str = "General"
    bold: bool = False
    scale: float = 1
    shows: tuple[Shown, ...] = ("Val",)
    words: str = ""
    """In place of what it shows."""
    shift: float = 0
    """Downwards, in heights of the chart."""
    ground: str | None = None
    """Keeps the grid from striking through it."""


def data_labels(labels: Mapping[int, Label], look: Look, *, all_points: bool = False) -> Element | None:
    """With `all_points`, the commonest label is that of the series, and so of any point that a user adds."""
    if not labels:
        return None
    unnamed = Counter(label for label in labels.values() if "SerName" not in label.shows)
    usual = unnamed.most_common(1)[0][0] if all_points and unnamed else None
    unusual = (_point(at, label, look) for at, label in sorted(labels.items()) if label != usual)
    # LibreOffice would join a moved label to its point with a black line.
    no_leaders = C("extLst", C("ext", _C15("showLeaderLines", val=0), uri=_LEADERS))
    is_moved = any(label.shift for label in labels.values())
    return C("dLbls", *unusual, *(_settings(usual, look) if usual else _flags(())), no_leaders if is_moved else None)


def _point(at: int, label: Label, look: Look) -> Element:
    moved = C("layout", C("manualLayout", C("x", val=0), C("y", val=f"{label.shift:.4f}"))) if label.shift else None
    words = look.words(label.words, label.color, bold=label.bold, wrap="none") if label.words else None
    return C("dLbl", C("idx", val=at), moved, words, *_settings(label, look))


def _settings(label: Label, look: Look) -> Iterator[Element]:
    yield C("numFmt", formatCode=label.format, sourceLinked=0)
    yield look.shape(label.ground)
    yield look.text(label.color, bold=label.bold, scale=label.scale, wrap="none")
    yield C("dLblPos", val=label.position)
    yield from _flags(label.shows)
    if len(label.shows) > 1:
        yield C("separator", "\n" if "Percent" in label.shows else ": ")


def _flags(shown: tuple[Shown, ...]) -> Iterator[Element]:
    return (C(f"show{flag}", val=flag in shown) for flag in _FLAGS)

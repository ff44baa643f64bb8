"""What a model that cannot see would miss in its drawing, measured and said in words that it can act on."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Literal, NamedTuple

from PIL import Image

from docgen.drawings.artwork import Artwork
from docgen.drawings.geometry import Box
from docgen.drawings.labels import Label
from docgen.renderers.themes.colors import LARGE_TEXT_CONTRAST, contrast
from docgen.roles.failures import Failure
from docgen.roles.pictures import Canvas, PictureTask
from docgen.roles.verdict import Verdict

if TYPE_CHECKING:
    import numpy as np

_FAULTLESS = 9.0  # what can be measured does not make a 10
_SAME_COLOR, _EDGE = 22, 10  # steps of a channel
_MOST_CROSSED = 0.04  # of the ground under a label
_LEAST_DETAIL = 0.004  # of the pixels lie on an edge
_WIDEST_MARGIN = 0.27
_LEAST_GAP = 0.2  # in sizes of the type; any nearer, two labels read as one word
_MOST_COMPARED, _MOST_NAMED = 100, 12

Kind = Literal["empty", "unreadable", "wrong", "small", "crossed", "cut", "lopsided"]
_COSTS: dict[Kind, float] = {
    "empty": 9, "unreadable": 2.5, "wrong": 1.5, "small": 1.5, "crossed": 1, "cut": 1, "lopsided": 1.5,
}  # fmt: skip


class Fault(NamedTuple):
    kind: Kind
    words: str


class Inspection(NamedTuple):
    labels: list[str]
    faults: list[Fault]
    missing_characters: str


class Ground(NamedTuple):
    color: str
    other: str
    """The usual colour of the rest."""
    crossed: float
    """The share of the rest."""


def ground_under(box: Box, picture: Image.Image) -> Ground:
    import numpy as np

    left, top = min(max(box.left, 0), picture.width - 1), min(max(box.top, 0), picture.height - 1)
    right, bottom = min(max(box.right, left + 1), picture.width), min(max(box.bottom, top + 1), picture.height)
    pixels = np.asarray(picture.crop((int(left), int(top), int(right), int(bottom))), dtype=np.int16).reshape(-1, 3)
    usual = _commonest(pixels)
    rest = pixels[np.abs(pixels - usual).max(axis=1) > _SAME_COLOR]
    other = _commonest(rest) if len(rest) else usual
    return Ground(bytes(usual.tolist()).hex(), bytes(other.tolist()).hex(), len(rest) / len(pixels))


def _commonest(pixels: "np.ndarray") -> "np.ndarray":
    import numpy as np

    bins = (pixels >> 4) @ (256, 16, 1)
    return np.asarray(pixels[np.argmax(bins == np.bincount(bins).argmax())])


def inspect(artwork: Artwork, inks: Sequence[str], unlabelled: Image.Image, canvas: Canvas) -> Inspection:
    labels = artwork.labels
    faults = list(_of_composition(unlabelled, labels))
    for label, ink in zip(labels, inks, strict=True):
        faults += _of_label(label, ink, unlabelled, canvas)
    faults += [
        Fault("unreadable", f"The labels {_named(first)} and {_named(second)} overlap.")
        for first, second in combinations(labels[:_MOST_COMPARED], 2)
        if first.box.widened(first.size * _LEAST_GAP).overlaps(second.box)
    ]
    faults += [
        Fault("cut", f"{name} ({box}) leaves the frame.")
        for name, box in artwork.placed
        if not box.is_within(canvas.width, canvas.height)
    ]
    faults += [Fault("wrong", f"It names {name}, which does not exist.") for name in dict.fromkeys(artwork.unknown)]
    return Inspection([label.text for label in labels], faults, artwork.missing_characters)


def _named(label: Label) -> str:
    return f'"{label.text[:40]}" ({label.box})'


def _of_label(label: Label, ink: str, unlabelled: Image.Image, canvas: Canvas) -> Iterator[Fault]:
    if not label.box.is_within(canvas.width, canvas.height):
        yield Fault("unreadable", f"The label {_named(label)} leaves the frame.")
        return
    if round(label.size) < canvas.smallest_label:
        kind: Kind = "unreadable" if label.size < canvas.smallest_label * 0.7 else "small"
        yield Fault(kind, f"The label {_named(label)} has size {label.size:.0f} and needs {canvas.smallest_label}.")
    ground = ground_under(label.box, unlabelled)
    if ground.crossed > _MOST_CROSSED * 4 and contrast(ink, ground.other) < LARGE_TEXT_CONTRAST:
        yield Fault("unreadable", f"The label {_named(label)} lacks contrast with part of what is behind it.")
    elif ground.crossed > _MOST_CROSSED:
        yield Fault("crossed", f"The label {_named(label)} lies across a line or the edge of a shape.")


def _of_composition(unlabelled: Image.Image, labels: Sequence[Label]) -> Iterator[Fault]:
    """By its edges, so that a plain sky or wall counts as empty too."""
    import numpy as np

    pixels = np.asarray(unlabelled.reduce(2), dtype=np.int16)
    across, down = np.abs(pixels[1:, 1:] - pixels[1:, :-1]), np.abs(pixels[1:, 1:] - pixels[:-1, 1:])
    edges = np.maximum(across, down).max(axis=2) > _EDGE
    if edges.mean() < _LEAST_DETAIL:
        yield Fault("empty", "The canvas is empty, or nearly so.")
        return
    for label in labels:
        left, top, right, bottom = (max(int(side / 2), 0) for side in label.box)
        edges[top:bottom, left:right] = True
    columns, rows = edges.any(axis=0), edges.any(axis=1)
    for side, used in (("left", columns), ("right", columns[::-1]), ("top", rows), ("bottom", rows[::-1])):
        if (margin := used.argmax() / len(used)) > _WIDEST_MARGIN:
            yield Fault("lopsided", f"The {side} {margin:.0%} of the canvas is unused.")


def faults_in(found: Inspection, task: PictureTask) -> list[Fault]:
    """With the words that the wish quotes and no label has, and the figures that a label has and the wish lacks."""
    lettering, wish = " ".join(found.labels), task.wish
    quoted = re.findall(r'["“„«]([^"“”„«»]{1,60})["”“»]', task.prompt)
    figures = re.findall(r"(?<![\w.,])(?:\d[\d.,]*\d|\d(?=\s?%))", lettering)
    given = {_bare(figure) for figure in re.findall(r"\d[\d.,]*", wish)}
    return [
        *found.faults,
        *(
            Fault("wrong", f'The label "{words}" is missing.')
            for words in quoted
            if _bare(words) not in _bare(lettering)
        ),
        *(Fault("wrong", f"The figure {figure} was not given.") for figure in figures if _bare(figure) not in given),
    ]


def _bare(words: str) -> str:
    return re.sub(r"\W", "", words).casefold()


def worst_of(faults: Sequence[Fault]) -> list[str]:
    """In words, the worst first."""
    return [fault.words for fault in sorted(faults, key=lambda fault: -_COSTS[fault.kind])[:_MOST_NAMED]]


def verdict_on(faults: Sequence[Fault]) -> Verdict:
    """Whether the shapes look like their subject cannot be measured, so only a fault says anything of alignment."""
    # Each takes a share of what is left, so that mending one of many still gains.
    score = _FAULTLESS * math.prod(1 - _COSTS[fault.kind] / 10 for fault in faults)
    of_look = [fault for fault in faults if fault.kind in ("small", "lopsided")]
    fatal = worst_of([fault for fault in faults if fault.kind in ("empty", "unreadable")])
    return Verdict(
        alignment=round(score * 10, 1) if faults else None,
        aesthetic=round(score, 2),
        what_critique=worst_of([fault for fault in faults if fault not in of_look]),
        how_critique=" ".join(worst_of(of_look)),
        failures=[
            Failure(error_type="Composition Collapse", severity="CRITICAL", visual_evidence=words[:-1], confidence=1)
            for words in fatal[:1]
        ],
    )

"""A sequence diagram, from merman's JSON."""

from collections.abc import Iterator
from typing import Any, Literal

from docgen.text.inline import joined, literal
from docgen.text.mermaid.labels import read_label
from docgen.text.mermaid.model import (
    Activation,
    Event,
    Exchange,
    Fragment,
    Message,
    Note,
    Participant,
    Team,
    Tip,
)

# Mermaid's numbers for the lines of a sequence diagram.
_NOTE, _ACTIVATE, _DEACTIVATE, _AUTONUMBER = 2, 17, 18, 26
_OPENING = {10: "loop", 12: "alt", 15: "opt", 19: "par", 27: "critical", 30: "break", 32: "par"}
_DIVIDING = {13: "else", 20: "and", 28: "option"}
_CLOSING = {11, 14, 16, 21, 29, 31}
_DASHED = {1, 4, 6, 25, 34, *range(51, 59)}
_TWO_WAY = {33, 34}
_HEADS: dict[int, Tip] = {3: "cross", 4: "cross", 5: "none", 6: "none"}
_PLACES: tuple[Literal["left", "right", "over"], ...] = ("left", "right", "over")


def sequence_diagram(data: dict[str, Any]) -> Exchange:
    indexes = {name: index for index, name in enumerate(data["actorOrder"])}
    actors = [data["actors"][name] for name in indexes]
    participants = [Participant(read_label(actor["description"]), actor["type"] == "actor") for actor in actors]
    boxes = [([indexes[name] for name in box["actorKeys"]], read_label(box.get("name"))) for box in data["boxes"]]
    teams = [Team(min(members), max(members), label) for members, label in boxes if members]
    return Exchange(tuple(participants), tuple(_events(data["messages"], indexes)), tuple(teams))


def _events(lines: list[dict[str, Any]], indexes: dict[str, int]) -> Iterator[Event]:
    number, step, is_numbered = 1, 1, False
    for line in lines:
        kind, text = line["type"], line["message"]
        if kind == _AUTONUMBER:
            number, step, is_numbered = text.get("start") or number, text.get("step") or step, text["visible"]
        elif kind in _OPENING:
            yield Fragment("open", _OPENING[kind], read_label(text))
        elif kind in _DIVIDING:
            yield Fragment("divide", _DIVIDING[kind], read_label(text))
        elif kind in _CLOSING:
            yield Fragment("close", "end", ())
        elif kind in (_ACTIVATE, _DEACTIVATE):
            yield Activation(indexes[line["from"]], kind == _ACTIVATE)
        elif kind == _NOTE:
            first, last = sorted((indexes[line["from"]], indexes[line["to"]]))
            yield Note(first, last, read_label(text), _PLACES[line["placement"]])
        elif line["from"] and line["to"]:
            label = joined([literal(f"{number:g}." if is_numbered else ""), read_label(text)], " ")
            tail: Tip = "arrow" if kind in _TWO_WAY else "none"
            source, target = indexes[line["from"]], indexes[line["to"]]
            yield Message(source, target, label, kind in _DASHED, tail, _HEADS.get(kind, "arrow"))
            number += step

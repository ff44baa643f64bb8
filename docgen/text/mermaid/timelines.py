"""The kinds of diagram that run along time, from merman's JSON."""

from collections.abc import Iterator
from datetime import datetime, timedelta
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
    Schedule,
    Task,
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
_EPOCH = datetime(1970, 1, 1)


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


def gantt_diagram(data: dict[str, Any]) -> Schedule:
    has_dates = any(letter in (data["dateFormat"] or "Y") for letter in "YMD")
    return Schedule(tuple(map(_task, data["tasks"])), has_dates)


def _task(task: dict[str, Any]) -> Task:
    name = task["task"].strip()
    try:
        start, end = (_EPOCH + timedelta(milliseconds=task[key]) for key in ("startTime", "endTime"))
    except (TypeError, OverflowError):
        raise ValueError(f'the task "{name}" needs a start and an end or a duration, like "2026-01-05, 10d"') from None
    if end < start:
        raise ValueError(f'the task "{name}" ends before it starts')
    return Task(
        read_label(name),
        read_label(task["section"]),
        start,
        end,
        is_milestone=task["milestone"] or task["vert"],
        is_critical=task["crit"],
        is_done=task["done"],
        is_active=task["active"],
    )

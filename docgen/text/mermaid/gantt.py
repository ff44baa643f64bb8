"""A Gantt diagram, from merman's JSON."""

from datetime import datetime, timedelta
from typing import Any

from docgen.text.mermaid.labels import read_label
from docgen.text.mermaid.model import Schedule, Task

_EPOCH = datetime(1970, 1, 1)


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

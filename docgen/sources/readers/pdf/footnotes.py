"""Footnotes, which leave the foot of the page for the end of the sentence that bears their mark."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from docgen.sources.readers.pdf.lines import RAISED, RAISED_END, Line
from docgen.sources.readers.pdf.symbols import RAISED_TEXT
from docgen.text import prose

_NOTE = re.compile(rf"{RAISED}([^{RAISED_END}]{{1,3}}){RAISED_END}\s*|(\d{{1,3}})[.)]?\s+(?=\D)|([*∗†‡§]+)\s*")
_POWER_BASE = re.compile(r"(?:(?<![\d.,])10|\b[ckm]?m|\bft|\b[a-zA-Z])$")
_CALL = re.compile(rf"{RAISED}#(\d+){RAISED_END}")


class Footnotes:
    def __init__(self) -> None:
        self.notes: list[list[Line]] = []

    def taken_from(self, lines: Sequence[Line], tabular: Collection[int]) -> list[Line]:
        """A page's other lines. A note whose mark is not found in the prose above stays where it is."""
        rest = list(lines)
        if not any(RAISED in line.text for line in lines):
            return rest
        index = 0
        while index < len(rest):
            if (start := _NOTE.match(rest[index].text)) and self._call(rest, index, start, tabular):
                end = _end_of_note(rest, index)
                self.notes.append([replace(rest[index], text=rest[index].text[start.end() :]), *rest[index + 1 : end]])
                del rest[index:end]
            else:
                index += 1
        return rest

    def _call(self, lines: list[Line], index: int, start: re.Match[str], tabular: Collection[int]) -> bool:
        """Puts the note's number in place of its mark, if there is one."""
        note, mark = lines[index], start[1] or start[2] or start[3]
        if any(id in tabular for id in note.ids) or start.end() == len(note.text):
            return False
        calls = [
            (bool(_POWER_BASE.search(line.text, 0, call.start())), number, call)
            for number, line in enumerate(lines)
            if line.baseline > note.baseline and line.size > note.size * (0.99 if start[1] else 1.05)
            for call in RAISED_TEXT.finditer(line.text)
            if call[1] == mark and call.start() and not any(id in tabular for id in line.ids)
        ]
        if not calls:
            return False
        may_be_power, number, call = min(calls, key=lambda found: found[:2])
        if may_be_power and mark.isdigit() and (not start[1] or mark in "23"):
            return False
        text = (
            f"{call.string[: call.start()].rstrip()}{RAISED}#{len(self.notes)}{RAISED_END}{call.string[call.end() :]}"
        )
        lines[number] = replace(lines[number], text=text)
        return True


def with_notes(text: str, notes: Sequence[str]) -> str:
    """Each in brackets after the sentence that bears its mark."""
    if not (calls := list(_CALL.finditer(text))):
        return text
    pieces, end = [], 0
    for sentence in prose.sentences(_CALL.sub(lambda call: " " * len(call[0]), text)):
        start, end = end, end + len(sentence)
        called = "".join(f" ({notes[int(call[1])]})" for call in calls if start <= call.start() < end)
        own = without_calls(text[start:end])
        pieces.append(own.rstrip() + called + " " if called else own)
    return "".join(pieces).rstrip()


def without_calls(text: str) -> str:
    return _CALL.sub("", text)


def _end_of_note(lines: Sequence[Line], start: int) -> int:
    for end in range(start + 1, len(lines)):
        above, line = lines[end - 1], lines[end]
        is_next = 0 < above.baseline - line.baseline < line.size * 1.7 and abs(above.size - line.size) <= 0.6
        mark = _NOTE.match(line.text)
        if not is_next or (mark and (not mark[2] or above.text.endswith(".") or line.text[mark.end()].isupper())):
            return end
    return len(lines)

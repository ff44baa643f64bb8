"""A page's characters as lines, which end at any wide gap, and as words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from docgen.sources.readers.pdf.characters import Box, Characters, turned
from docgen.sources.readers.pdf.lines import BROKEN, RAISED, RAISED_END, Line, Word
from docgen.sources.readers.pdf.right_to_left import RIGHT_TO_LEFT, Glyph, is_right_to_left, text_from_the_right
from docgen.sources.readers.pdf.symbols import finished, subscript

_MARGIN = 0.085  # of the page's height, where running heads and page numbers stand
_WIDE_GAP, _SPACE, _WIDEST_LETTER = 0.9, 0.15, 0.62  # in type sizes
_STRETCH = re.compile(rf"[^\s{BROKEN}](?:[^\r\n{BROKEN}]*[^\s{BROKEN}])?{BROKEN}?")
_WORD = re.compile(r"\S+")


class _Run(NamedTuple):
    """Characters of one size on one baseline."""

    start: int
    end: int
    left: float
    right: float
    baseline: float
    size: float
    turns: int
    text: str
    is_right_to_left: bool = False


class PageText:
    def __init__(self, page: Any, ids: Iterator[int]) -> None:
        runs, rotation = self._load(page), page.get_rotation()
        directions: Counter[int] = Counter()
        for run in runs:
            directions[run.turns] += len(run.text)
        self.turns = directions.most_common(1)[0][0] if runs else rotation // 90
        if self.turns != rotation // 90:  # PDFium orders text as the page is shown
            self.close()
            page.set_rotation(self.turns * 90)
            runs = self._load(page)
            page.set_rotation(rotation)
        self._frame = turned(page.get_bbox(), self.turns)
        self._groups = list(_by_line(runs))
        self.lines = [self._line(group, next(ids)) for group in self._groups]

    def close(self) -> None:
        self._characters.close()

    def words(self) -> list[Word]:
        words: list[Word] = []
        for line, runs in zip(self.lines, self._groups, strict=True):
            for run in () if line.is_sideways else runs:
                if (text := _in_place(run, line.baseline, line.size)) != run.text or run.is_right_to_left:
                    parts = [run._replace(text=text)]
                else:
                    parts = self._words(run) if " " in run.text else [run]
                words += (
                    Word(
                        finished(_whole(part.text)),
                        part.left,
                        part.right,
                        line.baseline,
                        line.size,
                        line.in_margin,
                        line.ids,
                    )
                    for part in parts
                )
        return words

    def _load(self, page: Any) -> list[_Run]:
        self._characters = Characters(page)
        return [run for match in _STRETCH.finditer(self._characters.text) for run in self._runs(*match.span())]

    def _runs(self, start: int, end: int) -> list[_Run]:
        """Most stretches are one run, which their boxes show without a look at each character."""
        characters, text = self._characters, self._characters.text[start:end]
        middle = start + len(text[: len(text) // 2 + 1].rstrip()) - 1
        size, turns = characters.size_and_turns(middle)
        baseline = characters.origin(middle, turns)[1]
        boxes = characters.inked_boxes(start, end, turns) or [characters.box(middle, turns)]
        left, right = min(box[0] for box in boxes), max(box[2] for box in boxes)
        run = _Run(start, end, left, right, baseline, size, turns, text)
        if RIGHT_TO_LEFT.search(text) and is_right_to_left(text):
            return self._from_the_right(run)
        if len(boxes) > 1 and any(_is_off_the_line(box, run) for box in boxes):
            return [word for level in self._levels(run) for word in self._words(level)]
        has_gap = any(after[0] - before[2] > size * _WIDE_GAP for before, after in pairwise(boxes))
        return self._words(run) if has_gap or right - left > len(text) * size * _WIDEST_LETTER else [run]

    def _words(self, run: _Run) -> list[_Run]:
        characters, words = self._characters, []
        for word in _WORD.finditer(characters.text, run.start, run.end):
            left = characters.origin(word.start(), run.turns)[0]
            right = max(characters.box(word.end() - 1, run.turns)[2], left)
            words.append(_Run(word.start(), word.end(), left, right, run.baseline, run.size, run.turns, word[0]))
        return words

    def _levels(self, run: _Run) -> Iterator[_Run]:
        characters = self._characters
        inked = (offset for offset in range(run.start, run.end) if not characters.text[offset].isspace())
        for baseline, group in groupby(inked, key=lambda offset: round(characters.origin(offset, run.turns)[1], 1)):
            offsets = list(group)
            size = characters.size_and_turns(offsets[len(offsets) // 2])[0]
            yield run._replace(start=offsets[0], end=offsets[-1] + 1, baseline=baseline, size=size)

    def _from_the_right(self, run: _Run) -> list[_Run]:
        characters = self._characters
        glyphs = [
            Glyph(characters.text[offset], *characters.box(offset, run.turns)[::2])
            for offset in range(run.start, run.end)
            if characters.is_drawn(offset)
        ]
        parts: list[list[Glyph]] = []
        for glyph in sorted(glyphs, key=lambda glyph: -glyph.right):
            if not parts or parts[-1][-1].left - glyph.right > run.size * _WIDE_GAP:
                parts.append([])
            parts[-1].append(glyph)
        return [
            run._replace(text=text, left=part[-1].left, right=part[0].right, is_right_to_left=True)
            for part in parts
            if (text := text_from_the_right(part, run.size))
        ]

    def _line(self, runs: Sequence[_Run], id: int) -> Line:
        largest = max(run.size for run in runs)
        main = max(runs, key=lambda run: (run.size > largest * 0.85, len(run.text)))
        text = _in_place(runs[0], main.baseline, main.size)
        for before, run in pairwise(runs):
            between = self._characters.text[before.end : run.start]
            own = _in_place(run, main.baseline, main.size)
            is_spaced = run.left - before.right > main.size * _SPACE or (" " in between and own == run.text)
            text += " " * (is_spaced or run.is_right_to_left) + own
        _, bottom, _, top = self._frame
        is_sideways = main.turns != self.turns
        return Line(
            _whole(text).replace(RAISED_END + RAISED, ""),
            left=min(run.left for run in runs),
            right=max(run.right for run in runs),
            baseline=main.baseline,
            size=main.size,
            ids=frozenset([id]),
            in_margin=not is_sideways and not _MARGIN < (main.baseline - bottom) / (top - bottom or 1) < 1 - _MARGIN,
            is_sideways=is_sideways,
        )


def _is_off_the_line(box: Box, run: _Run) -> bool:
    bottom, top = (box[1] - run.baseline) / run.size, (box[3] - run.baseline) / run.size
    return bottom > 0.15 or bottom < -0.3 or (bottom < -0.05 and top < 0.45)


def _by_line(runs: Sequence[_Run]) -> Iterator[list[_Run]]:
    line: list[_Run] = []
    for run in runs:
        if line:
            last, size = line[-1], max(line[-1].size, run.size)
            is_next = -size < run.left - last.right < size * _WIDE_GAP and run.turns == last.turns
            if not is_next or abs(run.baseline - last.baseline) > size * 0.7:
                yield line
                line = []
        line.append(run)
    if line:
        yield line


def _in_place(run: _Run, baseline: float, size: float) -> str:
    """Its text, marked if it is raised or lowered."""
    rise = (run.baseline - baseline) / size
    if rise > (0.15 if run.size < size * 0.92 else 0.3):
        return RAISED + run.text + RAISED_END
    return subscript(run.text) if rise < -0.08 and run.size < size * 0.92 else run.text


def _whole(text: str) -> str:
    """With surrogate pairs joined, and a soft hyphen only where it breaks the line."""
    if text.isascii():
        return text
    text = re.sub("\xad$", BROKEN, text).replace("\xad", "")
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")

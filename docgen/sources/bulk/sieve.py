"""One pass over a long CSV, which parts the rows that the grid reader must see from those that are like them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from docgen.sources.bulk.forms import Forms
from docgen.sources.column_types import hold_prose
from docgen.sources.grid.cells import MOST_CELLS, NOTHING, text_of, without_formula
from docgen.sources.model import ROWS_AT_AN_END

_END = ROWS_AT_AN_END + 200  # rows, with room for titles, notes and small tables
_SAMPLE = 500  # rows, evenly spread
_AFTER_AN_ODD_ROW = 2  # rows that show what it heads


class Irregular(Exception):
    """The file has to be read row by row."""


class _Lines(list[str]):
    write = list.append  # for a CSV writer


class Sieve:
    def __init__(self, text: str, delimiter: str, most_shown: int) -> None:
        self.delimiter, self._text, self._at = delimiter, text, 0
        glimpse = self._glimpse()
        self.columns = [Forms(cells) for cells in zip(*glimpse, strict=True)]
        if hold_prose(glimpse):
            raise Irregular
        if not any(column.kind in ("numbers", "moments") for column in self.columns):
            raise Irregular  # nothing would give a second header away
        filled = [index for index, column in enumerate(self.columns) if column.is_mostly_filled]
        self._labels = [index for index in filled if self.columns[index].kind != "numbers"] or filled[:1]
        self._anchors = list(dict.fromkeys([*self._labels[:1], *filled]))[:2]
        """If both are filled, a row is neither a caption nor without a label."""
        if len(self._anchors) < 2:
            raise Irregular
        self.shown: dict[int, list[str]] = {}
        self.odd: set[int] = set()
        """Those of the shown rows that may be no ordinary data."""
        self.sample: list[int] = []
        """Those that are shown only for where they stand."""
        self.stretches: dict[int, str] = {}
        """The lines of all other rows, under the number of the first after each shown one."""
        self._sift(min(most_shown, MOST_CELLS // len(self.columns)))

    def _glimpse(self) -> list[list[str]]:
        """Lines of the usual width from all over the file. One that starts inside quotes costs only speed."""
        text, rows = self._text, list[list[str]]()
        for place in range(0, len(text), len(text) // _SAMPLE + 1):
            start = text.find("\n", place) + 1
            line = text[start : max(start, text.find("\n", start))]
            rows += csv.reader([line], delimiter=self.delimiter, skipinitialspace=True)
        width = Counter(map(len, rows)).most_common(1)[0][0]
        return [list(map(text_in, row)) for row in rows if len(row) == width]

    def _lines(self) -> Iterator[str]:
        while self._at < len(self._text):
            line = self._text[self._at : self._text.find("\n", self._at) + 1 or None]
            self._at += len(line)
            yield line

    def _sift(self, most_shown: int) -> None:
        text, stretch = self._text, _Lines()
        parser = csv.reader(self._lines(), delimiter=self.delimiter, skipinitialspace=True)
        writer = csv.writer(stretch, delimiter=self.delimiter, lineterminator="\n")
        tail, step = _start_of_last_lines(text, _END), len(text) // _SAMPLE + 1
        known_lines, next_learning = re.compile(""), 1
        number, last_shown, shown_up_to, next_sample = 0, 0, _END, step
        has_stray_quote = '"' in text and text.count('"') % 2
        while self._at < len(text):
            if number >= shown_up_to and self._at < tail:
                if parser.line_num >= next_learning:
                    known_lines, next_learning = self._known_lines(), parser.line_num * 3 // 2
                if run := known_lines.match(text, self._at, max(self._at, min(next_sample, tail))):
                    stretch.append(run[0])
                    self._at = run.end()
                    number += text.count("\n", run.start(), run.end())
            row = next(parser)
            if has_stray_quote and any("\n" in cell and cell.count(self.delimiter) > 1 for cell in row):  # never closed
                raise Irregular
            number, texts = number + 1, list(map(text_in, row))
            is_new = self._meet(number, texts)
            if number in self.odd:
                shown_up_to = max(shown_up_to, number + _AFTER_AN_ODD_ROW)
            if is_sampled := self._at > next_sample:
                self.sample.append(number)
                next_sample += step
            if not (is_new or is_sampled or number <= shown_up_to or self._at > tail):
                writer.writerow(texts)
                continue
            if number > last_shown + 1:
                self.stretches[last_shown + 1] = "".join(stretch)
                stretch.clear()
            self.shown[number], last_shown = row, number
            if len(self.shown) > most_shown:
                raise Irregular
        if not self.stretches:
            raise Irregular

    def _meet(self, number: int, texts: list[str]) -> bool:
        """Whether the row holds anything new. An odd one is noted."""
        columns = self.columns
        if len(texts) != len(columns) or self._lacks_labels(texts) or any(map(Forms.is_telling, columns, texts)):
            self.odd.add(number)
            return True
        return any(list(map(Forms.learn, columns, texts)))

    def _lacks_labels(self, texts: list[str]) -> bool:
        return len(texts) - texts.count("") < 2 or all(texts[index].lower() in NOTHING for index in self._labels)

    def _known_lines(self) -> re.Pattern[str]:
        """It only saves time: what it matches, `_meet` would find to be known."""
        ends = [*[re.escape(self.delimiter)] * (len(self.columns) - 1), "\n"]
        # Atomic, or a line that fails late would be tried with every other match of its earlier cells.
        cells = (
            f"(?>{column.pattern(self.delimiter, index not in self._anchors)}{ends[index]})"
            for index, column in enumerate(self.columns)
        )
        return re.compile(f"(?:{''.join(cells)})+", re.ASCII)


def text_in(cell: str) -> str:
    return text_of(without_formula(cell))


def _start_of_last_lines(text: str, count: int) -> int:
    end = len(text.rstrip("\n,;\t|"))  # spreadsheets export their empty rows too
    for _ in range(count):
        end = max(text.rfind("\n", 0, end), 0)
    return end

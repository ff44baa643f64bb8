"""Where every reader puts what it finds, in reading order."""

from collections import Counter
from collections.abc import Sequence

from docgen.files.reading import decode, detect_encoding
from docgen.sources.allowance import Allowance
from docgen.sources.column_types import hold_prose
from docgen.sources.grid import GridReader, RawCell
from docgen.sources.model import LONG_TABLE, ROWS_AT_AN_END, Extract, Passage, PassageKind, Row, SourceTable, TableShape
from docgen.sources.numbers import shown
from docgen.sources.outline import Look, find_headings, put_under_headings
from docgen.text import prose
from docgen.text.inline import clean

_LONGEST_PASSAGE = 400  # tokens
_ROWS_PER_PASSAGE = 15


class Collector:
    def __init__(
        self, name: str, encoding: str | None, language: str, shapes: Sequence[TableShape], allowance: Allowance
    ) -> None:
        self.name, self.encoding, self.language = name, encoding, language
        self.shapes, self.allowance = shapes, allowance
        self.is_ocr = False
        self.extract = Extract()
        self.page: int | None = None
        self.slide: int | None = None
        self._headings: list[tuple[int, str]] = []
        self._looks: dict[int, Look] = {}
        self._untitled: list[tuple[SourceTable, list[Passage]]] = []
        self._decimal_marks: Counter[str] = Counter()

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(text for _, text in self._headings)

    @property
    def next_table(self) -> str:
        """How an error names it."""
        return f"table {len(self.extract.tables) + 1}"

    def decoded(self, data: bytes) -> str:
        encoding = self.encoding or detect_encoding(data, self.name, self.language)
        if not self.encoding and not encoding.startswith(("ascii", "utf")):
            self.extract.warnings.append(
                f"{self.name} is not Unicode, and its encoding was guessed to be {encoding}. "
                'If letters look wrong, set the source\'s "encoding" key.'
            )
        return decode(data, self.name, encoding)

    def heading(self, text: str, level: int) -> None:
        if text := " ".join(clean(text).split()):
            self._headings = [*(outer for outer in self._headings if outer[0] < level), (level, text)]

    def leave_headings(self) -> None:
        self._headings = []

    def add(self, text: str, kind: PassageKind = "paragraph", range: str = "") -> None:
        """Text is inline Markdown. The items of a list come one by one, indented two spaces a level."""
        self.allowance.take_text(len(text))
        text = clean(text).rstrip() if kind != "paragraph" else clean(text).strip()
        if not text.strip():
            return
        passages = self.extract.passages
        last = passages[-1] if passages else None
        follows_table = bool(self.extract.tables) and self.extract.tables[-1].position >= len(passages)
        if kind.endswith("_list") and last and not follows_table and prose.tokens(last.text) < _LONGEST_PASSAGE:
            same_list = last.kind == kind or (last.kind.endswith("_list") and text[0] == " ")
            if same_list and (last.headings, last.page, last.slide) == (self.headings, self.page, self.slide):
                last.text += "\n" + text
                return
        for piece in _pieces(text) if kind in ("paragraph", "quote") else [text]:
            passages.append(
                Passage(
                    text=piece,
                    kind=kind,
                    headings=self.headings,
                    page=self.page,
                    slide=self.slide,
                    range=range,
                    is_ocr=self.is_ocr,
                )
            )

    def line(self, text: str, look: Look) -> None:
        """A paragraph whose look may show it to be a heading."""
        place = len(self.extract.passages)
        self.add(text)
        if len(self.extract.passages) == place + 1:
            self._looks[place] = look

    def finish(self) -> Extract:
        if found := find_headings(self.extract, self._looks):
            put_under_headings(self.extract, found)
        for table, passages in self._untitled:
            if table.headings:
                name, table.name = table.name, table.headings[-1] + table.name.removeprefix(self.name)
                for passage in passages:
                    passage.text = table.name + passage.text.removeprefix(name)
        return self.extract

    def table(self, rows: Sequence[Sequence[object]]) -> None:
        self.grid([[RawCell(value) for value in row] for row in rows], self._reader_in_text(), addressed=False)

    def table_in_text(self, rows: Sequence[Sequence[str]]) -> None:
        """Its lines are added as text, and so need no passages of their own."""
        self.allowance.take_padding(map(len, rows), self.next_table)
        reader = self._reader_in_text()
        for table in reader.tables([[RawCell(value) for value in row] for row in rows]):
            self._add_table(table, addressed=False)
        self.extract.warnings += reader.warnings

    def _reader_in_text(self) -> GridReader:
        return GridReader(self.name, decimal_marks=self._decimal_marks, is_in_text=True)

    def grid(self, cells: Sequence[Sequence[RawCell]], reader: GridReader, addressed: bool = True) -> None:
        self.allowance.take_text(sum(len(cell.value) for row in cells for cell in row if type(cell.value) is str))
        prefix = f"{reader.sheet}!" if reader.sheet else ""
        shapes = [shape for shape in self.shapes if addressed and shape.sheet == reader.sheet]
        for table in reader.tables(cells, shapes):
            table.sheet = reader.sheet or None
            self._add_table(table, addressed)
            self._add_rows(table, prefix if addressed else None)
            if not addressed and table.name.startswith(self.name):
                self._untitled.append((table, self.extract.passages[table.position :]))
        names = {table.name for table in self.extract.tables}
        for number, note in reader.notes:
            self.add(
                note,
                "rows" if note in names else "paragraph",
                f"{prefix}{number}:{number}" if addressed else "",
            )
        self.extract.warnings += reader.warnings
        if addressed and reader.doubtful:
            self.extract.doubtful_sheets.append(reader.doubtful)

    def _add_table(self, table: SourceTable, addressed: bool) -> None:
        table.headings, table.page, table.slide = self.headings, self.page, self.slide
        table.position = len(self.extract.passages)
        if not addressed:
            table.name = self.headings[-1] if self.headings and table.name == self.name else table.name
            table.range = f"#{len(self.extract.tables) + 1}, {table.range}"
        self.extract.tables.append(table)
        self.extract.warnings += [f"{self.name}: {problem}." for problem in list(table.problems.values())[:5]]

    def _add_rows(self, table: SourceTable, prefix: str | None) -> None:
        currencies = [table.currencies.get(column, "") for column in range(len(table.headers))]
        cited = table.rows
        if table.bulk or (len(cited) > LONG_TABLE and not hold_prose([row.values for row in cited[::100]])):
            cited = [*cited[:ROWS_AT_AN_END], *cited[-ROWS_AT_AN_END:]]
        for start in range(0, len(cited), _ROWS_PER_PASSAGE):
            rows = cited[start : start + _ROWS_PER_PASSAGE]
            lines = [_row_text(row, table, currencies) for row in rows]
            if start and (group := table.groups.get(rows[0].number)):
                lines.insert(0, group)
            place = "" if prefix is None else f"{prefix}{rows[0].number}:{rows[-1].number}"
            self.add("\n".join([table.name, " | ".join(table.headers), *lines]), "rows", place)


def _row_text(row: Row, table: SourceTable, currencies: list[str]) -> str:
    texts = list(map(shown, row.values, table.percent, currencies))
    for column, text in table.printed.get(row.number, {}).items():
        texts[column] = text
    return " | ".join(texts)


def _pieces(text: str) -> list[str]:
    if prose.tokens(text) <= _LONGEST_PASSAGE:
        return [text]
    pieces, size = [""], 0
    for sentence in prose.sentences(text):
        for start in range(0, len(sentence), 2000):  # text without full stops
            part = sentence[start : start + 2000]
            if size and size + prose.tokens(part) > _LONGEST_PASSAGE:
                pieces.append("")
                size = 0
            pieces[-1] += part
            size += prose.tokens(part)
    return [piece.strip() for piece in pieces]

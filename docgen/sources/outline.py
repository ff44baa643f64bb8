"""Headings that only their look gives away, as in filings and contracts, where no line is marked as one."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from docgen.sources.locations import series_of
from docgen.sources.model import Extract, Passage, SourceTable
from docgen.text import inline

LONGEST_HEADING = 160  # characters
_FEWEST_HEADINGS = 3
_SHORTEST_PROSE = 80  # characters
_MOST_REPEATS = 2  # of a line without a number; more make it a running head
_AMOUNT = re.compile(r"\d ?[%％$€£¥]|[$€£¥] ?\d|\d[.,'’]\d{3}")


class Look(NamedTuple):
    size: float = 0
    """In points, where the file says."""
    is_bold: bool = False
    is_centred: bool = False
    is_upright: bool = True


class _Heading(NamedTuple):
    text: str
    series: str
    look: Look

    @property
    def prominence(self) -> tuple[float, bool, bool, bool]:
        look = self.look
        return look.size, look.is_centred, look.is_centred or self.text.isupper(), look.is_upright


def find_headings(extract: Extract, looks: Mapping[int, Look]) -> dict[int, tuple[str, ...]]:
    """For each passage that is a heading, by its place: the headings that are open from there on.

    There are none in a file that marks its headings, as its bold lines then mean something else.
    """
    candidates = _candidates(extract, looks)
    marked = {passage.headings for passage in extract.passages} - {()}
    if len(candidates) < max(_FEWEST_HEADINGS, len(marked) * 2) or _take_turns(candidates, extract):
        return {}
    after_table = {table.position for table in extract.tables}
    found: dict[int, tuple[str, ...]] = {}
    opened: list[_Heading] = []
    for place, passage in enumerate(extract.passages):
        if place and passage.headings != extract.passages[place - 1].headings:
            opened = []
        if not (heading := candidates.get(place)):
            continue
        outer = _enclosing(heading, opened)
        if place - 1 in found and place not in after_table and len(outer) < len(opened):
            # A heading lives on only in the passages under it, so one of the two must stay text.
            if not heading.series and heading.look == opened[-1].look:
                continue
            for empty in range(place - 1, -1, -1):
                if len(found.get(empty, ())) <= len(outer):
                    break
                del found[empty]
        opened = [*outer, heading]
        found[place] = tuple(heading.text for heading in opened)
    last = len(extract.passages) - 1
    while last in found and last + 1 not in after_table:
        del found[last]
        last -= 1
    return found


def _candidates(extract: Extract, looks: Mapping[int, Look]) -> dict[int, _Heading]:
    passages, found = extract.passages, {}
    for place, passage in enumerate(passages):
        if passage.kind != "paragraph" or passage.range or passage.slide or len(passage.text) > LONGEST_HEADING * 2:
            continue
        look = looks.get(place) or Look(is_bold=_is_all_strong(passage.text))
        if not (look.is_bold or _is_in_capitals(passage.text)):
            continue
        text = " ".join(inline.plain(inline.parse(passage.text)).split())
        heading = _Heading(text, series_of(text), look)
        leads_to_prose = any(len(below.text) >= _SHORTEST_PROSE for below in passages[place + 1 : place + 2])
        if _reads_as_heading(heading) and (look.is_bold or heading.series or leads_to_prose):
            found[place] = heading
    repeats = Counter(heading.text for heading in found.values())
    running = {heading.text for place, heading in found.items() if place + 1 in found and not heading.series}
    return {at: one for at, one in found.items() if one.text not in running or repeats[one.text] <= _MOST_REPEATS}


def _take_turns(candidates: Mapping[int, _Heading], extract: Extract) -> bool:
    """Whether most of them recur within one section, as the speakers of a transcript do."""
    sections = accumulate(bool(heading.series) for heading in candidates.values())
    turns = Counter(
        (section, extract.passages[place].headings, heading.text)
        for section, (place, heading) in zip(sections, candidates.items(), strict=True)
    )
    return sum(count for count in turns.values() if count > 1) * 2 > len(candidates)


def states_an_amount(line: str) -> bool:
    """Such a line is a fact, and only a passage can be cited for one."""
    return not series_of(line) and bool(_AMOUNT.search(line))


def _is_in_capitals(text: str) -> bool:
    """`isupper` alone also holds for a Japanese or Arabic sentence that mentions "GDP"."""
    return text.isupper() and all(letter.isupper() for letter in text if letter.isalpha())


def _is_all_strong(text: str) -> bool:
    return text.startswith("**") and text.endswith("**") and text.count("**") == 2


def _reads_as_heading(heading: _Heading) -> bool:
    text = heading.text
    if len(text) > LONGEST_HEADING or sum(map(str.isalpha, text)) < 3 or text[0] in "([":
        return False
    if states_an_amount(text):
        return False
    return text.rstrip("\"'”’»」")[-1] not in ",;:.!。" or bool(heading.series and text[-1] == "." and text.isupper())


def _enclosing(heading: _Heading, opened: list[_Heading]) -> list[_Heading]:
    """Numbered headings nest in the order in which their series first come. Others go under them, by their look."""
    series = [outer.series for outer in opened]
    if heading.series and heading.series in series:
        return opened[: series.index(heading.series)]
    kept = list(opened)
    while kept and _ends(kept[-1], heading):
        kept.pop()
    return kept


def _ends(outer: _Heading, heading: _Heading) -> bool:
    if outer.series:
        return not heading.series and 0 < outer.look.size < heading.look.size
    return bool(heading.series) or outer.prominence <= heading.prominence


def put_under_headings(extract: Extract, found: Mapping[int, tuple[str, ...]]) -> None:
    """The lines that were found to be headings are passages no longer."""
    tables: dict[int, list[SourceTable]] = {}
    for table in extract.tables:
        tables.setdefault(table.position, []).append(table)
    kept: list[Passage] = []
    marked: tuple[str, ...] = ()
    inferred: tuple[str, ...] = ()
    for place, passage in enumerate([*extract.passages, None]):
        for table in tables.get(place, ()):
            table.position = len(kept)
            table.headings += inferred if table.headings == marked else ()
        if passage is None:
            break
        inferred = found.get(place, inferred if passage.headings == marked else ())
        marked = passage.headings
        if place not in found:
            passage.headings += inferred
            kept.append(passage)
    extract.passages = kept

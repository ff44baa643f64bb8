"""Searching the sources sentence by sentence. One query for a whole text finds only its main subject."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, zip_longest

from docgen.sources.library import Library
from docgen.sources.model import Passage
from docgen.text import prose
from docgen.text.formats import separators
from docgen.writing.quantities import FIGURE, Quantities

_MOST_BY_WORDS = 4  # passages for one sentence
_SEARCHED_FOR_FIGURES = 12_000  # tokens of the passages that match a sentence's words
_MOST_FIGURES = 8  # of one sentence
_MOST_HOLDERS = 3  # of one figure, at a second look
_MOST_ON_A_TOPIC = 2
_MOST_SEARCHED = 1000  # passages
_FEWEST_DIGITS = 3  # of an operand that is worth a search


def passages_on(sentences: Sequence[str], library: Library, room: int, known: Sequence[Passage] = ()) -> list[Passage]:
    """Beside the `known` ones, within `room` tokens: each sentence's best, then each one's second best, and so on."""
    return fitting(_in_turns(best_for(one, library) for one in sentences), room, known)


def further_on(
    sentences: Sequence[str], topic: str, library: Library, room: int, known: Sequence[Passage]
) -> list[Passage]:
    """For what the `known` passages did not bear out: others with its figures, its words or those of its topic."""
    taken = {passage.id for passage in known}

    def further(sentence: str) -> list[Passage]:
        others = [passage for passage in _all_by_words(sentence, library) if passage.id not in taken]
        return [*holders_among(others, sentence, library), *others[:_MOST_BY_WORDS]]

    on_topic = [passage for passage in _all_by_words(topic, library) if passage.id not in taken][:_MOST_ON_A_TOPIC]
    return fitting(_in_turns([*map(further, sentences), on_topic]), room)


def holders_of_operands(calculations: Sequence[str], library: Library, known: Sequence[Passage] = ()) -> list[Passage]:
    """A result stands in no source, but what it was worked out from does. The `known` passages are tried first."""
    found: dict[str, Passage] = {}
    for expression in (record.partition(" = ")[2] for record in calculations):
        ranked = _all_by_words(expression, library)
        for operand in (one for one in FIGURE.finditer(expression) if len(one[0].strip("0.")) >= _FEWEST_DIGITS):
            if holder := next(_holders(operand, [*found.values(), *known, *ranked], library, point="."), None):
                found[holder.id] = holder
    return list(found.values())


def holders_among(passages: Sequence[Passage], sentence: str, library: Library) -> list[Passage]:
    """A few for each of its figures, those that match its words first."""
    ids = {passage.id for passage in passages}
    ranked = [passage for passage in _all_by_words(sentence, library) if passage.id in ids]
    return list(_in_turns(islice(_holders(one, ranked, library), _MOST_HOLDERS) for one in _figures_of(sentence)))


def best_for(sentence: str, library: Library) -> list[Passage]:
    """First those that hold its figures, since no search by words finds 16,058,714 for "16.1 million"."""
    ranked = [passage for passage in library.matching(sentence, _SEARCHED_FOR_FIGURES) if not passage.background]
    holders = (next(_holders(figure, ranked, library), None) for figure in _figures_of(sentence))
    return list({passage.id: passage for passage in (*filter(None, holders), *ranked[:_MOST_BY_WORDS])}.values())


def fitting(passages: Iterable[Passage], room: int, known: Sequence[Passage] = ()) -> list[Passage]:
    """Each once, and none of the `known`, within `room` tokens."""
    taken, found = {passage.id for passage in known}, []
    for passage in passages:
        if passage.id not in taken and (size := prose.tokens(passage.text)) <= room:
            room -= size
            taken.add(passage.id)
            found.append(passage)
    return found


def _in_turns(rankings: Iterable[Iterable[Passage]]) -> Iterator[Passage]:
    return filter(None, chain.from_iterable(zip_longest(*rankings)))


def _all_by_words(text: str, library: Library) -> list[Passage]:
    """The best first. A table may give a figure under other words than the text's, so the rest follow."""
    passages = {passage.id: passage for passage in (*library.matching(text, library.size), *library.readable_passages)}
    return [passage for passage in passages.values() if not passage.background][:_MOST_SEARCHED]


def _figures_of(sentence: str) -> list[re.Match[str]]:
    return list(FIGURE.finditer(sentence))[:_MOST_FIGURES]


def _holders(
    figure: re.Match[str], passages: Sequence[Passage], library: Library, point: str = ""
) -> Iterator[Passage]:
    usual = separators(library.language)[0]
    return (passage for passage in passages if _quantities_in(passage.text, usual).support(figure, point or usual))


@lru_cache(maxsize=1024)
def _quantities_in(text: str, point: str) -> Quantities:
    return Quantities([text], point)

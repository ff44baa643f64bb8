"""Searching the sources sentence by sentence. One query for a whole text finds only its main subject."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, zip_longest

from docgen.sources.library import Library
from docgen.sources.model import Passage
from docgen.text import prose
from docgen.text.formats import separators
from docgen.writing.quantities import FIGURE, Quantities

_MOST_BY_WORDS = 4  # passages for one sentence
_SEARCHED_FOR_FIGURES = 12_000  # tokens of the passages that match a sentence's words
_MOST_FIGURES = 8  # of one sentence


def passages_on(sentences: Sequence[str], library: Library, room: int, known: Sequence[Passage] = ()) -> list[Passage]:
    """Beside the `known` ones, within `room` tokens: each sentence's best, then each one's second best, and so on."""
    taken, found = {passage.id for passage in known}, []
    for passage in filter(None, chain.from_iterable(zip_longest(*(_best_for(one, library) for one in sentences)))):
        if passage.id not in taken and (size := prose.tokens(passage.text)) <= room:
            room -= size
            taken.add(passage.id)
            found.append(passage)
    return found


def _best_for(sentence: str, library: Library) -> list[Passage]:
    """First those that hold its figures, since no search by words finds 16,058,714 for "16.1 million"."""
    ranked = [passage for passage in library.matching(sentence, _SEARCHED_FOR_FIGURES) if not passage.background]
    point = separators(library.language)[0]
    holders = (
        next((passage for passage in ranked if _quantities_in(passage.text, point).support(figure, point)), None)
        for figure in list(FIGURE.finditer(sentence))[:_MOST_FIGURES]
    )
    return list({passage.id: passage for passage in (*filter(None, holders), *ranked[:_MOST_BY_WORDS])}.values())


@lru_cache(maxsize=1024)
def _quantities_in(text: str, point: str) -> Quantities:
    return Quantities([text], point)

"""Whether the numbers and quotations of a text stand in the material that its writer was given."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from docgen.document import CITATION
from docgen.roles.claims import Material
from docgen.sources.model import Passage
from docgen.text import prose
from docgen.text.formats import separators
from docgen.text.languages import detect_language
from docgen.text.markdown.patterns import VERBATIM
from docgen.writing.claims.rules.figures import Binder
from docgen.writing.claims.rules.printed import tables_in
from docgen.writing.claims.rules.sentence import Sentence
from docgen.writing.number_words import MOST_COUNTED, numbers_in_words
from docgen.writing.quantities import FIGURE, Quantities, unit_of

_QUOTATION = re.compile(r'"([^"\n]+)"|„([^„“”\n]+)[“”]|“([^“”\n]+)”|«([^«»\n]+)»|「([^「」\n]+)」')
_LIST_NUMBER = re.compile(r"^[^\S\n]*\d{1,2}(?:[.)]| \|) ", re.M)  # of an item, or of a table's row
_YEAR_OF_A_DAY = re.compile(r"(\b\d{1,2}\.? [^\W\d]{3,} |\b[^\W\d]{3,} \d{1,2}, )(20\d\d)\b")
_SHORTEST_QUOTATION = 4  # words; fewer are a name or irony


class Evidence:
    def __init__(self, texts: Sequence[str], language: str) -> None:
        self._texts, self._language, self._point = texts, language, separators(language)[0]
        self._words = f" {' '.join(word for text in texts for word in prose.words(text.replace('’', chr(39))))} "
        self._in_digits = Quantities(texts, self._point)

    @cached_property
    def _in_words(self) -> Quantities:
        """Read only for a figure that the digits do not support."""
        figures = (
            number.figure
            for text in filter(None, self._texts)
            for language in {self._language, detect_language(text)}
            for number in numbers_in_words(text, language)
        )
        return Quantities((figure[0] + unit_of(figure) for figure in figures), ".")

    def _supports(self, figure: re.Match[str], point: str) -> bool:
        return self._in_digits.support(figure, point) or self._in_words.support(figure, point)

    @cached_property
    def _binder(self) -> Binder:
        tables = [table for text in self._texts for table in tables_in(text)]
        passages = [Passage(text=text, kind="rows") for text in self._texts]
        return Binder(Material(language=self._language, tables=tables, passages=passages))

    def _missing_figures(self, paragraph: str) -> Iterator[str]:
        """A difference, share or growth is not missing if it follows from what its sentence gives or names."""
        for before, text in pairwise(["", *prose.sentences(paragraph)]):
            absent = [found for found in FIGURE.finditer(text) if not self._supports(found, self._point)]
            if absent:
                bindings = self._binder.bind(Sentence(text, self._language), [Sentence(before, self._language)])
                derived = {figure.text for figure, binding in bindings.items() if binding.follows}
                yield from (figure for found in absent if (figure := found[0] + unit_of(found)) not in derived)

    def unsupported(self, text: str) -> list[str]:
        text = _LIST_NUMBER.sub(" ", VERBATIM.sub(" ", CITATION.sub("", text)))
        # Notes of December that say "15 January" mean the next year.
        text = _YEAR_OF_A_DAY.sub(lambda day: day[1] if f" {int(day[2]) - 1} " in self._words else day[0], text)
        missing = [
            figure for line in filter(FIGURE.search, text.splitlines()) for figure in self._missing_figures(line)
        ]
        missing += [
            found.wording
            for found in numbers_in_words(text, self._language)
            if (found.value > MOST_COUNTED or unit_of(found.figure)) and not self._supports(found.figure, ".")
        ]
        quoted = (next(filter(None, found.groups())) for found in _QUOTATION.finditer(text))
        missing += [
            f'"{found}"'
            for found in quoted
            if prose.length(found) >= _SHORTEST_QUOTATION and not self.has_wording(found)
        ]
        return list(dict.fromkeys(missing))

    def has_wording(self, quotation: str) -> bool:
        """Case and punctuation aside. An ellipsis or a bracket may stand for words left out."""
        pieces = (prose.words(piece.replace("’", "'")) for piece in re.split(r"…|\.\.\.|\[[^\[\]]*\]", quotation))
        return all(f" {' '.join(words)} " in self._words for words in pieces if words)

"""What one column of a long CSV has been seen to hold, and so which further cells need no reading of their own."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, takewhile
from os.path import commonprefix
from typing import Literal

from docgen.sources.column_types import moment_of
from docgen.sources.dates import is_date
from docgen.sources.grid.cells import NOTHING
from docgen.sources.numbers import CURRENCY, number_from_text, without_note_mark
from docgen.sources.totals.entries import TELLING_WORDS

Kind = Literal["numbers", "moments", "words", "few"]

_FEW = 50  # distinct texts
_MOST_TEXTS = 5000  # in a pattern
_EXAMPLES = 5  # of a form, before further cells are taken to be like them
_ALIKE = str.maketrans("23456789", "11111111")
_UNGROUPED = re.compile(r"(?:0|[1-9]\d{0,14})(?=(?:[.,](?:\d\d?|\d{4,}))?\D*$)", re.ASCII)
_TELLS = re.compile(rf"\b(?:{TELLING_WORDS})\b|^#[A-Z]", re.I)
# All but a leap day.
_DAY = r"[12]\d\d\d-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)"
_CLOCK = r"[ T](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,6})?)?(?:Z|[-+][01]\d:[0-5]\d)?"
_STARTS = sorted({start.lower() for start in re.findall(r"(?:^|\|)(\w\w)", TELLING_WORDS)})
# A search that ignores case is slow, so it is made only where the first two letters call for it.
_MAY_TELL = "|".join(f"[{first}{first.upper()}][{second}{second.upper()}]" for first, second in _STARTS)
_WORDS = (
    rf"(?u:(?=\d*+(?!{CURRENCY}|[eE][-+]|[nN](?i:an?|ull)\b)[A-Za-z][\w-])"  # neither a number nor missing
    rf"(?>(?:(?!(?={_MAY_TELL})(?i:{TELLING_WORDS})\b)\w++|[-.:/&'’()@+!?%]| (?=[\w&(-]))+))"
)


class Forms:
    """A cell is known by its form, such as that of a number with two decimals, or else by its very text."""

    def __init__(self, sample: Sequence[str]) -> None:
        filled = [text for text in sample if text.lower() not in NOTHING]
        self.is_mostly_filled = len(filled) * 2 > len(sample)
        self.kind = _kind_of(filled)
        self.texts: Counter[str] = Counter()
        self._forms: Counter[str] = Counter()

    def form_of(self, text: str) -> str | None:
        """A pattern for cells that are read the way this one is."""
        if self.kind == "numbers":
            return _number_form(text.translate(_ALIKE))
        if self.kind == "moments" and moment_of(text):
            return _DAY + (_CLOCK if re.search("[1-9]", text[10:19]) else re.escape(text[10:]))
        if self.kind == "words" and text.lower() not in NOTHING and not _is_number(text) and not _TELLS.search(text):
            return _WORDS
        return None

    def learn(self, text: str) -> bool:
        """Whether it is still new."""
        if text not in self.texts and (form := self.form_of(text)):
            self._forms[form] += 1
            return self._forms[form] <= _EXAMPLES
        self.texts[text] += 1
        return self.texts[text] == 1

    def has_known_form(self, text: str) -> bool:
        return self._forms[self.form_of(text) or ""] > _EXAMPLES

    def is_telling(self, text: str) -> bool:
        """Whether it may make its row a total, a header or the subject of a warning."""
        if text in self.texts or text.lower() in NOTHING:
            return False
        if self.kind == "numbers":
            return not (self.form_of(text) or _is_number(text))
        return not moment_of(text) if self.kind == "moments" else bool(_TELLS.search(text))

    def pattern(self, delimiter: str, may_be_blank: bool) -> str:
        """For the commonest of the known cells, as they stand in the file."""
        forms = [form for form, count in self._forms.most_common(_FEW) if count > _EXAMPLES]
        texts = sorted(
            text
            for text, count in self.texts.most_common(_MOST_TEXTS)
            if count > 1 and '"' not in text and (may_be_blank or text.lower() not in NOTHING)
        )
        bare = [form for form in forms if delimiter not in re.sub(r"\{.*?\}|\|", "", form)]
        bare.append(_any_of([text for text in texts if delimiter not in text]))
        return '(?:{}|"(?:{})")'.format("|".join(bare), "|".join([*forms, _any_of(texts)]))


def _any_of(texts: list[str]) -> str:
    """A pattern for sorted texts. It branches where they part, so that thousands match as fast as a few."""
    if len(texts) < 2:
        return re.escape(texts[0]) if texts else "(?!)"
    shared = commonprefix(texts)  # noqa: RUF071 (they are no paths)
    groups = groupby((text.removeprefix(shared) for text in texts), key=lambda rest: rest[:1])
    return f"{re.escape(shared)}(?:{'|'.join(_any_of(list(rests)) for _, rests in groups)})"


def _kind_of(sample: list[str]) -> Kind:
    if sum(bool(_number_form(text.translate(_ALIKE))) for text in sample) * 2 > len(sample):
        return "numbers"
    if sum(bool(moment_of(text)) for text in sample) * 2 > len(sample):
        return "moments"
    return "words" if len(set(sample)) > _FEW and not is_date(sample[0]) else "few"


def _is_number(text: str) -> bool:
    text = without_note_mark(text)
    return bool(number_from_text(text, ".") or number_from_text(text, ","))


@lru_cache(2**14)
def _number_form(text: str) -> str | None:
    """It admits no more decimals than the text has, since they decide a column's type in SQL."""
    is_number = number_from_text(text, ".") or number_from_text(text, ",") or re.fullmatch("[01]+", text)
    if not is_number or re.search("[eE][-+]|[\uff01-\uff5e]", text):
        return None
    parts = [r"\d" if character.isdigit() else re.escape(character) for character in text]
    places = [place for place, character in enumerate(text) if character.isdigit()]
    if not text.isdigit():
        for place in takewhile(lambda place: text[place] == "0", reversed(places)):
            parts[place] = "0"
    first, whole = places[0], _UNGROUPED.match(text, places[0])
    if whole and not ("%" in text and whole[0].endswith("0")) and not text[:first].endswith((".", ",")):
        parts[first : whole.end()] = [r"(?:[1-9]\d{0,14}+|0)"]
    else:
        parts[first] = "0" if text[first] == "0" else "[1-9]"
    return "".join(parts)

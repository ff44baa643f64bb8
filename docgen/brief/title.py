"""A working title, for where neither the brief nor a model gives one."""

import re

from docgen.brief.lengths import MAKING, without_lengths

_MOST_WORDS, _MOST_CHARACTERS = 12, 120
_FEWEST_WORDS = 3
_PHRASE_OPENERS = frozenset(
    """about after at because before by for from how in on that what when where which who why with
    bei für in mit nach über von warum was wie wo zu zum zur""".split()
)
_CLAUSE_END = re.compile(r"[;!?\n。]|(?<!\d)[.,:]|[.,:](?!\d)")  # but not within 1,800, 2.5 or 9:30
_ASKING = re.compile(rf"^{MAKING}(?: |$)", re.I)


def title_from_prompt(prompt: str) -> str:
    """Its first clause, less the verb, the length and the number of pictures. Empty if that leaves nothing."""
    subject = without_lengths(prompt)
    clauses = (_ASKING.sub("", clause.strip()) for clause in _CLAUSE_END.split(subject))
    title = next(filter(None, clauses), "")
    if title not in prompt:  # a count was taken from the middle of it
        title = _with_fitting_article(title)
    if subject != prompt.strip():  # "500 words on bees"
        title = re.sub(r"^(?:on|about|of|über) ", "", title)
    title = _shortened(title)
    return title[:1].upper() + title[1:]


def _with_fitting_article(title: str) -> str:
    """As when "a 3-page explainer" has lost its length."""
    article, _, rest = title.partition(" ")
    if article.lower() not in ("a", "an"):
        return title
    return f"an {rest}" if re.match(r"[aeio]", rest, re.I) else f"a {rest}"


def _opens_phrase(word: str, before: str) -> bool:
    return word in _PHRASE_OPENERS and before not in _PHRASE_OPENERS


def _shortened(title: str) -> str:
    whole = title.split()
    words = whole[:_MOST_WORDS]
    while len(words) > 1 and len(" ".join(words)) > _MOST_CHARACTERS:
        words.pop()
    if len(words) < len(whole):  # end with a whole phrase
        ends = (end for end in range(len(words), _FEWEST_WORDS - 1, -1) if _opens_phrase(whole[end], whole[end - 1]))
        words = words[: next(ends, len(words))]
    title = " ".join(words)
    if len(title) <= _MOST_CHARACTERS:
        return title
    return re.sub(r"[\d.,]+$", "", title[:_MOST_CHARACTERS])  # a script without spaces

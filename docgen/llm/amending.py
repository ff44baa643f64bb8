"""A model names the words of a finished section that have become untrue, and code replaces only those."""

from dataclasses import replace
from functools import partial

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.document import Element, Items
from docgen.kinds import text_of
from docgen.kinds.kind import Draft
from docgen.text import prose
from docgen.text.quotes import typographic

_SAME_MARKS = str.maketrans("‘’“”\u00a0\u202f", "''\"\"  ")


class _Replacement(Reply):
    old: str
    new: str = ""


class _Replacements(Reply):
    replacements: list[_Replacement] = bounded(maxItems=20)


# Its size is the section's words.
AMEND = ModelCall(prompt="amend", reply=_Replacements, limit=Tokens(500, 6), usual=Tokens(80))


def amended(draft: Draft, language: str, reply: _Replacements) -> Draft:
    """Raises `ValueError` to have it asked again."""
    for replacement in reply.replacements:
        old, new = replacement.old.strip(), typographic(replacement.new.strip(), language=language)
        if not old or old == replacement.new.strip():
            continue
        if not (places := _count(old, draft)):
            raise ValueError(f'"{prose.shortened(old, 30)}" is not in the section; copy it exactly, line by line')
        if places > 1 and len(old.split()) < 4:
            raise ValueError(f'"{old}" stands in several places; copy its whole sentence')
        draft = _without_empty_lines(draft.with_text(partial(_replaced, old, new)))
    if not text_of(draft.elements).strip():
        raise ValueError("nothing would be left of the section; say what is true instead")
    return draft


def _count(old: str, draft: Draft) -> int:
    texts: list[str] = []

    def note(text: str) -> str:
        texts.append(text)
        return text

    draft.with_text(note)
    return sum(text.translate(_SAME_MARKS).count(old.translate(_SAME_MARKS)) for text in texts)


def _replaced(old: str, new: str, text: str) -> str:
    """A model often copies curly quotes as straight ones."""
    if (start := text.translate(_SAME_MARKS).find(old.translate(_SAME_MARKS))) < 0:
        return text
    before, after = text[:start], _replaced(old, new, text[start + len(old) :])
    if new:
        return before + new + after
    if not before or before.endswith("\n"):
        return (before + after.lstrip()).rstrip()
    return before.rstrip(" ") + after


def _without_empty_lines(draft: Draft) -> Draft:
    def kept(element: Element) -> Element:
        if not isinstance(element, Items):
            return element
        return element.model_copy(update={"items": list(filter(None, element.items))})

    return replace(draft, elements=list(map(kept, draft.elements)), slide_points=list(filter(None, draft.slide_points)))

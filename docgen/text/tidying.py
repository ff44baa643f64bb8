"""Removing what a model says around the text that was asked for."""

import re
from collections.abc import Sequence

from docgen.text import prose

_REASONING = re.compile(r"(?s)<(think|thinking|reasoning)>.*?</\1>|\A.*?</(?:think|thinking|reasoning)>")
_OPENING_CHAT = re.compile(
    r"\A(?:(?:sure|certainly|of course|absolutely|okay|gerne?|natürlich|bien sûr|claro)[,!.]\s*)?"
    r"(?:here(?:['’]s| is| are)|below is|hier ist|hier sind|voici|aquí (?:está|tienes))\b[^\n:.]{0,140}?"
    r"\b(?:section|paragraph|text|draft|version|continuation|story|summary|requested|asked|abschnitt|absatz|texte|sección)\b[^\n:.]{0,80}[:.]\s*"
    r"|\A(?:sure|certainly|of course|absolutely)[,!.]\s*(?:here\b[^\n:]{0,160}[:\n]|\n)\s*",
    re.I,
)
_CLOSING_CHAT = re.compile(
    r"(?:(?<=[.!?])\s+|\n+)(?:let me know if|i hope (?:this|that) (?:helps|meets)|"
    r"would you like me to|lass mich wissen|[(\[]word count)[^\n]*\Z",
    re.I,
)
_REFUSAL = re.compile(
    r"\s*(?:(?:i['’]m|i am) sorry,? (?:but )?|sorry,? (?:but )?|as an ai\b[^,]*, )?"
    r"i (?:can(?:['’]|no)t|(?:am|['’]m) (?:unable|not able) to|won['’]t) (?:help|assist|"
    r"comply|fulfil|provide|write|create|generate|do that)",
    re.I,
)
_BEFORE_A_QUOTATION_MARK = re.compile(r"(?:\S |[,;(\[=，、（])\Z")
_SYMBOL = re.compile(r"[{}\[\]<>^~#&@\\|_]")
# Code, formulas, links, citations and tables.
_MAY_HOLD_SYMBOLS = re.compile(
    r"(?ms)^```.*?^```|`[^`\n]+`|\$\$.+?\$\$|\$[^$\n]{1,200}\$|\\\(.+?\\\)|\\\[.+?\\\]"
    r"|\[[^\[\]\n]*\]\(\S+\)|\[@[^\]\n]+\]|^\|[^\n]*\|$"
)
_MOST_SYMBOLS, _HARMLESS_SYMBOLS = 0.08, 30  # as a share, and as a number


def is_refusal(text: str) -> bool:
    return len(text) < 400 and _REFUSAL.match(text) is not None


def is_gibberish(text: str) -> bool:
    """A weak model can derail into symbols, which would count as words and derail the sections that are shown them."""
    letters = "".join(_MAY_HOLD_SYMBOLS.sub("", text).split())
    return len(_SYMBOL.findall(letters)) > max(len(letters) * _MOST_SYMBOLS, _HARMLESS_SYMBOLS)


def tidy(text: str, headings: Sequence[str]) -> str:
    text = _REASONING.sub("", text).strip()
    text = _CLOSING_CHAT.sub("", _OPENING_CHAT.sub("", text)).strip()
    text = re.sub(r"\A```(?:markdown|md|text)?\n(.*)\n```\Z", r"\1", text, flags=re.DOTALL)
    echoes = [prose.words(heading) for heading in headings if heading]
    while "\n" in text and (
        prose.words(first := text.partition("\n")[0]) in echoes or re.match(r"#{1,6} |---+$", first)
    ):
        text = text.partition("\n")[2].lstrip()
    return text


def without_fence(code: str) -> str:
    return re.sub(r"\A```\w*\n(.*)\n```\s*\Z", r"\1", code, flags=re.DOTALL)


def tidy_items(items: Sequence[str]) -> list[str]:
    """Without bullets or numbers of their own, empty ones and doubles."""
    unmarked = (re.sub(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+", "", item).strip() for item in items)
    return list(dict.fromkeys(filter(None, unmarked)))


def breaks_off(text: str) -> bool:
    """Where a server enforces the schema, a quotation mark that the model forgot to escape ends the text.

    A mere missing full stop is no sign of that: verse, lists and Thai have none.
    """
    return _BEFORE_A_QUOTATION_MARK.search(text) is not None and not prose.ends_a_sentence(text)


def whole_sentences(text: str) -> str:
    sentences = prose.sentences(text)
    while sentences and not prose.ends_a_sentence(sentences[-1]):
        sentences.pop()
    return "".join(sentences).rstrip()

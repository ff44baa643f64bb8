"""Measuring and cutting text in any language."""

import re

from docgen.document import CITATION

# Chinese, Japanese and Thai put no spaces between words, so their length is counted in characters.
UNSPACED = "\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_LETTER = rf"(?:(?![{UNSPACED}])[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0dff])"
_UNIT = re.compile(rf"[{UNSPACED}]|{_LETTER}+(?:['’.,-]{_LETTER}+)*")
_CITED_AFTER_STOP = re.compile(rf"(?:{CITATION.pattern})+\s*")
_MARKED_UP = re.compile(
    r"(?<![\w\\])(\*{1,3}|_{1,2}|`)(?=[^\s*_])[^\n]{1,500}?(?<=[^\s\\])\1|\[[^\[\]\n]{1,500}\]\(\S{1,2000}\)"
)
_REFERENCE = re.compile(r"\[\]\(<?#[^()\s]{1,200}\)")
_MONTHS = "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez".split()
# A full stop that ends no sentence: after a title or a short form that leads on, and after a German ordinal.
_LEADS_ON = re.compile(
    r"(?:\b(?:Dr|Prof|Dipl|Ing|Hr|Fr|Mme|Sra?|Nr|Abb|Tab|Abs|ca|bzw|vgl|inkl|zzgl|ggf|z\. ?B|d\. ?h|u\. ?a)"
    rf"|\b\d{{1,2}}(?=\. (?:{'|'.join(_MONTHS)}))|\b(?:[Aa]m|[Ii]m|[Dd]e[mnrs]|[Zz]u[mr]|[Vv]om) \d{{1,2}})\.(?= )"
)


def words(text: str) -> list[str]:
    return _UNIT.findall(CITATION.sub("", text).lower())


def length(text: str) -> int:
    return len(words(text))


def counts_characters(language: str) -> bool:
    return language[:2] in ("zh", "ja", "th")


def units_per_word(language: str) -> int:
    """So many characters take the room of an English word."""
    return 3 if counts_characters(language) else 1


def tokens(text: str) -> int:
    """An estimate that needs no tokenizer."""
    return len(text.encode()) * 2 // 7 + 1


def sentences(text: str, *, as_release_1: bool = False) -> list[str]:
    """Each keeps its citation and the space after it, so that they join up again."""
    from icu4py.breakers import SentenceBreaker

    # Blanked, a citation counts as the space after its sentence.
    masked = CITATION.sub(lambda marker: " " * len(marker[0]), text)
    masked = _MARKED_UP.sub(_as_one_sentence, masked)
    if not as_release_1:
        masked = _REFERENCE.sub(lambda link: "X".ljust(len(link[0]), "x"), masked)  # it will print as "Figure 2"
        masked = _LEADS_ON.sub(lambda short: short[0].replace(".", "x"), masked)
    found: list[str] = []
    for start, end in SentenceBreaker(masked, "en@ss=standard").segments():
        if found and not masked[start:end].strip():
            found[-1] += text[start:end]
        else:
            found.append(text[start:end])
    return found


def _as_one_sentence(markup: re.Match[str]) -> str:
    """Emphasis, code or a link must not be cut in two. Its closing marks count as a closing bracket."""
    inner = markup[0].rstrip("*_")
    return re.sub(r"[.!?。！？](?!$)", "x", inner) + ")" * (len(markup[0]) - len(inner))


def ends_a_sentence(text: str) -> bool:
    uncited = _CITED_AFTER_STOP.sub("", text) if "[@" in text else text
    return uncited.rstrip().rstrip("\"'”’»«)」』*_").endswith(tuple(".!?…。！？؟।"))


def shortened(text: str, most_tokens: int, keep_end: bool = False) -> str:
    if tokens(text) <= most_tokens:
        return text
    size = len(text) * most_tokens // tokens(text)
    return "…" + text[len(text) - size :] if keep_end else text[:size] + "…"

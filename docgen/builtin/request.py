"""A request cut into its parts, as far as that can be done without understanding it. Knows English and German."""

import re
from dataclasses import dataclass

from docgen.brief.lengths import MAKING, without_lengths


def _any_word(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b", re.I)


_BETWEEN_PARTS = re.compile(r"[;!?\n。]|[.,:](?!\w)|\b(?:and|with|including|then|und|mit|sowie)\b", re.I)
_ASKING = re.compile(rf"^{MAKING}(?: |$)", re.I)
# What an arrangement of the sources can pass for. Any other document, such as a letter or a poem, has to be written.
_ARRANGED = (
    r"report|review|overview|document|paper|memo|notes?|briefing|handout|handbook|book|story|tale|deck|presentation"
    r"|slides|[\w-]{1,20}pager|workbook|spreadsheet|pdf|\w*bericht|dokument|übersicht|überblick|präsentation|\w*geschichte"
)
_DOCUMENT = _any_word(_ARRANGED)
# "A board report| for the owners| on"
_NAME = re.compile(
    r"(?:(?P<new>an?|eine?n?) |(?:the|our) )?(?P<name>(?:[\w'’-]+ ){0,3}?[\w'’-]+)"
    r"(?:$| (?:for|to|für|an) (?:(?!on |about |über ).)+(?:$|on |about |über )| (?:on|about|of|from|über|zu[mr]?) )",
    re.I,
)
_WRITING = _any_word(
    r"summar\w+|translat(?:e|ion)|rewrite|shorten|simplify|proofread|recommend\w*|suggest|propose|explain|compare"
    r"|analy[sz]e|assess|evaluate|fasse?|zusammen\w*|übersetz\w+|empf[ie]\w+|erkläre|vergleiche|analysiere|bewerte"
)
_FIGURES = _any_word(r"tables?|charts?|graphs?|trends?|over time|top|tabellen?|diagramme?|verlauf")
_GROUPING = _any_word(r"by|per|nach|je|pro")
# "Rewrite this for children" is about all of it, whatever follows.
_ON_THE_SOURCE = re.compile(
    rf"(?:please |bitte )?{_WRITING.pattern} (?:this|these|it|the attached|(?:in)?to|diese[ns]?)\b(?!.*\w['’]s )", re.I
)
_EVERYTHING = _any_word(r"all|everything|whole|entire|convert|alles|ganze[ns]?")
# Words that point at the sources, or at the form of the result, and so name no topic.
_NO_TOPIC = _any_word(
    r"(?:this|these|attached|diese[nsr]?|beigefügten?)(?: [\w-]+ ?page)?(?: (?!into\b|ins\b)\w+)?|(?:into|ins) .*"
    rf"|what (?:does|do) .{{0,200}}? say|{_ARRANGED}|sources?|files?|data|text|sections?|main|key|points"
    r"|please|show|list|tell|me|my|did|bitte|quellen?|datei(?:en)?|daten"
)


@dataclass(frozen=True)
class Part:
    text: str
    """In the user's words."""
    topic: str
    """What to look for in the sources. It may hold no word that means anything."""
    needs_writing: bool = False
    """Whether it asks for more than what the sources say."""
    names_document: bool = False

    @property
    def wants_figures(self) -> bool:
        return _FIGURES.search(self.text) is not None

    @property
    def wants_everything(self) -> bool:
        return _EVERYTHING.search(self.text) is not None


def parts_of(prompt: str) -> list[Part]:
    texts = filter(None, (" ".join(text.split()) for text in _BETWEEN_PARTS.split(without_lengths(prompt))))
    return [_part(text, opens=number == 0) for number, text in enumerate(dict.fromkeys(texts))]


def _part(text: str, *, opens: bool) -> Part:
    rest = _ASKING.sub("", text)
    needs_writing, names_document = _WRITING.search(rest) is not None, False
    if _ON_THE_SOURCE.match(rest):
        return Part(text, "", needs_writing=True)
    named = _NAME.match(rest) if opens else None
    if named and not _FIGURES.search(named["name"]) and not _WRITING.match(named["name"]):
        is_arranged = _DOCUMENT.fullmatch(named["name"].split()[-1]) is not None
        if is_arranged or named["new"]:
            rest, names_document = rest[named.end() :], True
            needs_writing |= not is_arranged
    for pattern in (_NO_TOPIC, _WRITING, _FIGURES, _GROUPING, _EVERYTHING):
        rest = pattern.sub(" ", rest)
    # A possessive and a lone letter are no words.
    topic = " ".join(word for word in re.findall(r"\w+", rest) if len(word) > 1 or not word.isascii())
    return Part(text, topic, needs_writing=needs_writing, names_document=names_document)

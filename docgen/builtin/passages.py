"""Which passages of the sources are fit to print, and which of those are about a topic."""

import math
from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePosixPath

from docgen.sources.library import Library, SourceFile
from docgen.sources.model import Passage
from docgen.text import prose

_SHORTEST_FRAGMENT, _LONGEST_HEADING = 6, 8  # words
_MOST_CHARACTERS_OF_A_HEADING = 300
_MOST_WORDS_OF_MENTIONS = 800


def is_usable(passage: Passage) -> bool:
    return not passage.background and passage.kind != "rows" and not is_loose(passage)


def is_loose(passage: Passage) -> bool:
    """A PDF gives the labels of its charts as paragraphs, and any file may give page numbers and codes."""
    if passage.kind != "paragraph":
        return False
    text = passage.text
    if passage.page is None:
        return text.isascii() and len(text.split()) == 1 and not prose.ends_a_sentence(text)
    words = text.split()
    figures = sum(not any(map(str.isalpha, word)) for word in words)
    if prose.ends_a_sentence(text):
        return figures * 2 > len(words)
    if len(prose.sentences(text)) > 1 and figures * 4 <= len(words):
        return False
    # Columns and pages cut sentences in two. Unlike labels, the pieces are mostly in lower case and list little.
    running = sum(word[0].isalpha() and not word[0].isupper() for word in words)
    is_listing = (figures + text.count(",")) * 4 > len(words) or not any(map(str.isalpha, words[-1]))
    return prose.length(text) < _SHORTEST_FRAGMENT or running * 2 < len(words) or is_listing


def common_heading(file: SourceFile) -> str:
    """A heading above all the others is the file's title."""
    tops = {passage.headings[:1] for passage in file.extract.passages}
    return next(iter(tops))[0] if len(tops) == 1 and () not in tops else ""


def title_of(file: SourceFile) -> str:
    return common_heading(file) or file.extract.title


def name_of(file: SourceFile) -> str:
    return title_of(file) or PurePosixPath(file.name).stem.replace("_", " ").replace("-", " ").capitalize()


def passages_about(topic: str, library: Library) -> list[Passage]:
    """All that stands under a heading which names the topic. Failing that, the passages that say most about it."""
    wanted = set(library.index.terms(topic))

    def names_it(text: str) -> bool:
        return len(wanted.intersection(library.index.terms(text))) >= math.ceil(len(wanted) * 2 / 3)

    headed = []
    for file in library.files:
        name, line, headings = name_of(file), "", tuple[str, ...]()
        for passage in file.extract.passages:
            if passage.headings != headings:
                line, headings = "", passage.headings
            if _looks_like_a_heading(passage):
                line = passage.text
            elif is_usable(passage) and any(map(names_it, (name, *headings, line))):
                headed.append(passage)
    if headed:
        return headed
    mentions, words = [], 0
    for passage in (library.passages[number] for number in library.index.ranked(topic)):
        if words >= _MOST_WORDS_OF_MENTIONS:
            break
        if is_usable(passage) and not _looks_like_a_heading(passage) and names_it(passage.text):
            mentions.append(passage)
            words += prose.length(passage.text)
    return mentions


def _looks_like_a_heading(passage: Passage) -> bool:
    """Many files set a heading as an ordinary line."""
    text = passage.text
    if passage.kind != "paragraph" or len(text) > _MOST_CHARACTERS_OF_A_HEADING:
        return False
    is_short = prose.length(text) <= _LONGEST_HEADING and any(map(str.isalpha, text))
    return is_short and (text.isupper() or not prose.ends_a_sentence(text))


def within_length(passages: Sequence[Passage], words: int | None, prompt: str, library: Library) -> set[str]:
    """The ids of those that fit. The opening of every heading comes before more of any one."""
    scores, offered = library.index.scores(prompt), {passage.id for passage in passages}
    ranked = []
    for _, group in groupby(enumerate(library.passages), key=lambda pair: (pair[1].source, pair[1].headings)):
        numbers = [number for number, passage in group if passage.id in offered]
        ranked += [(depth, -scores.get(number, 0), number) for depth, number in enumerate(numbers)]
    kept, total = set[str](), 0
    for *_, number in sorted(ranked):
        size = prose.length(library.passages[number].text)
        if words is None or not kept or total + size / 2 <= words:
            kept.add(library.passages[number].id)
            total += size
    return kept

"""Filling a section with the sources' own words and figures."""

import re
from dataclasses import dataclass

from docgen.analysis.catalog import data_tables
from docgen.analysis.hints import query_for
from docgen.document import Code, Items, ListItem, Quote, Text
from docgen.errors import SectionError
from docgen.kinds.kind import Draft
from docgen.roles.skeleton import PlannedSection
from docgen.roles.tasks import WritingTask
from docgen.runs.run import Run
from docgen.sources.library import Library
from docgen.sources.model import Passage
from docgen.text import prose
from docgen.writing.tables import computed_draft

_NO_MATCH = "nothing in the sources matches this section, and writing it needs a model"
_MOST_POINTS, _LONGEST_POINT = 4, 32


@dataclass(frozen=True)
class SourceWriter:
    run: Run
    invents: bool = False
    source_tokens: int = 0

    async def write(self, task: WritingTask, library: Library) -> Draft:
        section = task.section
        if section.content_kind.shows_data:
            return await self.run.pool.slow(_computed, section, library)
        passages = [library.by_id[id] for id in section.passages]
        if not passages:
            raise SectionError(_NO_MATCH)

        def cite(passage: Passage) -> str:
            return f" [@{passage.id}]" if task.plan.genre.cites else ""

        match section.content_type:
            case "code_block":
                return Draft([Code(code=passage.text) for passage in passages])
            case "quote":
                return Draft([Quote(text=passage.text + cite(passage)) for passage in passages])
            case "paragraph":
                text = "\n\n".join(_as_prose(passage) + cite(passage) for passage in passages)
                return Draft([Text(text=text)], _key_sentences(passages))
            case "bullet_list" | "numbered_list":
                lines = [line for passage in passages for line in _lines(passage, cite(passage))]
                return Draft([Items(items=_nested(lines))])
        raise SectionError(f"writing a section of the type {section.content_type} needs a model")

    async def amend(self, task: WritingTask, draft: Draft) -> Draft:
        """What it quotes from the sources stays true."""
        return draft

    async def write_talk(self, task: WritingTask, shown: str) -> Draft:
        """It has no words of its own."""
        return Draft([])


def _computed(section: PlannedSection, library: Library) -> Draft:
    hint = section.generation_hint
    if not (tables := library.matching_tables(f"{hint} {hint} {section.heading}")):
        raise SectionError(_NO_MATCH)
    query = query_for(hint, data_tables(library)[tables[0].id], library.index, section.content_type == "chart")
    return computed_draft(section, query, library)


def _as_prose(passage: Passage) -> str:
    if passage.kind.endswith("_list"):
        return re.sub(r"(?m)^( *)", r"\1\1- " if passage.kind == "bullet_list" else r"\1\g<1>1. ", passage.text)
    return passage.text


def _lines(passage: Passage, citation: str) -> list[str]:
    lines = (
        passage.text.split("\n")
        if passage.kind.endswith("_list")
        else [sentence.strip() for sentence in prose.sentences(passage.text)]
    )
    return [*lines[:-1], lines[-1] + citation]


def _nested(lines: list[str]) -> list[str | ListItem]:
    def indent(line: str) -> int:
        return len(line) - len(line.lstrip())

    starts = [index for index, line in enumerate(lines) if indent(line) <= indent(lines[0])]
    return [
        ListItem(text=lines[start].strip(), items=_nested(lines[start + 1 : end]))
        if end > start + 1
        else lines[start].strip()
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]


def _key_sentences(passages: list[Passage]) -> list[str]:
    """Each paragraph's opening, then sentences with figures: whole and in their order."""
    sentences = [
        (index == 0, sentence.strip())
        for p in passages
        if p.kind == "paragraph"
        for index, sentence in enumerate(prose.sentences(p.text))
    ]
    short = [(opens, text) for opens, text in sentences if 3 < prose.length(text) <= _LONGEST_POINT]
    chosen = sorted(short, key=lambda pair: (not pair[0], not any(map(str.isdigit, pair[1]))))[:_MOST_POINTS]
    return [text for _, text in sorted(chosen, key=short.index)]

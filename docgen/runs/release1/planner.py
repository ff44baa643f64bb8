"""The sections that the model planned, from its recorded replies."""

import math
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from docgen.runs.release1.brief import Brief
from docgen.runs.release1.calls import Calls
from docgen.runs.release1.library import Library
from docgen.runs.release1.replies import Chapter, Chapters, Parts, PlanEntry, Sections, Shared, WholePlan
from docgen.runs.release1.shapes import EVERYTHING, PROSE_TYPES, Plan, Section, Skeleton
from docgen.text import prose

PREVIOUS = "@previous"
_WORDS_PER_SECTION = 250


@dataclass
class Planner:
    brief: Brief
    calls: Calls
    library: Library
    context: int
    fell_back: bool = False
    """Whether a reply was absent, and what the release did after a failed call stands in for it."""

    @property
    def _most_entries(self) -> int:
        return max(self.context // 250, 4)

    def plan(self, plan: Plan, words: int | None, pictures: int | None) -> Skeleton | None:
        slides, longest = self.brief.slides, self.brief.max_section_length
        values = {"plan": plan, "words": words, "pictures": pictures, "slides": slides, "longest": longest}
        values |= self.library.material(plan.prompt, self.context, survey=True)
        expected = max(math.ceil((words or 0) / _WORDS_PER_SECTION), slides or 0, pictures or 0, 2)
        if expected > min(30, self._most_entries // 2):
            return self._in_chapters(values | {"count": math.ceil(expected / min(12, self._most_entries // 2))})
        most = min(expected * 3 + (pictures or 0) + (0 if words else 14), self._most_entries)
        reply = self.calls.reply("plan", "plan", WholePlan, values | {"most": most})
        if not reply or not (sections := _planned(reply.sections)):
            return None
        return Skeleton(plan=self._merged(plan, reply), sections=_with_text(sections, plan.prompt))

    def _in_chapters(self, values: dict[str, Any]) -> Skeleton | None:
        reply = self.calls.reply("plan_chapters", "plan", Chapters, values)
        if not reply or not reply.chapters:
            return None
        plan, weights = self._merged(values["plan"], reply), [max(chapter.words, 1) for chapter in reply.chapters]
        around = [None, *reply.chapters, None]
        sections = []
        for index, chapter in enumerate(reply.chapters):
            portions = {key: _portion(values[key], weights, index) for key in ("words", "pictures", "slides")}
            place = {"plan": plan, "chapter": chapter, "before": around[index], "after": around[index + 2]}
            sections += self._chapter(chapter, index, values | portions | place)
        return Skeleton(plan=plan, sections=sections)

    def _chapter(self, chapter: Chapter, index: int, values: dict[str, Any]) -> list[Section]:
        query = f"{chapter.heading} {chapter.covers} {chapter.search_terms}"
        most = (values["words"] or 2000) // _WORDS_PER_SECTION * 2 + (values["pictures"] or 0) + 6
        values |= self.library.material(query, self.context, survey=False) | {"most": min(most, 60, self._most_entries)}
        reply = self.calls.reply("plan_sections", f"plan/{index}", Sections, values)
        sections = _planned(reply.sections, prefix=f"c{index + 1}-", top_level=2) if reply else []
        self.fell_back |= not sections
        sections = [s for s in sections if not (s.level and s.generation_hint == chapter.heading)]
        sections = _with_text(sections, chapter.covers.strip() or chapter.heading)
        for section in sections if chapter.sums_up else ():
            section.depends_on = [EVERYTHING] if section.is_written else []
        given = {"text": chapter.heading, "level": 1}
        return [Section(content_type="heading", generation_hint=chapter.heading, given=given), *sections]

    def _merged(self, plan: Plan, reply: Shared) -> Plan:
        cast = {member.name.strip(): member.look.strip() for member in reply.cast[:12] if member.name.strip()}
        given = {name.casefold() for name in plan.cast}
        shared = {
            "title": self.brief.title or " ".join(reply.title.split()) or plan.title,
            "voice": plan.voice or reply.voice,
            "style": plan.style or reply.style,
            "terms": list(dict.fromkeys([*plan.terms, *reply.terms[:12]])),
            "cast": {name: look for name, look in cast.items() if name.casefold() not in given} | plan.cast,
        }
        return plan.model_copy(update=shared)

    def divide(self, plan: Plan, section: Section, count: int) -> list[Section]:
        values = {"plan": plan, "section": section, "parts": count}
        reply = self.calls.reply("divide", f"divide/{section.id}", Parts, values)
        hints = list(dict.fromkeys(filter(None, map(str.strip, reply.hints)))) if reply else []
        if len(hints) >= count:
            return [section.model_copy(update={"generation_hint": hint}) for hint in hints[:count]]
        self.fell_back = True
        parts = [section.model_copy(deep=True) for _ in range(count)]
        hint = prose.shortened(section.generation_hint, 300)
        for number, part in enumerate(parts, 1):
            part.generation_hint = self.calls.text("_part", hint=hint, number=number, parts=count)
            part.depends_on += [PREVIOUS] if number > 1 else []
        return parts


def _portion(total: int | None, weights: list[int], index: int) -> int | None:
    if total is None:
        return None
    start, end = (round(total * sum(weights[:stop]) / sum(weights)) for stop in (index, index + 1))
    return end - start


def _planned(entries: list[PlanEntry], prefix: str = "", top_level: int = 1) -> list[Section]:
    if len({entry.order for entry in entries}) == len(entries):
        entries = sorted(entries, key=lambda entry: entry.order)
    sections: list[Section] = []
    for entry in entries:
        kind, hint = entry.content_type, " ".join((entry.generation_hint or entry.image_prompt).split())
        is_repeat = any((earlier.content_type, earlier.generation_hint) == (kind, hint) for earlier in sections)
        if not hint or (is_repeat and kind != "heading"):
            continue
        section = Section(
            id=prefix + entry.id if entry.id else "",
            content_type=kind,
            generation_hint=hint,
            search_terms=entry.search_terms,
            words=min(max(entry.words, 0), 5000),
            depends_on=[id if id == EVERYTHING else prefix + id for id in entry.depends_on],
        )
        if kind == "heading":
            section.given = {"text": hint, "level": min(max(entry.level, top_level), 6)}
        elif kind == "image":
            section.image_prompt = entry.image_prompt.strip() or hint
            section.caption = "" if section.image_prompt == hint else hint
        sections.append(section)
    return sections


def _is_bare(section: Section, following: Section | None) -> bool:
    return section.level > 0 and (following is None or 0 < following.level <= section.level)


def _with_text(sections: list[Section], subject: str) -> list[Section]:
    """Headings with nothing under them go, or get a paragraph each if the model planned no prose at all."""
    kept: list[Section] = []
    if any(section.content_type in PROSE_TYPES for section in sections):
        for section in reversed(sections):
            if not _is_bare(section, kept[-1] if kept else None):
                kept.append(section)
        return kept[::-1]
    topics: set[str] = set()
    for section, following in zip_longest(sections, sections[1:]):
        if not _is_bare(section, following):
            kept.append(section)
        elif section.generation_hint not in topics:
            topics.add(section.generation_hint)
            kept += [section, Section(content_type="paragraph", generation_hint=section.generation_hint)]
    return kept if topics else [*sections, Section(content_type="paragraph", generation_hint=subject)]

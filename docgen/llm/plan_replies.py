"""A model's plan as it arrives, and as planned sections."""

from itertools import zip_longest
from typing import Literal

from docgen.calls import Reply, bounded
from docgen.document import ContentType, Heading
from docgen.roles.skeleton import EVERYTHING, Plan, PlannedSection
from docgen.runs.run import Run
from docgen.text import prose

_MOST_SHARED = 12  # terms, and members of the cast


class _Entry(Reply):
    id: str = bounded("", maxLength=40)
    content_type: ContentType
    complexity: Literal["simple", "complex"] = "simple"
    generation_hint: str = bounded("", maxLength=400)
    image_prompt: str = bounded("", maxLength=400)
    search_terms: str = bounded("", maxLength=120)
    order: int = 0
    level: int = 1
    words: int = 0
    depends_on: list[str] = bounded([], maxItems=4, itemLength=40)


class _Member(Reply):
    name: str = bounded(maxLength=40)
    look: str = bounded(maxLength=200)


class _Shared(Reply):
    title: str = bounded(maxLength=120)
    voice: str = bounded("", maxLength=200)
    style: str = bounded("", maxLength=200)
    terms: list[str] = bounded([], maxItems=_MOST_SHARED, itemLength=100)
    cast: list[_Member] = bounded([], maxItems=8)


class WholePlan(_Shared):
    sections: list[_Entry] = bounded(minItems=2)


class Chapter(Reply):
    heading: str = bounded(maxLength=120)
    covers: str = bounded(maxLength=500)
    search_terms: str = bounded("", maxLength=120)
    words: int = 0
    sums_up: bool = False


class Chapters(_Shared):
    chapters: list[Chapter] = bounded(minItems=2)


class ChapterSections(Reply):
    sections: list[_Entry] = bounded(minItems=1)


class Parts(Reply):
    hints: list[str] = bounded(itemLength=300)


def planned_sections(entries: list[_Entry], prefix: str = "", deepen: int = 0) -> list[PlannedSection]:
    if len({entry.order for entry in entries}) == len(entries):
        entries = sorted(entries, key=lambda entry: entry.order)
    sections: list[PlannedSection] = []
    for entry in entries:
        hint = " ".join((entry.generation_hint or entry.image_prompt).split())
        is_heading, is_image = entry.content_type == "heading", entry.content_type == "image"
        said_before = any(
            (earlier.content_type, earlier.generation_hint) == (entry.content_type, hint) for earlier in sections
        )
        if hint and (is_heading or not said_before):
            sections.append(
                PlannedSection(
                    id=prefix + entry.id if entry.id else "",
                    content_type=entry.content_type,
                    generation_hint=hint,
                    image_prompt=(entry.image_prompt.strip() or hint) if is_image else "",
                    caption=hint if is_image and entry.image_prompt.strip() not in ("", hint) else "",
                    search_terms=entry.search_terms,
                    words=min(max(entry.words, 0), 5000),
                    depends_on=[id if id == EVERYTHING else prefix + id for id in entry.depends_on],
                    given=Heading(text=hint, level=min(max(entry.level, 1 + deepen), 6)) if is_heading else None,
                )
            )
    if not sections:
        raise ValueError("the plan needs sections, each with a generation_hint")
    return sections


def _is_bare(section: PlannedSection, following: PlannedSection | None) -> bool:
    """Whether it is a heading with nothing under it."""
    return section.level > 0 and (following is None or 0 < following.level <= section.level)


def _without_bare_headings(sections: list[PlannedSection]) -> list[PlannedSection]:
    """From the end, because a heading is bare once all those under it have gone."""
    kept: list[PlannedSection] = []
    for section in reversed(sections):
        if not _is_bare(section, kept[-1] if kept else None):
            kept.append(section)
    return kept[::-1]


def with_text(sections: list[PlannedSection], subject: str, run: Run) -> list[PlannedSection]:
    """A weak model may plan only headings or pictures. Asking again tends to bring the same."""
    if any(section.content_kind.is_prose for section in sections):
        return _without_bare_headings(sections)
    run.warn("plan", f'The model planned no text for "{prose.shortened(subject, 20)}", so docgen added some.')
    filled: list[PlannedSection] = []
    topics: set[str] = set()
    for section, following in zip_longest(sections, sections[1:]):
        if not _is_bare(section, following):
            filled.append(section)
        elif section.generation_hint not in topics:  # a model that loops gives one heading over and over
            topics.add(section.generation_hint)
            filled += [section, PlannedSection(content_type="paragraph", generation_hint=section.generation_hint)]
    return filled if topics else [*sections, PlannedSection(content_type="paragraph", generation_hint=subject)]


def with_shared_keys(plan: Plan, reply: _Shared, keep_title: bool) -> Plan:
    """What the brief says wins."""
    cast = {member.name.strip(): member.look.strip() for member in reply.cast[:_MOST_SHARED] if member.name.strip()}
    given = {name.casefold() for name in plan.cast}
    return plan.model_copy(
        update={
            "title": plan.title if keep_title else " ".join(reply.title.split()) or plan.title,
            "voice": plan.voice or reply.voice,
            "style": plan.style or reply.style,
            "terms": list(dict.fromkeys([*plan.terms, *reply.terms[:_MOST_SHARED]])),
            "cast": {name: look for name, look in cast.items() if name.casefold() not in given} | plan.cast,
        }
    )

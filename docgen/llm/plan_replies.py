"""A model's plan as it arrives, and as planned sections."""

import re
from collections.abc import Iterable, Sequence
from typing import get_args

from pydantic.json_schema import SkipJsonSchema

from docgen.analysis.findings import Finding
from docgen.brief import FEWEST_WORDS, MOST_PAGES, MOST_PICTURES, MOST_SLIDES, MOST_WORDS
from docgen.calls import Reply, bounded
from docgen.document import ChartKind, ContentType, Heading
from docgen.genres import GENRES
from docgen.genres.genre import Genre, Medium
from docgen.kinds import KINDS
from docgen.roles.length import Length
from docgen.roles.skeleton import EVERYTHING, Plan, PlannedSection
from docgen.roles.tasks import PlanningTask
from docgen.text import prose
from docgen.text.inline import one_line
from docgen.text.quotes import typographic

_MOST_SHARED = 12  # terms, and members of the cast
_LONGEST_HINT = 30  # tokens, of one that is taken from the text


class _Shown(Reply):
    columns: list[str] = bounded([], maxItems=12, itemLength=80)
    rows: int = 0
    chart: str = bounded("", enum=["", *get_args(ChartKind)])
    highlight: list[str] = bounded([], maxItems=5, itemLength=80)


class PlanEntry(Reply):
    id: str = bounded("", maxLength=40)
    content_type: ContentType
    generation_hint: str = bounded("", maxLength=800)
    text: str = ""
    image_prompt: str = bounded("", maxLength=600)
    search_terms: str = bounded("", maxLength=120)
    level: int = 1
    words: int = 0
    depends_on: list[str] = bounded([], maxItems=8, itemLength=40)
    findings: list[str] = bounded([], maxItems=12, itemLength=40)
    show: _Shown = _Shown()
    order: SkipJsonSchema[int] = 0
    """Older templates ask for it."""


class _Member(Reply):
    name: str = bounded(maxLength=40)
    look: str = bounded(maxLength=200)


class _SourceTitle(Reply):
    id: str = bounded(maxLength=8)
    title: str = bounded(maxLength=160)


class _Asked(Reply):
    words: int = 0
    pages: int = 0
    slides: int = 0
    pictures: int = -1

    def as_length(self) -> Length:
        return Length(
            words=min(self.words, MOST_WORDS) if self.words >= FEWEST_WORDS else None,
            pages=min(self.pages, MOST_PAGES) if self.pages > 0 else None,
            slides=min(self.slides, MOST_SLIDES) if self.slides > 1 else None,
            pictures=min(self.pictures, MOST_PICTURES) if self.pictures >= 0 else None,
        )


class Shared(Reply):
    genre: str = ""
    theme: str = ""
    asked: _Asked = _Asked()
    may_invent: bool = False
    names_sources: bool = True
    source_titles: list[_SourceTitle] = []
    title: str = bounded(maxLength=160)
    subtitle: str = bounded("", maxLength=200)
    author: str = bounded("", maxLength=160)
    date: str = bounded("", maxLength=60)
    voice: str = bounded("", maxLength=200)
    medium: str = ""
    style: str = bounded("", maxLength=200)
    terms: list[str] = bounded([], maxItems=_MOST_SHARED, itemLength=100)
    cast: list[_Member] = bounded([], maxItems=8)

    def as_plan(self, task: PlanningTask) -> Plan:
        """What the brief says wins. A reply to an older template names no genre or length, so the guesses stand."""
        plan, asked = task.plan, task.asked
        cast = {member.name.strip(): member.look.strip() for member in self.cast[:_MOST_SHARED] if member.name.strip()}
        given = {name.casefold() for name in plan.cast}
        has_read_length = "asked" in self.model_fields_set
        genre = self.genre if self.genre in task.genres else plan.genre_name
        usual_medium = plan.medium if genre == plan.genre_name else GENRES[genre].medium

        def printed(text: str) -> str:
            return typographic(one_line(text), plan.language)

        return plan.model_copy(
            update={
                "medium": self.medium if task.chooses_medium and self.medium in get_args(Medium) else usual_medium,
                "genre_name": genre,
                "source_titles": {
                    task.citable[source.id]: printed(source.title)
                    for source in self.source_titles
                    if source.id in task.citable and source.title.strip()
                },
                "theme": self.theme if self.theme in task.themes and not GENRES[genre].picture_pages else plan.theme,
                "length": Length.of(asked).over(self.asked.as_length()) if has_read_length else plan.length,
                "title": asked.title or printed(self.title) or plan.title,
                "subtitle": printed(self.subtitle),
                "author": printed(self.author),
                "voice": plan.voice or self.voice,
                "style": plan.style or self.style,
                "terms": list(dict.fromkeys([*plan.terms, *self.terms[:_MOST_SHARED]])),
                "cast": {name: look for name, look in cast.items() if name.casefold() not in given} | plan.cast,
                **self.model_dump(include={"date", "may_invent", "names_sources"}),
            }
        )


class WholePlan(Shared):
    sections: list[PlanEntry]


class Chapter(Reply):
    heading: str = bounded(maxLength=120)
    covers: str = bounded(maxLength=500)
    search_terms: str = bounded("", maxLength=120)
    words: int = 0
    sums_up: bool = False


class Chapters(Shared):
    chapters: list[Chapter] = bounded(minItems=2)


class ChapterSections(Reply):
    sections: list[PlanEntry] = bounded(minItems=1)


class Parts(Reply):
    hints: list[str] = bounded(itemLength=300)


class _Written(Reply):
    id: str
    text: str


class WrittenTogether(Reply):
    sections: list[_Written]


def planned_sections(
    entries: list[PlanEntry], genre: Genre, findings: Sequence[Finding], prefix: str = "", deepen: int = 0
) -> list[PlannedSection]:
    """Raises `ValueError` to have the plan asked for again."""
    if len({entry.order for entry in entries}) == len(entries):
        entries = sorted(entries, key=lambda entry: entry.order)
    if prefix:
        entries = _referring_with(prefix, entries)
    planned = (planned_section(entry, genre, findings, prefix, deepen) for entry in entries)
    sections = _without_bare_headings([section for section in planned if section.generation_hint])
    if not sections:
        raise ValueError("the plan needs sections besides headings, each with a generation_hint")
    if len({(s.content_type, s.generation_hint, s.text, s.image_prompt) for s in sections}) * 3 < len(sections):
        raise ValueError("the plan lists the same sections over and over")
    return sections


def _referring_with(prefix: str, entries: list[PlanEntry]) -> list[PlanEntry]:
    """Their references to each other, as in [](#id) and id!B9, follow their ids."""
    if not (ids := "|".join(re.escape(entry.id) for entry in entries if entry.id)):
        return entries
    reference = re.compile(rf"(?<=\(#)(?:{ids})(?=\))|(?<![\w-])(?:{ids})(?='?!\$?[A-Za-z]{{1,3}}[$\d:])")

    def moved(text: str) -> str:
        return reference.sub(lambda id: prefix + id[0], text)

    return [
        entry.model_copy(update={"text": moved(entry.text), "generation_hint": moved(entry.generation_hint)})
        for entry in entries
    ]


def planned_section(
    entry: PlanEntry, genre: Genre, findings: Sequence[Finding], prefix: str = "", deepen: int = 0
) -> PlannedSection:
    return _on_findings(_planned(entry, genre, prefix, deepen), entry, findings)


def _planned(entry: PlanEntry, genre: Genre, prefix: str, deepen: int) -> PlannedSection:
    is_heading, is_image = entry.content_type == "heading", entry.content_type == "image"
    text, prompt = entry.text.strip(), entry.image_prompt.strip()
    hint = one_line(entry.generation_hint or prompt or prose.shortened(text, _LONGEST_HINT))
    is_outright = (form := KINDS[entry.content_type].outright) and form.takes(text)
    if text and is_heading:
        hint = one_line(text.lstrip("# "))
    elif text and not (is_image or is_outright):
        hint = f"{hint}\n{text}"  # its writer can start from that
    return PlannedSection(
        id=prefix + entry.id if entry.id else "",
        content_type=entry.content_type,
        generation_hint=hint,
        text=text if is_outright else "",
        image_prompt=(prompt or hint) if is_image else "",
        caption=hint if is_image and prompt not in ("", hint) and not genre.picture_pages else "",
        search_terms=entry.search_terms,
        words=min(max(entry.words, 0), 5000),
        depends_on=[] if text else [id if id == EVERYTHING else prefix + id for id in entry.depends_on],
        given=Heading(text=hint, level=min(max(entry.level, 1 + deepen), 6)) if is_heading else None,
    )


def _on_findings(section: PlannedSection, entry: PlanEntry, findings: Sequence[Finding]) -> PlannedSection:
    """An exhibit takes the query of its first finding, and so needs no writer."""
    queries, show = {finding.id: finding.query for finding in findings}, entry.show
    section.findings = [id for id in entry.findings if id in queries]
    query = next((queries[id] for id in section.findings), None)
    if query and section.content_kind.takes_query and not entry.text.strip():
        section.query = query.model_copy(update={"columns": show.columns, "limit": max(show.rows, 0)})
        section.depends_on = []
    if section.content_type == "chart":
        section.kind = next((kind for kind in get_args(ChartKind) if kind == show.chart), None)
    if section.content_type in ("chart", "table"):
        section.highlight = show.highlight
    return section


def curl_quotes(sections: Iterable[PlannedSection], language: str) -> None:
    """In the headings and captions that a model planned, which are printed without passing a writer."""
    for section in (section for section in sections if not section.from_user):
        section.caption = typographic(section.caption, language)
        if section.level or section.query:
            section.generation_hint = typographic(section.generation_hint, language)
        if isinstance(section.given, Heading):
            section.given = section.given.model_copy(update={"text": typographic(section.given.text, language)})


def _without_bare_headings(sections: list[PlannedSection]) -> list[PlannedSection]:
    """From the end, because a heading has nothing under it once all those under it have gone."""
    kept: list[PlannedSection] = []
    for section in reversed(sections):
        if not section.level or (kept and not 0 < kept[-1].level <= section.level):
            kept.append(section)
    return kept[::-1]

"""What a section's writer or illustrator is given."""

from docgen.analysis.findings import Finding, concerning
from docgen.document import Chart, Table
from docgen.formulas.notation import in_notation
from docgen.kinds.kind import TALK
from docgen.pipeline import sizing
from docgen.pipeline.content.cells import shown_to, tables_for, tables_in
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.pipeline.medium import canvas_of
from docgen.roles.pictures import PictureTask, members_in
from docgen.roles.skeleton import EVERYTHING, Content, PlannedSection
from docgen.roles.tasks import Excerpt, Neighbour, WritingTask
from docgen.text import prose
from docgen.writing.citations import citations_in
from docgen.writing.gist import fair_share, gist
from docgen.writing.not_found import not_found_in

_LONGEST_HINT = 120  # tokens of a neighbour's hint
_AROUND = 4  # sections on each side
_SHORTEST_EXCERPT = 40  # tokens
_MOST_UNNAMED_FINDINGS = 1500  # tokens
_MOST_REFERENCES = 4
_SHORTEST_REWRITE = 40  # words
_WITH_TAKEAWAY = ("chart", "table", "diagram")


async def writing_task(id: str, contents: Contents, job: Job) -> WritingTask:
    return await job.run.pool.quick(_writing_task, id, contents, job)


async def rewriting_task(id: str, contents: Contents, job: Job) -> WritingTask:
    """For a finished section, which its writer is shown with the passages that it cites."""
    section, content = contents.sections[id], contents.finished[id]
    # The change may well be about the length, the caption or the kind, so those no longer bind.
    freed = {"binding": False, "caption": "", "kind": None, "query": content.query or section.query}
    changes = {
        "section": section.model_copy(update=freed | {key: getattr(content, key) for key in TALK}),
        "talk_wanted": [key for key in TALK if getattr(content, key)],
        "draft": content.text if section.content_kind.is_prose else _as_written(content),
        "tables": tables_in(contents.finished),
        "words": max(prose.length(content.text), _SHORTEST_REWRITE) if content.text else section.words,
    }
    task = (await writing_task(id, contents, job)).model_copy(update=changes)
    ids = dict.fromkeys(citations_in(f"{content.text} {content.takeaway} {content.notes}"))
    cited = filter(None, map(job.library.by_id.get, ids))
    task.passages = [*(passage for passage in cited if passage not in task.passages), *task.passages]
    return task


def _as_written(content: Content) -> str:
    """Its text alone would hide a card's icon, or a callout's kind."""
    return "\n".join(
        in_notation(element) or element.model_dump_json(exclude={"origin"}) for element in content.elements
    )


def _writing_task(id: str, contents: Contents, job: Job) -> WritingTask:
    section, source_tokens = contents.sections[id], job.roles.writer.source_tokens
    query = f"{section.heading} {section.generation_hint} {section.search_terms} {section.text}"
    query += f" {section.takeaway} {section.notes}".rstrip()
    if EVERYTHING in section.depends_on:  # it draws on the text, and the sources are only at hand
        room = sizing.room_for_passages(0, job.library.size, source_tokens // 2)
    else:
        room = sizing.room_for_passages(section.words, job.library.size, source_tokens)
    before, after = (_hint_of(neighbour, contents) for neighbour in contents.graph.neighbours.get(id, (None, None)))
    return WritingTask(
        plan=contents.skeleton.plan,
        section=section,
        around=_around(id, contents),
        supplied=str(job.inputs.brief.model_dump(exclude_defaults=True))
        if contents.skeleton.plan.genre.is_sent
        else "",
        before=before,
        after=after,
        words=section.words,
        talk_wanted=_talk_wanted(section, contents),
        tables=tables_for(id, contents) if source_tokens and not section.query else {},
        earlier=_excerpts(id, contents, source_tokens) if source_tokens else [],
        calculations=_calculations(id, contents),
        passages=job.library.matching(query, room) if room else [],
        findings=_findings(section, query, contents, source_tokens),
        has_findings=bool(contents.skeleton.findings),
        has_all_sources=job.library.size <= room,
    )


def _calculations(id: str, contents: Contents) -> list[str]:
    known = (contents.finished[other] for other in (*contents.graph.needs(id), id) if other in contents.finished)
    return [*contents.skeleton.calculations, *(record for content in known for record in content.calculations)]


def _talk_wanted(section: PlannedSection, contents: Contents) -> list[str]:
    """What the plan leaves unsaid of a slide falls to one of its sections: its exhibit, or else its first."""
    if not (contents.skeleton.plan.genre.has_slides and section.is_written):
        return []
    slide = contents.graph.slides[section.id]
    written = [other for other in slide if other.is_written]
    exhibits = [other for other in written if other.content_type in _WITH_TAKEAWAY]
    if section is not [*exhibits, *written][0]:
        return []
    return [key for key in (TALK if exhibits else ["notes"]) if not any(getattr(other, key) for other in slide)]


def _findings(section: PlannedSection, query: str, contents: Contents, room: int) -> list[Finding]:
    """Those that the planner named, or else those that match. Text that it wrote itself may rest on any."""
    skeleton = contents.skeleton
    if section.text or section.has_talk or section.level or not skeleton.findings:
        return skeleton.findings
    if section.findings:
        return [finding for finding in skeleton.findings if finding.id in section.findings]
    return concerning(query, skeleton.findings, skeleton.plan.language, min(room, _MOST_UNNAMED_FINDINGS))


def _around(id: str, contents: Contents) -> list[Neighbour]:
    position = contents.graph.positions[id]
    return [
        Neighbour(
            id=section.id,
            content_type=section.content_type,
            about=" ".join(_hint_of(section.id, contents).split()),
            is_exhibit=section.content_kind.is_exhibit or section.content_type == "image",
        )
        for section in contents.skeleton.sections[max(position - _AROUND, 0) : position + _AROUND + 1]
    ]


def _hint_of(id: str | None, contents: Contents) -> str:
    if id is None:
        return ""
    section = contents.sections[id]
    said = section.text or section.generation_hint or section.given_text or section.caption
    return prose.shortened(said, _LONGEST_HINT, keep_end=bool(section.given or section.text))


def _excerpts(id: str, contents: Contents, room: int) -> list[Excerpt]:
    """However many sections there are, together they take no more than `room`."""
    shown = shown_to(id, contents)
    needs = [need for need, content in shown.items() if not content.error]
    needs = needs[:: len(needs) * _SHORTEST_EXCERPT // room + 1]
    sums_up = EVERYTHING in contents.sections[id].depends_on
    share = fair_share([prose.tokens(shown[need].text) for need in needs], room)

    def excerpt(need: str) -> Excerpt:
        content, section = shown[need], contents.sections[need]
        if sums_up and section.content_kind.is_prose:
            text = gist(content.text, share)
        else:
            text = prose.shortened(content.text, share, keep_end=section.content_type == "paragraph")
        return Excerpt(
            about=prose.shortened(section.heading or section.generation_hint, 20),
            text=text,
            computed_from=_computed_from(content),
            unsupported=[figure for notice in content.notices for figure in not_found_in(notice)],
        )

    return list(map(excerpt, needs))


def _computed_from(content: Content) -> str:
    origins = (element.origin for element in content.elements if isinstance(element, Table | Chart))
    return next((id for origin in origins if origin for id in origin.table_ids), "")


def picture_task(id: str, contents: Contents, job: Job) -> PictureTask:
    section, plan = contents.sections[id], contents.skeleton.plan
    references = [contents.finished[need].picture for need in section.depends_on if need in contents.finished]
    return PictureTask(
        id=id,
        prompt=section.image_prompt,
        cast=members_in(section.image_prompt, plan.cast),
        style=plan.style,
        size=job.inputs.picture_size_for(plan),
        canvas=canvas_of(id, plan, job.inputs) if job.draws(plan) else None,
        references=list(filter(None, references))[:_MOST_REFERENCES],
    ).cast_from(contents.skeleton.casting)

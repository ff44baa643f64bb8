"""Bringing the sections that depend on a changed one up to date. Each keeps all that is still true."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial

from docgen.document import Chart, Element, Table
from docgen.formulas.filling import refers_to_cells, unquoted
from docgen.kinds import text_of
from docgen.pipeline.content.cells import with_results
from docgen.pipeline.content.references import ids_named_in
from docgen.pipeline.content.section import attempted, recall, revision_of
from docgen.pipeline.content.tasks import rewriting_task
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.pipeline.structure.links import sums_up
from docgen.roles.skeleton import Content, PlannedSection
from docgen.roles.tasks import SectionChange
from docgen.runs.tasks import gather
from docgen.text import prose
from docgen.writing.checks import with_blanks_and_true_citations
from docgen.writing.section import write_section

_SHORTEST_CHANGE = 60  # tokens


async def update_dependents(
    before: Contents, contents: Contents, job: Job, *, is_replay: bool = False
) -> dict[str, Content]:
    """Those that it changed, which `contents` then holds too. No picture is paid for again.

    A replay takes what the revision made of each, whichever model made it.
    """
    pool, updated = job.run.pool, dict[str, Content]()
    earlier = await pool.slow(with_results, before)
    waiting = await pool.slow(_needs_of_texts, before, contents)
    while waiting:
        # Two texts may refer to each other.
        ready = [id for id, needs in waiting.items() if waiting.keys().isdisjoint(needs)] or list(waiting)[:1]
        versions = _Versions(before.sections | contents.sections, earlier, await pool.slow(with_results, contents))
        changes = {id: found for id in ready if (found := versions.changes(waiting[id], job))}
        steps = (partial(_updated, id, found, contents, job, is_replay) for id, found in changes.items())
        for id, content in zip(changes, await gather(steps), strict=True):
            if content.error:
                failed = f"It depends on a revised section but could not be updated: {content.error}."
                job.run.warn("revision", failed, id)
            elif content != contents.finished[id]:
                updated[id] = contents.finished[id] = content
        waiting = {id: needs for id, needs in waiting.items() if id not in ready}
    return updated


def _needs_of_texts(before: Contents, contents: Contents) -> dict[str, list[str]]:
    """What each was shown, and what it refers to."""
    found = {}
    for id, section in contents.sections.items():
        content = contents.finished.get(id)
        if content and id in before.sections and section.is_written and not (content.error or _is_computed(content)):
            needs = [*before.graph.needs(id), *contents.graph.needs(id), *sorted(ids_named_in(content))]
            if section.text:
                needs += [*_in_sight(before.sections[id], before), *_in_sight(section, contents)]
            found[id] = [need for need in dict.fromkeys(needs) if need != id]
    return found


def _in_sight(section: PlannedSection, contents: Contents) -> list[str]:
    """Text that the planner wrote waits for nothing, but speaks of the exhibits beside it, or sums up."""
    if sums_up(section):
        return contents.graph.body
    beside = (other for other in contents.sections.values() if other.parent_id == section.parent_id)
    return [other.id for other in beside if other.content_kind.is_exhibit and section.content_kind.is_prose]


def _is_computed(content: Content) -> bool:
    """From the sources, or from cells, which it follows by itself."""
    return any(
        getattr(element, "origin", None) or (isinstance(element, Table | Chart) and refers_to_cells([element]))
        for element in content.elements
    )


@dataclass(frozen=True)
class _Versions:
    sections: Mapping[str, PlannedSection]
    before: Mapping[str, Content]
    after: Mapping[str, Content]

    def changes(self, ids: Collection[str], job: Job) -> list[SectionChange]:
        changed = [id for id in ids if self._has_changed(id)]
        room = max(job.roles.writer.source_tokens // max(2 * len(changed), 1), _SHORTEST_CHANGE)
        return [self._change(self.sections[id], room) for id in changed]

    def _has_changed(self, id: str) -> bool:
        if id not in self.before or id not in self.after:
            return id in self.before or id in self.after
        old, new = (list(map(_substance, version[id].elements)) for version in (self.before, self.after))
        return self.sections[id].is_body_text and old != new

    def _change(self, section: PlannedSection, room: int) -> SectionChange:
        def shown(version: Mapping[str, Content]) -> str:
            if section.id not in version:
                return ""
            return prose.shortened(version[section.id].text or section.caption or section.generation_hint, room)

        about = f"{section.content_type}: {prose.shortened(section.heading or section.generation_hint, 20)}"
        return SectionChange(id=section.id, about=about, before=shown(self.before), after=shown(self.after))


def _substance(element: Element) -> str:
    """What it states. Another caption, or another kind of chart, makes no text untrue."""
    look = {"caption", "title"} if isinstance(element, Chart) else {"caption"}
    return text_of([unquoted(element).model_copy(update=dict.fromkeys(look, ""))])


async def _updated(id: str, changes: list[SectionChange], contents: Contents, job: Job, is_replay: bool) -> Content:
    section, plan = contents.sections[id], contents.skeleton.plan
    needs = [contents.finished.get(need) for need in contents.graph.needs(id)]
    key, revised = (
        await job.run.pool.quick(job.keys.update, section, plan, needs),
        await revision_of(section, plan, job),
    )
    if is_replay and (kept := revised or await recall(key, section, job.run)):
        return kept
    content = await attempted(partial(_amended, section, changes, contents, job), job.run)
    if content.is_complete and content.draft == contents.finished[id].draft:
        content = contents.finished[id]
    if content.is_complete:
        await job.run.journal.record(key, content)
    return content


async def _amended(section: PlannedSection, changes: list[SectionChange], contents: Contents, job: Job) -> Content:
    content, writer = contents.finished[section.id], job.roles.writer
    task = (await rewriting_task(section.id, contents, job)).model_copy(update={"step": "update", "changes": changes})
    if section.content_kind.shows_data:  # its figures are no text that could be replaced
        return await write_section(task, writer, job.library, job.run)
    draft = await writer.amend(task, content.draft)
    if draft == content.draft:
        return content
    draft = with_blanks_and_true_citations(draft, task, job.library, job.run)
    return content.with_draft(draft).model_copy(update={"claims": [], "checked_by": None})

"""Arranging what matches the request under the sources' own headings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from docgen.analysis.catalog import data_tables
from docgen.analysis.findings import Finding
from docgen.analysis.hints import whole_table
from docgen.builtin.allotting import allot, shares
from docgen.builtin.exhibits import Exhibit
from docgen.builtin.passages import common_heading, is_loose, name_of, title_of, within_length
from docgen.builtin.picturing import illustrated
from docgen.builtin.selection import Selection, select, unwritable_genre
from docgen.errors import GenerationError
from docgen.roles.casting import Casting
from docgen.roles.edits import Edit, EditingTask, EditList
from docgen.roles.skeleton import Plan, PlannedSection, Skeleton, planned_heading
from docgen.roles.tasks import PlanningTask
from docgen.runs.run import Run
from docgen.sources.library import Library, SourceFile
from docgen.sources.model import Passage, SourceTable
from docgen.text import inline, prose

_CONNECTING = """\
  Ollama, on your own machine:
    ollama pull gemma3
    export OPENAI_BASE_URL=http://localhost:11434/v1

  OpenAI:
    export OPENAI_API_KEY=your-key"""
NEEDS_A_MODEL = f"""\
This brief needs text to be written, and the built-in engine only arranges what your sources say.
Add sources (--source FILE), or connect a model and run the same command again:

{_CONNECTING}"""
REVISING_NEEDS_A_MODEL = f"""\
The built-in engine cannot follow an instruction: it only arranges what your sources say.
Connect a model and run the same command again:

{_CONNECTING}"""


@dataclass(frozen=True)
class SourcePlanner:
    run: Run

    async def investigate(self, plan: Plan, topics: Sequence[str], library: Library) -> list[Finding]:
        """It writes nothing that could rest on one."""
        return []

    async def plan(self, task: PlanningTask, library: Library) -> Skeleton:
        if not library.has_facts:
            raise GenerationError(NEEDS_A_MODEL)
        selection = await self.run.pool.slow(select, task.plan, library)
        self._warn_of_undone(selection.undone)
        for omission in await self.run.pool.slow(_omissions, selection, library):
            self.run.warn("source", omission)
        skeleton = await self.run.pool.slow(_arranged, selection, task, library)
        if skeleton.plan.genre.has_slides and task.brief.slides:
            self._keep_first_slides(skeleton.sections, task.brief.slides)
        return skeleton

    def _keep_first_slides(self, sections: list[PlannedSection], slides: int) -> None:
        """Each heading starts one, as does what stands before the first. The cover counts."""
        starts = [index for index, section in enumerate(sections) if section.level or not index]
        if len(starts) < slides:
            return
        end = starts[slides - 1]
        while end > 1 and sections[end - 1].level:  # it would open a part that is gone
            end -= 1
        titles = prose.shortened("; ".join(s.generation_hint for s in sections[end:] if s.level), 80)
        self.run.warn("length", f"{slides} slides have no room for: {titles}")
        del sections[end:]

    async def prepare(self, skeleton: Skeleton, library: Library) -> Skeleton:
        if outlined := [section for section in skeleton.sections if section.from_user and section.is_written]:
            if not library.has_facts:
                raise GenerationError(NEEDS_A_MODEL)
            self._warn_of_undone(unwritable_genre(skeleton.plan))
            await self.run.pool.slow(allot, outlined, library)
        return skeleton

    async def divide(self, plan: Plan, section: PlannedSection, parts: int, library: Library) -> list[PlannedSection]:
        filled = filter(None, shares(section.passages, parts))
        return [section.model_copy(update={"passages": share}) for share in filled] or [section]

    async def cast_scenes(self, cast: dict[str, str], prompts: Sequence[str], known: Casting) -> Casting:
        return known  # the kit reads the words themselves

    async def plan_edits(
        self, task: EditingTask, check: Callable[[Sequence[Edit]], object], library: Library
    ) -> EditList:
        raise GenerationError(REVISING_NEEDS_A_MODEL)

    def _warn_of_undone(self, undone: Sequence[str]) -> None:
        if undone:
            self.run.warn(
                "request",
                f"The built-in engine could not do these parts of the request: {'; '.join(undone)}. "
                "A model is needed: set OPENAI_API_KEY or OPENAI_BASE_URL.",
            )


def _omissions(selection: Selection, library: Library) -> list[str]:
    """What a reader could expect to find, given the request, and will not."""
    omissions = [
        f'"{exhibit.section.generation_hint}" is too large to show whole, so rows or columns are left out. '
        "A query in the outline chooses them."
        for exhibit in selection.exhibits
        if exhibit.is_cut
    ]
    if not selection.has_all_prose:
        return omissions
    shown = {exhibit.table for exhibit in selection.exhibits}
    for file in (file for file in library.files if not file.background):
        if loose := sum(map(is_loose, file.extract.passages)):
            omissions.append(f"{file.name}: lines that are not prose, such as chart labels, are left out ({loose}).")
        if not selection.has_all_tables and (tables := sum(table.id not in shown for table in file.extract.tables)):
            omissions.append(f"{file.name}: tables are left out ({tables}). Name the columns of any that you want.")
    return omissions


def _arranged(selection: Selection, task: PlanningTask, library: Library) -> Skeleton:
    kept = within_length(selection.passages, task.words, task.plan.prompt, library)
    kept |= {table.id for table in library.tables if selection.has_all_tables}
    files = [file for file in library.files if any(item.id in kept for item in _items_of(file))]
    sections = [section for file in files for section in _sections_of(file, kept, library, alone=len(files) == 1)]
    has_headings = any(section.level for section in sections) or _profiles_several(selection.exhibits)
    for exhibit in selection.exhibits:
        # Or it would seem to belong under the last one.
        if task.plan.genre.has_slides or (has_headings and not exhibit.continues):
            hint = exhibit.section.generation_hint
            sections.append(planned_heading(hint, 1, markdown=inline.escape(hint)))
        sections.append(exhibit.section)
    is_one_file = selection.has_all_prose and len(files) == 1
    title = task.brief.title or (is_one_file and title_of(files[0])) or task.plan.title
    plan = task.plan.model_copy(update={"title": title})
    if not sections:  # this one has no passages, so it fails and says why
        return Skeleton(plan=plan, sections=[PlannedSection(content_type="paragraph", generation_hint=plan.prompt)])
    return Skeleton(plan=plan, sections=illustrated(sections, task.pictures or 0, plan, library))


def _profiles_several(exhibits: Sequence[Exhibit]) -> bool:
    return any(exhibit.continues for exhibit in exhibits) and sum(not exhibit.continues for exhibit in exhibits) > 1


def _items_of(file: SourceFile) -> list[Passage | SourceTable]:
    """In reading order."""
    placed: list[tuple[float, Passage | SourceTable]] = list(enumerate(file.extract.passages))
    placed += [(table.position - 0.5, table) for table in file.extract.tables]
    return [item for _, item in sorted(placed, key=lambda pair: pair[0])]


def _sections_of(file: SourceFile, kept: set[str], library: Library, alone: bool) -> Iterator[PlannedSection]:
    name, skip = name_of(file), int(bool(common_heading(file)))
    above: tuple[str, ...] = ()
    for (headings, kind), group in groupby((item for item in _items_of(file) if item.id in kept), _place_and_kind):
        items = list(group)
        path = (*([] if alone else [name]), *headings[skip:])
        shared = next(
            (n for n, (a, b) in enumerate(zip(above, path, strict=False)) if a != b),
            min(len(above), len(path)),
        )
        yield from (
            planned_heading(text, level, markdown=inline.escape(text))
            for level, text in enumerate(path[shared:], shared + 1)
        )
        above = path
        hint = path[-1] if path else name
        for members in [items] if kind in ("paragraph", "bullet_list", "numbered_list") else [[item] for item in items]:
            if isinstance(table := members[0], SourceTable):
                query = whole_table(data_tables(library)[table.id])
                yield PlannedSection(content_type="table", generation_hint=table.name, query=query)
            else:
                size = sum(prose.length(item.text) for item in members if isinstance(item, Passage))
                yield PlannedSection.model_validate(
                    {
                        "content_type": kind,
                        "generation_hint": hint,
                        "words": size,
                        "passages": [item.id for item in members],
                    }
                )


def _place_and_kind(item: Passage | SourceTable) -> tuple[tuple[str, ...], str]:
    return item.headings, item.kind if isinstance(item, Passage) else "table"

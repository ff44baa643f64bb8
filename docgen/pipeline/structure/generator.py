"""A skeleton, from the planner or from the brief's outline, checked in code and made once."""

import math
from collections.abc import Sequence
from functools import partial

import anyio

from docgen.analysis.database import BadQuery
from docgen.errors import GenerationError, InputError, ModelError, SectionError
from docgen.pipeline import sizing
from docgen.pipeline.integrator import shell_of
from docgen.pipeline.job import Job
from docgen.pipeline.medium import medium_of
from docgen.pipeline.structure.extent import check_extent
from docgen.pipeline.structure.findings import findings_for, note_gaps, show_findings
from docgen.pipeline.structure.links import link_sections, name_sections
from docgen.pipeline.structure.outline import outline_of, plan_of
from docgen.pipeline.structure.pictures import (
    place_figures,
    place_files,
    refer_to_first_pictures,
    unplaced_pictures,
    with_pictures,
)
from docgen.pipeline.structure.saved import SavedPlan, saved_plan
from docgen.pipeline.structure.slides import add_picture_slides
from docgen.pipeline.upgrade import skeleton_of_release_1
from docgen.renderers.themes.loading import theme_of
from docgen.roles.length import Length
from docgen.roles.skeleton import PREVIOUS, PlannedSection, Skeleton
from docgen.roles.tasks import PlanningTask
from docgen.runs import progress
from docgen.runs.events import SkeletonReady
from docgen.runs.tasks import Checkpoint, gather
from docgen.sources.library import Library
from docgen.writing.blanks import plain_blanks, reminder
from docgen.writing.tables import computed_draft

_MOST_TITLED = 20  # sources; further ones are cited by their files' names


async def generate_structure(job: Job) -> Skeleton:
    run = job.run
    run.report(progress.PLANNING)
    with anyio.CancelScope(deadline=run.deadline):
        key = await run.pool.slow(job.keys.plan)
        if skeleton := await run.journal.recall(key, Skeleton.model_validate_json):
            await run.count_replay()
        else:
            skeleton = await skeleton_of_release_1(job) or await _planned(job)
            if run.store.persistent:
                await run.journal.record(key, skeleton)
        refer_to_first_pictures(skeleton, takes_references=bool(job.models.painter) or job.draws(skeleton.plan))
        await _announce(skeleton, job)  # the command line then turns to the folder that revisions are kept in
        if edited := await _as_revised(skeleton, job):
            await _announce(skeleton := edited, job)
        run.report(progress.planned(len(skeleton.sections)))
        return skeleton
    raise GenerationError("The deadline passed before the document was planned.")


async def _announce(skeleton: Skeleton, job: Job) -> None:
    shells = await job.run.pool.slow(tuple, map(shell_of, skeleton.sections))
    job.run.emit(SkeletonReady(skeleton.plan.title, shells))


async def _as_revised(skeleton: Skeleton, job: Job) -> Skeleton | None:
    if not job.run.store.persistent:
        return None
    damaged = partial(
        job.run.warn, "revision", "The record of the document's revised plan is damaged. Revise it again."
    )
    key = await job.run.pool.slow(job.keys.edition, skeleton)
    return await job.run.journal.recall(key, Skeleton.model_validate_json, damaged)


async def _planned(job: Job) -> Skeleton:
    brief, planner = job.inputs.brief, job.roles.planner
    saved = await saved_plan(job) if brief.outline else None
    if saved and saved.is_unchanged_in(job.inputs.asked):
        await job.run.count_replay()
        return saved.skeleton
    with job.run.collecting() as notices:
        skeleton = await _outlined(saved, job) if brief.outline else await _planners(job)
        await planner.prepare(skeleton, job.library)
        skeleton.sections = await _divided(skeleton, job)
    skeleton.notices = list(notices)
    for number, section in enumerate(skeleton.sections, 1):
        section.order = number
        if section.is_drawn or section.words > brief.max_section_length / 2:
            section.complexity = "complex"
    return skeleton


async def _outlined(saved: SavedPlan | None, job: Job) -> Skeleton:
    skeleton = outline_of(job.inputs)
    await job.run.pool.slow(_complete, skeleton, job)
    await job.run.pool.stoppable(_check_queries, skeleton.sections, job.library)
    texts = (s for s in skeleton.sections if s.is_written and not (s.query or s.content_kind.shows_data))
    if saved:
        saved.restore_sections(skeleton, job.inputs.brief)
        skeleton.findings = saved.skeleton.findings
    if skeleton.findings:
        return skeleton
    if topics := [f"{section.heading}: {section.generation_hint}".lstrip(": ") for section in texts]:
        skeleton.findings = await findings_for(skeleton.plan, topics, job)
    return skeleton


async def _planners(job: Job) -> Skeleton:
    task = await job.run.pool.slow(_planning_task, job)
    task.findings = await findings_for(task.plan, [], job)
    try:
        skeleton = await job.roles.planner.plan(task, job.library)
    except (ModelError, SectionError) as error:
        raise GenerationError(f"The document could not be planned: {error}.") from error
    skeleton.findings = task.findings
    await job.run.pool.slow(show_findings, skeleton, job.library)
    note_gaps(skeleton)
    await job.run.pool.slow(_complete, skeleton, job)
    return skeleton


def _planning_task(job: Job) -> PlanningTask:
    inputs, plan, length = job.inputs, plan_of(job.inputs), Length.of(job.inputs.brief)
    illustrators = [illustrator for illustrator, _ in job.roles.illustrators]
    if isinstance(job.settings.painter, str):
        illustrators = [illustrator for illustrator in illustrators if illustrator.name == job.settings.painter]
    return PlanningTask(
        brief=inputs.brief,
        plan=plan,
        words=length.in_words(plan.genre, plan.language),
        pictures=length.in_pictures(plan.genre),
        asked=inputs.asked,
        genres=inputs.open_genres,
        themes=inputs.open_themes,
        files=list(inputs.pictures),
        citable={
            f"s{n}": file.name for n, file in enumerate(job.library.files[:_MOST_TITLED], 1) if not file.background
        },
        source_authors={file.name: file.extract.author for file in job.library.files if file.extract.author},
        props=[] if job.models.painter else [prop for illustrator in illustrators for prop in illustrator.props],
        media=[illustrator.name for illustrator in illustrators],
    )


def _complete(skeleton: Skeleton, job: Job) -> None:
    inputs, plan = job.inputs, skeleton.plan
    is_users, length = bool(inputs.brief.outline), sizing.length_of(plan, inputs.brief)
    plan.medium = medium_of(plan.medium, job.settings, job.models)
    if plan.genre_name != inputs.frame.genre_name:
        plan.picture_size = sizing.picture_size(theme_of(inputs.theme_for(plan)), plan.genre)
    if not is_users and (missing := _show_blanks_in_titles(skeleton)):
        job.run.warn("blank", reminder(missing))
    place_figures(skeleton.sections, job.library)
    place_files([] if is_users else skeleton.sections, inputs.pictures)
    skeleton.sections = skeleton.sections if is_users and length.pictures is None else with_pictures(skeleton, length)
    unplaced = [] if is_users else list(unplaced_pictures(inputs.pictures, skeleton.sections))
    if plan.genre.has_slides:
        add_picture_slides(skeleton, unplaced, job.run)
    else:
        skeleton.sections += unplaced
    name_sections(skeleton.sections)
    sizing.share_words(skeleton.sections, length, plan)
    check_extent(skeleton.sections, inputs)
    link_sections(skeleton.sections, strict=is_users, has_tables=bool(job.library.tables))


def _show_blanks_in_titles(skeleton: Skeleton) -> list[str]:
    """Returns what is missing. No writer's check sees these texts."""
    places: list[tuple[object, str]] = [(skeleton.plan, key) for key in ("title", "subtitle", "author", "date")]
    places += [(section.given, "text") for section in skeleton.sections if section.level]
    missing: list[str] = []
    for holder, key in places:
        text, blanks = plain_blanks(getattr(holder, key))
        setattr(holder, key, text)
        missing += blanks
    return list(dict.fromkeys(missing))


def _check_queries(sections: Sequence[PlannedSection], library: Library, checkpoint: Checkpoint) -> None:
    for section in sections:
        if section.query and section.is_written:
            try:
                computed_draft(section, section.query, library, checkpoint)
            except BadQuery as error:
                raise InputError(f'The query of "{section.id}" cannot be answered: {error}.') from None


async def _divided(skeleton: Skeleton, job: Job) -> list[PlannedSection]:
    """The first part keeps the section's id, and the others name it as their parent."""
    taken, longest = {section.id for section in skeleton.sections}, job.inputs.brief.max_section_length

    async def divide(section: PlannedSection) -> list[PlannedSection]:
        parts = await job.roles.planner.divide(skeleton.plan, section, math.ceil(section.words / longest), job.library)
        for index, part in enumerate(parts):
            part.words, part.complexity = section.words // len(parts), "complex"
            if index:
                part.id, part.parent_id = f"{section.id}-{index + 1}", section.id
                part.id += "_part" if part.id in taken else ""
                part.depends_on = [parts[index - 1].id if id == PREVIOUS else id for id in part.depends_on]
        return parts

    long = [section for section in skeleton.sections if section.is_divisible and section.words > longest]
    divided = {parts[0].id: parts for parts in await gather(partial(divide, section.model_copy()) for section in long)}
    sections = [part for section in skeleton.sections for part in divided.get(section.id, [section])]
    part_ids = {id: [part.id for part in parts] for id, parts in divided.items()}
    for section in sections:
        if section.parent_id not in divided:
            section.depends_on = [part for id in section.depends_on for part in part_ids.get(id, [id])]
    return sections

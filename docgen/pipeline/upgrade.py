"""Taking over what release 0.1.0 finished in a run's folder. From then on it is kept under today's keys."""

from functools import cache, partial
from typing import Any

from docgen.analysis.compute import BadQuery
from docgen.document import Document
from docgen.errors import InputError
from docgen.llm.models import Model
from docgen.pipeline.contents import Contents
from docgen.pipeline.generation import generation_of
from docgen.pipeline.job import Job
from docgen.pipeline.keys import judge_names
from docgen.renderers.rendering import load_document
from docgen.roles.skeleton import PlannedSection, Skeleton
from docgen.runs.release1 import Release1Run, Request, UsedModel
from docgen.runs.store import FolderStore
from docgen.sources.search import Index
from docgen.writing.tables import computed_draft

_EARLIER = "An earlier docgen began this run."
_MOST_NAMED = 8


async def skeleton_of_release_1(job: Job) -> Skeleton | None:
    if not (job.run.journal.holds_release_1 and job.models.writer):
        return None
    earlier, has_outline = _earlier_run(job), bool(job.inputs.brief.outline)
    stored = await job.run.pool.slow(earlier.skeleton)
    # Any outline gives a skeleton, but only one with finished sections is worth keeping as it was.
    if stored and (not has_outline or (await job.run.pool.slow(earlier.contents, stored)).sections):
        await job.run.count_replay()
        return Skeleton.model_validate(stored)
    if not has_outline and await job.run.pool.slow(earlier.began) and not await job.run.store.get(job.keys.upgrade()):
        job.run.announce("upgrade", f"{_EARLIER} It left no plan that can be reused, so one is made anew.", "structure")
    return None


async def add_contents_of_release_1(contents: Contents, job: Job) -> None:
    def unfinished() -> list[str]:
        return [section.id for section in contents.missing if not section.needs_no_work and not section.query]

    if not (job.run.journal.holds_release_1 and unfinished()):
        return
    earlier = _earlier_run(job)
    found = await job.run.pool.slow(lambda: earlier.contents(contents.skeleton.model_dump(mode="json")))
    contents.finished = contents.read(found.sections) | contents.finished
    if found.text_is_final:
        contents.reviewed = set(contents.graph.reviews)
    began = await job.run.pool.slow(earlier.began)
    if not (job.models.writer or job.models.painter) or not (found.sections or began):
        return
    if await job.run.store.get(job.keys.upgrade()):  # what is missing now, the user has changed since
        return
    await job.run.journal.record(job.keys.upgrade(), {"reused": len(contents.finished)})
    if missing := unfinished():
        named = ", ".join(missing[:_MOST_NAMED]) + (", …" if len(missing) > _MOST_NAMED else "")
        message = f"{_EARLIER} Finished sections are reused ({len(contents.finished)}). These cannot be: {named}."
        job.run.announce("upgrade", message, "content")
    elif not contents.reviewed:
        message = f"{_EARLIER} Its sections are reused, but their review for repeats and length cannot be."
        job.run.announce("upgrade", message, "content")


def _earlier_run(job: Job) -> Release1Run:
    inputs, store, earlier_elements = job.inputs, job.run.store, cache(partial(_elements_beside_the_folder, job))

    def computed(stored: dict[str, Any]) -> dict[str, Any] | None:
        section = PlannedSection.model_validate(stored)
        assert section.query
        try:
            return earlier_elements().get(_query_of(section)) or (
                computed_draft(section, section.query, job.library).elements[0].model_dump(exclude_unset=True)
            )
        except BadQuery:
            return None

    request = Request(
        read=store.read,
        list_blobs=partial(store.names_in, "blobs"),
        epoch=job.run.journal.epoch,
        seed=job.run.seed,
        brief=inputs.asked.model_dump(mode="json", exclude_defaults=True),
        stem=inputs.stem,
        picture_book=inputs.frame.picture_book,
        picture_size=inputs.frame.picture_size,
        search=inputs.search.model_dump(),
        sources=[source.model_dump(exclude={"encoding"}) for source in inputs.sources],
        pictures=list(inputs.pictures),
        prompts=inputs.prompts.model_dump(mode="json"),
        writer=_used(job.models.writer),
        judge=_used(job.models.judge),
        painter=_used(job.models.painter),
        judges=judge_names(job.settings),
        rank=lambda texts, language: Index(texts, language).ranked,
        extract=lambda number: job.library.files[number].extract.model_dump(),
        computed=computed,
    )
    return Release1Run(request)


def _used(model: Model[Any] | None) -> UsedModel | None:
    if model is None:
        return None
    if (endpoint := model.endpoint) is None:
        return UsedModel("", model.name, model.context, is_openai=False, reads_weights=False)
    name = None if model.is_default else model.name
    return UsedModel(endpoint.address, name, endpoint.context, endpoint.is_openai, model.reads_weights)


def _query_of(section: PlannedSection) -> str:
    return section.model_dump_json(include={"id", "content_type", "generation_hint", "caption", "query", "kind"})


def _elements_beside_the_folder(job: Job) -> dict[str, dict[str, Any]]:
    """The release kept the tables that it computed only in the document, and its text was written from those."""
    if not isinstance(store := job.run.store, FolderStore):
        return {}
    try:
        document: Document = load_document(store.folder.resolve().with_suffix(".json"))
        generation = generation_of(document)
    except InputError:
        return {}
    planned = {section.id: section for section in generation.plan.sections if section.query}
    return {
        _query_of(planned[section.id]): section.elements[0].model_dump()
        for section in (document.sections if generation.sources == job.inputs.sources else ())
        if section.id in planned and section.elements and not section.error
    }

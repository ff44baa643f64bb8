"""Taking over what release 0.1.0 finished in a run's folder. From then on it is kept under today's keys."""

from functools import partial
from typing import Any

from docgen.llm.models import Model
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.pipeline.keys import judge_names
from docgen.roles.skeleton import Skeleton
from docgen.runs.release1 import Release1Run, Request, UsedModel
from docgen.sources.numbers import number_from_text
from docgen.sources.search import Index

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
    reused = contents.read(found.sections)
    if job.settings.painter == "drawings":  # the release had none
        reused = {id: content for id, content in reused.items() if not contents.sections[id].is_drawn}
    contents.finished = reused | contents.finished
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
    inputs, store = job.inputs, job.run.store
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
        sources=[source.model_dump(exclude={"encoding", "known_as"}) for source in inputs.sources],
        pictures=list(inputs.pictures),
        prompts=inputs.prompts.model_dump(mode="json"),
        writer=_used(job.models.writer),
        judge=_used(job.models.judge),
        painter=_used(job.models.painter),
        judges=judge_names(job.settings),
        rank=lambda texts, language: Index(texts, language).ranked,
        extract=lambda number: job.library.files[number].extract.model_dump(),
        number_in=lambda text: (number := number_from_text(text, ".")) and (number.value, number.percent),
    )
    return Release1Run(request)


def _used(model: Model[Any] | None) -> UsedModel | None:
    if model is None:
        return None
    if (endpoint := model.endpoint) is None:
        return UsedModel("", model.name, model.context, is_openai=False, reads_weights=False)
    name = None if model.is_default else model.name
    return UsedModel(endpoint.address, name, endpoint.context, endpoint.is_openai, model.reads_weights)

"""Before a new plan is made, a model settles the shape of the sheets that the readers doubt."""

from dataclasses import replace
from functools import partial

from docgen.errors import ModelError
from docgen.llm.asker import Asker
from docgen.llm.sheets import ask_for_shapes
from docgen.pipeline.job import Job
from docgen.runs.tasks import gather
from docgen.sources import readers
from docgen.sources.model import DoubtfulSheet
from docgen.sources.steps import Attachment, Shapes, read_sources, shapes_key, stated_shapes


def doubtful_files(job: Job) -> list[tuple[Attachment, list[DoubtfulSheet]]]:
    files = zip(job.inputs.sources, job.library.files, strict=True)
    return [
        (source, sheets) for source, file in files if (sheets := file.extract.doubtful_sheets) and not file.background
    ]


async def settle_sheets(job: Job) -> Job:
    """The job with its sources read again, if the model stated any shape."""
    writer, doubtful = job.models.writer, doubtful_files(job)
    if not (writer and doubtful) or await _may_be_planned(job):
        return job
    asker = Asker(writer, job.inputs.prompts, job.run)
    if not any(await gather(partial(_settle, source, sheets, asker, job) for source, sheets in doubtful)):
        return job
    return replace(job, library=await read_sources(job.inputs.sources, job.inputs.language, job.run))


async def _may_be_planned(job: Job) -> bool:
    """A stored plan was made for the tables as they were read then."""
    return (
        job.run.journal.holds_release_1 or await job.run.store.get(await job.run.pool.slow(job.keys.plan)) is not None
    )


async def _settle(source: Attachment, sheets: list[DoubtfulSheet], asker: Asker, job: Job) -> bool:
    if await stated_shapes(source, job.run):
        return False
    data = await job.run.store.blob(source.sha256)
    check = partial(readers.extract, source.name, data, source.encoding, job.inputs.language)
    try:
        shapes = await ask_for_shapes(asker, source.name, sheets, check)
    except ModelError:  # the readers' own warnings stand
        return False
    await job.run.journal.record(shapes_key(source, job.run), Shapes(tables=shapes))
    return bool(shapes)

"""The whole story, from a brief to files."""

from typing import NamedTuple

from docgen.brief import Brief
from docgen.errors import Notice
from docgen.files.attachments import DiskFiles, Files
from docgen.pipeline.content.generator import check_what_the_planner_wrote, generate_content
from docgen.pipeline.delivery import render_files
from docgen.pipeline.estimate import Forecast, check_affordable, estimate_document
from docgen.pipeline.generation import record_folder
from docgen.pipeline.inputs import Formats
from docgen.pipeline.integrator import integrate
from docgen.pipeline.job import keep_frame, start_job
from docgen.pipeline.service import Emit, Service
from docgen.pipeline.sheets import settle_sheets
from docgen.pipeline.structure.generator import generate_structure
from docgen.pipeline.structure.outline import as_brief
from docgen.pipeline.structure.saved import save_plan
from docgen.runs.journal import Journal
from docgen.runs.result import Result
from docgen.runs.store import MemoryStore, Store
from docgen.usage import Usage


async def build(
    brief: Brief,
    service: Service,
    store: Store,
    *,
    files: Files,
    formats: Formats = (),
    embed: bool = False,
    stem: str | None = None,
    emit: Emit | None = None,
) -> Result:
    inputs = await service.read_inputs(brief, store, files=files, formats=formats, embed=embed)
    inputs.stem = stem or inputs.stem
    run = service.new_run(await service.open_journal(store), emit)
    job = await start_job(inputs, service, run)
    await keep_frame(job)
    check_affordable((await estimate_document(job)).likely, service.settings.max_cost, job.models)
    async with run.accounting():
        job = await settle_sheets(job)
        skeleton = await generate_structure(job)
        contents = await generate_content(skeleton, job)
        document = await integrate(contents, job)
        if isinstance(files, DiskFiles):
            await run.pool.slow(record_folder, files.folder, inputs.sources, store)
        return await render_files(document, contents, job)


class Planned(NamedTuple):
    brief: Brief
    warnings: list[Notice]
    usage: Usage


async def plan(brief: Brief, service: Service, store: Store, emit: Emit | None = None) -> Planned:
    """The story as far as the skeleton, which comes back as the brief's outline."""
    inputs = await service.read_inputs(brief, store)
    job = await start_job(inputs, service, service.new_run(await service.open_journal(store), emit))
    await keep_frame(job)
    async with job.run.accounting():
        job = await settle_sheets(job)
        skeleton = await generate_structure(job)
        contents = await check_what_the_planner_wrote(skeleton, job)
    warnings = [*inputs.notices, *job.library.notices, *job.run.notices, *contents.notices]
    outlined = as_brief(skeleton, inputs.brief, contents.finished)
    await save_plan(skeleton, outlined, job)
    return Planned(outlined, warnings, await job.run.budget.usage())


async def estimate(brief: Brief, service: Service, files: Files | None = None) -> Forecast:
    journal = Journal(MemoryStore())
    inputs = await service.read_inputs(brief, journal.store, files=files)
    return await estimate_document(await start_job(inputs, service, service.new_run(journal)))

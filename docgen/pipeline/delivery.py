"""The last step: the document as files, with all that the run has to say."""

from collections.abc import Sequence
from dataclasses import replace

import anyio

from docgen.document import Document
from docgen.errors import GenerationError, Notice
from docgen.files.names import slug
from docgen.files.output import File
from docgen.formulas.filling import filled_document
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.renderers.formats import BUILT_IN_FORMATS
from docgen.renderers.job import RenderJob
from docgen.renderers.rendering import Rendered, render_formats
from docgen.renderers.themes.loading import theme_of
from docgen.runs import progress
from docgen.runs.processes import WorkerLost
from docgen.runs.result import Result
from docgen.runs.run import Run

_GRACE = 1.8  # seconds that a format may take past the deadline, since what is finished is still to be delivered


async def render_files(document: Document, contents: Contents, job: Job) -> Result:
    inputs, run = job.inputs, job.run
    run.report(progress.RENDERING)
    rendering = RenderJob(
        theme_of(document.metadata.theme),
        stem=inputs.stem or slug((contents.skeleton.edited_from or document.metadata).title),
        templates={format: await run.store.blob(key) for format, key in inputs.templates.items()},
        embed=inputs.embed,
    )
    files = await _in_time(document, inputs.formats, rendering, run)
    errors = [
        Notice("error", section.error_message or "", section.id) for section in document.sections if section.error
    ]
    errors += files.errors
    warnings = [*inputs.notices, *job.library.notices, *run.notices, *contents.notices, *files.warnings]
    run.report(progress.finished(len(errors)))
    return Result(
        document=document,
        files=list(files),
        errors=errors,
        warnings=[_located(warning, contents) for warning in dict.fromkeys(warnings)],
        usage=await run.budget.usage(),
        stem=rendering.stem,
        claims=contents.claims,
    )


def _located(notice: Notice, contents: Contents) -> Notice:
    section = contents.sections.get(notice.section or "")
    if not section or section.from_user:
        return notice
    return replace(notice, heading=section.generation_hint if section.level else section.heading)


async def _in_time(document: Document, formats: Sequence[str], rendering: RenderJob, run: Run) -> Rendered:
    """What cannot be rendered by the deadline is delivered as JSON, from which it can be later."""
    files, notices, errors, left = list[File](), list[Notice](), list[Notice](), list(formats)
    if not formats:  # every format reports these itself
        notices += [Notice("formula", f"{fault}.") for fault in (await run.pool.slow(filled_document, document))[1]]
    for format in formats:
        with anyio.move_on_at(max(run.deadline + run.time_to_render, anyio.current_time()) + _GRACE) as scope:
            rendered = await _render(document, format, rendering, run)
        if scope.cancelled_caught:
            break
        files, notices, errors = files + rendered, notices + rendered.warnings, errors + rendered.errors
        left.remove(format)
    if late := [format for format in left if format != "json"]:
        message = f"The deadline passed before {', '.join(late)} could be rendered. Run `docgen render` on the JSON."
        notices.append(Notice("deadline", message))
    if left and ("json" in left or "json" not in formats):
        files += await run.pool.slow(render_formats, document, ["json"], rendering)
    return Rendered(files, notices, errors)


async def _render(document: Document, format: str, rendering: RenderJob, run: Run) -> Rendered:
    if format not in BUILT_IN_FORMATS:  # an add-on is the host's code, and may need the host's state
        return await run.pool.slow(render_formats, document, [format], rendering)
    try:
        return await run.pool.isolated(render_formats, document, [format], rendering)
    except WorkerLost as error:
        raise GenerationError(f"Rendering the document as {format} {error}.") from None

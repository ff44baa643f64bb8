"""The last step: the document as files, with all that the run has to say."""

from docgen.document import Document
from docgen.errors import Notice
from docgen.files.names import slug
from docgen.formulas.filling import filled_document
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.renderers.job import RenderJob
from docgen.renderers.rendering import render_formats, theme_of
from docgen.runs import progress
from docgen.runs.result import Result


async def render_files(document: Document, contents: Contents, job: Job) -> Result:
    inputs, run = job.inputs, job.run
    run.report(progress.RENDERING)
    rendering = RenderJob(
        theme_of(document.metadata.theme),
        stem=inputs.stem or slug((contents.skeleton.edited_from or document.metadata).title),
        templates={format: await run.store.blob(key) for format, key in inputs.templates.items()},
        embed=inputs.embed,
    )
    for fault in (await run.pool.slow(filled_document, document))[1]:  # also where no format is asked for
        rendering.warn("formula", f"{fault}.")
    files = await run.pool.slow(render_formats, document, inputs.formats, rendering)
    errors = [
        Notice("error", section.error_message or "", section.id) for section in document.sections if section.error
    ]
    warnings = [*inputs.notices, *job.library.notices, *run.notices, *contents.notices, *files.warnings]
    run.report(progress.finished(len(errors)))
    return Result(
        document=document,
        files=list(files),
        errors=errors,
        warnings=list(dict.fromkeys(warnings)),
        usage=await run.budget.usage(),
        stem=rendering.stem,
        claims=contents.claims,
    )

"""The three phases, from an order to files."""

import anyio

from docgen.document import Document
from docgen.errors import GenerationError, Notice
from docgen.files.names import slug
from docgen.pipeline import sizing
from docgen.pipeline.content.generator import generate_content
from docgen.pipeline.content.graph import Work
from docgen.pipeline.inputs import Inputs
from docgen.pipeline.integrator import integrate, shell_of
from docgen.pipeline.structure import generate_structure
from docgen.renderers.job import RenderJob
from docgen.renderers.rendering import render_formats, theme_of
from docgen.runs.events import CONTENT_ENDS, STRUCTURE_ENDS, SkeletonReady
from docgen.runs.result import Result
from docgen.runs.run import Run
from docgen.sources.library import Library
from docgen.text import prose
from docgen.writing.length import length_score

PLANNING, MERGING, RENDERING = "Generating structure...", "Merging content...", "Rendering final document..."
_ACCEPTABLE_LENGTH_SCORE = 90


async def build(order: Inputs, library: Library, run: Run) -> Result:
    work = await plan(order, library, run)
    await generate_content(work, run)
    return await finish(work, run)


async def plan(order: Inputs, library: Library, run: Run) -> Work:
    run.report(PLANNING, 0, "structure")
    with anyio.CancelScope(deadline=run.deadline):
        skeleton = await generate_structure(order, library, run)
        shells = await run.pool.slow(lambda: tuple(map(shell_of, skeleton.sections)))
        run.emit(SkeletonReady(skeleton.plan.title, shells))
        run.report(f"Structure generated: {len(shells)} sections", STRUCTURE_ENDS, "structure")
        return Work(order, skeleton, library)
    raise GenerationError("The deadline passed before the document was planned.")


async def finish(work: Work, run: Run) -> Result:
    run.report(MERGING, CONTENT_ENDS, "integration")
    document = await integrate(work, run)
    await run.pool.slow(_check_length, work, run)
    return await deliver(document, work, run)


async def deliver(document: Document, work: Work, run: Run) -> Result:
    run.report(RENDERING, 95, "integration")
    order = work.order
    templates = {format: await run.store.blob(key) for format, key in order.templates.items()}
    job = RenderJob(
        theme_of(document.metadata.theme), order.stem or slug(document.metadata.title), templates, order.embed
    )
    files = await run.pool.slow(render_formats, document, order.formats, job)
    errors = [
        Notice("error", section.error_message or "", section.id) for section in document.sections if section.error
    ]
    of_sections = [notice for id in work.sections if id in work.finished for notice in work.finished[id].notices]
    warnings = list(dict.fromkeys([*order.notices, *run.notices, *of_sections, *files.warnings]))
    run.report(closing_message(len(errors)), 100, "integration")
    return Result(document, list(files), errors, warnings, await run.budget.usage(), job.stem)


def closing_message(errors: int) -> str:
    return f"Document generated with {errors} error{'' if errors == 1 else 's'}"


def _check_length(work: Work, run: Run) -> None:
    wanted = sizing.words_wanted(work.order.brief, work.skeleton.plan.picture_book)
    texts = (
        text
        for id, own in work.finished.items()
        if work.sections[id].content_type != "image"
        for text in prose.strings_in(own.elements)
    )
    actual = sum(map(prose.length, texts))
    bound_by_layout = not work.order.brief.words and (work.skeleton.plan.picture_book or work.order.brief.slides)
    if wanted and not bound_by_layout and length_score(actual, wanted) < _ACCEPTABLE_LENGTH_SCORE:
        run.warn("length", f"The document has {actual:,} words, and about {wanted:,} were asked for.")

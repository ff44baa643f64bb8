"""The integrator: the sections become one document, in order, with their pictures embedded."""

import base64
from collections.abc import Sequence
from functools import partial
from typing import Any

from docgen import document
from docgen.document import (
    AnySection,
    Chart,
    CitedPassage,
    Document,
    Element,
    Image,
    KeyFigures,
    Metadata,
    Part,
    Table,
    Text,
)
from docgen.drawings.painting import on_canvas
from docgen.errors import FORESEEN, unexpected
from docgen.files import pictures
from docgen.formulas.filling import filled_document
from docgen.kinds import text_of
from docgen.kinds.kind import TALK
from docgen.pipeline import sizing
from docgen.pipeline.contents import Contents
from docgen.pipeline.generation import with_queries
from docgen.pipeline.job import Job
from docgen.pipeline.medium import canvas_of
from docgen.renderers.salvage import salvaged
from docgen.roles.skeleton import Content, PlannedSection
from docgen.runs import progress
from docgen.runs.run import Run
from docgen.sources.library import Library
from docgen.writing.citations import citations_in

GENERATION_VERSION = 1
LONGEST_SIDE, LARGEST_PICTURE = 2600, 4 * 2**20
_DESCRIBED = {"id", "complexity", "generation_hint", "image_prompt", "order", "parent_id", "depends_on"}
UNFINISHED = Content(error="the deadline passed before it was finished")


def shell_of(planned: PlannedSection, *elements: Element, **more: Any) -> AnySection:
    """The section as the document JSON has it."""
    described = {key: value for key, value in planned.model_dump(include=_DESCRIBED).items() if value}
    return document.section(planned.content_type, *elements, **described, **more)


async def section_of(planned: PlannedSection, content: Content, run: Run) -> AnySection:
    if content.error:
        return _failed(planned, content.error)
    try:
        return await _finished(planned, content, run)
    except FORESEEN:
        raise
    except Exception as error:
        return _failed(planned, f"docgen met {unexpected(error)}")


def _failed(planned: PlannedSection, cause: str) -> AnySection:
    text = f"[ERROR: Failed to generate content for this section. Error: {cause}]"
    title = planned.caption or planned.generation_hint or planned.image_prompt
    return shell_of(planned, Text(text=text), title=title, error=True, errorMessage=cause)


async def _finished(planned: PlannedSection, content: Content, run: Run) -> AnySection:
    elements = content.elements
    if content.picture:
        data = await run.pool.slow(_embedded, await run.store.blob(content.picture))
        elements = [elements[0].model_copy(update={"base64_data": data})]
    return shell_of(planned, *elements, **{key: getattr(content, key) or None for key in ("slide_points", *TALK)})


def _embedded(data: bytes) -> str:
    picture = pictures.load(data)
    if max(picture.width, picture.height) > LONGEST_SIDE:
        picture = pictures.scaled_down(picture, LONGEST_SIDE, as_jpeg=picture.extension == "jpg")
    if len(picture.data) > LARGEST_PICTURE:
        picture = pictures.scaled_down(picture, LONGEST_SIDE, as_jpeg=True)
    return base64.b64encode(picture.data).decode()


def cited_passages(sections: Sequence[AnySection], library: Library) -> list[CitedPassage]:
    ids: list[str] = []
    for section in sections:
        origins = (element.origin for element in section.elements if isinstance(element, Table | Chart | KeyFigures))
        ids += [id for origin in origins if origin for id in origin.table_ids]
        captions = (element.caption for element in section.elements if isinstance(element, Image))
        said = [*(section.slide_points or ()), section.takeaway or "", section.notes or ""]
        ids += citations_in("\n".join([text_of(section.elements), *captions, *said]))
    return [passage for id in dict.fromkeys(ids) if (passage := library.citation(id))]


async def document_of(contents: Contents, job: Job) -> Document:
    """As far as it is finished, and without the record of its making."""
    inputs, plan, brief = job.inputs, contents.skeleton.plan, job.inputs.brief
    length = sizing.length_of(plan, brief)
    sections = [
        await section_of(section, await _in_theme(section, contents, job), job.run)
        for section in contents.sections.values()
    ]

    def assemble() -> Document:
        metadata = Metadata(
            format_version=plan.format_version,
            title=plan.title,
            subtitle=brief.subtitle or plan.subtitle or None,
            author=brief.author or plan.author or None,
            date=brief.date or plan.date or None,
            language=plan.language,
            genre=plan.genre_name if plan.length else None,  # in an older plan, the theme alone says it
            theme=inputs.theme_for(plan),
            pages=length.pages,
            slides=length.slides,
            source_titles=plan.source_titles or None,
        )
        merged = Document(metadata=metadata, documents=[Part(id="doc_1", sections=sections)])
        return salvaged(partial(_completed, job.library), merged, "merged into the document")[0]

    return await job.run.pool.slow(assemble)


async def _in_theme(section: PlannedSection, contents: Contents, job: Job) -> Content:
    """A drawing that was made for another theme takes this one's colours, which needs no call."""
    content, plan = contents.finished.get(section.id, UNFINISHED), contents.skeleton.plan
    if not (section.is_drawn and content.picture and job.draws(plan)):
        return content
    picture = await job.run.store.blob(content.picture)
    repainted = await job.run.pool.slow(lambda: on_canvas(picture, canvas_of(section.id, plan, job.inputs)))
    if repainted is picture:
        return content
    return content.model_copy(update={"picture": await job.run.store.put_blob(repainted)})


def _completed(library: Library, merged: Document) -> Document:
    """With the passages that it cites, and the results of its formulas."""
    metadata = merged.metadata.model_copy(update={"sources": cited_passages(merged.sections, library)})
    return filled_document(merged.model_copy(update={"metadata": metadata}))[0]


def stored_plan(contents: Contents) -> dict[str, Any]:
    finished = (contents.finished.get(id, UNFINISHED) for id in contents.sections)
    calculations = [*contents.skeleton.calculations, *(one for content in finished for one in content.calculations)]
    skeleton = contents.skeleton.model_copy(update={"calculations": list(dict.fromkeys(calculations))})
    return skeleton.model_dump(mode="json", exclude_defaults=True, exclude={"notices"})


async def integrate(contents: Contents, job: Job) -> Document:
    inputs, run = job.inputs, job.run
    run.report(progress.MERGING)
    merged = await document_of(contents, job)
    kept_inputs = await run.store.put_blob((await run.pool.slow(inputs.model_dump_json)).encode())

    def generation() -> dict[str, Any]:
        return {
            "format_version": GENERATION_VERSION,
            "brief": inputs.brief.model_dump(mode="json", exclude_defaults=True),
            "plan": stored_plan(contents),
            "sources": [source.model_dump(exclude_none=True) for source in inputs.sources],
            "formats": inputs.formats,
            "searches": {
                id: search for id in contents.sections if (search := contents.finished.get(id, UNFINISHED).search)
            },
            "order": kept_inputs,
            "folder": inputs.folder,
        }

    merged.generation = with_queries(await run.pool.slow(generation), contents.finished, contents)
    return merged

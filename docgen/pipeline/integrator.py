"""The integrator: the sections become one document, in order, with their pictures embedded."""

import base64
from collections.abc import Sequence
from typing import Any

from docgen import document
from docgen.document import (
    AnySection,
    Chart,
    CitedPassage,
    Document,
    Element,
    Metadata,
    Part,
    Table,
    Text,
)
from docgen.files import pictures
from docgen.kinds import text_of
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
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
        text = f"[ERROR: Failed to generate content for this section. Error: {content.error}]"
        title = planned.caption or planned.generation_hint or planned.image_prompt
        return shell_of(planned, Text(text=text), title=title, error=True, errorMessage=content.error)
    elements = content.elements
    if content.picture:
        data = await run.pool.slow(_embedded, await run.store.blob(content.picture))
        elements = [elements[0].model_copy(update={"base64_data": data})]
    return shell_of(planned, *elements, slide_points=content.slide_points or None)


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
        origins = (element.origin for element in section.elements if isinstance(element, Table | Chart))
        ids += [origin.passage for origin in origins if origin]
        ids += citations_in("\n".join([text_of(section.elements), *(section.slide_points or ())]))
    return [passage for id in dict.fromkeys(ids) if (passage := library.citation(id))]


async def integrate(contents: Contents, job: Job) -> Document:
    inputs, run, plan, brief = job.inputs, job.run, contents.skeleton.plan, job.inputs.brief
    run.report(progress.MERGING)
    finished = {id: contents.finished.get(id, UNFINISHED) for id in contents.sections}
    sections = [await section_of(contents.sections[id], content, run) for id, content in finished.items()]
    kept_inputs = await run.store.put_blob((await run.pool.slow(inputs.model_dump_json)).encode())

    def assemble() -> Document:
        metadata = Metadata(
            format_version=plan.format_version,
            title=plan.title, subtitle=brief.subtitle or None, author=brief.author or None, date=brief.date or None,
            language=plan.language, theme=inputs.theme, pages=brief.pages, slides=brief.slides,
            sources=cited_passages(sections, job.library),
        )  # fmt: skip
        generation = {
            "format_version": GENERATION_VERSION,
            "brief": brief.model_dump(mode="json", exclude_defaults=True),
            "plan": contents.skeleton.model_dump(mode="json", exclude_defaults=True, exclude={"notices"}),
            "sources": [source.model_dump() for source in inputs.sources],
            "formats": inputs.formats,
            "searches": {id: content.search for id, content in finished.items() if content.search},
            "order": kept_inputs,
            "folder": inputs.folder,
        }
        return Document(metadata=metadata, documents=[Part(id="doc_1", sections=sections)], generation=generation)

    return await run.pool.slow(assemble)

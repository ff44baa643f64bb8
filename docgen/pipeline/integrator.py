"""Phase three: the sections become one document, in order, with their pictures embedded."""

import base64
from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from docgen.document import CITATION, AnySection, CitedPassage, Document, Metadata, Part, Section, cited_ids
from docgen.files import pictures
from docgen.pipeline.content.graph import Work
from docgen.roles.skeleton import Content, PlannedSection
from docgen.runs.run import Run
from docgen.sources.library import Library
from docgen.text import prose

GENERATION_VERSION = 1
LONGEST_SIDE, LARGEST_PICTURE = 2600, 4 * 2**20
UNFINISHED = Content(error="the deadline passed before it was finished")


@cache
def _sections() -> TypeAdapter[AnySection]:
    return TypeAdapter(Section)


def shell_of(planned: PlannedSection, **more: Any) -> AnySection:
    """The section as the document JSON has it, without its content."""
    described = planned.model_dump(
        include={
            "id",
            "content_type",
            "complexity",
            "generation_hint",
            "image_prompt",
            "order",
            "parent_id",
            "depends_on",
        }
    )
    return _sections().validate_python(
        {key: value for key, value in described.items() if value} | {"elements": [], **more}
    )


async def section_of(planned: PlannedSection, content: Content, run: Run) -> AnySection:
    if content.error:
        text = f"[ERROR: Failed to generate content for this section. Error: {content.error}]"
        title = planned.caption or planned.generation_hint or planned.image_prompt
        return shell_of(planned, elements=[{"text": text}], title=title, error=True, errorMessage=content.error)
    elements = content.elements
    if content.picture:
        elements = [elements[0] | {"base64Data": await run.pool.slow(_embedded, await run.store.blob(content.picture))}]
    return shell_of(planned, elements=elements, slide_points=content.slide_points or None)


def _embedded(data: bytes) -> str:
    picture = pictures.load(data)
    if max(picture.width, picture.height) > LONGEST_SIDE:
        picture = pictures.scaled_down(picture, LONGEST_SIDE, as_jpeg=picture.extension == "jpg")
    if len(picture.data) > LARGEST_PICTURE:
        picture = pictures.scaled_down(picture, LONGEST_SIDE, as_jpeg=True)
    return base64.b64encode(picture.data).decode()


def cited_passages(sections: Sequence[AnySection], library: Library) -> list[CitedPassage]:
    ids: list[str] = []
    for section in (own for own in sections if own.content_type != "image"):
        elements = [element.model_dump() for element in section.elements]
        ids += [element["origin"]["passage"] for element in elements if "origin" in element]
        ids += [
            id
            for text in prose.strings_in([elements, section.slide_points])
            for m in CITATION.finditer(text)
            for id in cited_ids(m)
        ]
    return [passage for id in dict.fromkeys(ids) if (passage := library.citation(id))]


async def integrate(work: Work, run: Run) -> Document:
    order, plan, brief = work.order, work.skeleton.plan, work.order.brief
    sections = [
        await section_of(planned, work.finished.get(id, UNFINISHED), run) for id, planned in work.sections.items()
    ]
    kept_order = await run.store.put_blob((await run.pool.slow(order.model_dump_json)).encode())

    def assemble() -> Document:
        metadata = Metadata(
            title=plan.title, subtitle=brief.subtitle or None, author=brief.author or None, date=brief.date or None,
            language=plan.language, theme=order.theme, pages=brief.pages, slides=brief.slides,
            sources=cited_passages(sections, work.library),
        )  # fmt: skip
        generation = {
            "format_version": GENERATION_VERSION,
            "brief": brief.model_dump(mode="json", exclude_defaults=True),
            "plan": work.skeleton.model_dump(mode="json", exclude_defaults=True),
            "sources": [source.model_dump() for source in order.sources],
            "formats": order.formats,
            "searches": {
                id: content.search for id in work.sections if (content := work.finished.get(id)) and content.search
            },
            "order": kept_order,
            "folder": order.folder,
        }
        return Document(metadata=metadata, documents=[Part(id="doc_1", sections=sections)], generation=generation)

    return await run.pool.slow(assemble)

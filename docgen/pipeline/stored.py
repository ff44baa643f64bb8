"""A finished document as the contents that it was made of, and changed contents as that document again."""

import base64
from collections.abc import Mapping

from docgen.document import AnySection, Document, ImageSection
from docgen.formulas.filling import filled_document
from docgen.pipeline.contents import Contents
from docgen.pipeline.generation import Generation, with_queries
from docgen.pipeline.graph import SectionGraph
from docgen.pipeline.integrator import cited_passages, section_of
from docgen.pipeline.job import Job
from docgen.roles.skeleton import Content
from docgen.runs.run import Run


async def contents_of(document: Document, generation: Generation, job: Job) -> Contents:
    """As the document has them, with what the user has edited in its JSON."""
    contents = Contents(SectionGraph(generation.plan, job.inputs.brief.parallel))
    for section in document.sections:
        if section.id in contents.sections:
            contents.finished[section.id] = await _content_of(section, generation.searches.get(section.id), job.run)
    return contents


async def _content_of(section: AnySection, search: str | None, run: Run) -> Content:
    if section.error:
        return Content(error=section.error_message or "failed")
    takeaway, notes = section.takeaway or "", section.notes or ""
    if isinstance(section, ImageSection):
        data = next((image.base64_data for image in section.elements), None)
        picture = await run.store.put_blob(base64.b64decode(data + "==")) if data else None
        bare = [image.model_copy(update={"base64_data": None}) for image in section.elements]
        return Content(elements=[*bare], picture=picture, search=search, takeaway=takeaway, notes=notes)
    return Content(
        elements=[*section.elements], slide_points=section.slide_points or [], takeaway=takeaway, notes=notes
    )


async def with_changes(document: Document, changed: Mapping[str, Content], contents: Contents, job: Job) -> Document:
    revised = {id: await section_of(contents.sections[id], content, job.run) for id, content in changed.items()}
    parts = [
        part.model_copy(update={"sections": [revised.get(section.id or "", section) for section in part.sections]})
        for part in document.documents
    ]
    searches = {id: content.search for id, content in contents.finished.items() if content.search}
    generation = with_queries({**(document.generation or {}), "searches": searches}, changed, contents)
    document = document.model_copy(update={"documents": parts, "generation": generation})
    document, _ = await job.run.pool.slow(filled_document, document)
    known = {passage.id: passage for passage in document.metadata.sources}
    cited = [known.get(passage.id, passage) for passage in cited_passages(document.sections, job.library)]
    foreign = [passage for id, passage in known.items() if job.library.citation(id) is None]
    document.metadata = document.metadata.model_copy(update={"sources": [*cited, *foreign]})
    return document

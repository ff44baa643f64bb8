"""The order and the title of a stored document, read into its plan and written back."""

from itertools import pairwise

from docgen.document import AnySection, Document, Element, Heading
from docgen.errors import InputError
from docgen.pipeline.integrator import shell_of
from docgen.pipeline.structure.links import name_sections
from docgen.roles.skeleton import EVERYTHING, PlannedSection, Skeleton

_PLACING = ("order", "parent_id", "depends_on")


def as_it_stands(document: Document, skeleton: Skeleton) -> tuple[Document, Skeleton]:
    """Both with the same sections, in rising order. The user may have added, removed or moved some in the JSON."""
    if len(document.documents) != 1:
        raise InputError("Only a document of one part can be revised as a whole. Name a section with --section.")
    known, stored = {section.id: section for section in skeleton.sections}, document.sections
    sections = [_planned(section, known.pop(section.id or "", None)) for section in stored]
    if not all(earlier < later for earlier, later in pairwise([0, *(section.order for section in sections)])):
        for number, section in enumerate(sections, 1):
            section.order = number
    named = [section.model_copy() for section in sections]
    name_sections(named)
    ids = {EVERYTHING, *(section.id for section in named)}
    for section, id in zip(sections, (section.id for section in named), strict=True):
        section.id, section.depends_on = id, [need for need in section.depends_on if need in ids]
    placed = [
        old.model_copy(update={"id": new.id, "order": new.order}) for old, new in zip(stored, sections, strict=True)
    ]
    plan = skeleton.plan.model_copy(update={"title": document.metadata.title or skeleton.plan.title})
    return _with_sections(document, placed), skeleton.model_copy(update={"sections": sections, "plan": plan})


def _planned(stored: AnySection, planned: PlannedSection | None) -> PlannedSection:
    elements: list[Element] = [] if stored.error else [*stored.elements]
    first = next(iter(elements), None)
    if planned and planned.content_type == stored.content_type:
        planned = planned.model_copy()
    else:
        planned = PlannedSection(id=stored.id or "", content_type=stored.content_type, from_user=True)
        if first and planned.is_written:
            planned.given, planned.beside = first, elements[1:]
    if isinstance(first, Heading) and (first.text, first.level) != (planned.given_text, planned.level):
        planned.given, planned.generation_hint = first, first.text
    planned.order = stored.order or 0
    return planned


def with_structure(document: Document, before: Skeleton, skeleton: Skeleton) -> Document:
    """Added sections are still empty."""
    stored, earlier = {section.id: section for section in document.sections}, {s.id: s for s in before.sections}

    def placed(section: PlannedSection) -> AnySection:
        if section.id not in earlier:
            return shell_of(section)
        changed = [key for key in _PLACING if getattr(section, key) != getattr(earlier[section.id], key)]
        return stored[section.id].model_copy(update={key: getattr(section, key) or None for key in changed})

    document = _with_sections(document, list(map(placed, skeleton.sections)))
    changes: dict[str, object] = {"title": skeleton.plan.title}
    if (length := skeleton.plan.length) and length != before.plan.length:
        changes["slides"] = length.slides
    return document.model_copy(update={"metadata": document.metadata.model_copy(update=changes)})


def _with_sections(document: Document, sections: list[AnySection]) -> Document:
    return document.model_copy(update={"documents": [document.documents[0].model_copy(update={"sections": sections})]})

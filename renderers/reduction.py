"""A document in the content types of format version 1, for an add-on that knows no later ones."""

from collections.abc import Iterator

from docgen.document import AnySection, Document, FailedSection, ParagraphSection, TableSection, Text
from docgen.formulas.filling import unquoted
from docgen.kinds import KINDS
from docgen.kinds.kind import TALK
from docgen.text.cells import value_of


def reduced(document: Document) -> Document:
    parts = [
        part.model_copy(
            update={"sections": [older for section in part.in_order() for older in _reduced(unquoted(section))]}
        )
        for part in document.documents
    ]
    metadata = document.metadata.model_copy(update={"format_version": 1})
    return document.model_copy(update={"metadata": metadata, "documents": parts})


def _reduced(section: AnySection) -> Iterator[AnySection]:
    """Its takeaway and its notes follow it as paragraphs."""
    yield from _in_older_types(section.model_copy(update=dict.fromkeys(TALK)))
    for key in TALK:
        if text := getattr(section, key):
            yield ParagraphSection(
                content_type="paragraph",
                elements=[Text(text=text)],
                id=section.id and f"{section.id}-{key}",
                order=section.order,
                parent_id=section.parent_id,
            )


def _in_older_types(section: AnySection) -> Iterator[AnySection]:
    reduce = KINDS[section.content_type].reduce
    if isinstance(section, TableSection):
        tables = [
            table.model_copy(update={"rows": [list(map(value_of, row)) for row in table.rows]})
            for table in section.elements
        ]
        yield section.model_copy(update={"elements": tables})
    elif reduce is None:
        yield section
    elif isinstance(section, FailedSection):
        yield section.model_copy(update={"content_type": "paragraph"})
    else:
        for index, older in enumerate(older for element in section.elements for older in reduce(element)):
            id = f"{section.id}-{index + 1}" if section.id and index else section.id
            yield older.model_copy(update={"id": id, "order": section.order, "parent_id": section.parent_id})

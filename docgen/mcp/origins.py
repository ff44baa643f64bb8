"""Finding the document that a finished file was made from."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from docgen.document import Document
from docgen.errors import DocgenError
from docgen.files.attachments import DiskFiles
from docgen.files.data import parse_data
from docgen.renderers.formats import BUILT_IN_FORMATS
from docgen.renderers.job import RenderJob
from docgen.renderers.rendering import render_formats
from docgen.renderers.themes.loading import theme_of


class Made(NamedTuple):
    document: Document
    part: int
    """Which of its files it is, where each part gets one."""


def documents_beside(name: str, files: DiskFiles) -> dict[str, Document]:
    """By their stems. Either file may have got a number, to spare a user's."""
    path = Path(name)
    bare = re.sub(r"-\d+$", "", path.stem)

    def found() -> Iterator[tuple[str, Document]]:
        for stem in dict.fromkeys((path.stem, bare, f"{bare}-2")):
            with suppress(DocgenError):  # missing, or JSON of another kind
                other = str(path.with_name(f"{stem}.json"))
                yield stem, parse_data(files.read(other), other).validate(Document)

    return dict(found())


def made_from(name: str, data: bytes, documents: dict[str, Document]) -> Made | None:
    """Equal input gives equal bytes, so rendering a document again proves it. A template or an edit breaks that."""
    if (format := Path(name).suffix[1:].lower()) not in BUILT_IN_FORMATS:
        return None
    for stem, document in documents.items():
        files = render_formats(document, [format], RenderJob(theme_of(document.metadata.theme), stem))
        if data in (rendered := [file.data for file in files]):
            return Made(document, rendered.index(data))
    return None

"""From a document to its files, in the formats that were asked for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from docgen.document import Document
from docgen.errors import GenerationError, InputError, Notice, suggestion
from docgen.files.attachments import DiskFiles
from docgen.files.data import Data, read_data
from docgen.files.names import slug, stem_of
from docgen.files.output import File
from docgen.files.reading import is_markdown
from docgen.renderers import formats as writers
from docgen.renderers import themes
from docgen.renderers.job import RenderError, RenderJob
from docgen.renderers.salvage import salvaged
from docgen.renderers.templates import load_templates
from docgen.renderers.themes.loading import load_theme, theme_of

_ALIASES = {"text": "txt", "markdown": "md", "htm": "html"}


class Rendered(list[File]):
    """The files, main file first, and in `warnings` what could not be shown as asked.

    `errors` names the sections that a format could not show at all.
    """

    def __init__(self, files: Iterable[File], warnings: Iterable[Notice], errors: Iterable[Notice] = ()) -> None:
        super().__init__(files)
        self.warnings, self.errors = list(warnings), list(errors)


def check_formats(formats: str | Sequence[str]) -> list[str]:
    names = [
        name.strip(" .").lower()
        for listed in ([formats] if isinstance(formats, str) else formats)
        for name in listed.split(",")
    ]
    chosen: list[str] = []
    for name in (_ALIASES.get(name, name) for name in names if name):
        if (
            name != "all"
            and name not in writers.BUILT_IN_FORMATS
            and name not in (added := writers.plugged_in_formats())
        ):
            known = [*writers.BUILT_IN_FORMATS, *added, "all"]
            raise InputError(f'Unknown format "{name}".{suggestion(name, known)} The formats are: {", ".join(known)}.')
        chosen += writers.BUILT_IN_FORMATS if name == "all" else [name]
    return list(dict.fromkeys(chosen))


def load_document(source: Document | dict[str, Any] | str | Path) -> Document:
    if isinstance(source, Document):
        return source
    return (read_data(Path(source)) if isinstance(source, str | Path) else Data(source, "The document")).validate(
        Document
    )


def render_formats(document: Document, formats: Sequence[str], job: RenderJob) -> Rendered:
    files, errors = list[File](), list[Notice]()
    for format in formats:
        try:
            (written, warnings), lost = salvaged(partial(_written, format, job), document, f"shown in {format}")
        except RenderError as error:
            raise GenerationError(f"The document cannot be rendered: {error}.") from error
        job.warnings.update(warnings)
        files += written
        errors += lost
    return Rendered(files, (Notice(kind, message) for message, kind in job.warnings.items()), errors)


def _written(format: str, job: RenderJob, document: Document) -> tuple[list[File], dict[str, str]]:
    """With warnings of its own, since those of an attempt that fails count for nothing."""
    job = replace(job, warnings={})
    return writers.render(document, format, job), job.warnings


def pages_filled(document: Document) -> float:
    """As the PDF lays them out."""
    from docgen.renderers import pdf
    from docgen.renderers.book.compose import compose

    return pdf.pages_filled(*compose(document, RenderJob(theme_of(document.metadata.theme), "draft"))[0])


def render(
    document: Document | dict[str, Any] | str | Path,
    format: str | Sequence[str],
    *,
    theme: str | Path | None = None,
    templates: Sequence[str | Path] = (),
    embed: bool = False,
    stem: str | None = None,
) -> Rendered:
    """Renders a document JSON or a Markdown file. It calls no model, fetches nothing and writes nothing."""
    formats, files, notices = check_formats(format), DiskFiles(), list[Notice]()
    if isinstance(document, str | Path) and is_markdown(document):
        from docgen.renderers.markdown_file import read_markdown

        loaded, notices = read_markdown(str(document), files)
        stem = stem or stem_of(Path(document))
    else:
        loaded = load_document(document)
    stated = load_theme(str(theme), files) if theme else loaded.metadata.theme
    job = RenderJob(
        theme_of(stated),
        stem or slug(loaded.metadata.title),
        load_templates(map(str, templates), files),
        embed,
    )
    for notice in notices:
        job.warn(notice.kind, notice.message)
    if isinstance(stated, str) and stated not in themes.NAMES:
        job.warn("theme", f'The document names the unknown theme "{stated}", so it has the theme "report".')
    return render_formats(loaded, formats, job)

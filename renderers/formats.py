"""The table of formats, and the writer of each."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from types import ModuleType

from docgen.document import FORMAT_VERSION, Document
from docgen.files.output import File
from docgen.formulas.filling import filled_document
from docgen.renderers.book import Book
from docgen.renderers.job import RenderError, RenderJob

Writer = Callable[[Book, RenderJob], list[File]]
_MODULES = {
    "txt": "plain_text",
    "md": "github_markdown",
    "html": "web",
    "pdf": "pdf",
    "docx": "word",
    "xlsx": "workbook",
    "pptx": "slides",
}
_ON_WHITE = ("docx", "xlsx")
_WITH_MINUS_SIGNS = ("html", "pdf", "docx")  # slides set them in all their text
BUILT_IN_FORMATS = (*_MODULES, "json")


def plugged_in_formats() -> dict[str, Callable[[], Callable[..., list[File]]]]:
    """Loaders of the formats that other packages publish in the entry-point group `docgen.formats`."""
    from importlib.metadata import entry_points

    return {point.name.lower(): point.load for point in entry_points(group="docgen.formats")}


def render(document: Document, format: str, job: RenderJob) -> list[File]:
    """The files of one format, main files first. Warnings collect in `job`."""
    if format not in _MODULES:
        document, faults = filled_document(document)
        for fault in faults:
            job.warn("formula", f"{fault}.")
    if format == "json":
        return [job.file("json", "application/json", document.to_json().encode())]
    if format not in _MODULES:
        try:
            return _add_on(plugged_in_formats()[format](), document, job)
        except Exception as error:
            raise RenderError(f'the add-on for format "{format}" failed: {error}') from error

    from docgen.renderers.book.compose import compose
    from docgen.renderers.book.minus_signs import with_minus_signs

    if format in _ON_WHITE:
        job = replace(job, theme=job.theme.on_white())
    write: Writer = _module_of(format).write
    written = [
        write(with_minus_signs(book) if format in _WITH_MINUS_SIGNS else book, book_job)
        for book, book_job in compose(document, job)
    ]
    return [files[0] for files in written] + [extra for files in written for extra in files[1:]]


def _module_of(format: str) -> ModuleType:
    return import_module(f"{__package__}.{_MODULES[format]}")


def _add_on(write: Callable[..., list[File]], document: Document, job: RenderJob) -> list[File]:
    from docgen.renderers.reduction import reduced

    knows_all = getattr(write, "format_version", 1) >= FORMAT_VERSION
    return list(write(document if knows_all else reduced(document), job.theme, job.stem))


def check_template(format: str, template: bytes) -> None:
    """Raise `RenderError` unless the template can carry a document."""
    _module_of(format).check_template(template)

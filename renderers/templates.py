"""A user's Word and PowerPoint templates, read and checked before any work is done."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from docgen.errors import InputError
from docgen.files.attachments import Files
from docgen.renderers.formats import check_template
from docgen.renderers.job import RenderError

_LONGEST_STATIONERY = 800  # characters
_TEMPLATE_FORMATS = {".docx": "docx", ".dotx": "docx", ".pptx": "pptx", ".potx": "pptx"}


def load_templates(names: Iterable[str], files: Files) -> dict[str, bytes]:
    templates = {}
    for name in names:
        if (format := _TEMPLATE_FORMATS.get(Path(name).suffix.lower())) is None:
            raise InputError(f"{name} cannot be a template; a template is a .docx, .dotx, .pptx or .potx file.")
        templates[format] = files.read(name)
        try:
            check_template(format, templates[format])
        except RenderError as error:
            raise InputError(f"{name} cannot be used as a template: {error}.") from None
    return templates


def stationery_of(templates: Mapping[str, bytes]) -> str:
    """What a Word template prints on its pages, such as a firm's name and address."""
    if "docx" not in templates:
        return ""
    from docgen.renderers.word.package import Package

    return Package(templates["docx"]).stationery[:_LONGEST_STATIONERY]

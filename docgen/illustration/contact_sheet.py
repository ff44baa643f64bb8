"""One page that shows every candidate of a search."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, Template

from docgen.roles.pictures import SearchRecord


@cache
def _template() -> Template:
    source = files(__package__).joinpath("contact_sheet.jinja").read_text(encoding="utf-8")
    return Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)


def contact_sheet(record: SearchRecord, images: dict[str, str]) -> str:
    return _template().render(record=record, images=images, lineage=[candidate.id for candidate in record.lineage])

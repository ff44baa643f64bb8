"""One page that shows every candidate of a search."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, Template

from docgen.roles.search import SearchRecord

_LINKS_AND_HTML = ("html", "link", "image_link", "autolink", "automail")


def _payload_html(payload: str) -> str:
    """A payload quotes prompts and critiques, which stay text."""
    from markdown import Markdown

    converter = Markdown(extensions=["tables"])
    converter.preprocessors.deregister("html_block")
    converter.parser.blockprocessors.deregister("reference")
    for pattern in _LINKS_AND_HTML:
        converter.inlinePatterns.deregister(pattern)
    return converter.convert(payload)


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["markdown"] = _payload_html
    return environment.from_string(files(__package__).joinpath("contact_sheet.jinja").read_text(encoding="utf-8"))


def contact_sheet(record: SearchRecord, images: dict[str, str]) -> str:
    return _template().render(record=record, images=images, lineage=[candidate.id for candidate in record.lineage])

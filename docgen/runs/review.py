"""One page on which a reader sees each claim beside its evidence, doubts first."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from docgen.claim import Claim
from docgen.errors import Notice
from docgen.files.output import File
from docgen.usage import Usage

if TYPE_CHECKING:
    from jinja2 import Template

_GROUPS = ("contradicted", "unsupported", "unchecked", "corrected", "supported")


@cache
def _template() -> "Template":
    from jinja2 import Environment

    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(files(__package__).joinpath("review.jinja").read_text(encoding="utf-8"))


def _group_of(claim: Claim) -> str:
    return "corrected" if claim.corrected_from and not claim.has_failed else claim.verdict


def review_page(
    claims: Sequence[Claim],
    warnings: Sequence[Notice],
    usage: Usage,
    *,
    title: str,
    stem: str,
    headings: Mapping[str, str],
) -> File:
    """`headings` holds the one above each section, by the section's id."""
    groups = {name: [claim for claim in claims if _group_of(claim) == name] for name in _GROUPS}
    others = [warning for warning in warnings if warning.kind != "claim"]  # those stand above already
    page = _template().render(
        title=title, claims=claims, groups=groups, warnings=others, usage=usage, headings=headings
    )
    return File(f"{stem}.review.html", "text/html", page.encode(errors="replace"))

"""The plan of a document, and what each of its sections becomes."""

from typing import Any, Literal

from pydantic import BaseModel

from docgen.brief.query import TableQuery
from docgen.document import ChartKind, ContentType
from docgen.errors import Notice

EVERYTHING, PREVIOUS = "all", "@previous"
PROSE_TYPES = ("paragraph", "bullet_list", "numbered_list")


class Plan(BaseModel):
    """What all sections share. Its size does not grow with their number."""

    prompt: str
    title: str
    language: str
    audience: str = ""
    voice: str = ""
    terms: list[str] = []
    cast: dict[str, str] = {}
    style: str = ""
    picture_book: bool = False


class PlannedSection(BaseModel):
    id: str = ""
    content_type: ContentType
    complexity: Literal["simple", "complex"] = "simple"
    generation_hint: str = ""
    image_prompt: str = ""
    order: int = 0
    words: int = 0
    binding: bool = False
    """Whether the user asked for this length, which makes it worth further calls to keep."""
    from_user: bool = False
    heading: str = ""
    parent_id: str | None = None
    depends_on: list[str] = []
    caption: str = ""
    search_terms: str = ""
    given: dict[str, Any] | None = None
    file: str | None = None
    query: TableQuery | None = None
    kind: ChartKind | None = None
    passages: list[str] = []
    """Allotted by the built-in engine, which uses each passage once."""

    @property
    def is_drawn(self) -> bool:
        return self.content_type == "image" and not self.file

    @property
    def is_written(self) -> bool:
        return self.content_type != "image" and self.given is None

    @property
    def needs_no_work(self) -> bool:
        return not self.is_drawn and not self.is_written

    @property
    def level(self) -> int:
        return int(self.given.get("level", 1)) if self.given and self.content_type == "heading" else 0


class Skeleton(BaseModel):
    plan: Plan
    sections: list[PlannedSection]
    notices: list[Notice] = []


class Content(BaseModel):
    """A finished section. Its picture stays in the store until integration."""

    elements: list[dict[str, Any]] = []
    slide_points: list[str] = []
    picture: str | None = None
    search: str | None = None
    """The folder of the search that found the picture."""
    error: str | None = None
    capped: bool = False
    """Whether a cap ended it, or cut its search short."""
    notices: list[Notice] = []

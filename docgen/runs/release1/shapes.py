"""The release's classes whose dumps went into keys. Every field and default counts; unknown keys are dropped."""

from typing import Any

from pydantic import BaseModel, ConfigDict

EVERYTHING = "all"
PROSE_TYPES = ("paragraph", "bullet_list", "numbered_list")


class Shape(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Plan(Shape):
    prompt: str = ""
    title: str = ""
    language: str = "en"
    audience: str = ""
    voice: str = ""
    terms: list[str] = []
    cast: dict[str, str] = {}
    style: str = ""
    picture_book: bool = False


class Filter(Shape):
    column: str
    op: str = "="
    value: str


class Query(Shape):
    table: str = ""
    columns: list[str] = []
    filters: list[Filter] = []
    group_by: list[str] = []
    split_by: str = ""
    aggregate: str = "sum"
    derive: list[str] = []
    sort: str = "source"
    limit: int = 0
    total: bool = False


class Section(Shape):
    id: str = ""
    content_type: str
    complexity: str = "simple"
    generation_hint: str = ""
    image_prompt: str = ""
    order: int = 0
    words: int = 0
    binding: bool = False
    from_user: bool = False
    heading: str = ""
    parent_id: str | None = None
    depends_on: list[str] = []
    caption: str = ""
    search_terms: str = ""
    given: dict[str, Any] | None = None
    file: str | None = None
    query: Query | None = None
    kind: str | None = None
    passages: list[str] = []

    @property
    def is_drawn(self) -> bool:
        return self.content_type == "image" and not self.file

    @property
    def is_written(self) -> bool:
        return self.content_type != "image" and self.given is None

    @property
    def level(self) -> int:
        return int(self.given.get("level", 1)) if self.given and self.content_type == "heading" else 0


class Skeleton(Shape):
    plan: Plan
    sections: list[Section]


class Notice(Shape):
    kind: str
    message: str
    section: str | None = None


class Content(Shape):
    elements: list[dict[str, Any]] = []
    slide_points: list[str] = []
    picture: str | None = None
    search: str | None = None
    error: str | None = None
    capped: bool = False
    notices: list[Notice] = []


class Attachment(Shape):
    name: str
    sha256: str
    background: bool = False


class Frame(Shape):
    picture_book: bool
    picture_size: tuple[int, int]


class Search(Shape):
    beam_width: int
    batch_size: int
    max_iterations: int
    alpha: float
    beta: float
    good_enough: float
    adaptive: bool
    refine_both: bool
    beams: int


class Demonstration(Shape):
    request: str
    reply: str


class Lessons(Shape):
    rules: list[str] = []
    demonstrations: list[Demonstration] = []


class Prompts(Shape):
    replacements: dict[str, str] = {}
    modules: dict[str, Lessons] = {}

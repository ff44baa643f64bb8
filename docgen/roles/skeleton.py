"""The plan of a document, and what each of its sections becomes."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    PlainSerializer,
    PlainValidator,
    computed_field,
    model_validator,
)

from docgen.analysis.findings import Finding
from docgen.brief.query import TableQuery
from docgen.claim import Claim
from docgen.document import CalloutKind, ChartKind, ContentType, Element, Heading, NumberFormat
from docgen.errors import Notice
from docgen.genres import GENRES, known_genre
from docgen.genres.genre import Genre, Medium
from docgen.kinds import KINDS, text_of
from docgen.kinds.kind import TALK, Draft, Kind
from docgen.roles.casting import Casting
from docgen.roles.length import Length

EVERYTHING, PREVIOUS = "all", "@previous"
COVER = "cover"
"""The id of the picture on the cover of a picture book or a deck."""


def _already_typed(element: Any) -> Any:
    # Keys alone cannot tell a paragraph from a quotation, so whoever knows the content type reads the element.
    if not isinstance(element, Element):
        raise ValueError("should be an element of its section's content type")
    return element


_Element = Annotated[
    Element, PlainValidator(_already_typed), PlainSerializer(lambda element: element.model_dump(exclude_unset=True))
]


class OfGenre(BaseModel):
    genre_name: Annotated[str, AfterValidator(known_genre)] = "report"

    @model_validator(mode="before")
    @classmethod
    def _read_the_older_flag(cls, data: Any) -> Any:
        return {"genre_name": "picture_book", **data} if isinstance(data, dict) and data.get("picture_book") else data

    @property
    def genre(self) -> Genre:
        return GENRES[self.genre_name]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def picture_book(self) -> bool:
        """Users' copies of older templates read this, and so does an older docgen."""
        return self.genre.picture_pages


class Plan(OfGenre):
    """What all sections share. Its size does not grow with their number."""

    prompt: str
    title: str
    language: str
    audience: str = ""
    voice: str = ""
    terms: list[str] = []
    cast: dict[str, str] = {}
    style: str = ""
    medium: Medium = "scenes"
    """A stored plan that names none is from before there were drawings."""
    format_version: int = 1
    """Of the document, which decides what is markup in its text. A stored plan that names none is of the first."""
    subtitle: str = ""
    author: str = ""
    date: str = ""
    """These three are the planner's, and give way to the brief's."""
    today: str = ""
    """The day on which it was planned or revised, against which a source is old or recent."""
    theme: str = ""
    """The planner's choice, if it made one."""
    length: Length | None = None
    """None in a stored plan from before planners read it. The brief then has it."""
    formats: list[str] = []
    stationery: str = ""
    """What the template prints in its header and footer."""
    picture_size: tuple[int, int] | None = None
    """Set if the planner chose a genre whose pictures have another frame."""
    may_invent: bool = False
    """Whether an example or fiction was asked for."""
    names_sources: bool = True
    """False where the sources are only raw material, such as the notes behind minutes."""
    source_titles: dict[str, str] = {}

    @property
    def cites(self) -> bool:
        return self.genre.cites and self.names_sources

    @property
    def may_become_slides(self) -> bool:
        """With no format named, the document is for rendering later, as anything. A deck is slides already."""
        if self.genre.is_sent or self.genre.picture_pages or self.genre.has_slides:
            return False
        return "pptx" in self.formats or not self.formats or bool(self.length and self.length.slides)


class PlannedSection(BaseModel):
    id: str = ""
    content_type: ContentType
    complexity: Literal["simple", "complex"] = "simple"
    generation_hint: str = ""
    image_prompt: str = ""
    order: int | float = 0
    """One that a revision put between two others has a fraction."""
    words: int = 0
    binding: bool = False
    """Whether this is a share of words that the user asked for, which makes it worth further calls to keep."""
    from_user: bool = False
    heading: str = ""
    parent_id: str | None = None
    depends_on: list[str] = []
    caption: str = ""
    search_terms: str = ""
    text: str = ""
    """Its first draft, if the planner wrote that outright."""
    given: _Element | None = None
    beside: list[_Element] = []
    """Further given elements."""
    file: str | None = None
    figure: str | None = None
    """The id of a picture inside a source."""
    query: TableQuery | None = None
    kind: ChartKind | CalloutKind | None = None
    format: NumberFormat | None = None
    highlight: list[str] = []
    takeaway: str = ""
    notes: str = ""
    findings: list[str] = []
    """The ids of those that it rests on."""
    passages: list[str] = []
    """Allotted by the built-in engine, which uses each passage once."""

    @model_validator(mode="before")
    @classmethod
    def _read_given(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("given"), dict) and data.get("content_type") in KINDS:
            read = KINDS[data["content_type"]].element.model_validate
            return data | {"given": read(data["given"]), "beside": list(map(read, data.get("beside", ())))}
        return data

    @property
    def content_kind(self) -> Kind[Any]:
        return KINDS[self.content_type]

    @property
    def is_divisible(self) -> bool:
        """Whether it is written in parts if it is long."""
        return self.is_written and self.content_type == "paragraph" and not self.text

    @property
    def is_drawn(self) -> bool:
        return self.content_type == "image" and not (self.file or self.figure)

    @property
    def is_written(self) -> bool:
        return self.content_kind.call is not None and self.given is None

    @property
    def needs_no_work(self) -> bool:
        return not self.is_drawn and not self.is_written

    @property
    def has_talk(self) -> bool:
        return bool(self.takeaway or self.notes)

    @property
    def is_settled(self) -> bool:
        """Whether it can never take a call. A planner's notes may need correcting."""
        return self.needs_no_work and (self.from_user or not self.has_talk)

    @property
    def is_body_text(self) -> bool:
        """Whether other writers can be shown it: all but headings and pictures."""
        return self.content_kind.call is not None

    @property
    def given_elements(self) -> list[Element]:
        return [self.given, *self.beside] if self.given else []

    @property
    def given_text(self) -> str:
        return text_of(self.given_elements)

    @property
    def level(self) -> int:
        return self.given.level if isinstance(self.given, Heading) else 0


def planned_heading(text: str, level: int, *, markdown: str | None = None) -> PlannedSection:
    heading = Heading(text=markdown or text, level=min(level, 6))
    return PlannedSection(content_type="heading", generation_hint=text, given=heading)


class FirstPlan(BaseModel):
    """The plan that a brief gave, before revisions changed it."""

    digest: str
    title: str
    """The files stay named after it."""


class Skeleton(BaseModel):
    plan: Plan
    sections: list[PlannedSection]
    findings: list[Finding] = []
    calculations: list[str] = []
    """Behind the figures that code worked out for the planner. A stored document has its writers' here too."""
    casting: Casting = Casting()
    notices: list[Notice] = []
    edited_from: FirstPlan | None = None


class Content(BaseModel):
    """A finished section. Its picture stays in the store until integration."""

    elements: list[_Element] = []
    slide_points: list[str] = []
    takeaway: str = ""
    notes: str = ""
    picture: str | None = None
    search: str | None = None
    """The folder of the search that found the picture."""
    query: TableQuery | None = None
    """What a table or chart was computed with."""
    calculations: list[str] = []
    """The figures that code worked out for its writer, such as "67925 = 801140 - 733215"."""
    claims: list[Claim] = []
    checked_by: Literal["code", "model"] | None = None
    error: str | None = None
    capped: bool = False
    """Whether a cap ended it, or cut its search or its review short."""
    notices: list[Notice] = []

    @classmethod
    def read(cls, stored: Mapping[str, Any], section: PlannedSection) -> Self:
        """From its JSON. Raises `ValueError`."""
        match stored:
            case {"elements": list(elements)} if elements or stored.get("picture") or stored.get("error"):
                typed = [section.content_kind.element.model_validate(element) for element in elements]
                return cls.model_validate({**stored, "elements": typed})
        raise ValueError("the record holds no content")

    @property
    def text(self) -> str:
        return text_of(self.elements)

    @property
    def draft(self) -> Draft:
        """All that it shows and says."""
        return Draft(self.elements, self.slide_points, self.takeaway, self.notes)

    def with_draft(self, draft: Draft) -> Self:
        return self.model_copy(update={key: getattr(draft, key) for key in ("elements", "slide_points", *TALK)})

    @property
    def is_complete(self) -> bool:
        """What failed, or was cut short by a cap, is tried again by the next run."""
        return not self.error and not self.capped

    def with_notices(self, *notices: Notice) -> Self:
        return self.model_copy(update={"notices": [*self.notices, *notices]})

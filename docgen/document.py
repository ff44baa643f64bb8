"""The document JSON: what the pipeline produces and every renderer reads.

Other services write this format too, so nearly every key is optional and unknown keys are kept.
"""

import re
from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    FiniteFloat,
    SerializerFunctionWrapHandler,
    Tag,
    TypeAdapter,
    field_validator,
    model_serializer,
    model_validator,
)

from docgen.expansion import check_padding

FORMAT_VERSION = 2
MAX_NESTING = 64
MOST_CHOICES, MOST_ANSWER_LINES, MOST_ANNOTATIONS = 8, 20, 9

ContentType = Literal[
    "heading", "paragraph", "bullet_list", "numbered_list", "table", "image", "code_block", "quote", "chart",
    "callout", "key_figures", "cards", "steps", "fields", "diagram", "equation", "questions", "answers", "specimen",
]  # fmt: skip
CalloutKind = Literal["note", "tip", "warning"]
ChartKind = Literal["bar", "line", "pie", "horizontal_bar", "stacked_bar", "area", "scatter", "combo", "waterfall"]
CellValue = str | bool | int | float | None

CITATION = re.compile(r"(?:(?<![ \t])[ \t]++)?\[(@[\w.:-]+(?:\s*[,;]\s*@?[\w.:-]+)*)\](?!\()")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MIME_BY_BASE64_START = {"/9j/": "image/jpeg", "R0lG": "image/gif", "UklG": "image/webp"}


def cited_ids(marker: re.Match[str]) -> list[str]:
    """The passage ids in one match of `CITATION`."""
    return [part.strip().lstrip("@") for part in re.split("[,;]", marker[1])]


def without_surrogates(value: Any, depth: int = 0) -> Any:
    """A copy of JSON data without the halves of characters that UTF-8 cannot hold."""
    if depth > MAX_NESTING:
        raise ValueError(f"nested deeper than the limit of {MAX_NESTING} levels")
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("", value)
    if isinstance(value, list):
        return [without_surrogates(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {without_surrogates(key): without_surrogates(item, depth + 1) for key, item in value.items()}
    return value


class Node(BaseModel):
    model_config = ConfigDict(
        extra="allow",
        validate_by_name=True,
        serialize_by_alias=True,
        coerce_numbers_to_str=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, data: Any) -> Any:
        if not isinstance(data, dict) or None not in data.values():
            return data
        known = {field.alias or name for name, field in cls.model_fields.items()}
        return {key: value for key, value in data.items() if value is not None or key not in known}

    @model_serializer(mode="wrap")
    def _leave_out_unused_keys(self, serialize: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # A return annotation would replace this model's JSON Schema.
        data = serialize(self)
        for name, field in type(self).model_fields.items():
            if getattr(self, name) is None:
                data.pop(field.alias or name, None)
        return self._complete(data)

    def _complete(self, data: dict[str, Any]) -> dict[str, Any]:
        return data


class Text(Node):
    text: str


class Heading(Node):
    text: str
    level: int = Field(1, ge=1, le=6)


class ListItem(Node):
    text: str = ""
    items: list["str | ListItem"] = []
    checked: bool | None = None


class Items(Node):
    items: list[str | ListItem]
    start: int | None = Field(default=None, ge=0, lt=10**9)


class Origin(Node):
    """Where a computed table or chart came from, so that a reader can check it."""

    source: str
    range: str
    filter: str = ""
    computation: str = ""
    passage: str = ""
    """The ids of the sources' tables, with commas between them."""
    sql: str | None = None

    @property
    def table_ids(self) -> list[str]:
        return self.passage.replace(",", " ").split()


class NumberFormat(Node):
    """How figures are shown. A percentage is held as a fraction, and a compact date is a month with its year."""

    style: Literal["number", "percent", "currency", "date"] = "number"
    currency: str | None = Field(default=None, max_length=8)
    """An ISO code, or a sign."""
    decimals: int | None = Field(default=None, ge=0, le=10)
    compact: bool | None = None

    @model_validator(mode="before")
    @classmethod
    def _spelt_out(cls, data: Any) -> Any:
        """It may be given in words: "EUR 0", "percent 1", "USD compact"."""
        if isinstance(data, str):
            data = dict(map(_key_for, data.replace(",", " ").split()))
        return {"style": "currency", **data} if isinstance(data, dict) and data.get("currency") else data


def _key_for(word: str) -> tuple[str, str | bool]:
    if word.isdecimal():
        return "decimals", word
    if word == "compact":
        return "compact", True
    is_currency = re.fullmatch(r"[A-Z]{3}|[A-Z]{0,2}[$¢-¥₠-₿]", word)
    return ("currency" if is_currency else "style"), word


class DetailedCell(Node):
    """A cell with a formula, or with a format of its own."""

    formula: str | None = None
    """A1 is its table's first header cell, and `other_id!B9` is in the table of another section."""
    value: CellValue = None
    format: NumberFormat | None = None
    limits: tuple[FiniteFloat, FiniteFloat] | None = None
    """The least and the most that a spreadsheet lets its user enter here."""

    @model_validator(mode="after")
    def _says_something(self) -> "DetailedCell":
        if self.limits and self.limits[0] > self.limits[1]:
            raise ValueError('"limits" are the least value and then the most')
        if self.formula is None and self.value is None:
            raise ValueError('a cell that is an object needs a "formula" or a "value"')
        return self


class Table(Node):
    headers: list[CellValue] = []
    rows: list[list[CellValue | DetailedCell]] = []
    caption: str = ""
    column_types: list[str] | None = Field(default=None, alias="columnTypes")
    column_formats: list[NumberFormat | None] | None = Field(default=None, alias="columnFormats")
    highlight: list[str] | None = None
    """The first cells of the rows that the text is about."""
    origin: Origin | None = None

    @model_validator(mode="after")
    def _is_not_too_ragged(self) -> "Table":
        check_padding([len(self.headers), *map(len, self.rows)], "the table")
        return self


class Image(Node):
    """Holds the picture once, as `base64Data`; the `data:` URL is made when the JSON is written."""

    base64_data: str | None = Field(default=None, alias="base64Data", repr=False)
    url: str | None = None
    alt_text: str = Field(default="", alias="altText")
    caption: str = ""

    @model_validator(mode="after")
    def _hold_once(self) -> "Image":
        if self.base64_data and self.base64_data.startswith("data:"):
            self.base64_data = self.base64_data.partition(",")[2]
        if self.url and re.match(r"data:[^,]{0,100};base64,", self.url):
            self.base64_data = self.base64_data or self.url.partition(",")[2]
            self.url = None
        return self

    def _complete(self, data: dict[str, Any]) -> dict[str, Any]:
        if self.base64_data and not self.url:
            mime_type = _MIME_BY_BASE64_START.get(self.base64_data[:4], "image/png")
            data["url"] = f"data:{mime_type};base64,{self.base64_data}"
        return data


class Code(Node):
    code: str
    language: str = ""


class Quote(Node):
    text: str
    attribution: str = ""


class Series(Node):
    name: str = ""
    values: list[Annotated[float, Field(allow_inf_nan=False)] | None] = []
    range: str | None = None
    """The cells that give its values, such as `budget!B2:B13`."""
    format: NumberFormat | None = None
    """In place of its chart's, as on a second axis."""

    @model_validator(mode="after")
    def _says_something(self) -> "Series":
        if "values" not in self.model_fields_set and not self.range:
            raise ValueError('a series needs "values" or a "range"')
        return self


class Chart(Node):
    kind: ChartKind = "bar"
    title: str = ""
    categories: list[str] = []
    category_range: str | None = Field(default=None, alias="categoryRange")
    series: list[Series] = []
    format: NumberFormat | None = None
    highlight: list[str] | None = None
    """The categories that the text is about."""
    joins_gaps: bool | None = Field(default=None, alias="joinsGaps")
    """Whether a line runs on across missing values."""
    origin: Origin | None = None

    @model_validator(mode="after")
    def _is_not_too_ragged(self) -> "Chart":
        lengths = [len(series.values) for series in self.series if not series.range]
        check_padding([len(self.categories), *lengths], "the chart's table of values")
        return self


def _text_as(key: str) -> BeforeValidator:
    """An item may be given as just its text, which may be a number."""
    return BeforeValidator(lambda item: {key: item} if isinstance(item, str | int | float) else item)


class Callout(Node):
    kind: CalloutKind = "note"
    title: str = ""
    text: str = ""


class KeyFigure(Node):
    value: str
    label: str = ""
    change: str = ""


class KeyFigures(Node):
    items: list[KeyFigure]
    origin: Origin | None = None


class Card(Node):
    title: str = ""
    text: str = ""
    icon: str = ""


class Cards(Node):
    items: list[Annotated[Card, _text_as("title")]]


class Step(Node):
    label: str = ""
    title: str = ""
    text: str = ""


class Steps(Node):
    items: list[Annotated[Step, _text_as("title")]]


class LabelledValue(Node):
    label: str = ""
    value: str = ""


class Fields(Node):
    title: str = ""
    items: list[Annotated[LabelledValue, _text_as("value")]]


class Diagram(Node):
    source: str
    caption: str = ""
    alt_text: str = Field(default="", alias="altText")


class Equation(Node):
    latex: str


class Question(Node):
    text: str
    choices: list[str] = Field(default=[], max_length=MOST_CHOICES)
    lines: int = Field(default=0, ge=0, le=MOST_ANSWER_LINES)
    """Ruled, to write the answer on."""


class Questions(Node):
    items: list[Annotated[Question, _text_as("text")]]


class Answer(Node):
    answer: str
    reason: str = ""


class Answers(Node):
    """To the nearest questions before them, in their order."""

    items: list[Annotated[Answer, _text_as("answer")]]


class Annotation(Node):
    title: str = ""
    text: str = ""


class Specimen(Node):
    """A text to study. Its annotations belong to its ==marked phrases==, in their order."""

    header: list[LabelledValue] = []
    text: str
    annotations: list[Annotated[Annotation, _text_as("text")]] = Field(default=[], max_length=MOST_ANNOTATIONS)


Element = (
    Heading | Text | Items | Table | Image | Code | Quote | Chart
    | Callout | KeyFigures | Cards | Steps | Fields | Diagram | Equation | Questions | Answers | Specimen
)  # fmt: skip


class SectionBase(Node):
    id: str | None = None
    order: int | float | None = None
    parent_id: str | None = None
    depends_on: list[str] | None = None
    title: str | None = None
    complexity: str | None = None
    generation_hint: str | None = None
    image_prompt: str | None = None
    slide_points: list[str] | None = None
    takeaway: str | None = None
    """One line that a slide shows beside its exhibit."""
    notes: str | None = None
    """What the speaker says to it."""
    error: bool | None = None
    error_message: str | None = Field(default=None, alias="errorMessage")


class HeadingSection(SectionBase):
    content_type: Literal["heading"]
    elements: list[Heading]


class ParagraphSection(SectionBase):
    content_type: Literal["paragraph"]
    elements: list[Text]


class ListSection(SectionBase):
    content_type: Literal["bullet_list", "numbered_list"]
    elements: list[Items]


class TableSection(SectionBase):
    content_type: Literal["table"]
    elements: list[Table]


class ImageSection(SectionBase):
    content_type: Literal["image"]
    elements: list[Image]


class CodeSection(SectionBase):
    content_type: Literal["code_block"]
    elements: list[Code]


class QuoteSection(SectionBase):
    content_type: Literal["quote"]
    elements: list[Quote]


class ChartSection(SectionBase):
    content_type: Literal["chart"]
    elements: list[Chart]


class CalloutSection(SectionBase):
    content_type: Literal["callout"]
    elements: list[Callout]


class KeyFiguresSection(SectionBase):
    content_type: Literal["key_figures"]
    elements: list[KeyFigures]


class CardsSection(SectionBase):
    content_type: Literal["cards"]
    elements: list[Cards]


class StepsSection(SectionBase):
    content_type: Literal["steps"]
    elements: list[Steps]


class FieldsSection(SectionBase):
    content_type: Literal["fields"]
    elements: list[Fields]


class DiagramSection(SectionBase):
    content_type: Literal["diagram"]
    elements: list[Diagram]


class EquationSection(SectionBase):
    content_type: Literal["equation"]
    elements: list[Equation]


class QuestionsSection(SectionBase):
    content_type: Literal["questions"]
    elements: list[Questions]


class AnswersSection(SectionBase):
    content_type: Literal["answers"]
    elements: list[Answers]


class SpecimenSection(SectionBase):
    content_type: Literal["specimen"]
    elements: list[Specimen]


class FailedSection(SectionBase):
    """Keeps the planned type, but its one element is the text of the error."""

    content_type: ContentType
    elements: list[Text]


def _kind_of_section(entry: Any) -> str | None:
    fields = entry if isinstance(entry, dict) else getattr(entry, "__dict__", {})
    if fields.get("error") is True:
        return "<failed>"
    return f"<{fields.get('content_type')}>".replace("numbered_", "").replace("bullet_", "")


AnySection = (
    HeadingSection
    | ParagraphSection
    | ListSection
    | TableSection
    | ImageSection
    | CodeSection
    | QuoteSection
    | ChartSection
    | CalloutSection
    | KeyFiguresSection
    | CardsSection
    | StepsSection
    | FieldsSection
    | DiagramSection
    | EquationSection
    | QuestionsSection
    | AnswersSection
    | SpecimenSection
    | FailedSection
)
Section = Annotated[
    Annotated[HeadingSection, Tag("<heading>")]
    | Annotated[ParagraphSection, Tag("<paragraph>")]
    | Annotated[ListSection, Tag("<list>")]
    | Annotated[TableSection, Tag("<table>")]
    | Annotated[ImageSection, Tag("<image>")]
    | Annotated[CodeSection, Tag("<code_block>")]
    | Annotated[QuoteSection, Tag("<quote>")]
    | Annotated[ChartSection, Tag("<chart>")]
    | Annotated[CalloutSection, Tag("<callout>")]
    | Annotated[KeyFiguresSection, Tag("<key_figures>")]
    | Annotated[CardsSection, Tag("<cards>")]
    | Annotated[StepsSection, Tag("<steps>")]
    | Annotated[FieldsSection, Tag("<fields>")]
    | Annotated[DiagramSection, Tag("<diagram>")]
    | Annotated[EquationSection, Tag("<equation>")]
    | Annotated[QuestionsSection, Tag("<questions>")]
    | Annotated[AnswersSection, Tag("<answers>")]
    | Annotated[SpecimenSection, Tag("<specimen>")]
    | Annotated[FailedSection, Tag("<failed>")],
    Discriminator(
        _kind_of_section,
        custom_error_type="content_type",
        custom_error_message=f"content_type must be one of {', '.join(get_args(ContentType))}",
    ),
]


@cache
def _sections() -> TypeAdapter[AnySection]:
    return TypeAdapter(Section)


def section(content_type: ContentType, /, *elements: Element, **keys: Any) -> AnySection:
    return _sections().validate_python({"content_type": content_type, "elements": list(elements), **keys})


class CitedPassage(Node):
    id: str
    source: str = ""
    location: str = ""
    text: str = ""


class Metadata(Node):
    format_version: int = FORMAT_VERSION
    title: str = ""
    subtitle: str | None = None
    author: str | None = None
    date: str | None = None
    language: str | None = None
    genre: str | None = None
    theme: str | dict[str, Any] | None = None
    pages: int | None = Field(default=None, ge=1)
    slides: int | None = Field(default=None, ge=1)
    split_strategy: Literal["single_document", "per_document"] = "single_document"
    sources: list[CitedPassage] = []
    source_titles: dict[str, str] | None = None
    """How readers are told of a source, by its file's name."""

    @field_validator("format_version")
    @classmethod
    def _not_from_the_future(cls, version: int) -> int:
        if version > FORMAT_VERSION:
            raise ValueError(f"this docgen reads up to version {FORMAT_VERSION}, not {version}; upgrade docgen")
        return version


class Part(Node):
    """One entry of `documents`."""

    id: str | None = None
    title: str | None = None
    sections: list[Section]

    def in_order(self) -> list[AnySection]:
        """A section without `order` stays behind the one listed before it."""
        ranks: list[float] = []
        for section in self.sections:
            before = ranks[-1] if ranks else 0
            ranks.append(before if section.order is None else section.order)
        return [section for _, section in sorted(zip(ranks, self.sections, strict=True), key=lambda p: p[0])]


class Document(Node):
    metadata: Annotated[Metadata, BeforeValidator(without_surrogates)] = Field(default_factory=Metadata)
    documents: Annotated[list[Part], BeforeValidator(without_surrogates)]
    generation: dict[str, Any] | None = None

    @property
    def sections(self) -> list[AnySection]:
        """Every section of every part, in reading order."""
        return [section for part in self.documents for section in part.in_order()]

    def to_json(self) -> str:
        return self.model_dump_json(indent=2) + "\n"

"""What the user asks for."""

import re
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    model_validator,
)

from docgen.brief.query import TableQuery
from docgen.document import Chart, Code, ContentType, Heading, Items, Quote, Table, Text
from docgen.files.data import Data, read_data, suggestion

MOST_SECTIONS, MOST_PICTURES = 5000, 500
CONTENT_TYPES: tuple[ContentType, ...] = get_args(ContentType)
_GIVEN: dict[str, tuple[str, type[BaseModel]]] = {
    "heading": ("text", Heading),
    "paragraph": ("text", Text),
    "bullet_list": ("items", Items),
    "numbered_list": ("items", Items),
    "table": ("rows", Table),
    "code_block": ("code", Code),
    "quote": ("text", Quote),
    "chart": ("series", Chart),
}
_NUMBER_WORDS = {
    word: number
    for words in (
        "no one two three four five six seven eight nine ten eleven twelve",
        "ohne einem zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    )
    for number, word in enumerate(words.split())
} | {"an": 1, "a": 1, "without": 0, "einer": 1}
_ASKED_IN_PROMPT = {
    "illustrations": r"illustrations?|pictures?(?! book)|images?|drawings?|bilde?r?n?|illustrationen",
    "words": r"words?|wörtern?|worten?",
    "pages": r"pages?|pager|seiten|seitige[rnms]?",
    "slides": r"slides?|folien",
}
_FOR_CHILDREN = re.compile(
    r"bedtime|picture book|children['’]s (story|book)|fairy tale|gute-?nacht|bilderbuch|kindergeschichte",
    re.I,
)


def _whole_number(value: Any) -> Any:
    return re.sub(r"(?<=\d)[, '’](?=\d{3}\b)", "", value) if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return [item for item in value if item is not None] if isinstance(value, list | tuple) else [value]


def _language_tag(value: str) -> str:
    if re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}", value):
        language, *rest = re.split("[-_]", value)
        return "-".join([language.lower(), *rest])
    from babel import Locale

    names = {name.lower(): code for code, name in Locale("en").languages.items() if len(code) == 2} | {"deutsch": "de"}
    if value.lower() not in names:
        raise ValueError("should be a language code such as en, de or pt-BR")
    return str(names[value.lower()])


Count = Annotated[int, BeforeValidator(_whole_number)]
Line = Annotated[str, BeforeValidator(lambda v: str(v) if isinstance(v, Path) else v), AfterValidator(str.strip)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        data = cls._spelt_out(data)
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data

    @classmethod
    def _spelt_out(cls, data: Any) -> Any:
        return data


class Search(_Strict):
    """How hard to search for each picture. Values that are left out are those of `standard`."""

    beam_width: int = Field(default=1, ge=1, le=16)
    batch_size: int = Field(default=2, ge=1, le=32)
    max_iterations: int = Field(default=2, ge=0, le=20)
    alpha: float = Field(default=0.7, ge=0, le=1)
    beta: float = Field(default=0.3, ge=0, le=1)
    good_enough: float = Field(default=90, ge=0, le=101)
    adaptive: bool = False
    refine_both: bool = False
    beams: int = Field(default=1, ge=1, le=8)

    @classmethod
    def _spelt_out(cls, data: Any) -> Any:
        if isinstance(data, str) and data.lower() not in PRESETS:
            raise ValueError(f"should be draft, standard or thorough.{suggestion(data, PRESETS)}")
        return PRESETS[data.lower()] if isinstance(data, str) else data

    @model_validator(mode="after")
    def _weighs_something(self) -> Self:
        if not self.alpha + self.beta:
            raise ValueError("alpha and beta cannot both be 0")
        return self

    @property
    def most_pictures(self) -> int:
        return self.beams * self.batch_size * (self.max_iterations + 1)


PRESETS: dict[str, dict[str, Any]] = {
    "draft": {"batch_size": 1, "max_iterations": 0},
    "standard": {},
    "thorough": {"beam_width": 3, "batch_size": 9, "max_iterations": 5, "good_enough": 101},
}


class Source(_Strict):
    file: Line = Field(min_length=1)
    role: Literal["source", "background"] = "source"

    @classmethod
    def _spelt_out(cls, data: Any) -> Any:
        return {"file": data} if isinstance(data, str | Path) else data


class Entry(_Strict):
    """One line of an outline, such as `paragraph: a hint` or `image: {file: logo.png}`."""

    shorthand_keys: ClassVar[tuple[str, ...]] = (*CONTENT_TYPES, "text", "items", "rows", "headers", "code")

    content_type: ContentType
    hint: Line = ""
    id: str | None = Field(default=None, pattern=r"^[\w-]{1,80}$")
    words: Count | None = Field(default=None, ge=1, le=100_000)
    depends_on: Annotated[list[str], BeforeValidator(_listed)] = []
    caption: Line = ""
    file: Line | None = None
    query: TableQuery | None = None
    kind: Literal["bar", "line", "pie"] | None = None
    given: dict[str, Any] | None = None

    @classmethod
    def _spelt_out(cls, data: Any) -> Any:
        if isinstance(data, str):
            return {"content_type": "paragraph", "hint": data}
        if not isinstance(data, dict) or "content_type" in data:
            return data
        kinds = [key for key in data if key in CONTENT_TYPES]
        if len(kinds) != 1:
            hint = suggestion(str(next(iter(data), "")), CONTENT_TYPES) if not kinds else ' Start each with "- ".'
            raise ValueError(f"an entry is one of {', '.join(CONTENT_TYPES)}.{hint}")
        kind, value = kinds[0], data[kinds[0]]
        if not isinstance(value, dict):
            value = {"items" if isinstance(value, list) else "text" if kind == "heading" else "hint": value}
        fields = {key: item for key, item in data.items() if key != kind} | value
        key, element = _GIVEN.get(kind, ("", Text))
        if fields.get(key) is not None:
            names = {field.alias or name for name, field in element.model_fields.items()}
            given = element.model_validate({name: fields.pop(name) for name in names & set(fields)})
            fields["given"] = given.model_dump(exclude_unset=True)
        return {"content_type": kind, **fields}

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.hint or self.given or self.file or self.query):
            raise ValueError(f"this {self.content_type} is empty")
        if self.file and self.content_type != "image":
            raise ValueError('only an image takes a "file"; list other files under "sources"')
        if self.content_type == "heading" and not self.given:
            self.given = {"text": self.hint}
        if self.given and self.content_type in _GIVEN:
            _GIVEN[self.content_type][1].model_validate(self.given)
        return self


class Brief(_Strict):
    """Only `prompt` is required, or an `outline` in its place. docs/briefs.md describes each key."""

    format_version: Count = Field(default=1, ge=1, le=1)
    prompt: Line = Field(default="", max_length=100_000)
    title: Line = ""
    subtitle: Line = ""
    author: Line = ""
    date: Line = ""
    language: Annotated[Line, AfterValidator(_language_tag)] | None = None
    audience: Line = ""
    voice: Line = ""
    terms: Annotated[list[str], BeforeValidator(_listed)] = []
    words: Count | None = Field(default=None, ge=10, le=500_000)
    pages: Count | None = Field(default=None, ge=1, le=1500)
    slides: Count | None = Field(default=None, ge=2, le=500)
    illustrations: Count | None = Field(default=None, ge=0, le=MOST_PICTURES)
    style: Line = ""
    theme: Line | None = None
    templates: Annotated[list[Line], BeforeValidator(_listed)] = []
    cast: dict[str, Line] = {}
    sources: Annotated[list[Source], BeforeValidator(_listed)] = []
    outline: list[Entry] = Field(default=[], max_length=MOST_SECTIONS)
    search: Search | None = None
    max_section_length: Count = Field(default=500, ge=20, le=10_000)
    parallel: bool = True
    tuned: Line | None = None
    prompts: Line | None = None

    _folder: Path = PrivateAttr(default_factory=Path)
    _file: Path | None = PrivateAttr(default=None)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.prompt and not self.outline:
            raise ValueError('a brief needs a "prompt" or an "outline"')
        placed = [entry for entry in self.outline if entry.content_type == "image"]
        drawn = sum(not entry.file for entry in placed)
        if self.illustrations is not None and drawn > self.illustrations:
            raise ValueError(f'the outline has {drawn} pictures to draw, but "illustrations" is {self.illustrations}')
        ids = [entry.id for entry in self.outline if entry.id]
        if len(set(ids)) < len(ids):
            raise ValueError(f'the outline uses the id "{next(id for id in ids if ids.count(id) > 1)}" twice')
        return self

    @classmethod
    def load(cls, source: "Brief | dict[str, Any] | str | Path") -> "Brief":
        """From a YAML or JSON file, or from its keys. Raises `InputError`."""
        if isinstance(source, Brief):
            return source
        if not isinstance(source, str | Path):
            return Data(source, "The brief").validate(cls)
        brief = read_data(Path(source)).validate(cls)
        brief._file, brief._folder = Path(source), Path(source).parent
        return brief

    def with_wishes_of_prompt(self) -> "Brief":
        """Fills in what the prompt says in words, such as "a 30-page report with five pictures"."""
        found: dict[str, Any] = {}
        for key, nouns in _ASKED_IN_PROMPT.items():
            numbers = r"\d{1,3}(?:[,.]\d{3})+|\d{1,6}|" + "|".join(_NUMBER_WORDS)
            between = r"(?: [\w-]+)?? " if key == "illustrations" else "[ -]"
            match = re.search(
                rf"\b({numbers}){between}(?:{nouns})\b(?! (?:of sources|each|per|pro)\b)", self.prompt, re.I
            )
            if match and (key == "illustrations" or match[1].lower() not in ("a", "an", "no", "without", "ohne")):
                found[key] = (
                    int(re.sub(r"\D", "", match[1])) if match[1][0].isdigit() else _NUMBER_WORDS[match[1].lower()]
                )
        if any(entry.content_type == "image" for entry in self.outline):
            found.pop("illustrations", None)
        if self.words or self.pages or self.slides:
            found = {key: value for key, value in found.items() if key == "illustrations"}
        limits = {
            "illustrations": (0, MOST_PICTURES),
            "words": (10, 500_000),
            "pages": (1, 1500),
            "slides": (2, 500),
        }
        found = {
            key: n for key, n in found.items() if getattr(self, key) is None and limits[key][0] <= n <= limits[key][1]
        }
        return self.model_copy(update=found)

    @property
    def theme_name(self) -> str:
        return self.theme or ("storybook" if _FOR_CHILDREN.search(self.prompt) else "report")

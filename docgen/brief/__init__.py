"""What the user asks for."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr, model_validator

from docgen.brief.fields import Count, FileName, Line, Strict, encoding_name, language_tag, listed
from docgen.brief.outline import Entry
from docgen.brief.search import Search
from docgen.document import FORMAT_VERSION
from docgen.files.data import Data, read_data
from docgen.genres import GENRES, known_genre

MOST_SECTIONS, MOST_PICTURES = 5000, 500
FEWEST_WORDS, MOST_WORDS, MOST_PAGES, MOST_SLIDES = 10, 500_000, 1500, 500


class Source(Strict):
    file: FileName = Field(min_length=1)
    role: Literal["source", "background"] = "source"
    encoding: Annotated[Line, AfterValidator(encoding_name)] | None = None

    @classmethod
    def _spelt_out(cls, data: Any) -> Any:
        return {"file": data} if isinstance(data, str | Path) else data


class Brief(Strict):
    """Only `prompt` is required, or an `outline` in its place. docs/briefs.md describes each key."""

    format_version: Count = Field(default=FORMAT_VERSION, ge=1, le=FORMAT_VERSION)
    prompt: Line = Field(default="", max_length=100_000)
    genre: Annotated[Line, AfterValidator(known_genre), Field(json_schema_extra={"enum": [*GENRES]})] | None = None
    title: Line = ""
    subtitle: Line = ""
    author: Line = ""
    date: Line = ""
    language: Annotated[Line, AfterValidator(language_tag)] | None = None
    audience: Line = ""
    voice: Line = ""
    terms: Annotated[list[str], BeforeValidator(listed)] = []
    words: Count | None = Field(default=None, ge=FEWEST_WORDS, le=MOST_WORDS)
    pages: Count | None = Field(default=None, ge=1, le=MOST_PAGES)
    slides: Count | None = Field(default=None, ge=2, le=MOST_SLIDES)
    illustrations: Count | None = Field(default=None, ge=0, le=MOST_PICTURES)
    style: Line = ""
    theme: FileName | None = None
    templates: Annotated[list[FileName], BeforeValidator(listed)] = []
    cast: dict[str, Line] = {}
    sources: Annotated[list[Source], BeforeValidator(listed)] = []
    outline: list[Entry] = Field(default=[], max_length=MOST_SECTIONS)
    search: Search | None = None
    max_section_length: Count = Field(default=500, ge=20, le=10_000)
    parallel: bool = True
    check: bool = True
    tuned: FileName | None = None
    prompts: FileName | None = None

    _folder: Path = PrivateAttr(default_factory=Path)
    _file: Path | None = PrivateAttr(default=None)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.prompt and not self.outline:
            raise ValueError('a brief needs a "prompt" or an "outline"')
        placed = [entry for entry in self.outline if entry.content_type == "image"]
        drawn = sum(not (entry.file or entry.figure) for entry in placed)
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

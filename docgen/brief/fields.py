"""Values as people type them into a brief."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    model_validator,
)

from docgen.document import without_surrogates
from docgen.files.names import as_text

# In a file's name, half a character is spelt out and not dropped.
_NAME_FILES = ("file", "sources", "outline", "theme", "templates", "tuned", "prompts")


def _whole_number(value: Any) -> Any:
    return re.sub(r"(?<=\d)[, '’](?=\d{3}\b)", "", value) if isinstance(value, str) else value


def _file_name(value: Any) -> Any:
    return as_text(str(value)) if isinstance(value, str | Path) else value


def listed(value: Any) -> Any:
    return [item for item in value if item is not None] if isinstance(value, list | tuple) else [value]


def language_tag(value: str) -> str:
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
FileName = Annotated[Line, BeforeValidator(_file_name)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        data = cls._spelt_out(data)
        if not isinstance(data, dict):
            return data
        stated = {key: value for key, value in data.items() if value is not None}
        return {key: value if key in _NAME_FILES else without_surrogates(value) for key, value in stated.items()}

    @classmethod
    def _spelt_out(cls, data: Any) -> Any:
        return data


def encoding_name(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise ValueError(f'"{name}" is no encoding of text; use a name such as cp1250 or utf-8') from None
    return name

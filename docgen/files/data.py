"""Reading text, YAML and JSON as people save them, with errors that name the file and the line."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from docgen.document import MAX_NESTING, without_surrogates
from docgen.errors import InputError, suggestion
from docgen.files.reading import decode, read_bytes

if TYPE_CHECKING:
    import yaml

MAX_YAML = 5 * 2**20
MAX_YAML_NODES = 500_000
_MOST_PROBLEMS = 5

Model = TypeVar("Model", bound=BaseModel)
KeyPath = Sequence[str | int]


@dataclass(frozen=True)
class Data:
    """Parsed YAML or JSON that remembers where it came from."""

    value: Any
    name: str
    root: "yaml.Node | None" = None

    def place(self, path: KeyPath = ()) -> str:
        node, line = self.root, None
        for step in path if node else ():
            assert node is not None
            if node.id == "mapping" and (pair := next((p for p in node.value if p[0].value == step), None)):  # type: ignore[attr-defined]
                line, node = pair[0].start_mark.line, pair[1]
            elif node.id == "sequence" and isinstance(step, int) and step < len(node.value):  # type: ignore[attr-defined]
                node = node.value[step]
                line = node.start_mark.line
        return self.name if line is None else f"{self.name}, line {line + 1}"

    def validate(self, model: type[Model]) -> Model:
        if not isinstance(self.value, dict):
            raise InputError(f'{self.name} is {_kind_of(self.value)}; it should hold lines of the form "key: value".')
        try:
            return model.model_validate(self.value)
        except ValidationError as error:
            raise self.explain(error, model) from None

    def explain(self, error: ValidationError, model: type[BaseModel], within: KeyPath = ()) -> InputError:
        problems: dict[Any, str] = {}
        for problem in sorted(error.errors(include_input=False), key=lambda p: p["type"] != "extra_forbidden"):
            # Pydantic adds the names of union members to a path; they mean nothing to the reader.
            path = [
                s
                for s in problem["loc"]
                if isinstance(s, int) or not re.search(r"[<\[]|^(str|int|float|bool|[A-Z][a-z]\w+)$", s)
            ]
            if problem["type"] == "extra_forbidden":
                key = str(problem["loc"][-1])
                path.append(key)
                text = f'unknown key "{key}".{suggestion(key, set(_keys(model, set())) - {key})}'
            else:
                where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")
                message = "is missing" if problem["type"] == "missing" else problem["msg"].removeprefix("Value error, ")
                message = re.sub(r"^Input | or instance of \w+", "", message)
                separator = " " if message.startswith(("is ", "should ")) else ": "
                text = where + separator + message if where else message
            problems.setdefault(tuple(path), f"{self.place([*within, *path])}: {text}{'' if text[-1] in '.?' else '.'}")
        return InputError("\n".join(list(problems.values())[:_MOST_PROBLEMS]))


def _kind_of(value: Any) -> str:
    if value is None:
        return "empty"
    return "a list" if isinstance(value, list) else "plain text"


def _keys(annotation: Any, seen: set[Any]) -> Iterator[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel) and annotation not in seen:
        seen.add(annotation)
        yield from getattr(annotation, "shorthand_keys", ())
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from _keys(field.annotation, seen)
    for argument in get_args(annotation):
        yield from _keys(argument, seen)


def read_data(path: Path) -> Data:
    return parse_data(read_bytes(path), str(path))


def parse_data(content: bytes, name: str) -> Data:
    text = decode(content, name)
    del content  # a document with pictures is large
    if text.startswith("```") and text.rstrip().endswith("```"):  # pasted from a chat, fence and all
        text = text[text.find("\n") : text.rindex("```")]
    return parse_json(text, name) if name.lower().endswith(".json") else _parse_yaml(text, name)


def parse_json(text: str, name: str) -> Data:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result = dict(pairs)
        if len(result) < len(pairs) and (twice := [key for key, value in pairs if result[key] != value]):
            raise InputError(f'{name}: the key "{twice[0]}" is given twice, with different values.')
        return result

    try:
        try:
            value = json.loads(text, object_pairs_hook=without_repeats, strict=False)
        except json.JSONDecodeError:
            # Hand-edited files have comments and trailing commas. Blanking them keeps the line numbers.
            extras = r'"[^"\\]*(?:\\.[^"\\]*)*"?|/\*(?!.*?\*/).*|(?P<extra>//[^\n]*|/\*.*?\*/|,(?=\s*[}\]]))'
            for _ in range(2):
                text = re.sub(extras, lambda m: re.sub(r"\S", " ", m[0]) if m["extra"] else m[0], text, flags=re.DOTALL)
            value = json.loads(text, object_pairs_hook=without_repeats, strict=False)
        return Data(without_surrogates(value), name)
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise InputError(f"{name} is nested deeper than the limit of {MAX_NESTING} levels.") from None
    except ValueError as error:
        raise InputError(f"{name}: {error}.") from None


def _parse_yaml(text: str, name: str) -> Data:
    import yaml

    if len(text) > MAX_YAML:
        raise InputError(f"{name} is larger than the limit of {MAX_YAML >> 20} MB for YAML.")
    text = re.sub(r"(?m)^[ \t\xa0]+", lambda indent: indent[0].replace("\xa0", " ").expandtabs(2), text)
    text = re.sub(r"(?m)^( *(?:- +)?[\w-]+:| *-)[\t\xa0]+", r"\1 ", re.sub(r"(?m)(?<![ \t])[ \t]+$", "", text))
    try:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise InputError(f"{name} is nested deeper than the limit of {MAX_NESTING} levels.")
        roots = [root for root in yaml.compose_all(text, yaml.BaseLoader) if root.value]
    except yaml.MarkedYAMLError as error:
        unclosed = error.context_mark and re.search("quoted|flow|simple key", error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        hint = " Put text that holds a colon in quotes." if "mapping values" in str(error.problem) else ""
        raise InputError(
            f"{name}, line {mark.line + 1 if mark else 1}: not valid YAML: {error.problem}.{hint}"
        ) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(
            f"{name}, line {line}: the control character U+{error.character:04X} is not allowed."
        ) from None
    if len(roots) > 1:
        raise InputError(
            f"{name}, line {roots[1].start_mark.line + 1}: a second YAML document starts; give one per file."
        )
    return Data(without_surrogates(_YamlValues(name).of(roots[0], 0)), name, roots[0]) if roots else Data(None, name)


class _YamlValues:
    """Scalars stay text until a field gives them a type, so `no` is Norwegian and `1.10` keeps its zero."""

    def __init__(self, name: str) -> None:
        self.name, self.nodes, self.characters = name, 0, 0

    def of(self, node: Any, depth: int) -> Any:
        self.nodes += 1
        if self.nodes > MAX_YAML_NODES or self.characters > 4 * MAX_YAML or depth > MAX_NESTING:
            raise InputError(
                f"{self.name}: its aliases expand past the limit of {MAX_YAML_NODES:,} values or {MAX_NESTING} levels."
            )
        if node.id == "scalar":
            self.characters += len(node.value)
            return None if not node.style and node.value in ("", "~", "null") else node.value
        if node.id == "sequence":
            return [self.of(item, depth + 1) for item in node.value]
        merged: dict[str, Any] = {}
        stated: dict[str, Any] = {}
        for key, child in node.value:
            place, value = f"{self.name}, line {key.start_mark.line + 1}", self.of(child, depth + 1)
            if key.id != "scalar":
                raise InputError(f"{place}: put text that starts with a brace or a bracket in quotes.")
            if key.value == "<<" and isinstance(value, dict):
                merged |= value
            elif stated.setdefault(key.value, value) != value:
                raise InputError(f'{place}: the key "{key.value}" is given twice.')
        return merged | stated

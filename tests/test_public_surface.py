"""What a release made public stays public, with the same names, positions and defaults. Additions pass.

`stored/surface-1.json` is what this file printed for commit 91ef914. Never edit it. To record another release, run
this with a Python that has its checkout installed:

    python tests/test_public_surface.py > tests/stored/surface-2.json

A record maps each subject to its facts. A subject is a path from a public name, because private modules move.
"""

import argparse
import asyncio
import dataclasses
import inspect
import json
import pkgutil
import re
import tomllib
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal, Protocol, get_args, get_origin, get_type_hints

import pytest
from pydantic import BaseModel

import docgen
import docgen.cli
from docgen.cli.arguments import _parsers

RECORDS = sorted((Path(__file__).parent / "stored").glob("surface-*.json"))
LEFT_OUT = {"docgen.Brief.with_wishes_of_prompt", "docgen.Brief.theme_name"}  # never documented
REQUIRED = "required"  # the one fact that may go, and may not come

# No public name lists these, so each is tried.
FORMATS = "txt text md markdown html htm pdf docx xlsx pptx json all".split()
THEMES = "minimal report storybook".split()
DOCUMENT = {"documents": [{"sections": [{"content_type": "paragraph", "elements": [{"text": "Hello."}]}]}]}


def public_objects(*modules):
    return {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in map(import_module, modules)
        for name in module.__all__
    }


def is_model(value):
    return inspect.isclass(value) and (issubclass(value, BaseModel) or dataclasses.is_dataclass(value))


def leaves(annotation):
    """The classes and `Literal`s in an annotation, through unions and containers."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (None, Literal):
        return [annotation]
    return [leaf for argument in (arguments[:1] if origin is Annotated else arguments) for leaf in leaves(argument)]


def choices(annotation):
    return [choice for leaf in leaves(annotation) if get_origin(leaf) is Literal for choice in get_args(leaf)]


def choice_facts(values):
    return [f"choice {value!r}" for value in values]


def default_fact(value):
    if isinstance(value, BaseModel):
        value = value.model_dump(exclude_defaults=True)
    return f"default {str(value) if isinstance(value, Path) else value!r}"


def fields_of(model):
    if not issubclass(model, BaseModel):
        return {}
    model.model_rebuild()
    return model.model_fields


def section_classes():
    """By the subject of each. Several public names hold sections, which are described only once."""
    [part] = leaves(fields_of(docgen.Document)["documents"].annotation)
    found = {}
    for section in leaves(fields_of(part)["sections"].annotation):
        kinds = choices(fields_of(section)["content_type"].annotation)
        is_failed = {"heading", "table"} <= set(kinds)  # it keeps whichever type was planned
        found[f"section[{'failed' if is_failed else kinds[0]}]"] = section
    return found


def describe_parameters(path, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name not in ("self", "cls")]
    for position, parameter in enumerate(parameters):
        if parameter.name.startswith("_"):
            continue
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield f"{path}({parameter.kind.description})", []
            continue
        facts = [f"position {position}"] if parameter.kind is not parameter.KEYWORD_ONLY else []
        facts += ["keyword"] if parameter.kind is not parameter.POSITIONAL_ONLY else []
        facts += [REQUIRED if parameter.default is parameter.empty else default_fact(parameter.default)]
        yield f"{path}({parameter.name})", facts + choice_facts(choices(parameter.annotation))


def describe_function(path, function):
    yield path, ["async function" if inspect.iscoroutinefunction(function) else "function"]
    yield path, ["yields"] if inspect.isasyncgenfunction(function) else []
    yield from describe_parameters(path, function)


def describe_methods(path, cls):
    members = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith("docgen"):
            members |= vars(base)
    for name, member in members.items():
        subject = f"{path}.{name}"
        if (name.startswith("_") and name not in ("__aenter__", "__aexit__")) or subject in LEFT_OUT:
            continue
        if name == "model_post_init":  # pydantic puts it there
            continue
        if isinstance(member, property | cached_property):
            yield subject, ["property"]
        elif isinstance(member, classmethod | staticmethod):
            yield subject, ["on the class"]
            yield from describe_function(subject, member.__func__)
        elif inspect.isfunction(member):
            yield subject, [REQUIRED] if Protocol in cls.__bases__ else []  # users implement these
            yield from describe_function(subject, member)


def describe_fields(cls):
    """The name, annotation and facts of each."""
    for name, field in fields_of(cls).items():
        facts = [f"alias {field.alias}"] if field.alias else []
        if field.is_required():
            facts.append(REQUIRED)
        elif name != "format_version":  # it rises
            facts.append(default_fact(field.get_default(call_default_factory=True)))
        yield name, field.annotation, facts
    if dataclasses.is_dataclass(cls):
        hints = get_type_hints(cls, localns={"Result": docgen.Result})
        positional = [field for field in dataclasses.fields(cls) if field.init and not field.kw_only]
        for field in dataclasses.fields(cls):
            facts = [f"position {positional.index(field)}"] if field in positional else []
            default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
            facts.append(REQUIRED if default is dataclasses.MISSING else default_fact(default))
            if not field.name.startswith("_"):
                yield field.name, hints[field.name], facts


def describe_class(path, cls, known):
    """`known` has the subjects of the classes that are described elsewhere."""
    known = known | {cls: path}
    bases = [known.get(base, base.__name__) for base in cls.__mro__[1:] if base in known or is_builtin_error(base)]
    yield path, [f"subclass of {base}" for base in bases]
    if not is_model(cls) and Protocol not in cls.__bases__ and inspect.isfunction(cls.__init__):
        yield from describe_parameters(path, cls.__init__)
    for name, annotation, facts in describe_fields(cls):
        listed = getattr(getattr(cls, "model_fields", {}).get(name), "json_schema_extra", None) or {}
        yield f"{path}.{name}", facts + choice_facts([*choices(annotation), *listed.get("enum", ())])
        for leaf in leaves(annotation):
            if inspect.isclass(leaf) and leaf in known:
                yield f"{path}.{name}", [f"holds {known[leaf]}"]
            elif is_model(leaf):
                yield from describe_class(f"{path}.{name}", leaf, known)
    yield from describe_methods(path, cls)


def is_builtin_error(cls):
    return cls.__module__ == "builtins" and issubclass(cls, Exception)


def describe_names(objects, known):
    for path, value in objects.items():
        yield path, []
        if inspect.isclass(value):
            yield from describe_class(path, value, known)
        elif inspect.isfunction(value):
            yield from describe_function(path, value)
            yield from ((f"{path}.{name}", []) for name in vars(value) if not name.startswith("_"))
        else:
            yield path, [f"member {known[member]}" for member in get_args(value) if member in known]


def describe_commands():
    for name, parser in _parsers().items():
        command, position = f"$ docgen {name}".strip(), 0
        yield command, []
        for action in parser._actions:
            default = parser.get_default(action.dest)
            facts = [REQUIRED if action.required else default_fact(default), *choice_facts(action.choices or ())]
            facts.append("takes no value" if action.nargs == 0 else "takes a value")
            if action.nargs in ("+", "*") or isinstance(action, argparse._AppendAction):
                facts.append("repeats")
            if action.option_strings:
                short = [f"also {flag}" for flag in action.option_strings if not flag.startswith("--")]
                long = [flag for flag in action.option_strings if flag.startswith("--")]
                yield from ((f"{command} {flag}", facts + short) for flag in long or action.option_strings)
            else:
                yield f"{command} <{action.dest}>", [f"position {position}", *facts]
                position += 1
    for name, status in vars(docgen.cli).items():
        if re.fullmatch("[A-Z][A-Z_]+", name) and isinstance(status, int):
            yield f"exit status {name}", [str(status)]


def describe_schema(path, schema, definitions):
    yield path, [f"enough: {', '.join(option['required'])}" for option in schema.get("anyOf", ())]
    for name, key in schema["properties"].items():
        facts = [REQUIRED] if name in schema.get("required", ()) else []
        facts += [default_fact(key["default"])] if "default" in key and name != "format_version" else []
        yield f"{path}.{name}", facts
        if reference := key.get("items", {}).get("$ref"):
            yield from describe_schema(f"{path}.{name}", definitions[reference.rpartition("/")[2]], definitions)


def describe_keys(path, value):
    if isinstance(value, list):
        for item in value:
            yield from describe_keys(path, item)
    elif isinstance(value, dict):
        yield path, [f"key {key}" for key in value]
        for key, item in value.items():
            yield from describe_keys(f"{path}.{key}", item)


def describe_gateway():
    async def call(parameters, log=None):
        async with docgen.Client(docgen.Settings()) as client:
            return await docgen.gateway.generate_document(parameters, chat_log=log, client=client)

    schema, logged = docgen.gateway.PARAMETERS_SCHEMA, []
    yield from describe_schema("gateway parameters", schema, schema["$defs"])
    parameters = {"outline": [{"paragraph": {"text": "Hello."}}], "resultType": "txt"}
    yield from describe_keys("gateway reply", asyncio.run(call(parameters, logged.append)))
    yield from describe_keys("gateway reply to a bad request", asyncio.run(call({})))
    yield from describe_keys("gateway chat_log", logged)


def describe_entry_points(objects):
    """From the checkout, since installed metadata is as old as the last install."""
    project = tomllib.loads((Path(docgen.__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
    for group, points in {"console_scripts": project.get("scripts", {}), **project.get("entry-points", {})}.items():
        for name, target in points.items():
            loaded = pkgutil.resolve_name(target)
            yield f"entry point {group} {name}", [f"loads {path}" for path in objects if objects[path] is loaded]


def describe_shipped():
    for name in FORMATS:
        with suppress(docgen.InputError):
            yield f"format {name}", [f"gives {Path(file.name).suffix}" for file in docgen.render(DOCUMENT, name)]
    for name in THEMES:
        with suppress(docgen.InputError):
            docgen.render(DOCUMENT, "txt", theme=name)
            yield f"theme {name}", []
    for template in files("docgen.prompts").iterdir():
        if template.name.endswith(".jinja"):
            yield f"prompt template {template.name}", []


def describe_attributes():
    """Those that only an instance shows."""
    instances = {
        "docgen.render()": docgen.render(DOCUMENT, "txt"),
        "docgen.ModelError": docgen.ModelError("message"),
        "docgen.GenerationError": docgen.GenerationError("message"),
    }
    for path, instance in instances.items():
        inherited = dir(list if isinstance(instance, list) else Exception)
        yield path, [f"attribute {name}" for name in dir(instance) if name not in inherited and name[0] != "_"]


def surface(*, temporal, recorded=None):
    """Only `recorded` names count as public, so that exporting a class does not move its fields to another path."""
    objects = public_objects("docgen", "docgen.gateway") | section_classes()
    extra = public_objects("docgen.temporal") if temporal else {}
    known = {
        value: path
        for path, value in (objects | extra).items()
        if inspect.isclass(value) and (recorded is None or path in recorded or path.startswith("section["))
    }
    if temporal:
        parts = [describe_names(extra, known)]
    else:
        parts = [
            describe_names(objects, known),
            describe_attributes(),
            describe_commands(),
            describe_gateway(),
            describe_entry_points(objects),
            describe_shipped(),
        ]
    described = defaultdict(list)
    for part in parts:
        for subject, facts in part:
            described[subject] += [fact for fact in facts if fact not in described[subject]]
    return dict(described)


def breaks(recorded, current):
    found = []
    for subject, facts in recorded.items():
        if subject not in current:
            found.append(f"{subject} is gone")
        elif lost := [fact for fact in facts if fact != REQUIRED and fact not in current[subject]]:
            found.append(f"{subject} lost {lost}; it has {current[subject]}")
    for subject, facts in current.items():
        owner = re.sub(r"(\(\w+\)|\.\w+| \S+)$", "", subject)
        if REQUIRED in facts and REQUIRED not in recorded.get(subject, ()) and owner in recorded:
            found.append(f"{subject} is newly required")
    return found


@pytest.mark.parametrize("temporal", [False, True], ids=["core", "temporal"])
@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_everything_that_a_release_made_public_is_still_there(record, temporal):
    if temporal:
        pytest.importorskip("temporalio")
    whole = json.loads(record.read_bytes())
    recorded = {subject: facts for subject, facts in whole.items() if subject.startswith("docgen.temporal") == temporal}
    found = breaks(recorded, surface(temporal=temporal, recorded=whole))
    assert not found, "\n".join([f"These break what {record.name} promises:", *found])


if __name__ == "__main__":
    everything = surface(temporal=False) | surface(temporal=True)
    lines = [f"{json.dumps(subject)}: {json.dumps(facts)}" for subject, facts in sorted(everything.items())]
    print("{\n" + ",\n".join(lines) + "\n}")

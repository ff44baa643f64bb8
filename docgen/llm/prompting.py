"""Prompt modules: a template each, with whatever rules and demonstrations were learnt for it."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal

from jinja2 import DictLoader, StrictUndefined, TemplateError, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment
from pydantic import BaseModel, ConfigDict

from docgen.errors import InputError, suggestion
from docgen.roles.transport import ImagePart, Message
from docgen.sources.model import Passage

SUFFIX = ".jinja"


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Demonstration(_Strict):
    request: str
    reply: str


class Lessons(_Strict):
    rules: tuple[str, ...] = ()
    demonstrations: tuple[Demonstration, ...] = ()


class Tuned(_Strict):
    """The file that `docgen tune` writes."""

    format_version: Literal[1] = 1
    modules: dict[str, Lessons] = {}
    report: dict[str, Any] = {}

    def to_json(self) -> str:
        return self.model_dump_json(indent=2) + "\n"


@cache
def shipped_templates() -> dict[str, str]:
    return {
        path.name: path.read_text(encoding="utf-8")
        for path in files("docgen.prompts").iterdir()
        if path.name.endswith(SUFFIX)
    }


def _fenced(text: object) -> str:
    """Material cannot close the tag that marks it as material."""
    return re.sub(r"<(?=\s*+/?\s*+(?:source|written|draft|table|finding)s?\b)", "‹", str(text), flags=re.I)


def _in_order(passages: Iterable[Passage]) -> list[Passage]:
    """As they stand in their files, which is how they were meant to be read."""
    return sorted(passages, key=lambda passage: [int(number) for number in re.findall(r"\d+", passage.id)])


def _language_name(tag: str) -> str:
    from babel import Locale

    name = Locale("en").languages.get(tag.partition("-")[0], tag)
    return f"{name} ({tag})" if "-" in tag else str(name)


@lru_cache(maxsize=8)
def _environment(replacements: tuple[tuple[str, str], ...]) -> SandboxedEnvironment:
    templates = shipped_templates() | dict(replacements)
    environment = SandboxedEnvironment(
        loader=DictLoader(templates), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(fenced=_fenced, in_order=_in_order, language=_language_name)
    for name, _ in replacements:
        if name not in shipped_templates():
            raise InputError(f'No prompt template is called "{name}".{suggestion(name, shipped_templates())}')
        try:
            environment.get_template(name)
        except TemplateSyntaxError as error:
            raise InputError(f"{name}, line {error.lineno}: {error.message}") from None
    return environment


class Prompts(_Strict):
    replacements: dict[str, str] = {}
    modules: dict[str, Lessons] = {}

    def check(self) -> None:
        self._templates()
        names = [name.removesuffix(SUFFIX) for name in shipped_templates()]
        for module in self.modules.keys() - names:
            raise InputError(f'The tuned prompts name the unknown module "{module}".{suggestion(module, names)}')

    def _templates(self) -> SandboxedEnvironment:
        return _environment(tuple(sorted(self.replacements.items())))

    def text(self, name: str, **values: Any) -> str:
        return self._blocks(name, values)[1]

    def _blocks(self, name: str, values: dict[str, Any]) -> tuple[str, str]:
        try:
            template = self._templates().get_template(name + SUFFIX)
            if "user" not in template.blocks:
                return "", template.render(values).strip()
            system, user = (
                "".join(block(template.new_context(values))) if (block := template.blocks.get(key)) else ""
                for key in ("system", "user")
            )
            return system.strip(), user.strip()
        except TemplateError as error:
            raise InputError(f"The prompt template {name}{SUFFIX} cannot be used: {error}") from None

    def messages(
        self, module: str, values: dict[str, Any], attachments: tuple[str | ImagePart, ...] = ()
    ) -> tuple[Message, ...]:
        """What all calls share comes first, so that a provider's prompt cache applies."""
        system, user = self._blocks(module, values)
        lessons = self.modules.get(module, Lessons())
        if lessons.rules:
            system = f"{system}\n\n{self.text('_rules', rules=lessons.rules)}".strip()
        shown = (
            m for d in lessons.demonstrations for m in (Message("user", (d.request,)), Message("assistant", (d.reply,)))
        )
        return (
            *([Message("system", (system,))] if system else ()),
            *shown,
            Message("user", (user, *attachments)),
        )

"""Finding the reply to a planning call, whose key holds the whole text of its prompt."""

import re
from importlib.resources import files
from typing import Any

from jinja2 import DictLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from docgen.runs.release1.journal import Journal
from docgen.runs.release1.replies import R, parse
from docgen.runs.release1.request import UsedModel
from docgen.runs.release1.shapes import Lessons, Shape


class _Call(Shape):
    text: str
    truncated: bool


class Calls:
    def __init__(self, journal: Journal, writer: UsedModel) -> None:
        self._journal, self._identity = journal, writer.identity("writer")
        shipped = {
            file.name: file.read_text(encoding="utf-8")
            for file in files("docgen.runs.release1.templates").iterdir()
            if file.name.endswith(".jinja")
        }
        self._templates = SandboxedEnvironment(
            loader=DictLoader(shipped | journal.prompts.replacements),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.filters.update(fenced=_fenced, language=_language_name)

    def reply(self, module: str, path: str, shape: type[R], values: dict[str, Any]) -> R | None:
        system, user = self._blocks(module, values)
        lessons = self._journal.prompts.modules.get(module, Lessons())
        if lessons.rules:
            system = f"{system}\n\n{self.text('_rules', rules=tuple(lessons.rules))}".strip()
        messages = [("system", system)] if system else []
        for shown in lessons.demonstrations:
            messages += [("user", shown.request), ("assistant", shown.reply)]
        messages.append(("user", user))
        key = self._journal.key("calls", path, self._journal.request.seed, self._identity, messages, None)
        call = self._journal.recall(key, _Call)
        return parse(call.text, shape) if call and not call.truncated else None

    def text(self, name: str, **values: Any) -> str:
        return self._blocks(name, values)[1]

    def _blocks(self, name: str, values: dict[str, Any]) -> tuple[str, str]:
        try:
            template = self._templates.get_template(f"{name}.jinja")
            if "user" not in template.blocks:
                return "", template.render(values).strip()
            system, user = (
                "".join(block(template.new_context(values))) if (block := template.blocks.get(role)) else ""
                for role in ("system", "user")
            )
        except Exception:  # a user's template that was written for a later release; no record has this key
            return "", ""
        return system.strip(), user.strip()


def _fenced(text: object) -> str:
    return re.sub(r"<(?=\s*/?\s*(?:source|written|draft|table)s?\b)", "‹", str(text), flags=re.I)


def _language_name(tag: str) -> str:
    from babel import Locale

    name = Locale("en").languages.get(tag.partition("-")[0], tag)
    return f"{name} ({tag})" if "-" in tag else str(name)

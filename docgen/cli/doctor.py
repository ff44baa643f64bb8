"""`docgen doctor`."""

import argparse
import json
import shutil
import textwrap
from collections.abc import AsyncIterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from docgen.cli import DONE, FLAWED, NOTHING_MADE
from docgen.cli.options import with_service
from docgen.errors import DocgenError
from docgen.llm.doctor import Check, Doctor, subject_of
from docgen.llm.models import Model
from docgen.pipeline.service import Service
from docgen.renderers.layout import fonts
from docgen.runs.run import Run
from docgen.runs.store import MemoryStore
from docgen.settings import Settings
from docgen.usage import Usage

_NO_MODEL = (
    "None is set. The built-in engine arranges sources and draws scenes, and writes no new text. For a model, set "
    "OPENAI_API_KEY, or give --base-url for a server such as Ollama."
)
_LETTERS = {
    "Latin": "a", "Greek": "α", "Cyrillic": "ж", "Arabic": "ع", "Hebrew": "א", "Devanagari": "क", "Thai": "ก",
    "Chinese": "汉", "Japanese": "あ", "Korean": "한", "Bengali": "ক", "Tamil": "க", "emoji": "😀",
}  # fmt: skip
_MARGIN = 30


@dataclass
class _Part:
    role: str
    model: str | None = None
    address: str | None = None
    checks: list[Check] = field(default_factory=list)

    @property
    def has_failed(self) -> bool:
        return any(check.status == "failed" for check in self.checks)


def doctor(arguments: argparse.Namespace) -> int:
    async def examine(service: Service) -> tuple[list[_Part], Usage]:
        run = service.new_run(await service.open_journal(MemoryStore()))
        run.gate = replace(run.gate, retries=1)  # someone is waiting
        parts = []
        async for part in _parts(service, run):
            parts.append(part)
            if not arguments.json:
                print(_text(part), flush=True)
        return parts, await run.budget.usage()

    parts, usage = with_service(arguments, examine)
    if arguments.json:
        print(json.dumps({"parts": [asdict(part) for part in parts], "usage": asdict(usage)}))
    elif usage.calls:
        print(f"Used: {usage}")
    if parts[0].has_failed:
        return NOTHING_MADE
    flaws = ("failed", "warning") if arguments.strict else ("failed",)
    return FLAWED if any(check.status in flaws for part in parts for check in part.checks) else DONE


async def _parts(service: Service, run: Run) -> AsyncIterator[_Part]:
    """The writer comes first."""
    try:
        models = await service.models()
    except DocgenError as error:
        yield _Part("writer", checks=[Check(subject_of(error, "settings"), "failed", str(error))])
    else:
        async for part in _roles(Doctor(models, run), service.settings):
            yield part
    yield _Part("fonts", checks=await service.pool.slow(_fonts))


async def _roles(doctor: Doctor, settings: Settings) -> AsyncIterator[_Part]:
    writer, judge, painter = doctor.models.writer, doctor.models.judge, doctor.models.painter
    if writer is None or judge is None:
        yield _Part("writer", checks=[Check("model", "warning", _NO_MODEL)])
    else:
        yield (writing := _part("writer", writer, [check async for check in doctor.examine_chat(writer)]))
        if any(check.subject in ("server", "key") and check.status == "failed" for check in writing.checks):
            return  # the other roles share them
        is_the_writer = judge.transport is writer.transport
        judging = _part("judge", judge, [] if is_the_writer else [check async for check in doctor.examine_chat(judge)])
        if not (writing if is_the_writer else judging).has_failed:
            judging.checks.append(await doctor.examine_vision(judge))
        if judging.checks:
            yield judging
    if painter:
        yield _part("painter", painter, [check async for check in doctor.examine_painter(painter)])
    else:
        made = "drawings by the writer" if settings.painter == "drawings" else "ray-traced scenes"
        yield _Part("painter", checks=[Check("pictures", "ok", f"{made}, which need no image model")])


def _part(role: str, model: Model[Any], checks: list[Check]) -> _Part:
    return _Part(role, model.name, model.endpoint.address if model.endpoint else None, checks)


def _fonts() -> list[Check]:
    found, lacking = [], dict[str, list[str]]()
    for script, letter in _LETTERS.items():
        if fonts.fallback(letter, False, False, "en"):
            found.append(script)
        else:
            lacking.setdefault(fonts.font_to_install(letter), []).append(script)
    advice = (f"For {', '.join(scripts)} in a PDF, install {font}." for font, scripts in lacking.items())
    return [Check("scripts", "ok", ", ".join(found)), *(Check("scripts", "warning", line) for line in advice)]


def _text(part: _Part) -> str:
    lines = [f"{part.role}: {part.model} at {part.address}" if part.model else part.role]
    width = max(shutil.get_terminal_size((10_000, 0)).columns, 2 * _MARGIN)  # a log is not wrapped
    for check in part.checks:
        start = f"  {check.status:9}{check.subject}".ljust(_MARGIN)
        lines += textwrap.wrap(
            check.message, width, initial_indent=start, subsequent_indent=" " * _MARGIN, break_on_hyphens=False
        )
    return "\n".join(lines)

"""From options to a brief, to settings, and to a running service."""

import argparse
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

import anyio

from docgen.brief import Brief, Source
from docgen.brief.search import Search
from docgen.cli import DONE
from docgen.cli.reporting import say
from docgen.errors import InputError
from docgen.files.names import digest, path_from, slug, stem_of
from docgen.files.output import RUN_SUFFIX
from docgen.genres.genre import Medium
from docgen.pipeline.estimate import Forecast
from docgen.pipeline.service import Service
from docgen.renderers.themes import NAMES
from docgen.runs.budget import Spend
from docgen.runs.events import Event, SkeletonReady
from docgen.runs.store import FolderStore
from docgen.settings import Endpoint, Price, Settings, environment_endpoint

T = TypeVar("T")

_NO_MODEL = (
    "No model is set, so the built-in engine is at work: it arranges sources and draws scenes, and writes no new text."
)
_AS_THEY_ARE = (
    "concurrency",
    "timeout",
    "requests_per_minute",
    "pictures_per_minute",
    "seed",
    "search",
    "tuned",
    "prompts",
    "max_cost",
    "max_calls",
    "max_tokens",
    "max_pictures",
    "deadline",
    "fresh",
)


def settings_of(arguments: argparse.Namespace) -> Settings:
    values = {name: value for name in _AS_THEY_ARE if (value := getattr(arguments, name, None)) is not None}
    return Settings(**values, **(_models(arguments) if hasattr(arguments, "model") else {}))


def _models(arguments: argparse.Namespace) -> dict[str, Any]:
    price = arguments.price and Price(input=arguments.price[0], output=arguments.price[1])
    writer = environment_endpoint(arguments.base_url, model=arguments.model, context=arguments.context, price=price)
    if writer is None:
        if arguments.image_model == "drawings":
            raise InputError("Drawings need a text model. Set OPENAI_API_KEY, or give --base-url.")
        if arguments.model or arguments.judge_model or arguments.image_model not in (None, "scenes"):
            raise InputError("A model is named, but no server. Set OPENAI_API_KEY, or give --base-url.")
        return {}
    painter: Endpoint | str = arguments.image_model
    if arguments.image_model not in get_args(Medium):
        per_picture = None if arguments.picture_price is None else Price(picture=arguments.picture_price)
        painter = writer.naming(arguments.image_model).model_copy(
            update={"price": per_picture, "prompt_syntax": arguments.prompt_syntax}
        )
    return {
        "writer": writer,
        "judge": arguments.judge_model and writer.naming(arguments.judge_model),
        "painter": painter,
    }


def brief_of(arguments: argparse.Namespace, path: Path | None) -> Brief:
    """Options win over the brief. Their paths start from the working folder, and the brief's from its own."""
    prompt = getattr(arguments, "prompt", None)
    if (path is None) == (prompt is None):
        raise InputError('Give either a brief, or a prompt with -p "…". For a sample, run: docgen init')
    brief = Brief.load(path or {"prompt": prompt})

    def rebased(name: object) -> str:
        return path_from(brief._folder.resolve(), os.path.expanduser(str(name)))

    changes: dict[str, Any] = {
        "sources": [
            *brief.sources,
            *(Source(file=rebased(name)) for name in getattr(arguments, "source", ())),
        ],
        "templates": [*brief.templates, *map(rebased, getattr(arguments, "template", ()))],
    }
    if theme := getattr(arguments, "theme", None):
        changes["theme"] = theme if theme.lower() in NAMES or not Path(theme).suffix else rebased(theme)
    changes |= {"search": Search.model_validate(arguments.search)} if arguments.search else {}
    changes |= {name: rebased(value) for name in ("tuned", "prompts") if (value := getattr(arguments, name))}
    changes |= {"check": False} if getattr(arguments, "no_check", False) else {}
    return brief.model_copy(update=changes)


def store_for(brief: Brief, folder: Path) -> FolderStore:
    """A prompt's run starts in a hidden folder, since its title is not yet known."""
    return FolderStore(
        folder / f"{stem_of(brief._file)}{RUN_SUFFIX}" if brief._file else folder / ".docgen" / digest(brief.prompt)
    )


def follow_title(store: FolderStore, folder: Path, event: Event) -> None:
    """Out of the hidden folder, once the title is known."""
    if isinstance(event, SkeletonReady) and store.folder.parent != folder:
        store.continue_in(folder / f"{slug(event.title)}{RUN_SUFFIX}")


def with_service(
    arguments: argparse.Namespace, work: Callable[[Service], Awaitable[T]], no_model: str = _NO_MODEL
) -> T:
    settings = settings_of(arguments)
    if settings.writer is None and not getattr(arguments, "quiet", False):
        say(no_model)

    async def main() -> T:
        service = Service(settings)
        try:
            return await work(service)
        finally:
            await service.close()

    return anyio.run(main)


def show_estimate(expected: Spend | Forecast) -> int:
    print(f"Estimate: {expected.usage}")
    return DONE

"""The files that a document is refreshed from, each in the place of the one that it follows."""

import glob
import os
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product
from pathlib import Path, PurePath

from docgen.brief import Source
from docgen.errors import InputError
from docgen.files.attachments import DiskFiles
from docgen.files.names import as_text, found_at, path_from
from docgen.pipeline.generation import Generation, recorded_folder
from docgen.pipeline.inputs import Inputs, read_inputs, read_source_files
from docgen.runs.run import Run
from docgen.runs.store import Store
from docgen.settings import Settings
from docgen.sources.library import Library
from docgen.sources.model import Extract
from docgen.sources.readers import SUFFIXES
from docgen.sources.steps import Attachment, read_sources
from docgen.text import prose

_UNKNOWN_LIKENESS = 0.5  # of a file that is no longer at hand


@dataclass(frozen=True)
class NewSources:
    inputs: Inputs
    heirs: dict[str, Attachment]
    """By the name of the file that each follows."""
    folder: Path
    """Where the brief's paths start."""


async def earlier_library(generation: Generation, run: Run) -> Library | None:
    """None if the run's folder no longer keeps the files."""
    if not all([await run.store.find_blob(source.sha256) is not None for source in generation.sources]):
        return None
    return await read_sources(generation.sources, generation.brief.language or "en", run)


async def new_sources(
    generation: Generation,
    given: Sequence[str],
    before: Library | None,
    *,
    near: Path | None,
    settings: Settings,
    run: Run,
) -> NewSources:
    """`near` is the folder of the document's JSON. Raises `InputError`."""
    folder = await run.pool.slow(_folder_of, generation, run.store, near)
    inputs = await run.pool.slow(_inputs_of, generation, folder, run.store, settings)
    found = await run.pool.slow(_read_again, generation.brief.sources, folder, run.store, not given)
    if not given:
        heirs = await _heirs(generation.sources, list(found.values()), before, inputs.language, run)
        added = [source for source in found.values() if source not in heirs.values()]
    else:
        named = [Source(file=path_from(folder, os.path.expanduser(path))) for path in given]
        offered = await run.pool.slow(_read_again, named, folder, run.store, True)
        known = before or await read_sources(list(found.values()), inputs.language, run)
        heirs = await _heirs(generation.sources, list(offered.values()), known, inputs.language, run)
        added = [source for source in offered.values() if source not in heirs.values()]
        at_old_paths = {source.name: source for source in found.values()}
        for old in (source for source in generation.sources if source.name not in heirs):
            if old.name not in at_old_paths and before is None:
                raise InputError(f"{old.name} is not where it was. Give it with --source too.")
            heirs[old.name] = at_old_paths.get(old.name, old)
        found |= offered
    heirs = {old.name: _in_place_of(old, heirs[old.name]) for old in generation.sources if old.name in heirs}
    inputs.sources = [*heirs.values(), *added]
    inputs.folder = None if run.store.persistent else as_text(str(folder))
    if given:
        _name_in_brief(inputs, {source.sha256: path for path, source in found.items()})
    for source in added:
        run.warn("source", f"{source.name} is new and stands in for no earlier file, so no stored query reads it.")
    return NewSources(inputs, heirs, folder)


def _folder_of(generation: Generation, store: Store, near: Path | None) -> Path:
    """The recorded one. A document that was moved, or is older than that record, has it looked for nearby."""
    around = [near.resolve().parent, near] if near else []
    stated = found_at(Path(), generation.folder) if generation.folder else None
    folders = [*filter(None, (recorded_folder(generation.sources, store), stated)), *around[:1], Path(), *around[1:]]

    def sources_found(folder: Path) -> int:
        paths = (os.path.expanduser(source.file) for source in generation.brief.sources)
        return sum(
            bool(glob.glob(path, root_dir=folder, recursive=True)) or found_at(folder, path).exists() for path in paths
        )

    return max(folders, key=sources_found).resolve()


def _inputs_of(generation: Generation, folder: Path, store: Store, settings: Settings) -> Inputs:
    if kept := store.read_blob(generation.order):
        return Inputs.model_validate_json(kept).model_copy(update={"notices": []})
    inputs = read_inputs(generation.brief.model_copy(update={"sources": []}), DiskFiles(folder), store, settings)
    return inputs.model_copy(update={"brief": generation.brief, "brief_as_given": None})


def _read_again(sources: Sequence[Source], folder: Path, store: Store, needs_all: bool) -> dict[str, Attachment]:
    """By their paths."""
    files = DiskFiles(folder)

    def is_there(source: Source) -> bool:
        try:
            return all(found_at(folder, name).exists() for name in files.matching(source.file, SUFFIXES))
        except InputError:
            return False

    try:
        return read_source_files([source for source in sources if needs_all or is_there(source)], files, store)[0]
    except InputError as error:
        raise InputError(f"{error} Name the files with the new data with --source.") from None


async def _heirs(
    old: Sequence[Attachment], new: Sequence[Attachment], before: Library | None, language: str, run: Run
) -> dict[str, Attachment]:
    """A file follows its namesake. The others pair up by their columns or words, and then by their names."""
    by_name = {source.name: source for source in new}
    heirs = {source.name: by_name.pop(source.name) for source in old if source.name in by_name}
    orphans = [source.name for source in old if source.name not in heirs]
    if not (orphans and by_name):
        return heirs
    offered = await read_sources(list(by_name.values()), language, run)
    marks_now = {file.name: _marks(file.extract) for file in offered.files}
    marks_before = {file.name: _marks(file.extract) for file in before.files} if before else {}

    def likeness(pair: tuple[str, str]) -> float:
        earlier, later = marks_before.get(pair[0]), marks_now[pair[1]]
        shared = _UNKNOWN_LIKENESS if earlier is None else len(earlier & later) / max(len(earlier | later), 1)
        return 2 * shared + SequenceMatcher(None, *pair).ratio()

    for earlier, later in sorted(product(orphans, by_name), key=likeness, reverse=True):
        is_same_kind = PurePath(earlier).suffix.lower() == PurePath(later).suffix.lower()
        shares_marks = marks_before.get(earlier, set()) & marks_now[later]
        if earlier not in heirs and later in by_name and (is_same_kind or shares_marks or len(old) == 1):
            heirs[earlier] = by_name.pop(later)
    return heirs


def _marks(extract: Extract) -> set[str]:
    """What next month's file will share with this one."""
    texts = (passage.text for passage in extract.passages if passage.kind != "rows")
    headers = {f"|{header.casefold()}" for table in extract.tables for header in table.headers}
    return headers | {word for text in texts for word in prose.words(text)}


def _in_place_of(old: Attachment, new: Attachment) -> Attachment:
    known_as = old.known_as or old.name
    changes = {"known_as": known_as if known_as != new.name else None, "background": old.background}
    return new.model_copy(update=changes | {"encoding": new.encoding or old.encoding})


def _name_in_brief(inputs: Inputs, paths: dict[str, str]) -> None:
    """So that the next refresh reads these files again."""
    placed = {entry.file for entry in inputs.brief.outline}
    sources = [
        Source(
            file=paths.get(source.sha256, source.name),
            role="background" if source.background else "source",
            encoding=source.encoding,
        )
        for source in inputs.sources
    ]
    sources += [Source(file=name) for name in inputs.pictures if name not in placed]
    inputs.brief_as_given = inputs.asked.model_copy(update={"sources": sources})
    inputs.brief = inputs.brief.model_copy(update={"sources": sources})

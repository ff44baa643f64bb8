"""Writing finished files without losing anything."""

import itertools
import os
import uuid
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from docgen.errors import GenerationError, InputError, Notice
from docgen.files.names import as_text, content_hash

RUN_SUFFIX = ".run"


@dataclass(frozen=True)
class File:
    """A finished file. `name` is relative and uses forward slashes."""

    name: str
    mime_type: str
    data: bytes = field(repr=False)


def write_atomically(path: Path, data: bytes) -> None:
    """A reader, or a run that is killed, sees the old file or the new one and never half of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        scratch.write_bytes(data)
        os.replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


def check_writable(folder: Path) -> None:
    """Tries it, since permissions do not tell. Leaves nothing behind."""
    existing = next(ancestor for ancestor in (folder, *folder.absolute().parents) if os.path.lexists(ancestor))
    try:
        (probe := existing / f".{uuid.uuid4().hex}.tmp").touch()
        probe.unlink()
    except OSError as error:
        cause = f"{existing} is a file" if existing.is_file() else error.strerror
        raise InputError(f"The output folder {folder} cannot be written: {cause}.") from None


def save_files(
    files: Iterable[File], folder: Path, inputs: Collection[Path] = (), run_folder: Path | None = None
) -> tuple[list[Path], list[Notice]]:
    """An input is never replaced. With a run folder, neither is any file that docgen did not write as it is now."""
    protected = {path.resolve() for path in inputs}
    paths, notices = [], []

    def receipt(data: bytes) -> Path | None:
        return run_folder and run_folder / "written" / content_hash(data)[:32]

    def is_free(path: Path) -> bool:
        if not path.exists():
            return not path.is_symlink()
        if path.is_dir() or path.resolve() in protected:
            return False
        known = receipt(path.read_bytes())
        return known is None or known.exists()

    for file in files:
        wanted = folder / file.name
        if not wanted.resolve().is_relative_to(folder.resolve()) and not wanted.is_symlink():
            raise GenerationError(f'The file name "{file.name}" would leave the output folder.')
        beside = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
        try:
            path = next(p for p in itertools.chain([wanted], beside) if _holds(p, file.data) or is_free(p))
            if receipt_path := receipt(file.data):  # first, so that a kill between the two cannot orphan the file
                write_atomically(receipt_path, as_text(file.name).encode())
            if not _holds(path, file.data):
                write_atomically(path, file.data)
        except OSError as error:
            raise GenerationError(
                f"{wanted} cannot be written: {error.strerror}. Mend that and run the same command again."
            ) from None
        if path != wanted:
            cause = "is an input" if wanted.resolve() in protected else "is not as docgen wrote it"
            notices.append(Notice("file", f"{wanted} {cause}, so it is kept and the new file is {path.name}."))
        paths.append(path)
    return paths, notices


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data

"""Where the files that a brief names come from: the disk, or what a caller handed over."""

import glob
import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from docgen.errors import InputError, suggestion
from docgen.files.names import as_text, content_hash, found_at, on_disk, path_from
from docgen.files.output import RUN_SUFFIX
from docgen.files.reading import read_bytes

MOST_FILES = 10_000


class Files(Protocol):
    def read(self, name: str) -> bytes: ...

    def matching(self, pattern: str, suffixes: Collection[str]) -> list[str]:
        """The names that a file, a folder or a pattern stands for."""

    def beside(self, name: str, other: str) -> str:
        """The name of `other`, as the file `name` means it."""


@dataclass
class DiskFiles:
    folder: Path = Path()
    opened: set[Path] = field(default_factory=set)
    skipped: list[str] = field(default_factory=list)
    ignored: Path | None = None

    def locate(self, name: str) -> Path:
        return found_at(self.folder, name)

    def read(self, name: str) -> bytes:
        data = read_bytes(self.locate(name))
        self.opened.add(self.locate(name))
        return data

    def beside(self, name: str, other: str) -> str:
        return str(Path(name).parent / other)

    def matching(self, pattern: str, suffixes: Collection[str]) -> list[str]:
        path = self.locate(pattern)
        if os.path.isfile(path) or not (os.path.isdir(path) or glob.has_magic(pattern)):
            return [pattern]
        roots = [path] if os.path.isdir(path) else self._matches(pattern) or self._matches(on_disk(pattern))
        names: dict[str, None] = {}
        for found in (file for root in roots for file in self._files_under(root)):
            if (
                found.name.startswith((".", "~$"))
                or _was_written_by_docgen(found)
                or (self.ignored and found.samefile(self.ignored))
            ):
                continue
            name = Path(path_from(self.folder, found)).as_posix()
            if found.suffix.lower() in suffixes:
                names[name] = None
            elif found.suffix.lower() not in (".yaml", ".yml", ".ini", ".db"):
                self.skipped.append(name)
            if len(names) > MOST_FILES:
                raise InputError(f"{path} holds more than the limit of {MOST_FILES:,} files.")
        if not names:
            raise InputError(f"{path} holds no file that docgen can read.")
        return list(names)

    def _matches(self, pattern: str) -> list[Path]:
        matches = glob.glob(os.path.expanduser(pattern), root_dir=self.folder, recursive=True)
        return sorted(self.folder / match for match in matches)

    def _files_under(self, root: Path) -> Iterator[Path]:
        yield from [root] if root.is_file() else ()
        for folder, children, names in os.walk(root):
            children[:] = sorted(
                child for child in children if not child.startswith(".") and not child.endswith(RUN_SUFFIX)
            )
            yield from (path for name in sorted(names) if (path := Path(folder, name)).is_file())


def _was_written_by_docgen(path: Path) -> bool:
    """A file in or beside its run folder. One that merely shares the run's name has no receipt there."""
    if any(parent.name.endswith(RUN_SUFFIX) for parent in path.parents):
        return True
    folder = path.parent.parent if path.parent.name.endswith("_files") else path.parent
    name = as_text(path.relative_to(folder).as_posix()).encode()
    runs = [run / "written" for run in folder.glob(f"*{RUN_SUFFIX}")]
    if any(receipt.read_bytes() == name for run in runs if run.is_dir() for receipt in run.iterdir()):
        return True
    return bool(runs) and any((run / content_hash(read_bytes(path))[:32]).exists() for run in runs)


@dataclass(frozen=True)
class GivenFiles:
    """Nothing outside these is ever opened."""

    files: Mapping[str, bytes]

    def read(self, name: str) -> bytes:
        if name not in self.files:
            raise InputError(
                f'"{name[:200]}" is not a name in documentList; paths and URLs are refused.'
                + suggestion(name[:200], self.files)
            )
        return self.files[name]

    def matching(self, pattern: str, suffixes: Collection[str]) -> list[str]:
        return [pattern]

    def beside(self, name: str, other: str) -> str:
        return other


def checked_picture(name: str, files: Files) -> bytes:
    from docgen.files import pictures

    try:
        return pictures.load(files.read(name)).data
    except pictures.BrokenPicture as error:
        raise InputError(f"{name} cannot be used: {error}.") from None

"""The one folder that an agent may read and write."""

import glob
import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from docgen.errors import InputError, Notice
from docgen.files.attachments import DiskFiles
from docgen.files.names import as_text
from docgen.files.output import RUN_SUFFIX, File, check_writable, save_files
from docgen.renderers.formats import BUILT_IN_FORMATS
from docgen.renderers.rendering import check_formats
from docgen.runs.store import FolderStore


class Root:
    def __init__(self, folder: Path) -> None:
        self.folder = Path(os.path.realpath(folder.expanduser()))
        if not self.folder.is_dir():
            raise InputError(f"--root should name a folder, and {folder} is none.")

    def holds(self, path: Path) -> bool:
        real = os.path.realpath(path)
        # After a loop of links the rest of a path is left unresolved, which a second pass shows.
        return Path(real).is_relative_to(self.folder) and os.path.realpath(real) == real

    def inside(self, path: Path) -> Path:
        """The path, from the root unless it is absolute. Raises `InputError` if it leads elsewhere."""
        path = self.folder / path
        if "\0" in str(path):
            raise InputError("A path cannot hold a null character.")
        if not self.holds(path):
            raise InputError(
                f'"{self.name_of(path)}" leads outside the root, {self.folder}. '
                "Use a path inside it; a file from elsewhere has to be copied there, not linked."
            )
        return path

    def name_of(self, path: Path) -> str:
        return (path.relative_to(self.folder) if path.is_relative_to(self.folder) else path).as_posix()

    def files_in(self, folder: Path = Path()) -> "RootFiles":
        return RootFiles(self.inside(folder), root=self)

    def output(self, name: str, formats: Sequence[str]) -> "Output":
        """`name` is a path without an extension, or with that of a format."""
        path = self.files_in().locate(name)
        if (extension := path.suffix[1:].lower()) in BUILT_IN_FORMATS:
            path, formats = path.with_suffix(""), formats or [extension]
        folder = Path(os.path.realpath(self.inside(path.parent))) if path != self.folder else None
        if folder is None or name.endswith(("/", "\\")):
            raise InputError('"output" needs a name for the files, as in "output/report".')
        # Hidden files configure other programs, and a run's folder holds what was paid for.
        parts = [*folder.relative_to(self.folder).parts, path.name]
        if any(part.startswith(".") or part.endswith(RUN_SUFFIX) for part in parts):
            raise InputError(f'Nothing is written to a hidden name or into a {RUN_SUFFIX} folder. Try "output/report".')
        _without_links(folder / f"{path.name}{RUN_SUFFIX}" / "written")  # where `save_files` keeps its receipts
        check_writable(folder)
        return Output(self, folder, path.name, check_formats(formats))


@dataclass(kw_only=True)
class RootFiles(DiskFiles):
    root: Root

    def locate(self, name: str) -> Path:
        return self.root.inside(super().locate(name))

    def _matches(self, pattern: str) -> list[Path]:
        """Unlike the module `glob`, `Path.glob` follows no link under `**`."""
        start, path = self.folder, Path(os.path.expanduser(pattern))
        if path.is_relative_to(self.root.folder):
            start, path = self.root.folder, path.relative_to(self.root.folder)
        wild = list(dropwhile(lambda part: not glob.has_magic(part), path.parts))
        if path.anchor or ".." in wild or any("**" in part and part != "**" for part in wild):
            raise InputError(f'"{pattern}" cannot be used. Write a pattern from the root, as in "data/**/*.csv".')
        start = start.joinpath(*path.parts[: -len(wild)])
        found = (match.relative_to(start) for match in start.glob("/".join(wild)))
        visible = (start / match for match in found if not any(part.startswith(".") for part in match.parts))
        return sorted(filter(self._admits, visible))

    def _files_under(self, root: Path) -> Iterator[Path]:
        return filter(self._admits, super()._files_under(root))

    def _admits(self, path: Path) -> bool:
        if not self.root.holds(path.parent):  # not even its name may be told
            return False
        if not (is_inside := self.root.holds(path)):
            self.skipped.append(f"{as_text(self.root.name_of(path))} (a link that leaves the root)")
        return is_inside


class RunStore(FolderStore):
    """docgen makes no links in a run's folder, and follows none: one could lead a write to any file."""

    def _path(self, name: str) -> Path:
        return _without_links(self.folder / name)


def _without_links(path: Path) -> Path:
    if Path(os.path.realpath(path)) != path:
        raise InputError(f"{path} is reached through a link. Remove the link, or choose another output.")
    return path


@dataclass(frozen=True)
class Output:
    root: Root
    folder: Path
    stem: str
    formats: list[str]

    @property
    def store(self) -> RunStore:
        return RunStore(self.folder / f"{self.stem}{RUN_SUFFIX}")

    def save(self, files: Sequence[File], inputs: Collection[Path]) -> tuple[list[str], list[Notice]]:
        """A file that docgen did not write, or that was edited since, is kept."""
        for file in files:
            self.root.inside(self.folder / file.name)
        paths, notices = save_files(files, self.folder, inputs, self.store.folder)
        return [self.root.name_of(path) for path in sorted(paths, key=lambda path: len(path.parts))], notices

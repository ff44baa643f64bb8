"""Where a run keeps its bytes: in memory, in a folder, or at any fsspec URL."""

import contextlib
import os
import random
import time
import uuid
from abc import ABC, abstractmethod
from http import HTTPStatus
from pathlib import Path

import anyio

from docgen.errors import GenerationError, InputError, StoreUnavailable
from docgen.files.names import content_hash
from docgen.files.output import write_atomically

_WAITS_AFTER_A_CONFLICT = (0.05, 0.1, 0.2, 0.5, 1.0, 2.0)  # seconds at most


class Store(ABC):
    """The plain methods block; code on the event loop uses `get` and `put`."""

    persistent = True

    @abstractmethod
    def read(self, name: str) -> bytes | None: ...

    @abstractmethod
    def write(self, name: str, data: bytes) -> None: ...

    @abstractmethod
    def create(self, name: str, data: bytes) -> bool:
        """Writes only if nobody else has; this is how workers agree."""

    @abstractmethod
    def delete(self, name: str) -> None: ...

    @abstractmethod
    def names_in(self, folder: str) -> list[str]: ...

    async def get(self, name: str) -> bytes | None:
        return await anyio.to_thread.run_sync(self.read, name) if self.persistent else self.read(name)

    async def put(self, name: str, data: bytes) -> None:
        if not self.persistent:
            return self.write(name, data)
        with anyio.CancelScope(shield=True):  # what has been paid for is kept, even on Ctrl-C
            await anyio.to_thread.run_sync(self.save, name, data)

    def save(self, name: str, data: bytes) -> None:
        try:
            self.write(name, data)
        except OSError as error:
            raise GenerationError(
                f"{self} cannot be written: {error.strerror or error}. Mend that and run the same command to go on."
            ) from error

    def save_blob(self, data: bytes) -> str:
        key = content_hash(data)
        self.save(f"blobs/{key}", data)
        return key

    def read_blob(self, key: str) -> bytes | None:
        data = self.read(f"blobs/{key}") if key.isalnum() else None
        return data if data is not None and (not self.persistent or content_hash(data) == key) else None

    async def put_blob(self, data: bytes) -> str:
        with anyio.CancelScope(shield=True):
            key = await anyio.to_thread.run_sync(self.save_blob, data)
        return key

    async def find_blob(self, key: str) -> bytes | None:
        return await anyio.to_thread.run_sync(self.read_blob, key)

    async def blob(self, key: str) -> bytes:
        if (data := await self.find_blob(key)) is None:
            raise GenerationError(f"{self} has lost the file blobs/{key}. Start over with --fresh.")
        return data


class MemoryStore(Store):
    persistent = False

    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}

    def read(self, name: str) -> bytes | None:
        return self._files.get(name)

    def write(self, name: str, data: bytes) -> None:
        self._files[name] = data

    def create(self, name: str, data: bytes) -> bool:
        return name not in self._files and self._files.setdefault(name, data) is data

    def delete(self, name: str) -> None:
        self._files.pop(name, None)

    def names_in(self, folder: str) -> list[str]:
        return [name.removeprefix(f"{folder}/") for name in self._files if name.startswith(f"{folder}/")]


class FolderStore(Store):
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __str__(self) -> str:
        return f"The folder {self.folder}"

    def _path(self, name: str) -> Path:
        return self.folder / name

    def read(self, name: str) -> bytes | None:
        try:
            return self._path(name).read_bytes()
        except OSError:
            return None

    def write(self, name: str, data: bytes) -> None:
        write_atomically(self._path(name), data)

    def create(self, name: str, data: bytes) -> bool:
        scratch = self.folder / f".{uuid.uuid4().hex}.tmp"
        self._path(name).parent.mkdir(parents=True, exist_ok=True)
        try:
            scratch.write_bytes(data)
            try:
                os.link(scratch, self._path(name))  # unlike opening with "x", this appears whole
            except FileExistsError:
                raise
            except OSError:  # a file system without links
                with self._path(name).open("xb") as file:
                    file.write(data)
        except FileExistsError:
            return False
        finally:
            scratch.unlink(missing_ok=True)
        return True

    def delete(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)

    def names_in(self, folder: str) -> list[str]:
        return [path.name for path in self._path(folder).glob("*")]

    def continue_in(self, folder: Path) -> None:
        """For a run whose folder is named after a title that was not known at its start."""
        earlier, self.folder = self.folder, folder
        for path in earlier.rglob("[!.]*"):
            name = path.relative_to(earlier).as_posix()
            if path.is_file() and (name.startswith("run.") or not (folder / name).exists()):
                self.save(name, path.read_bytes())


class RemoteStore(Store):
    """Object stores replace a file in one step, so no scratch file is needed."""

    def __init__(self, url: str) -> None:
        import fsspec

        try:
            self._system, self._root = fsspec.core.url_to_fs(url)
        except (ImportError, ValueError) as error:
            raise InputError(f"The store {url.partition(':')[0]}://… cannot be opened: {error}") from None

    def __str__(self) -> str:
        return f"The store {self._root}"

    def read(self, name: str) -> bytes | None:
        try:
            return bytes(self._system.cat_file(f"{self._root}/{name}"))
        except FileNotFoundError:
            return None
        except Exception as error:  # each backend has errors of its own
            raise StoreUnavailable(f"{self} cannot be read: {error}") from error

    def write(self, name: str, data: bytes, mode: str = "overwrite") -> None:
        path = f"{self._root}/{name}"
        self._system.makedirs(path.rpartition("/")[0], exist_ok=True)
        self._system.pipe_file(path, data, mode=mode)

    def create(self, name: str, data: bytes) -> bool:
        """S3 answers 412 if the file exists, and 409 if another write of it is under way."""
        waits = list(_WAITS_AFTER_A_CONFLICT)
        while True:
            try:
                self.write(name, data, mode="create")
                return True
            except OSError as error:
                status = _status_behind(error)
                if isinstance(error, FileExistsError) or status == HTTPStatus.PRECONDITION_FAILED:
                    return False
                if status != HTTPStatus.CONFLICT or not waits:
                    raise
            time.sleep(random.uniform(0, waits.pop(0)))  # the write that was in the way may yet fail

    def delete(self, name: str) -> None:
        with contextlib.suppress(FileNotFoundError):
            self._system.rm_file(f"{self._root}/{name}")

    def names_in(self, folder: str) -> list[str]:
        return [path.rpartition("/")[2] for path in self._system.glob(f"{self._root}/{folder}/*")]


def _status_behind(error: OSError) -> int | None:
    """s3fs raises a plain `OSError` from botocore's error, which holds the server's answer."""
    response = getattr(error.__cause__, "response", None)
    return response.get("ResponseMetadata", {}).get("HTTPStatusCode") if isinstance(response, dict) else None


def open_store(location: str | Path | None) -> Store:
    if location is None:
        return MemoryStore()
    if isinstance(location, str) and "://" in location and not location.startswith("file://"):
        return RemoteStore(location)
    return FolderStore(Path(str(location).removeprefix("file://")))

"""What has been finished, by key. One file each, so that runs can share a folder."""

import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic_core import to_json

from docgen.errors import InputError
from docgen.files.names import content_hash, digest
from docgen.runs.store import Store

T = TypeVar("T")

FORMAT_VERSION = 1
_HEADERS = ("run.json", "run.copy.json")  # without its epoch, work from before --fresh would come back
_CHECKSUM = re.compile(rb'\{"checksum":"(\w{64})",?')
_UNCHECKED_IN_RELEASE_1 = ("calls/", "frames/", "revisions/", "jobs/")  # it used the same keys, and wrote no checksums


class _Header(BaseModel):
    format_version: int = FORMAT_VERSION
    epoch: str
    checksums: bool = False
    """Whether every record of this epoch has one."""


@dataclass(frozen=True)
class Journal:
    store: Store
    epoch: str = ""
    holds_release_1: bool = False
    """Whether the folder may hold plans and sections under the keys of `release1`."""
    lost_its_epoch: bool = False

    def key(self, kind: str, *parts: Any) -> str:
        return f"{kind}/{digest(self.epoch, *parts)}.json"

    async def recall(
        self, key: str, parse: Callable[[bytes], T], on_damage: Callable[[], None] = lambda: None
    ) -> T | None:
        """None if the record is missing or damaged, so that the work is done again."""
        if (data := await self.store.get(key)) is None:
            return None
        try:
            return parse(unsealed(key, data))
        except ValueError:
            on_damage()
            return None

    async def record(self, key: str, record: BaseModel | dict[str, Any]) -> None:
        await self.store.put(key, sealed(key, record))


def sealed(key: str, record: BaseModel | dict[str, Any]) -> bytes:
    """The record as a JSON object that starts with a checksum of its key and its content."""
    body = to_json(record)
    checksum = content_hash(key.encode() + body).encode()
    return b'{"checksum":"%s"%s%s' % (checksum, b"" if body == b"{}" else b",", body[1:])


def unsealed(key: str, data: bytes) -> bytes:
    """Raises `ValueError` if the record is not as it was written."""
    if checksum := _CHECKSUM.match(data):
        body = b"{" + data[checksum.end() :]
        if checksum[1].decode() == content_hash(key.encode() + body):
            return body
    elif key.startswith(_UNCHECKED_IN_RELEASE_1) and b'"checksum"' not in data:
        return data
    raise ValueError(f"{key} is damaged")


def open_journal(store: Store, fresh: bool) -> Journal:
    """The epoch salts every key. Starting over changes it and deletes nothing."""
    stored = {name: store.read(name) for name in _HEADERS}
    intact = next(filter(None, map(_header_in, stored.values())), None)
    is_used = intact is None and any(map(store.names_in, ("calls", "sections")))
    header = intact or _Header(epoch="", checksums=not is_used)
    if header.format_version > FORMAT_VERSION:
        raise InputError(
            f"{store} was written by a newer docgen (format {header.format_version}); "
            "upgrade docgen or use another folder."
        )
    if fresh:
        header = _Header(epoch=uuid.uuid4().hex, checksums=True)
    try:
        for name, data in stored.items():
            if _header_in(data) != header:
                # Another run may be opening a new folder at the same moment.
                (store.create if data is None and not fresh else store.write)(name, to_json(header))
    except OSError as error:
        raise InputError(f"{store} cannot be written: {error.strerror or error}.") from None
    return Journal(store, header.epoch, holds_release_1=not header.checksums, lost_its_epoch=is_used and not fresh)


def _header_in(data: bytes | None) -> _Header | None:
    try:
        return _Header.model_validate_json(data or b"")
    except ValueError:
        return None

"""What has been finished, by a key made of all that went into it. One file each, so runs can share a folder."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from docgen.files.names import digest
from docgen.runs.store import Store

Record = TypeVar("Record", bound=BaseModel)


class Journal:
    def __init__(self, store: Store, epoch: str) -> None:
        self.store, self.epoch = store, epoch

    def key(self, kind: str, *parts: Any) -> str:
        return f"{kind}/{digest(self.epoch, *parts)}.json"

    async def recall(self, key: str, model: type[Record]) -> Record | None:
        data = await self.store.get(key)
        try:
            return model.model_validate_json(data) if data else None
        except ValidationError:  # cut short by a power failure; the work is done again
            return None

    async def record(self, key: str, record: BaseModel) -> None:
        await self.store.put(key, record.model_dump_json().encode())

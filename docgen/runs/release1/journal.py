"""The release's records in a run folder, and the parts that their keys share."""

import hashlib
import json
from typing import Any, TypeVar

from docgen.files.names import digest
from docgen.runs.release1.brief import Brief, read_brief
from docgen.runs.release1.elements import read_back
from docgen.runs.release1.request import Request, Role, UsedModel
from docgen.runs.release1.shapes import Attachment, Content, Frame, Plan, Prompts, Search, Section, Shape

Record = TypeVar("Record", bound=Shape)


class _Order(Shape):
    brief: Brief
    frame: Frame
    sources: list[Attachment]
    prompts: Prompts


class Journal:
    def __init__(self, request: Request) -> None:
        self.request, self.brief = request, read_brief(request.brief)
        self.prompts = Prompts.model_validate(request.prompts)
        self.sources = [Attachment.model_validate(source) for source in request.sources]
        self.search = Search.model_validate(request.search)
        models = [
            _named(request.writer, "writer"),
            _named(request.judge, "judge"),
            _named(request.painter, "painter"),
        ]
        # The last item is a temperature, which only tuning set.
        self.writing_identity = [models[0], self.prompts, None]
        self.drawing_identity = [models, request.judges, self.prompts, None]

    def key(self, kind: str, *parts: Any) -> str:
        return f"{kind}/{digest(self.request.epoch, *parts)}.json"

    def recall(self, key: str, shape: type[Record]) -> Record | None:
        return _parsed(self.request.read(key), shape)

    def content(self, key: str, section: Section) -> Content | None:
        content = self.recall(key, Content)
        if content is None or content.error:
            return None
        if section.is_drawn:
            return content if self._blob(content.picture or "") else None
        return content if read_back(content, section.content_type, from_file=False) else None

    def revision(self, section: Section, plan: Plan) -> Content | None:
        what = section.model_dump(include={"id", "content_type", "generation_hint", "image_prompt", "given", "query"})
        return self.content(self.key("revisions", plan.prompt, self.brief.title, what), section)

    def began(self) -> bool:
        return (
            self.recall(self.key("frames", self.request.stem, self.brief.prompt, self.brief.title), Frame) is not None
        )

    def finished(self) -> bool:
        """The release stored its inputs as a blob once all the content was made."""
        frame = Frame(picture_book=self.request.picture_book, picture_size=self.request.picture_size)
        wanted = _Order(brief=self.brief, frame=frame, sources=self.sources, prompts=self.prompts)
        blobs = (self._blob(name) or b"" for name in self.request.list_blobs())
        return any(_parsed(blob, _Order) == wanted for blob in blobs if blob.startswith(b'{"brief":'))

    def _blob(self, name: str) -> bytes | None:
        data = self.request.read(f"blobs/{name}") if name.isalnum() else None
        return data if data and hashlib.sha256(data).hexdigest() == name else None


def _named(model: UsedModel | None, role: Role) -> tuple[str, bool] | None:
    return (model.identity(role), model.reads_weights) if model else None


def _parsed(data: bytes | None, shape: type[Record]) -> Record | None:
    """Later releases put a checksum in their records, some of them under the same keys."""
    try:
        record = shape.model_validate_json(data or b"")
        return None if "checksum" in json.loads(data or b"") else record
    except ValueError:
        return None

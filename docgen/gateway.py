"""The workflow action `ai.generateDocument`. Its parameters come from strangers."""

import binascii
import dataclasses
import logging
import mimetypes
import string
from collections.abc import Callable, Mapping
from typing import Any

import pybase64
from pydantic import BaseModel, ConfigDict, Field

from docgen.brief import Brief
from docgen.brief.search import Search
from docgen.client import Client
from docgen.document import without_surrogates
from docgen.errors import DocgenError, GenerationError, InputError
from docgen.files.attachments import GivenFiles
from docgen.files.data import Data
from docgen.files.reading import MAX_FILE
from docgen.pipeline.build import build
from docgen.preloading import preload
from docgen.runs.events import Event, Progress, relay
from docgen.runs.processes import Processes
from docgen.runs.result import Result
from docgen.settings import Settings
from docgen.sources.readers import SUFFIXES, suffix_of
from docgen.usage import Usage

__all__ = ["PARAMETERS_SCHEMA", "generate_document"]

_OFFICE = "application/vnd.openxmlformats-officedocument."
_SUFFIXES = {
    f"{_OFFICE}wordprocessingml.document": ".docx", f"{_OFFICE}presentationml.presentation": ".pptx",
    f"{_OFFICE}spreadsheetml.sheet": ".xlsx", "text/markdown": ".md", "image/webp": ".webp",
}  # fmt: skip
_SHARED_PROCESSES = Processes(is_shared=True)


class _Attached(BaseModel):
    model_config = ConfigDict(extra="forbid")

    documentName: str = Field(
        min_length=1, max_length=255, pattern=r"^[^/\\\x00-\x1f]+$", description="A plain name, not a path."
    )
    mimeType: str = ""
    documentData: str = Field(max_length=MAX_FILE * 4 // 3, description="The file, in base64.")


class _Parameters(Brief):
    """The brief's keys, and those of the action."""

    resultType: str | list[str] = Field(default="docx", description="A format, or a list of them.")
    documentList: list[_Attached] = Field(default=[], max_length=1000)
    enableImageIntegration: bool = Field(default=True, description="Off: no pictures are planned.")
    maxSectionLength: int | None = Field(
        default=None, ge=20, le=10_000, description="A longer section is split. 500 words unless given."
    )
    parallelGeneration: bool = Field(default=True, description="Off: each section sees the ones before it.")
    progressLogging: bool = True


def _schema() -> dict[str, Any]:
    schema = _Parameters.model_json_schema()
    del schema["properties"]["prompts"]
    # These also take the short forms of a brief, which the models' own schemas do not show.
    schema["$defs"] = {"_Attached": schema["$defs"]["_Attached"]}
    listed = {"type": ["array", "string"], "items": {"type": ["string", "object"]}}
    schema["properties"] |= {
        "sources": listed,
        "outline": listed | {"type": "array"},
        "search": {"type": ["string", "object"]},
    }
    return schema | {
        "title": "ai.generateDocument",
        "anyOf": [{"required": ["prompt"]}, {"required": ["outline"]}],
    }


PARAMETERS_SCHEMA = _schema()


async def generate_document(
    parameters: Mapping[str, Any],
    *,
    chat_log: Callable[[dict[str, Any]], Any] | None = None,
    client: Client | None = None,
) -> dict[str, Any]:
    """Never raises for a bad request or a failed run: the reply says what went wrong."""
    serving = client or _client_for_one_call()
    try:
        await preload(serving._settings or Settings.from_environment())
        async with serving._serving(stranger=True) as service:
            request, brief, files = await service.pool.slow(_read, parameters)
            async with relay(chat_log if request.progressLogging else None) as tell:

                def emit(event: Event) -> None:
                    if isinstance(event, Progress):
                        tell(dataclasses.asdict(event))

                result = await build(
                    brief, service, service.default_store(), files=files, formats=request.resultType, emit=emit
                )
            return await service.pool.slow(_reply, result)
    except DocgenError as error:
        usage = error.usage if isinstance(error, GenerationError) else None
        return _failure(str(error), usage)
    except Exception as error:
        logging.getLogger("docgen").exception("ai.generateDocument failed.")
        return _failure(
            f"docgen failed unexpectedly ({type(error).__name__}); the service's log has the details.", None
        )
    finally:
        if client is None:
            await serving.aclose()


generate_document.parameters_schema = PARAMETERS_SCHEMA  # type: ignore[attr-defined]


def _client_for_one_call() -> Client:
    client = Client()
    client._processes = _SHARED_PROCESSES  # so that not every call waits for a worker to start
    return client


def _decoded(data: str) -> bytes:
    """Without a pattern, which would hold the interpreter for seconds on a large file."""
    start = data.find(",", 0, 1000) + 1 if data.startswith("data:") else 0
    return pybase64.b64decode(data[start:], ignorechars=string.whitespace.encode())


def _read(parameters: Mapping[str, Any]) -> tuple[_Parameters, Brief, GivenFiles]:
    try:
        request = Data(
            without_surrogates(dict(parameters) if isinstance(parameters, Mapping) else parameters),
            "parameters",
        ).validate(_Parameters)
    except ValueError as error:
        raise InputError(f"parameters: {error}.") from None
    files: dict[str, bytes] = {}
    renamed = {}
    for attached in request.documentList:
        name, mime_type = attached.documentName, attached.mimeType.partition(";")[0].strip().lower()
        if name in files:
            raise InputError(f'documentList has two files called "{name}".')
        try:
            files[name] = _decoded(attached.documentData)
        except (binascii.Error, ValueError):
            raise InputError(f'documentList: the data of "{name}" is not base64.') from None
        if suffix_of(name) not in SUFFIXES and (
            suffix := _SUFFIXES.get(mime_type) or mimetypes.guess_extension(mime_type)
        ):
            renamed[name] = name + suffix
    values = request.model_dump(include=set(Brief.model_fields), exclude_unset=True)
    themed = files.get(request.theme or "", b"")
    used = {
        request.theme,
        request.tuned,
        *request.templates,
        *(entry.file for entry in request.outline),
        *(s.file for s in request.sources),
    }
    unused = [{"file": name} for name in files if name not in used and name.encode() not in themed]
    values["sources"] = [
        source | {"file": renamed.get(source["file"], source["file"])}
        for source in [*values.get("sources", ()), *unused]
    ]
    values["parallel"] = request.parallel and request.parallelGeneration
    values["max_section_length"] = request.maxSectionLength or request.max_section_length
    if not request.enableImageIntegration:
        values["illustrations"] = 0
        values["outline"] = [
            entry for entry in values.get("outline", ()) if entry["content_type"] != "image" or entry.get("file")
        ]
    if request.search and request.search.most_pictures > Search.model_validate("thorough").most_pictures:
        raise InputError('"search" may draw no more pictures than the preset "thorough" does.')
    if not request.resultType:
        raise InputError("resultType names no format.")
    return (
        request,
        Data(values, "parameters").validate(Brief),
        GivenFiles(files | {new: files[old] for old, new in renamed.items()}),
    )


def _reply(result: Result) -> dict[str, Any]:
    failed = result.nothing_succeeded
    return {
        "success": not failed,
        "documents": [
            {
                "documentName": file.name,
                "mimeType": file.mime_type,
                "documentData": pybase64.b64encode_as_string(file.data),
            }
            for file in ([] if failed else result.files)
        ],
        "errorCount": len(result.errors),
        "warnings": [str(warning) for warning in result.warnings],
        "usage": dataclasses.asdict(result.usage),
        "error": f"Every section failed. The first: {result.errors[0].message}" if failed else None,
    }


def _failure(message: str, usage: Usage | None) -> dict[str, Any]:
    return {
        "success": False,
        "documents": [],
        "errorCount": 0,
        "warnings": [],
        "usage": dataclasses.asdict(usage or Usage()),
        "error": message,
    }

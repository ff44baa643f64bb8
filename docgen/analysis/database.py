"""Asking SQL of the sources' tables, in a process that can be killed."""

import json
import os
import sys
import threading
import time
import weakref
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from docgen.analysis.profile import ColumnProfile, Datum, profile_of
from docgen.analysis.schema import SqlTable, sql_tables
from docgen.errors import GenerationError
from docgen.runs.child import POLL, Child, Ended
from docgen.runs.tasks import Checkpoint
from docgen.sources.bulk.loading import data_file, scan_sql
from docgen.sources.library import Library
from docgen.sources.readers import SHEET_SUFFIXES, suffix_of
from docgen.sources.sql import list_of

__all__ = ["MOST_ROWS", "BadQuery", "Database", "Datum", "Limits", "NoRows", "Result", "database_of"]

MOST_ROWS = 500
_LONGEST_SQL = 100_000
_NEEDED_TO_START = ("PATH", "SYSTEMROOT", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
_READERS: dict[str, Callable[[str], Datum]] = {
    "Decimal": Decimal,
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
}


class BadQuery(ValueError):
    """Says what to change, for the model or the user who wrote the query."""


class NoRows(BadQuery):
    """The query is sound, but nothing in the data answers it."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    memory: int = 2**30
    """In bytes, beyond what the tables take."""
    rows: int = MOST_ROWS
    result: int = 2_000_000
    """In characters."""
    idle_seconds: float = 60


@dataclass(frozen=True)
class Result:
    """Shared by all who ask the same, so not to be changed."""

    headers: list[str]
    rows: list[list[Datum]]
    is_cut: bool
    tables: list[SqlTable]
    """Those that the query reads."""
    tree: dict[str, Any] | None
    """The statement as `json_serialize_sql` gives it: its query is under "node". A PIVOT may have none."""


class _Worker(Child):
    def __init__(self) -> None:
        environment = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
        super().__init__(Path(__file__).with_name("worker.py"), environment)

    def ask_json(self, request: object, watch: Checkpoint) -> dict[str, Any]:
        reply: dict[str, Any] = json.loads(self.ask(json.dumps(request).encode(), watch))
        return reply


class Database:
    """Safe to share between threads. Its process starts with the first query, and again after it has ended."""

    def __init__(self, tables: list[SqlTable], limits: Limits | None = None, spare: _Worker | None = None) -> None:
        self.tables, self.limits, self._spare = tables, limits or Limits(), spare
        self._by_name = {one.name: one for table in tables for one in (table, table.full) if one}
        self._lock = threading.Lock()
        self._worker: _Worker | None = None
        self._most_memory = 0
        self._results: dict[str, Result] = {}

    def query(self, sql: str, checkpoint: Checkpoint = lambda: None) -> Result:
        """Raises `BadQuery`. Whatever `checkpoint` raises stops the query."""
        if len(sql) > _LONGEST_SQL:
            raise BadQuery(f"the query is over the limit of {_LONGEST_SQL:,} characters")
        if "\0" in sql or any("\ud800" <= character <= "\udfff" for character in sql):
            raise BadQuery("the query holds a character that is not text")
        if sql not in self._results:
            with self._turn(checkpoint):
                if sql not in self._results:
                    self._results[sql] = self._result(self._reply(sql, checkpoint))
        return self._results[sql]

    def profile(self, table: SqlTable, checkpoint: Checkpoint = lambda: None) -> list[ColumnProfile]:
        return [profile_of(table, column, lambda sql: self.query(sql, checkpoint).rows) for column in table.columns]

    def close(self) -> None:
        with self._lock:
            self._stop()

    @contextmanager
    def _turn(self, checkpoint: Checkpoint) -> Iterator[None]:
        while not self._lock.acquire(timeout=POLL):
            checkpoint()
        try:
            yield
        finally:
            self._lock.release()

    def _stop(self) -> None:
        for worker in filter(None, (self._worker, self._spare)):
            worker.kill()
        self._worker = self._spare = None

    def _reply(self, sql: str, checkpoint: Checkpoint) -> dict[str, Any]:
        for _ in range(2):  # a worker that was idle has ended by itself
            try:
                return self._watched_reply(self._worker or self._start(checkpoint), sql, checkpoint)
            except BaseException as error:
                self._stop()
                if not isinstance(error, Ended):
                    raise
        raise BadQuery("the query made the SQL engine crash; write it another way")

    def _start(self, checkpoint: Checkpoint) -> _Worker:
        is_spare, worker = self._spare is not None, self._spare or _Worker()
        self._worker, self._spare = worker, None
        try:
            with ExitStack() as files:
                tables = [_loadable(table, files) for table in self._by_name.values()]
                names = list(self._by_name)
                worker.ask_json({"limits": asdict(self.limits), "names": names, "tables": tables}, checkpoint)
        except Ended:
            if is_spare:  # it waited too long
                raise
            raise GenerationError(
                f"The SQL engine did not start. Check that {sys.executable} can import duckdb, and that memory is free."
            ) from None
        self._most_memory = worker.memory + self.limits.memory * 5 // 4  # DuckDB does not count all that it takes
        return worker

    def _watched_reply(self, worker: _Worker, sql: str, checkpoint: Checkpoint) -> dict[str, Any]:
        deadline = time.monotonic() + self.limits.seconds
        advice = "check that each join has a condition, and filter or group sooner"
        too_large = BadQuery(f"the query needs more than the limit of {self.limits.memory >> 20:,} MB; {advice}")

        def watch() -> None:
            checkpoint()
            if worker.memory > self._most_memory:
                raise too_large
            if time.monotonic() > deadline:
                raise BadQuery(f"the query ran for more than the limit of {self.limits.seconds:g} s; {advice}")

        reply = worker.ask_json(sql, watch)
        if "out_of_memory" in reply:
            raise too_large
        return reply

    def _result(self, reply: dict[str, Any]) -> Result:
        if "error" in reply:
            if reply["error"].startswith(("FATAL", "INTERNAL")):  # DuckDB answers nothing after these
                self._stop()
            raise BadQuery(reply["error"])
        rows = [list(map(_decoded, row)) for row in zip(*reply["columns"], strict=True)]
        tables = [self._by_name[name] for name in reply["tables"]]
        return Result(reply["headers"], rows, reply["is_cut"], tables, reply["tree"])


def _loadable(table: SqlTable, files: ExitStack) -> Mapping[str, Any]:
    if not (bulk := table.source.bulk):
        return table.contents
    path, places = files.enter_context(data_file(table.source, bulk))
    return {**table.contents, "scan": scan_sql(bulk, path), "places": list_of(places, "BIGINT")}


def _decoded(value: Any) -> Datum:
    return _READERS[value[0]](value[1]) if isinstance(value, list) else value


_databases: weakref.WeakKeyDictionary[Library, Database] = weakref.WeakKeyDictionary()
_spares: weakref.WeakKeyDictionary[Library, _Worker] = weakref.WeakKeyDictionary()
_databases_lock = threading.Lock()


def database_of(library: Library) -> Database:
    """The same for every caller. Its process ends with the library."""
    with _databases_lock:
        if library not in _databases:
            _databases[library] = Database(sql_tables(library), spare=_spares.pop(library, None))
        return _databases[library]


async def with_early_start(names: Iterable[str], read: Callable[[], Awaitable[Library]]) -> Library:
    """If the files are spreadsheets, the SQL process imports DuckDB while they are read."""
    if not any(suffix_of(name) in SHEET_SUFFIXES for name in names):
        return await read()
    worker = _Worker()
    try:
        library = await read()
    except BaseException:
        worker.kill()
        raise
    _spares[library] = worker
    return library

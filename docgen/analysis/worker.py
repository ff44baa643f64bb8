"""The process in which SQL runs. It is a script that imports nothing of docgen, so that it starts fast.

It reads a line of JSON with the tables and limits, then one for each query, and answers each with a line.
"""

import faulthandler
import json
import math
import os
import queue
import re
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

import duckdb

Node = dict[str, Any]
_ONLY_READING = "only one statement that reads is allowed: SELECT, WITH, FROM or PIVOT"
_LONGEST_WAIT_FOR_TABLES = 120  # seconds
_ROW_MAKERS = {"range", "generate_series", "unnest", "json_each", "json_tree"}
_ABOUT_THE_ENGINE = {"current_setting", "getvariable", "write_log", "json_serialize_plan"}
_INTERPOLATING = {"median", "quantile_cont"}
_AT_START: Node = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",
}
_ONCE_LOADED = (
    "threads = 1",  # with more, the order of groups and the last digits of a sum of floats differ from run to run
    "TimeZone = 'UTC'",
    "ieee_floating_point_ops = false",
    "error_on_division_by_zero = false",
    "enable_external_access = false",
    "lock_configuration = true",
)


class Refused(Exception):
    pass


class Engine:
    def __init__(self, setup: Node) -> None:
        self.limits, self.names = setup["limits"], setup["names"]
        self.connection = duckdb.connect(config=_AT_START)
        for table in setup["tables"]:
            self._load(table)
        ((held,),) = self._rows("SELECT sum(memory_usage_bytes) FROM duckdb_memory()")
        for setting in (f"memory_limit = '{held + self.limits['memory']}B'", *_ONCE_LOADED):
            self._rows(f"SET {setting}")

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        return self.connection.execute(sql, parameters).fetchall()

    def _load(self, table: Node) -> None:
        name, cells = table["name"], table["cells"]
        self._rows(f"CREATE TABLE {name} ({', '.join(map(' '.join, table['columns']))})")
        given = ", ".join(f"unnest({texts}) AS c{index}" for index, texts in enumerate(cells))
        if "scan" not in table:
            self._rows(f"INSERT INTO {name} SELECT {given}")
            return
        # A long table comes as a file, with blank lines in the places of the given cells.
        self._rows(f"INSERT INTO {name} SELECT {', '.join(table['from_bulk'])} FROM {table['scan']}")
        changes = ", ".join(f"{column} = given.c{index}" for index, (column, _) in enumerate(table["columns"]))
        self._rows(
            f"UPDATE {name} AS loaded SET {changes} "
            f"FROM (SELECT unnest({table['places']}) AS place, {given}) AS given WHERE loaded.rowid = given.place"
        )

    def answer(self, sql: str) -> Node:
        statements = self.connection.extract_statements(sql)
        if len(statements) != 1:
            raise Refused(_ONLY_READING)
        tree = self._tree(sql)
        if not (checked := tree or self._tree(_pivots_as_groups(sql))):
            raise Refused(_ONLY_READING)
        read = list(dict.fromkeys(self._tables_read(checked, frozenset())))
        self._rows("SELECT setseed(0)")
        exact = self._with_exact_quantiles(sql) if tree else sql
        names = self.connection.sql(sql).columns if exact != sql else None
        self._rows("BEGIN TRANSACTION READ ONLY")
        try:
            self.connection.execute(exact)
            headers = names or [column[0] for column in self.connection.description]
            rows = self.connection.fetchmany(self.limits["rows"] + 1)
        finally:
            self.connection.abort()
            self._rows("ROLLBACK")
        columns = list(map(_encoded, zip(*rows[: self.limits["rows"]], strict=True)))
        is_cut = len(rows) > self.limits["rows"]
        return {"headers": headers, "columns": columns, "is_cut": is_cut, "tables": read, "tree": tree}

    def _tree(self, sql: str) -> Node | None:
        parsed = json.loads(self._rows("SELECT json_serialize_sql(?)", sql)[0][0])
        return None if parsed["error"] else parsed["statements"][0]

    def _tables_read(self, node: Any, defined: frozenset[str]) -> Iterator[str]:
        """Refuses whatever else the statement would read or do. `defined` are the names of its WITH clauses."""
        if isinstance(node, list):
            for child in node:
                yield from self._tables_read(child, defined)
        elif isinstance(node, dict):
            _check_action(node)
            if node.get("type") == "RECURSIVE_CTE_NODE":
                defined |= {node["cte_name"].lower()}
            for entry in node.get("cte_map", {}).get("map", ()):
                yield from self._tables_read(entry["value"], defined)
                defined |= {entry["key"].lower()}
            if node.get("type") == "BASE_TABLE" and (node["schema_name"] or node["table_name"].lower() not in defined):
                yield self._known_table(node)
            yield from self._tables_read([child for key, child in node.items() if key != "cte_map"], defined)

    def _known_table(self, node: Node) -> str:
        name: str = node["table_name"].lower()
        if name not in self.names or node["schema_name"].lower() not in ("", "main"):
            written = ".".join(filter(None, (node["schema_name"], node["table_name"])))
            raise Refused(f'there is no table "{written}"; the tables are: {", ".join(self.names[:40]) or "none"}')
        return name

    def _with_exact_quantiles(self, sql: str) -> str:
        """DuckDB cuts a median to its column's decimals, so that the median of 1.5 and 1.6 would be 1.5."""
        if not re.search("median|tile_cont", sql, re.I):
            return sql
        tree = self._tree(sql)
        for call in [node for node in _nodes(tree) if node.get("function_name", "").lower() in _INTERPOLATING]:
            within_group = call.get("order_bys", {}).get("orders") if len(call["arguments"]) == 1 else None
            is_ordered = within_group and call["function_name"].lower() != "median"
            for argument in (within_group if is_ordered and within_group else call["arguments"])[:1]:
                given = argument["expression"]
                argument["expression"] = self._with_more_decimals(given)
                try:
                    statement = json.dumps({"error": False, "statements": [tree]})
                    ((widened,),) = self._rows("SELECT json_deserialize_sql(?)", statement)
                    self._rows(f"DESCRIBE {widened}")
                    sql = widened
                except duckdb.Error:  # a date or a text
                    argument["expression"] = given
        return sql

    def _with_more_decimals(self, expression: Node) -> Node:
        product: Node = (self._tree("SELECT x * 1.00") or {})["node"]["select_list"][0]
        product["arguments"][0]["expression"] = expression
        return product


def _nodes(tree: Any) -> Iterator[Node]:
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from _nodes(child)


def _check_action(node: Node) -> None:
    kind = str(node.get("type"))
    if kind.endswith("_NODE") and kind not in ("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE"):
        raise Refused(_ONLY_READING)
    if kind == "SHOW_REF" and not node.get("query"):
        raise Refused(_ONLY_READING)
    name = (node["function"] if kind == "TABLE_FUNCTION" else node).get("function_name", "").lower()
    if name in _ABOUT_THE_ENGINE or (kind == "TABLE_FUNCTION" and name not in _ROW_MAKERS):
        raise Refused(f"{name}() is not allowed: a query reads the sources' tables, and no file, network or setting")


def _pivots_as_groups(sql: str) -> str:
    """DuckDB shows no tree of a PIVOT whose columns depend on the data. With USING for ON it has the same parts."""
    text = sql.encode()  # tokens are placed by bytes
    edits: dict[int, tuple[int, bytes]] = {}
    pivots: list[dict[bytes, int] | None] = [None]  # for each open bracket, where its PIVOT's clauses start

    def close(clauses: dict[bytes, int] | None) -> None:
        if clauses and b"on" in clauses:
            edits[clauses[b"on"]] = (2, b"USING")
            if clauses.get(b"using", 0) > clauses[b"on"]:
                edits[clauses[b"using"]] = (5, b",")

    for start, kind in duckdb.tokenize(sql):
        word = re.compile(rb"\w*").findall(text, start, start + 20)[0].lower()
        if text[start : start + 1] == b"(":
            pivots.append(None)
        elif text[start : start + 1] == b")" and len(pivots) > 1:
            close(pivots.pop())
        elif kind == duckdb.token_type.keyword and word in (b"pivot", b"pivot_wider"):
            close(pivots[-1])
            pivots[-1] = {}
        elif kind == duckdb.token_type.keyword and pivots[-1] is not None:
            pivots[-1][word] = start
    close(pivots[0])
    for start, (length, new) in sorted(edits.items(), reverse=True):
        text = text[:start] + new + text[start + length :]
    return text.decode()


def _encoded(column: Sequence[Any]) -> list[Any]:
    """What JSON lacks is a pair of its type and its text. Times that are all midnight are dates."""
    has_times = any(isinstance(value, datetime) and value.time() != time() for value in column)

    def encoded(value: Any) -> Any:
        if isinstance(value, datetime):
            return ["datetime", str(value.replace(tzinfo=None))] if has_times else ["date", str(value.date())]
        if isinstance(value, date | Decimal):
            return [type(value).__name__, str(value)]
        if isinstance(value, float):
            return value if math.isfinite(value) else None
        if isinstance(value, list | tuple):
            return ", ".join(str(item) for item in value if item is not None)
        return value if value is None or isinstance(value, str | int) else str(value).removesuffix(", 0:00:00")

    return list(map(encoded, column))


def _reply(engine: Engine, sql: str) -> str:
    try:
        line = json.dumps(engine.answer(sql))
        if len(line) > engine.limits["result"]:
            raise Refused(f"the result is over the limit of {engine.limits['result']:,} characters; select less")
        return line
    except (duckdb.OutOfMemoryException, MemoryError):
        return json.dumps({"out_of_memory": True})
    except RecursionError:
        return json.dumps({"error": "the query is nested too deeply"})
    except (Refused, duckdb.Error, ValueError, OverflowError) as error:
        return json.dumps({"error": str(error).strip()[:1500]})


def _listen(requests: "queue.SimpleQueue[bytes]") -> None:
    """The input ends when the parent does, even in the middle of a query."""
    for length in sys.stdin.buffer:
        requests.put(sys.stdin.buffer.read(int(length)))
    os._exit(0)


def _next(requests: "queue.SimpleQueue[bytes]", seconds: float) -> Any:
    try:
        return json.loads(requests.get(timeout=seconds))
    except queue.Empty:
        os._exit(0)


def _send(reply: str) -> None:
    sys.stdout.buffer.write(b"%d\n%b" % (len(reply), reply.encode("ascii")))
    sys.stdout.buffer.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    engine = Engine(_next(requests, _LONGEST_WAIT_FOR_TABLES))
    _send("{}")
    while True:
        sql = _next(requests, engine.limits["idle_seconds"])
        faulthandler.dump_traceback_later(engine.limits["seconds"] + 10, exit=True)  # should the parent hang
        _send(_reply(engine, sql))
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main()

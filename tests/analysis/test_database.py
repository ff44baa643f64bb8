import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import psutil
import pytest

import docgen
from docgen.analysis.database import BadQuery, Database, Limits, database_of, with_early_start
from docgen.analysis.schema import Column, quoted, sql_tables
from docgen.sources.library import Library, SourceFile
from docgen.sources.readers import read_file
from docgen.sources.sql import literal

ORDERS = """\
Order,Zip,Region,Day,Shipped,Price,Units,Discount
1001,01067,NA,2024-01-05 00:00:00.000,2024-01-06 10:30,"$1,200.10",3,10%
1002,10115,EU,2024-02-11 00:00:00.000,NULL,$0.20,7,0%
C1003,80331,NULL,2025-03-01 00:00:00.000,2025-03-02 08:00,$19.99,pending,12.5%
1004,20095,EU,2025-03-09 00:00:00.000,2025-03-10 09:15,n/a,2,5%
Total,,,,,"$1,220.29",12,
"""
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"


def library_of(**files: str) -> Library:
    return Library([SourceFile(f"{name}.csv", read_file(f"{name}.csv", text.encode())) for name, text in files.items()])


def workers() -> set[psutil.Process]:
    found = set()
    for child in psutil.Process().children():
        try:
            found |= {child} if child.cmdline()[-1].endswith("worker.py") else set()
        except (psutil.Error, IndexError):
            continue
    return found


@pytest.fixture(scope="module")
def orders():
    database = Database(sql_tables(library_of(orders=ORDERS)))
    yield database
    database.close()


def test_columns_have_real_types_and_total_rows_stay_out(orders):
    (table,) = orders.tables
    assert table.columns == (
        Column("Order", "text"),
        Column("Zip", "text"),
        Column("Region", "text"),
        Column("Day", "date"),
        Column("Shipped", "timestamp"),
        Column("Price", "decimal", currency="USD"),
        Column("Units", "integer"),
        Column("Discount", "decimal", is_percent=True),
    )
    rows = orders.query("FROM orders ORDER BY rowid;").rows
    shipped = datetime(2024, 1, 6, 10, 30)
    assert rows[0] == ["1001", "01067", "NA", date(2024, 1, 5), shipped, Decimal("1200.10"), 3, Decimal("0.1")]
    assert (len(rows), table.row_count) == (4, 4)
    assert [rows[1][4], rows[2][2], rows[2][6], rows[3][5]] == [None] * 4
    assert table.warnings == {"Units": ('orders.csv: "pending" in row 4 of "Units" is not a number; it is left out.',)}


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("SELECT sum(Price * Units * (1 - Discount)) FROM orders", [[Decimal("3241.67")]]),
        ("SELECT sum(Price * Price * Price * Price) > 0 FROM orders", [[True]]),
        ("SELECT median(Price), median(Day) FROM orders WHERE Price < 99", [[Decimal("10.095"), date(2024, 8, 21)]]),
        ("SELECT quantile_cont(Price, 0.25) FILTER (Price < 99) FROM orders", [[Decimal("5.1475")]]),
        (
            "SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY Price) FROM orders WHERE Price < 99",
            [[Decimal("10.095")]],
        ),
        ("SELECT median(Price) OVER () FROM orders WHERE Price < 99 LIMIT 1", [[Decimal("10.095")]]),
        ("SELECT DISTINCT date_trunc('year', Day) FROM orders ORDER BY 1", [[date(2024, 1, 1)], [date(2025, 1, 1)]]),
        ("SELECT 1 / 0, 2.5 / 0, [1, 2]", [[None, None, "1, 2"]]),
        ("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2) FROM n", [[1], [2]]),
        (
            "WITH é AS (FROM orders WHERE Region = 'EU') PIVOT é ON year(Day) USING sum(Units) GROUP BY Region",
            [["EU", 7, 2]],
        ),
        ("FROM orders WHERE false", []),
    ],
)
def test_queries_give_exact_values(orders, sql, rows):
    assert orders.query(sql).rows == rows


def test_a_result_has_its_headers_tables_and_tree_and_is_cut_at_500_rows(orders):
    result = orders.query("WITH a AS (FROM ORDERS) SELECT median(Price) FROM a")
    assert (result.headers, result.tables, result.is_cut) == (["median(Price)"], orders.tables, False)
    assert result.tree["node"]["type"] == "SELECT_NODE"
    long = orders.query("FROM range(1000000000000)")
    assert (len(long.rows), long.is_cut, long.tables) == (500, True, [])


def test_errors_name_the_candidates(orders):
    with pytest.raises(BadQuery, match=r"(?s)Prize.*Price"):
        orders.query("SELECT Prize FROM orders")
    with pytest.raises(BadQuery, match='no table "sales"; the tables are: orders'):
        orders.query("FROM sales")
    with pytest.raises(BadQuery, match="syntax error"):
        orders.query("SELEC 1 FRM")


def test_the_profile_counts_and_ranks(orders):
    profiles = {profile.column.name: profile for profile in orders.profile(orders.tables[0])}
    region, day = profiles["Region"], profiles["Day"]
    assert (region.missing, region.distinct, region.frequent) == (1, 2, [("EU", 2), ("NA", 1)])
    assert (day.least, day.greatest) == (date(2024, 1, 5), date(2025, 3, 9))


def test_names_are_distinct_and_stay_text():
    table = 'a,A,"it\'s ""b"""\nx,1,2\ny,3,4\n'
    database = database_of(library_of(**{"Q1 Sales": table, "q1-sales": table, "q1_sales_2": table}))
    assert [table.name for table in database.tables] == ["q1_sales", "q1_sales_3", "q1_sales_2"]
    last = quoted(database.tables[0].columns[2].name)
    assert database.query(f"SELECT sum({last}), {literal(last)} FROM q1_sales").rows == [[6, last]]


@pytest.mark.parametrize(
    "sql",
    [
        "FROM read_csv('{kept}')",
        "FROM '{kept}'",
        "SELECT content FROM read_text('{kept}')",
        "FROM glob('{folder}/*')",
        "FROM query('FROM read_csv(''{kept}'')')",
        "PIVOT read_csv('{kept}') ON a USING count(*)",
        "COPY orders TO '{folder}/new.csv'",
        "COPY orders TO '{kept}'",
        "SELECT 1; COPY orders TO '{folder}/new.csv'",
        "EXPORT DATABASE '{folder}/new'",
        "ATTACH '{folder}/new.db'",
        "LOAD '{folder}/extension'",
        "SET enable_external_access = true",
        "PRAGMA version",
        "DROP TABLE orders",
        "WITH gone AS (DELETE FROM orders RETURNING *) FROM gone",
        "CREATE TABLE copy AS PIVOT orders ON Region",
        "SELECT current_setting('secret_directory')",
        "FROM pg_catalog.pg_settings",
        "WITH pg_settings AS (FROM pg_settings) FROM pg_settings",
        "FROM enable_logging()",
        "",
    ],
)
def test_sql_reads_the_tables_and_nothing_else(orders, tmp_path, sql):
    kept = tmp_path / "kept.csv"
    kept.write_text("a\nprivate\n")
    with pytest.raises(BadQuery, match=r"allowed|no table"):
        orders.query(sql.format(kept=kept, folder=tmp_path))
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(kept, "a\nprivate\n")]
    assert orders.query(f"SELECT count(*) FROM orders -- {tmp_path}").rows == [[4]]


def test_the_engine_itself_opens_no_file(tmp_path):
    import duckdb

    from docgen.analysis.worker import Engine

    (tmp_path / "kept.csv").write_text("a\n1\n")
    engine = Engine({"limits": {"memory": 2**27}, "names": [], "tables": []})
    for sql in (f"FROM '{tmp_path}/kept.csv'", f"COPY (SELECT 1) TO '{tmp_path}/new.csv'", "SET threads = 2"):
        with pytest.raises(duckdb.Error, match=r"disabled|locked"):
            engine.connection.execute(sql).fetchall()


@pytest.mark.parametrize(
    ("limits", "sql", "message"),
    [
        (Limits(seconds=0.3), ENDLESS, "limit of 0.3 s"),
        (Limits(memory=2**26), "SELECT count(DISTINCT range) FROM range(1000000000)", "limit of 64 MB"),
        (Limits(memory=2**26), "SELECT len(repeat('x', 400000000 + Units)) FROM orders", "limit of 64 MB"),
        (Limits(), "SELECT repeat('x', 3000000)", "limit of 2,000,000 characters"),
    ],
)
def test_a_query_past_a_limit_is_stopped_and_the_next_one_runs(limits, sql, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    database = Database(sql_tables(library_of(orders=ORDERS)), limits)
    with pytest.raises(BadQuery, match=message):
        database.query(sql)
    database.limits = Limits()
    assert database.query("SELECT count(*) FROM orders").rows == [[4]]
    assert not list(tmp_path.iterdir())


def test_the_process_starts_late_and_ends_when_cancelled_idle_or_dropped():
    before = workers()
    library = library_of(orders=ORDERS)
    assert database_of(library) is database_of(library)
    assert workers() <= before
    database_of(library).query("SELECT 1")
    (worker,) = workers() - before

    def cancel():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        database_of(library).query(ENDLESS, cancel)
    assert not worker.is_running()
    database_of(library).query("SELECT 2")
    idle = Database(database_of(library).tables, Limits(idle_seconds=0.2))
    del library
    assert workers() <= before
    idle.query("SELECT 1")
    while workers() - before:
        time.sleep(0.05)
    assert idle.query("SELECT 2").rows == [[2]]


def test_threads_get_their_own_answers(orders):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda n: orders.query(f"SELECT {n}").rows[0][0], range(40))) == list(range(40))


@pytest.mark.anyio
@pytest.mark.parametrize("has_ended", [False, True])
async def test_process_that_starts_while_a_sheet_is_read_answers_or_is_replaced(has_ended):
    async def read():
        started.extend(workers() - before)
        return library_of(orders=ORDERS)

    before, started = workers(), []
    library = await with_early_start(["orders.csv"], read)
    (early,) = started
    if has_ended:
        early.kill()
    assert database_of(library).query("SELECT count(*) FROM orders").rows == [[4]]
    assert (workers() - before == {early}) != has_ended
    database_of(library).close()


def test_a_script_with_no_main_guard_runs_once_and_leaves_no_orphan(tmp_path):
    (tmp_path / "script.py").write_text(
        "import os, threading, psutil\n"
        "from docgen.analysis.database import Database\n"
        "database = Database([])\n"
        "print(database.query('SELECT 42').rows[0][0], psutil.Process().children()[0].pid, flush=True)\n"
        "threading.Timer(0.2, os._exit, [0]).start()\n"
        f"database.query({ENDLESS!r})\n"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(docgen.__file__).parents[1])}
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, env=environment, capture_output=True, check=True)
    answer, pid = map(int, done.stdout.split())
    assert answer == 42
    for _ in range(400):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.05)
    pytest.fail("the worker outlived its parent")

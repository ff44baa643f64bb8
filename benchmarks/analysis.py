"""A million rows to a document against DuckDB alone, and a large workbook against another checkout.

python -m benchmarks.analysis OTHER_CHECKOUT [--python ITS_INTERPRETER]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

import psutil

from benchmarks.harness import cost_of, report
from benchmarks.reading import cost_of_reading

HEADERS = ("Order", "Date", "Region", "Units", "Amount")
QUERIES = (
    "SELECT Region, sum(Amount) AS Amount FROM sales GROUP BY 1 ORDER BY 2 DESC",
    "SELECT year(Date) AS Year, sum(Amount) AS Amount, sum(Units) AS Units FROM sales GROUP BY 1 ORDER BY 1",
    "SELECT Region, median(Amount) AS Median, count(DISTINCT Date) AS Days FROM sales GROUP BY 1 ORDER BY 1",
)
_DUCKDB_ALONE = """
import duckdb, sys
duckdb.execute("CREATE TABLE sales AS FROM read_csv(?)", [sys.argv[1]])
for query in sys.argv[2:]:
    print(duckdb.execute(query).fetchall())
"""


def sales(count: int) -> Iterator[tuple[int, date, str, int, float]]:
    rng, regions = random.Random(count), ("North", "South", "East", "West", "Central", "Islands")
    for order in range(1, count + 1):
        day = date(2021, 1, 1) + timedelta(rng.randrange(1461))
        yield order, day, rng.choice(regions), rng.randrange(1, 40), rng.randrange(100, 500_000) / 100


def write_csv(path: Path, count: int) -> Path:
    with path.open("w") as file:
        print(*HEADERS, sep=",", file=file)
        file.writelines(
            f"{order},{day},{region},{units},{amount:.2f}\n" for order, day, region, units, amount in sales(count)
        )
    return path


def write_workbook(path: Path, count: int) -> Path:
    import xlsxwriter

    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Sales")
        sheet.set_column("B:B", 12, book.add_format({"num_format": "dd/mm/yyyy"}))
        sheet.set_column("E:E", 12, book.add_format({"num_format": '"$"#,##0.00'}))
        for number, row in enumerate([HEADERS, *sales(count)]):
            sheet.write_row(number, 0, row)
    return path


def command_for(folder: Path, rows: int) -> list[object]:
    """It lacks only the folder to write to."""
    folder.mkdir()
    outline = [{"table": {"sql": query}} for query in QUERIES]
    source, brief = write_csv(folder / "sales.csv", rows), folder / "brief.json"
    brief.write_text(json.dumps({"title": "Sales", "sources": [source.name], "outline": outline}))
    return [sys.executable, "-m", "docgen", brief, "--format", "docx", "--quiet", "--output"]


def measure_csv(folder: Path) -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is not compiled at each start
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    short, long = command_for(folder / "short", 30), command_for(folder / "long", 1_000_000)
    alone = [sys.executable, "-c", _DUCKDB_ALONE, folder / "long/sales.csv", *QUERIES]
    # In turn, so that a busy moment of the machine falls on all.
    rounds = [
        [cost_of(command, repeats=1) for command in (alone, [*short, folder / f"s{n}"], [*long, folder / f"l{n}"])]
        for n in range(6)
    ]
    duckdb, start_up, ours = (min(costs).seconds for costs in zip(*rounds, strict=True))
    print(f"DuckDB alone: {duckdb:.2f} s; the same document from 30 rows: {start_up:.2f} s")
    report("a million rows: seconds", ours, round(3 * duckdb + 1, 2))
    report("a million rows: MB, with the SQL worker", peak_of_family([*long, folder / "out"]), 1000)


def peak_of_family(command: Sequence[object]) -> float:
    """The most megabytes that a process and its children hold at once."""
    peak = 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(member.memory_info().rss for member in (process, *process.children())))
            time.sleep(0.005)
    return peak / 1e6


def measure_workbook(folder: Path, other: Path, python: str) -> None:
    small, large = (write_workbook(folder / f"{count}.xlsx", count) for count in (10_000, 100_000))
    rounds = [
        (cost_of_reading(small), cost_of_reading(large, repeats=1), cost_of_reading(large, other, python, repeats=1))
        for _ in range(3)
    ]
    tenth, ours, theirs = map(min, zip(*rounds, strict=True))
    report(f"a workbook: {ours.seconds:.1f} s against {theirs.seconds:.1f} s", ours.seconds / theirs.seconds, 0.33)
    report("ten times the workbook: time", ours.seconds / tenth.seconds, 12)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("checkout", type=Path, help="the checkout to compare with")
    parser.add_argument("--python", default=sys.executable, help="an interpreter that has its dependencies")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure_csv(Path(scratch))
        measure_workbook(Path(scratch), arguments.checkout, arguments.python)

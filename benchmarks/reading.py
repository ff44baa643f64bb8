"""Time to read ordinary PDFs against another checkout, and time and memory as a source grows tenfold.

python -m benchmarks.reading OTHER_CHECKOUT [--python ITS_INTERPRETER] [--pdfs FILE ...]
"""

import argparse
import io
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import Cost, report
from benchmarks.scaling import phrase, source_of
from tests.builders import document, heading, paragraph, rendered, table

HERE = Path(__file__).parent.parent
# Run in a checkout, whose package is then the first on the path. The first reading pays for the imports.
_MEASURE = """
import pathlib, resource, sys, time
from docgen.sources.readers import extract
path, times = pathlib.Path(sys.argv[1]), []
for _ in range(int(sys.argv[2])):
    start = time.process_time()
    extract(path.name, path.read_bytes())
    times.append(time.process_time() - start)
print(min(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""
# A child's peak memory counts that of whoever forked it, so a small process does the forking.
_FORK = "import subprocess, sys; subprocess.run(sys.argv[1:], check=True)"


def cost_of_reading(path: Path, checkout: Path = HERE, python: str = sys.executable, repeats: int = 4) -> Cost:
    command = [python, "-c", _FORK, python, "-c", _MEASURE, str(path.resolve()), str(repeats)]
    return Cost(*map(float, subprocess.check_output(command, cwd=checkout).split()))


def report_of(sections: int, format: str) -> bytes:
    rng, blocks = random.Random(sections), []
    for _ in range(sections):
        rows = [[phrase(rng, 2), rng.randrange(10_000), rng.randrange(100)] for _ in range(8)]
        blocks += [heading(phrase(rng, 3)), *(paragraph(phrase(rng, 100) + ".") for _ in range(3))]
        blocks.append(table(["Item", "Units", "Shops"], rows))
    return rendered(document(*blocks), format)


def sheet_of(rows: int, format: str) -> bytes:
    import openpyxl

    rng = random.Random(rows)
    lines = [["Item", "Units", "Shops"], *([phrase(rng, 2), rng.randrange(10_000), n % 97] for n in range(rows))]
    if format == "csv":
        return "\n".join(",".join(map(str, line)) for line in lines).encode()
    book = openpyxl.Workbook()
    for line in lines:
        book.active.append(line)
    book.save(out := io.BytesIO())
    return out.getvalue()


def main(folder: Path, other: Path, python: str, pdfs: list[Path]) -> None:
    def saved(name: str, data: bytes) -> Path:
        (folder / name).write_bytes(data)
        return folder / name

    for path in pdfs or [saved("prose.pdf", source_of(50)), saved("tables.pdf", report_of(50, "pdf"))]:
        ours, theirs = cost_of_reading(path).seconds, cost_of_reading(path, other, python).seconds
        report(f"{path.name}: {ours:.3f} s against {theirs:.3f} s", ours / theirs, 2)
    kinds = [(format, report_of, 20) for format in ("pdf", "docx", "html", "md")]
    kinds += [(format, sheet_of, 2000) for format in ("csv", "xlsx")]
    for format, make, size in () if pdfs else kinds:
        paths = [saved(f"{n}.{format}", make(n, format)) for n in (size, size * 10)]
        # In turn, so that a busy moment of the machine falls on both.
        rounds = [[cost_of_reading(path) for path in paths] for _ in range(3)]
        small, large = map(min, zip(*rounds, strict=True))
        report(f"ten times the {format}: time", large.seconds / small.seconds, 12)
        report(f"ten times the {format}: memory", large.megabytes / small.megabytes, 12)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("checkout", type=Path, help="the checkout to compare with")
    parser.add_argument("--python", default=sys.executable, help="an interpreter that has its dependencies")
    parser.add_argument("--pdfs", type=Path, nargs="+", default=[], help="compare on these files, and do no more")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), arguments.checkout, arguments.python, arguments.pdfs)

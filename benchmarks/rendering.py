"""Whole-process rendering beside pandoc. Needs `pandoc` and `typst` on the PATH."""

import compileall
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import Cost, cost_of, report
from tests.builders import ROOT, document, heading, image, paragraph, table
from tests.stand_in import png, prose

FORMATS = ("docx", "html", "pdf", "pptx", "xlsx")
PANDOC_OPTIONS = {"docx": [], "html": ["--standalone", "--embed-resources"], "pdf": ["--pdf-engine=typst"]}
ROUNDS = 7


def write_inputs(folder: Path, scale: int) -> Path:
    """Per 200 sections: a heading and 120 words each, 20 tables of 15 × 5, and 20 pictures of 1 MB."""
    sections, markdown = [], ["% A Title"]
    vocabulary = prose("vocabulary", 3000).lower().replace(".", "").split()
    for number in range(200 * scale):
        words = [vocabulary[(number * 131 + index * index * 7) % len(vocabulary)] for index in range(120)]
        text = f"**{words[0]}** " + ". ".join(" ".join(words[start : start + 12]) for start in range(1, 120, 12)) + "."
        sections += [heading(f"Section {number}"), paragraph(text)]
        markdown += [f"# Section {number}", text]
        if number % 10 == 3:
            headers = ["Name", "A", "B", "C", "D"]
            rows = [[words[row], *(row * column * 17 for column in range(1, 5))] for row in range(15)]
            sections.append(table(headers, rows, f"Table of {number}"))
            markdown.append("\n".join(f"| {' | '.join(map(str, row))} |" for row in [headers, ["---"] * 5, *rows]))
        if number % 10 == 7:
            picture = png(size=(680, 510), noise_seed=number)
            sections.append(image(picture, caption=f"Picture {number}"))
            if scale == 1:
                (folder / f"{number}.png").write_bytes(picture)
                markdown.append(f"![Picture {number}]({number}.png)")
    (path := folder / f"x{scale}.json").write_text(json.dumps(document(*sections)))
    path.with_suffix(".md").write_text("\n\n".join(markdown))
    return path


def ours(path: Path, format: str) -> Cost:
    with tempfile.TemporaryDirectory(dir=path.parent) as output:  # or a later run would find its file already written
        return cost_of([sys.executable, "-m", "docgen", "render", path, "-f", format, "--embed", "-o", output], 1)


def pandoc(path: Path, format: str) -> Cost:
    source = [path.with_suffix(".md"), f"--resource-path={path.parent}"]
    return cost_of(["pandoc", *source, *PANDOC_OPTIONS[format], "-o", path.with_name(f"pandoc.{format}")], 1)


def main(folder: Path) -> None:
    compileall.compile_dir(ROOT / "docgen", quiet=1)  # as installing does
    compileall.compile_dir(ROOT / "docgen/renderers", quiet=1)
    small, large = write_inputs(folder, 1), write_inputs(folder, 10)
    runs = [*((ours, format) for format in FORMATS), *((pandoc, format) for format in PANDOC_OPTIONS)]
    # In rounds, so that a slow spell of the machine falls on all alike.
    rounds = [{run: run[0](small, run[1]) for run in runs} for _ in range(ROUNDS)]
    best = {run: min(costs[run] for costs in rounds) for run in runs}
    for format in FORMATS:
        cost = best[ours, format]
        if format in PANDOC_OPTIONS:
            theirs = best[pandoc, format].seconds
            report(f"{format}: {cost.seconds:.2f} s over pandoc's {theirs:.2f} s", cost.seconds / theirs, 1)
        else:
            report(f"{format}: {cost.seconds:.2f} s over our docx", cost.seconds / best[ours, "docx"].seconds, 1.5)
        tenfold = ours(large, format)
        report("  ten times the size, in time", tenfold.seconds / cost.seconds, 12)
        for path, used in ((small, cost), (large, tenfold)):
            allowed = 150 + 4 * path.stat().st_size / 2**20
            report(f"  {used.megabytes:.0f} MB at peak over the {allowed:.0f} MB allowed", used.megabytes / allowed, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

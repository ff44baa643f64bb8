"""Time, memory and input tokens as the sources and the document grow tenfold."""

import json
import random
import sys
import tempfile
from itertools import product
from pathlib import Path

from benchmarks.harness import cost_of, loopback_model, report
from tests.builders import document, heading, paragraph, rendered
from tests.stand_in import prose

VOCABULARY = prose("vocabulary", 20_000).lower().replace(".", "").split()


def phrase(rng: random.Random, words: int) -> str:
    """Some words are far commoner than others, as in a real text."""
    return " ".join(VOCABULARY[int(len(VOCABULARY) ** rng.random()) - 1] for _ in range(words))


def source_of(pages: int) -> bytes:
    rng = random.Random(pages)
    blocks = [[heading(phrase(rng, 3)), *(paragraph(phrase(rng, 100) + ".") for _ in range(5))] for _ in range(pages)]
    return rendered(document(*(block for page in blocks for block in page)), "pdf")


def main(folder: Path, url: str) -> None:
    measured = {}
    for pages in (100, 1000):
        (folder / f"{pages}.pdf").write_bytes(source_of(pages))
    for pages, sections in product((100, 1000), (50, 500)):
        rng, name = random.Random(0), f"{pages}-{sections}"
        entries = [{"paragraph": phrase(rng, 8)} for _ in range(sections)]
        (brief := folder / f"{name}.json").write_text(
            json.dumps({"outline": entries, "sources": [f"{pages}.pdf"], "language": "en"})
        )
        cost = cost_of(
            [sys.executable, "-m", "tests.tasks", brief, "--base-url", url, "-f", "md", "-q", "-o", folder / "out"], 1
        )
        tokens = json.loads((folder / f"out/{name}.run/report.json").read_text())["usage"]["input_tokens"]
        measured[pages, sections] = (*cost, tokens)
        print(f"{pages} pages, {sections} sections: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB, {tokens:,} tokens")
    for label, case in (("pages", (1000, 50)), ("sections", (100, 500)), ("both", (1000, 500))):
        for what, large, small in zip(("time", "memory", "tokens"), measured[case], measured[100, 50], strict=True):
            report(f"ten times the {label}: {what}", large / small, 12)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, loopback_model(0) as address:
        main(Path(scratch), address)

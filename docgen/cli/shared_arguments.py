"""The options that several commands take."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any


def above_zero(kind: Callable[[str], float], or_zero: bool = False) -> Callable[[str], Any]:
    def read(text: str) -> float:
        try:
            if 0 < (value := kind(text.lstrip("$"))) < float("inf") or (or_zero and value == 0):
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(
            f'"{text}" should be a {"whole " * (kind is int)}number {"of 0 or more" if or_zero else "above 0"}'
        )

    return read


def _price(text: str) -> tuple[float, float]:
    read, written = map(above_zero(float, or_zero=True), text.partition(",")[::2])
    return read, written


def add_reporting(parser: argparse.ArgumentParser, output: str = "DIR") -> Any:
    group = parser.add_argument_group("output")
    default = {"default": Path("output"), "help": "where to write (output)"} if output == "DIR" else {"required": True}
    group.add_argument("-o", "--output", type=Path, metavar=output, **default)
    group.add_argument("-q", "--quiet", action="store_true", help="no progress")
    group.add_argument("--strict", action="store_true", help="exit with 3 on warnings too")
    return group


def add_review(group: Any) -> None:
    group.add_argument("--review", action="store_true", help="also write a page of each claim beside its evidence")


def add_output(parser: argparse.ArgumentParser, styled: bool = True, has_claims: bool = True) -> None:
    group = add_reporting(parser)
    if has_claims:
        add_review(group)
    group.add_argument(
        "-f",
        "--format",
        action="append",
        metavar="LIST",
        help="txt, md, html, pdf, docx, xlsx, pptx, json or all (pdf)",
    )
    if styled:
        group.add_argument(
            "--theme", help="report, minimal, midnight, editorial, poster, lecture, storybook or a theme file"
        )
        group.add_argument(
            "--template",
            action="append",
            default=[],
            metavar="FILE",
            help="a .docx, .dotx, .pptx or .potx of your own",
        )
        group.add_argument("--embed", action="store_true", help="put the pictures inside the HTML file")


def add_models(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("models")
    group.add_argument("--model", metavar="NAME", help="the writer")
    group.add_argument("--judge-model", metavar="NAME", help="a vision model that checks the pictures")
    group.add_argument(
        "--image-model", metavar="NAME", help='the painter; or "drawings" by the writer, or "scenes" by the ray tracer'
    )
    group.add_argument("--base-url", metavar="URL", help="an OpenAI-compatible server")
    group.add_argument("--context", type=above_zero(int), metavar="TOKENS", help="the writer's context size")
    group.add_argument("--timeout", type=above_zero(float), metavar="SECONDS", help="for one call (300)")
    group.add_argument("--concurrency", type=above_zero(int), metavar="N", help="text calls in flight (10)")
    group.add_argument(
        "--requests-per-minute",
        type=above_zero(float),
        metavar="N",
        help="the provider's limit on text calls",
    )
    group.add_argument("--pictures-per-minute", type=above_zero(float), metavar="N", help="and on pictures")
    group.add_argument(
        "--prompt-syntax",
        choices=("sentences", "weights"),
        default="sentences",
        help="what the painter reads",
    )
    group.add_argument("--price", type=_price, metavar="IN,OUT", help="the writer's dollars per million tokens")
    group.add_argument("--picture-price", type=above_zero(float, True), metavar="DOLLARS", help="per picture")


def add_prompts(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("prompts and search")
    group.add_argument(
        "--search",
        choices=("draft", "standard", "thorough"),
        help="at most 1, 6 or 54 pictures drawn for one",
    )
    group.add_argument("--seed", type=int, metavar="N", help="another number gives another result")
    group.add_argument("--tuned", type=Path, metavar="FILE", help="prompts from docgen tune")
    group.add_argument("--prompts", type=Path, metavar="DIR", help="templates that replace docgen's own")


def add_spending(parser: argparse.ArgumentParser, whole_run: bool = True) -> None:
    group = parser.add_argument_group("spending")
    group.add_argument("--max-cost", type=above_zero(float, True), metavar="DOLLARS", help="(10)")
    for name in ("calls", "tokens", "pictures"):
        group.add_argument(f"--max-{name}", type=above_zero(int, True), metavar="N")
    if whole_run:
        group.add_argument("--dry-run", action="store_true", help="estimate, and spend nothing")
        group.add_argument("--fresh", action="store_true", help="ignore what earlier runs finished")


def add_deadline(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--deadline", type=above_zero(float), metavar="SECONDS", help="deliver what is finished by then"
    )


def add_brief(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("brief", nargs="?", type=Path, metavar="BRIEF", help="a YAML or JSON file")
    parser.add_argument("-p", "--prompt", help="a prompt in place of a brief")
    parser.add_argument(
        "--source", action="append", default=[], metavar="PATH", help="a file, folder or pattern to draw on"
    )
    parser.add_argument("--no-check", action="store_true", help="check claims by rules alone, at no call")


def add_cluster(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--temporal", required=True, metavar="HOST:PORT")
    parser.add_argument("--store", required=True, metavar="URL", help="a folder or fsspec URL that all workers share")
    parser.add_argument("--namespace", default="default")
    parser.add_argument("--task-queue", default="docgen")

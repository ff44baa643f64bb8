"""The commands and their options."""

import argparse
import difflib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from docgen.files.reading import is_markdown

_EXAMPLES = """\
other commands (each takes --help):
  init        copy a sample that runs
  doctor      try the models that are set, and say what works
  plan        write the planned skeleton as a brief to edit and run
  render      render a Markdown file or a document JSON; calls no model
  sources     show what is read from files
  check       check any draft against its sources
  refresh     bring a finished document up to date with new data
  revise      change a finished document as an instruction asks
  illustrate  search for one picture and show every candidate
  tune        learn better prompts from examples
  mcp         serve an agent over the Model Context Protocol
  worker      serve documents from a Temporal server
  submit      send briefs to those workers

examples:
  docgen init story && docgen story.yaml --format pdf
  docgen -p "A report on our third quarter" --source figures/ --format docx,pptx
  docgen -p "A bedtime story about a fox, with 4 illustrations" --base-url http://localhost:11434/v1

With OPENAI_API_KEY, OPENAI_BASE_URL or --base-url, that server writes. With none, the built-in
engine arranges your sources. Exit status: 0 done, 1 nothing made, 2 bad input, 3 failed sections.
"""


def _above_zero(kind: Callable[[str], float], or_zero: bool = False) -> Callable[[str], Any]:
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
    read, written = map(_above_zero(float, or_zero=True), text.partition(",")[::2])
    return read, written


def _reporting(parser: argparse.ArgumentParser, output: str = "DIR") -> Any:
    group = parser.add_argument_group("output")
    default = {"default": Path("output"), "help": "where to write (output)"} if output == "DIR" else {"required": True}
    group.add_argument("-o", "--output", type=Path, metavar=output, **default)
    group.add_argument("-q", "--quiet", action="store_true", help="no progress")
    group.add_argument("--strict", action="store_true", help="exit with 3 on warnings too")
    return group


def _review(group: Any) -> None:
    group.add_argument("--review", action="store_true", help="also write a page of each claim beside its evidence")


def _output(parser: argparse.ArgumentParser, styled: bool = True, has_claims: bool = True) -> None:
    group = _reporting(parser)
    if has_claims:
        _review(group)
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


def _models(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("models")
    group.add_argument("--model", metavar="NAME", help="the writer")
    group.add_argument("--judge-model", metavar="NAME", help="a vision model that checks the pictures")
    group.add_argument(
        "--image-model", metavar="NAME", help='the painter; or "drawings" by the writer, or "scenes" by the ray tracer'
    )
    group.add_argument("--base-url", metavar="URL", help="an OpenAI-compatible server")
    group.add_argument("--context", type=_above_zero(int), metavar="TOKENS", help="the writer's context size")
    group.add_argument("--timeout", type=_above_zero(float), metavar="SECONDS", help="for one call (300)")
    group.add_argument("--concurrency", type=_above_zero(int), metavar="N", help="text calls in flight (10)")
    group.add_argument(
        "--requests-per-minute",
        type=_above_zero(float),
        metavar="N",
        help="the provider's limit on text calls",
    )
    group.add_argument("--pictures-per-minute", type=_above_zero(float), metavar="N", help="and on pictures")
    group.add_argument(
        "--prompt-syntax",
        choices=("sentences", "weights"),
        default="sentences",
        help="what the painter reads",
    )
    group.add_argument("--price", type=_price, metavar="IN,OUT", help="the writer's dollars per million tokens")
    group.add_argument("--picture-price", type=_above_zero(float, True), metavar="DOLLARS", help="per picture")


def _prompts(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("prompts and search")
    group.add_argument(
        "--search",
        choices=("draft", "standard", "thorough"),
        help="at most 1, 6 or 54 pictures drawn for one",
    )
    group.add_argument("--seed", type=int, metavar="N", help="another number gives another result")
    group.add_argument("--tuned", type=Path, metavar="FILE", help="prompts from docgen tune")
    group.add_argument("--prompts", type=Path, metavar="DIR", help="templates that replace docgen's own")


def _spending(parser: argparse.ArgumentParser, whole_run: bool = True) -> None:
    group = parser.add_argument_group("spending")
    group.add_argument("--max-cost", type=_above_zero(float, True), metavar="DOLLARS", help="(10)")
    for name in ("calls", "tokens", "pictures"):
        group.add_argument(f"--max-{name}", type=_above_zero(int, True), metavar="N")
    if whole_run:
        group.add_argument("--dry-run", action="store_true", help="estimate, and spend nothing")
        group.add_argument("--fresh", action="store_true", help="ignore what earlier runs finished")


def _deadline(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--deadline", type=_above_zero(float), metavar="SECONDS", help="deliver what is finished by then"
    )


def _brief(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("brief", nargs="?", type=Path, metavar="BRIEF", help="a YAML or JSON file")
    parser.add_argument("-p", "--prompt", help="a prompt in place of a brief")
    parser.add_argument(
        "--source", action="append", default=[], metavar="PATH", help="a file, folder or pattern to draw on"
    )
    parser.add_argument("--no-check", action="store_true", help="check claims by rules alone, at no call")


def _cluster(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--temporal", required=True, metavar="HOST:PORT")
    parser.add_argument("--store", required=True, metavar="URL", help="a folder or fsspec URL that all workers share")
    parser.add_argument("--namespace", default="default")
    parser.add_argument("--task-queue", default="docgen")


def _parsers() -> dict[str, argparse.ArgumentParser]:
    parsers: dict[str, argparse.ArgumentParser] = {}

    def command(
        name: str,
        handler: str,
        description: str,
        example: str,
        *groups: Callable[[argparse.ArgumentParser], Any],
    ) -> argparse.ArgumentParser:
        parsers[name] = parser = argparse.ArgumentParser(
            f"docgen {name}".strip(),
            "%(prog)s " + example.partition("\n")[0],
            description,
            example.partition("\n")[2],
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        parser.set_defaults(handler=handler)
        for group in groups:
            group(parser)
        return parser

    parser = command(
        "",
        "generating.generate",
        "Turn a short brief into a finished, illustrated document.",
        f'BRIEF | -p "PROMPT" [OPTIONS]\n{_EXAMPLES}',
        _brief,
        _deadline,
        _output,
        _models,
        _prompts,
        _spending,
    )
    parser.add_argument("--version", action="store_true", help="print the version")

    parser = command("init", "local.init", "Copy a sample that runs.", "[story|report] [-o DIR]")
    parser.add_argument("sample", nargs="?", choices=("story", "report"), default="story")
    parser.add_argument("-o", "--output", type=Path, default=Path(), metavar="DIR", help="where to put it (here)")

    parser = command(
        "doctor",
        "doctor.doctor",
        "Make the smallest real call for each role, and say what works. One small picture is paid for.",
        "[OPTIONS]\nexample:\n  docgen doctor --base-url http://localhost:11434/v1 --model gemma3\n\n"
        "Exit status: 0 documents can be made, 1 the writer does not work, 3 something else does not.",
        _models,
    )
    parser.set_defaults(quiet=True)
    parser.add_argument("--json", action="store_true", help="print the checks as JSON")
    parser.add_argument("--strict", action="store_true", help="exit with 3 on warnings too")

    parser = command(
        "render",
        "local.render",
        "Render a Markdown file or a document JSON. No model is called.",
        "FILE.md | DOCUMENT.json [OPTIONS]",
        lambda parser: _output(parser, has_claims=False),
    )
    parser.add_argument("document", type=Path, metavar="FILE")

    parser = command("sources", "sources.show", "Show what is read from files. No model is called.", "PATH… [--json]")
    parser.add_argument("paths", nargs="+", metavar="PATH")
    parser.add_argument("--json", action="store_true", help="print every passage and row")
    parser.add_argument("--encoding", metavar="NAME", help="of text files, such as cp1250")

    parser = command(
        "check",
        "checking.check",
        "Check a draft against its sources. Exits with 3 if a claim fails. The draft is not changed.",
        "DRAFT --source PATH… [OPTIONS]\nexample:\n  docgen check report.docx --source figures.xlsx notes/ --review",
        lambda parser: _review(_reporting(parser)),
        _models,
        _spending,
    )
    parser.add_argument("draft", type=Path, metavar="DRAFT", help="any file that can be a source, or a document JSON")
    parser.add_argument(
        "--source", action="extend", nargs="+", required=True, metavar="PATH", help="files, folders or patterns"
    )
    parser.add_argument("--json", action="store_true", help="print every claim with its verdict and evidence")

    command(
        "plan",
        "planning.plan",
        "Write the planned skeleton as a brief to edit and run.",
        "BRIEF [OPTIONS]",
        _brief,
        _reporting,
        _models,
        _prompts,
        _spending,
    )

    parser = command(
        "revise",
        "generating.revise",
        "Add, remove, move or rewrite sections, and update what depends on them. All else stays as it is.",
        'DOCUMENT.json "INSTRUCTION" [--section ID-OR-HEADING]\nexamples:\n'
        '  docgen revise output/report.json "drop the risks, and make figure 2 a bar chart"\n'
        '  docgen revise output/report.json --section Outlook "more cautious"',
        lambda parser: _output(parser, styled=False),
        _models,
        lambda parser: _spending(parser, whole_run=False),
    )
    parser.set_defaults(output=None)
    parser.add_argument("document", type=Path, metavar="DOCUMENT.json")
    parser.add_argument("instruction", nargs="?", default="", metavar="INSTRUCTION")
    parser.add_argument("-s", "--section", action="append", metavar="ID-OR-HEADING", help="rewrite or redraw only this")
    parser.add_argument("--pick", metavar="CANDIDATE", help="another candidate of a picture, such as 1.0")

    parser = command(
        "refresh",
        "refreshing.refresh",
        "Run a document's queries on new data, and rewrite only the sentences that have become untrue.",
        "DOCUMENT.json [--source PATH…]\nexamples:\n  docgen refresh output/report.json\n"
        "  docgen refresh output/report.json --source sales-april.csv",
        lambda parser: _output(parser, styled=False),
        _models,
        lambda parser: _spending(parser, whole_run=False),
    )
    parser.set_defaults(output=None)
    parser.add_argument("document", type=Path, metavar="DOCUMENT.json")
    parser.add_argument(
        "--source", action="extend", nargs="+", default=[], metavar="PATH", help="files that stand in for the old ones"
    )
    parser.add_argument("--dry-run", action="store_true", help="try the queries, estimate, and spend nothing")

    parser = command(
        "illustrate",
        "illustrating.illustrate",
        "Search for one picture, and keep every candidate on a contact sheet.",
        '"PROMPT" [OPTIONS]\nexamples:\n  docgen illustrate "a fox by a campfire at night"\n'
        '  docgen illustrate "a fox by a campfire at night" --note "warmer light"',
        _reporting,
        _models,
        _prompts,
        _spending,
    )
    parser.add_argument("prompt", metavar="PROMPT")
    parser.add_argument("--style", default="")
    parser.add_argument("--theme", help="whose colours and font a drawing takes")
    parser.add_argument("--pick", metavar="CANDIDATE", help="take this candidate of the last search, such as 1.0")
    parser.add_argument("--note", help="go on with the last search, with this wish")

    parser = command(
        "tune",
        "tuning.tune",
        "Learn rules and demonstrations for docgen's prompts.",
        "EXAMPLES.yaml -o TUNED.json [OPTIONS]",
        lambda parser: _reporting(parser, "TUNED.json"),
        _models,
        _prompts,
        _spending,
    )
    parser.add_argument("examples", type=Path, metavar="EXAMPLES.yaml")
    parser.add_argument("--target", choices=("pictures", "writing"), default="pictures")
    parser.add_argument("--steps", type=_above_zero(int), default=3, metavar="N", help="(3)")

    parser = command(
        "mcp",
        "serving.serve",
        "Serve an agent over the Model Context Protocol, on stdin and stdout. It needs no model.",
        "--root DIR [OPTIONS]",
        _models,
        lambda parser: _spending(parser, whole_run=False),
    )
    parser.add_argument("--root", type=Path, required=True, metavar="DIR", help="the only folder that it may use")

    command(
        "worker",
        "cluster.worker",
        "Serve documents from a Temporal server.",
        "--temporal HOST:PORT --store URL [OPTIONS]",
        _cluster,
        _models,
    )
    parser = command(
        "submit",
        "cluster.submit",
        "Send briefs to the workers.",
        "BRIEF... --temporal HOST:PORT --store URL [--wait] [OPTIONS]",
        _cluster,
        _deadline,
        _output,
        _prompts,
        lambda parser: _spending(parser, whole_run=False),
    )
    parser.add_argument("briefs", nargs="+", type=Path, metavar="BRIEF")
    parser.add_argument("--wait", action="store_true", help="wait for the documents and write their files")
    parser.add_argument("--fresh", action="store_true", help="ignore what earlier runs finished")
    return parsers


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parsers = _parsers()
    name = argv[0] if argv and argv[0] in parsers else ""
    parser = parsers[name]
    if not argv:
        parser.print_help()
        parser.exit(2)
    if (
        not name
        and not Path(argv[0]).suffix
        and (meant := difflib.get_close_matches(argv[0], parsers, 1, 0.7))
        and not Path(argv[0]).exists()
    ):
        parser.error(f'unknown command "{argv[0]}". Did you mean "{meant[0]}"?')
    arguments, unknown = parser.parse_known_intermixed_args(argv[bool(name) :])
    if unknown:
        meant = difflib.get_close_matches(unknown[0].partition("=")[0], parser._option_string_actions, 1)
        parser.error(f"unknown argument {unknown[0]}." + (f" Did you mean {meant[0]}?" if meant else ""))
    if getattr(arguments, "version", False):
        arguments.handler = "local.version"
    elif not name and arguments.brief and is_markdown(arguments.brief):
        if arguments.prompt or arguments.source or arguments.dry_run or arguments.review:
            parser.error("a Markdown file is converted as it stands. To write from it, give it with --source and -p.")
        arguments.handler, arguments.document = "local.convert", arguments.brief
    return arguments

"""The commands, each with its own options."""

import argparse
import difflib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from docgen.cli import shared_arguments as shared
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
        shared.add_brief,
        shared.add_deadline,
        shared.add_output,
        shared.add_models,
        shared.add_prompts,
        shared.add_spending,
    )
    parser.add_argument("--version", action="store_true", help="print the version")

    parser = command("init", "local.init", "Copy a sample that runs.", "[story|report|monthly] [-o DIR]")
    parser.add_argument("sample", nargs="?", choices=("story", "report", "monthly"), default="story")
    parser.add_argument("-o", "--output", type=Path, default=Path(), metavar="DIR", help="where to put it (here)")

    parser = command(
        "doctor",
        "doctor.doctor",
        "Make the smallest real call for each role, and say what works. One small picture is paid for.",
        "[OPTIONS]\nexample:\n  docgen doctor --base-url http://localhost:11434/v1 --model gemma3\n\n"
        "Exit status: 0 documents can be made, 1 the writer does not work, 3 something else does not.",
        shared.add_models,
    )
    parser.set_defaults(quiet=True)
    parser.add_argument("--json", action="store_true", help="print the checks as JSON")
    parser.add_argument("--strict", action="store_true", help="exit with 3 on warnings too")

    parser = command(
        "render",
        "local.render",
        "Render a Markdown file or a document JSON. No model is called.",
        "FILE.md | DOCUMENT.json [OPTIONS]",
        lambda parser: shared.add_output(parser, has_claims=False),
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
        lambda parser: shared.add_review(shared.add_reporting(parser)),
        shared.add_models,
        shared.add_spending,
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
        shared.add_brief,
        shared.add_reporting,
        shared.add_models,
        shared.add_prompts,
        shared.add_spending,
    )

    parser = command(
        "revise",
        "generating.revise",
        "Add, remove, move or rewrite sections, and update what depends on them. All else stays as it is.",
        'DOCUMENT.json "INSTRUCTION" [--section ID-OR-HEADING]\nexamples:\n'
        '  docgen revise output/report.json "drop the risks, and make figure 2 a bar chart"\n'
        '  docgen revise output/report.json --section Outlook "more cautious"',
        lambda parser: shared.add_output(parser, styled=False),
        shared.add_models,
        lambda parser: shared.add_spending(parser, whole_run=False),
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
        lambda parser: shared.add_output(parser, styled=False),
        shared.add_models,
        lambda parser: shared.add_spending(parser, whole_run=False),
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
        shared.add_reporting,
        shared.add_models,
        shared.add_prompts,
        shared.add_spending,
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
        lambda parser: shared.add_reporting(parser, "TUNED.json"),
        shared.add_models,
        shared.add_prompts,
        shared.add_spending,
    )
    parser.add_argument("examples", type=Path, metavar="EXAMPLES.yaml")
    parser.add_argument("--target", choices=("pictures", "writing"), default="pictures")
    parser.add_argument("--steps", type=shared.above_zero(int), default=3, metavar="N", help="(3)")

    parser = command(
        "mcp",
        "serving.serve",
        "Serve an agent over the Model Context Protocol, on stdin and stdout. It needs no model.",
        "--root DIR [OPTIONS]",
        shared.add_models,
        lambda parser: shared.add_spending(parser, whole_run=False),
    )
    parser.add_argument("--root", type=Path, required=True, metavar="DIR", help="the only folder that it may use")

    command(
        "worker",
        "cluster.worker",
        "Serve documents from a Temporal server.",
        "--temporal HOST:PORT --store URL [OPTIONS]",
        shared.add_cluster,
        shared.add_models,
    )
    parser = command(
        "submit",
        "cluster.submit",
        "Send briefs to the workers.",
        "BRIEF... --temporal HOST:PORT --store URL [--wait] [OPTIONS]",
        shared.add_cluster,
        shared.add_deadline,
        shared.add_output,
        shared.add_prompts,
        lambda parser: shared.add_spending(parser, whole_run=False),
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

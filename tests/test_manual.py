"""The manual's examples. They start from the samples, and those of one page run in order in one folder.

A comment before a block says why it is not run, as in `<!-- needs a model -->`. Its commands must still parse.
"""

import re
import shlex
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pytest
from markdown_it import MarkdownIt

from docgen.cli.arguments import parse
from tests.builders import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "samples/gallery/README.md"]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


class Example(NamedTuple):
    language: str
    text: str
    is_excused: bool


def examples_in(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [
        Example(token.info, token.content, before.type == "html_block" and before.content.startswith("<!--"))
        for before, token in pairwise(tokens)
        if token.type == "fence" and token.level == 0
    ]


def arguments_of(command):
    """None for a command of another program."""
    program, *arguments = shlex.split(command, comments=True)
    return arguments if program == "docgen" else None


def commands_in(example):
    return re.split(r"\n| && ", example.text.strip()) if example.language == "sh" else []


@each_page
def test_examples_that_need_no_model_run(page, cli, small_pictures):
    def run(command):
        if (arguments := arguments_of(command)) is None:
            return subprocess.run(command, shell=True, check=True)
        status, _, errors = cli(*arguments)
        stated = re.search(r"# exits with (\d)", command)
        assert status == (int(stated[1]) if stated else 0), f"{command}\n{errors}"

    for sample in ("story", "report", "monthly"):
        run(f"docgen init {sample}")
    shutil.copytree(ROOT / "samples", "samples")
    for example in examples_in(page):
        if name := re.match(r"(?:# |<!-- )([\w-]+\.\w+)", example.text):  # a file that a later command reads
            Path(name[1]).write_text(example.text, encoding="utf-8")
        if example.is_excused:
            continue
        for command in commands_in(example):
            run(command)
        if example.language == "python":
            exec(example.text, {})
        elif example.language == "yaml" and not name and re.search("^(prompt|outline):", example.text, re.M):
            Path("example.yaml").write_text(example.text, encoding="utf-8")
            run("docgen example.yaml --format html")


@each_page
def test_commands_exist_with_their_options(page):
    commands = [command for example in examples_in(page) for command in commands_in(example)]
    for arguments in filter(None, map(arguments_of, commands)):
        assert parse(arguments).handler


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    inline = (
        child for token in MarkdownIt().enable("table").parse(page.read_text("utf-8")) for child in token.children or ()
    )
    for link in filter(None, (token.attrs.get("href") or token.attrs.get("src") for token in inline)):
        if "://" not in link:
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists() and (not anchor or anchor in anchors_of(target)), link

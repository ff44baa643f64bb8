"""The commands that need no model."""

import argparse
from importlib.resources import as_file, files
from pathlib import Path

from docgen.cli import DONE
from docgen.cli.reporting import conclude, say
from docgen.errors import InputError
from docgen.files.names import stem_of
from docgen.files.output import RUN_SUFFIX, File, check_writable, save_files


def version(_: argparse.Namespace) -> int:
    from importlib.metadata import version

    print(f"docgen {version('docgen-illustrated')}")
    return DONE


def init(arguments: argparse.Namespace) -> int:
    check_writable(arguments.output)
    with as_file(files("docgen.samples") / f"{arguments.sample}.yaml") as brief:
        sources = sorted(path for path in brief.with_suffix("").rglob("*") if path.is_file())
        copies = [File(path.relative_to(brief.parent).as_posix(), "", path.read_bytes()) for path in (brief, *sources)]
    for copy in copies:
        if (target := arguments.output / copy.name).exists() and (target.is_dir() or target.read_bytes() != copy.data):
            raise InputError(f"{target} exists and is not replaced. Choose another folder with -o.")
    paths, _ = save_files(copies, arguments.output)
    say(f"Now run: docgen {paths[0]} --format pdf")
    print(*paths, sep="\n")
    return DONE


def convert(arguments: argparse.Namespace) -> int:
    say(
        f"{arguments.document} is Markdown, not a brief, so it is converted as it stands and no model is called. "
        f'To write from it, run: docgen -p "…" --source {arguments.document}'
    )
    return render(arguments)


def render(arguments: argparse.Namespace) -> int:
    from docgen.renderers import rendering

    path: Path = arguments.document
    check_writable(arguments.output)
    rendered = rendering.render(
        path,
        arguments.format or "pdf",
        theme=arguments.theme,
        templates=arguments.template,
        embed=arguments.embed,
        stem=stem_of(path),
    )
    own_json = arguments.output / f"{stem_of(path)}.json"
    wanted = [file for file in rendered if file.name != own_json.name or own_json.resolve() != path.resolve()]
    inputs = [path, *map(Path, arguments.template)]
    paths, notices = save_files(wanted, arguments.output, inputs, arguments.output / f"{stem_of(path)}{RUN_SUFFIX}")
    return conclude(arguments, paths, [*rendered.warnings, *notices], rendered.errors)

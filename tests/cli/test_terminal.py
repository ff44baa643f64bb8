"""Whatever a command prints and wherever that leads, it ends without a traceback and leaves the terminal alone."""

import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from docgen.cli import local, main
from docgen.cli.reporting import progress_bar, say
from docgen.cli.terminal import guarded_output, printable
from docgen.runs.events import Progress
from tests.builders import start_docgen
from tests.stand_in import Raw, error, said

HOSTILE = "a\x1b]0;title\x07\x1b[2J\x9b1m\rb\u202ec\u2066d"
STEERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# What each system allows: bytes that are not UTF-8, half an emoji, or neither.
ODD_NAME = {"win32": "a\ud83d\u202e", "darwin": "a\x1b[2J\r\u202e"}.get(sys.platform, "caf\udce9\x1b[2J\r\u202e")
TWO = "outline:\n  - paragraph: Good\n  - paragraph: Bad\n"


def test_controls_are_spelt_out_and_all_else_stays():
    assert printable("\x1b[31mred\x1b[0m\r\n\x1b[2J\r\u202e\ud83d") == "red\n" + r"\x1b[2J\r\u202e\ud83d"
    assert printable(ordinary := "é\tمی\u200cخواهم\u200f 👩\u200d🚀\n") == ordinary


@pytest.mark.parametrize(
    "reply",
    [
        error(400, f"No \ud83d {HOSTILE}"),
        error(401, f"No \ud83d {HOSTILE}"),
        error(500, f"No \ud83d {HOSTILE}", {"Retry-After": "9999"}),
        Raw(200, {"error": f"No \ud83d {HOSTILE}"}),
        said(f'{{"text": [{{"\ud83d {HOSTILE}'),
        said("", refusal=f"No \ud83d {HOSTILE}"),
        said('{"text": "It holds \ud83d and \\ud83d."}'),
    ],
)
def test_half_an_emoji_and_controls_from_a_server_do_no_harm(cli, server, monkeypatch, reply):
    monkeypatch.setattr("docgen.runs.gate._LONGEST_BACKOFF", 0)
    Path("brief.yaml").write_text(TWO)
    server.on["write_paragraph"] = lambda request: reply if request.hint != "Good" else None
    status, out, err = cli("brief.yaml", "--base-url", server.url, "--model", "stand-in", "--format", "txt", "--review")
    assert not STEERS.search(out + err)
    assert status == 1 if reply.status > 400 else "brief.txt" in out


def test_every_command_takes_odd_file_names(cli, tmp_path):
    (folder := Path(ODD_NAME)).mkdir()
    source, brief, draft = (folder / f"{ODD_NAME}.{suffix}" for suffix in ("csv", "yaml", "md"))
    source.write_text("Region,Sales\nNorth,12\nSouth,30\n")
    brief.write_text("sources: '*.csv'\noutline:\n  - table: Sales by region\n")
    draft.write_text("North sold 12.\n")

    def run(*arguments, status=0):
        ended, out, err = cli(*arguments)
        assert ended == status and not STEERS.search(out + err), err
        return out

    assert "rows of data: 2" in run("sources", source) and json.loads(run("sources", folder, "--json"))["sources"]
    assert "0 contradicted" in run("check", draft, "--source", source, "--review", "-o", folder / "checked")
    run("render", draft, "--format", "all", "-o", folder / "rendered")
    run("init", "-o", folder / "sample")
    run("plan", brief, "-o", "planned")
    run(*Path("planned").glob("*.yaml"), "--format", "txt", "-o", "planned")
    run("-p", f"Sales {ODD_NAME}", "--source", source, "--format", "txt", "-o", "prompted")
    run(brief, "--format", "txt", "--review")
    source.write_text("Region,Sales\nNorth,12\nSouth,65\n")
    run("refresh", *Path("output").glob("*.json"))
    assert "65" in next(Path("output").glob("*.txt")).read_text("utf-8")
    for command in ("render", "sources", "refresh", "tune", "plan", f"--{ODD_NAME}"):
        run(command, f"lost-{ODD_NAME}.json", status=2)


def test_half_a_character_in_an_option_is_dropped(cli, server):
    Path("brief.yaml").write_text(TWO)
    model, half = ("--base-url", server.url, "--model", "stand-in"), "caf\udce9!"
    assert cli("brief.yaml", *model, "--format", "txt")[0] == 0
    cli("revise", "output/brief.json", half, *model)
    assert "caf!" in server.asked("plan_edits")[0].text
    drawing = ("illustrate", half, "--style", half, *model, "--image-model", "painter", "--search", "draft")
    assert cli(*drawing)[0] == 0 and cli(*drawing, "--note", half)[0] == 0


class Console(io.StringIO):
    def isatty(self):
        return True


def test_progress_bar_draws_but_lets_no_message_steer(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", console := Console())
    with guarded_output(), progress_bar(quiet=False) as show:
        show(Progress(HOSTILE, 50, "content"))
        say(HOSTILE)
    shown = console.getvalue()
    assert "50%" in shown and "\x1b[" in shown
    assert not any(code in shown for code in ("\x1b]", "\x1b[2J", "\x9b", "\u202e"))


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_narrow_console_shows_what_it_can(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), encoding))
    (tmp_path / "notes.txt").write_text("Łódź is far from 東京.", "utf-8")
    assert main(["sources", str(tmp_path / "notes.txt")]) == 0
    assert rb"is far from \u6771\u4eac" in console.buffer.getvalue()


class Full(io.StringIO):
    def write(self, text):
        raise OSError(28, "No space left on device")


@pytest.mark.parametrize(("stream", "status"), [("stdout", 1), ("stderr", 0)])
def test_full_stream_costs_no_file(cli, monkeypatch, stream, status):
    Path("brief.yaml").write_text("outline:\n  - paragraph: {text: Hello.}\n")
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, Full())
        ended, _, err = cli("brief.yaml", "--format", "txt")
    assert ended == status and Path("output/brief.txt").exists()
    assert ("stdout cannot be written: No space left on device." in err) == (stream == "stdout")


def test_help_that_cannot_be_written_is_an_error(monkeypatch):
    monkeypatch.setattr(sys, "stdout", Full())
    assert main(["--help"]) == 1


def test_closed_streams_cost_no_file(cli, monkeypatch):
    Path("brief.yaml").write_text("outline:\n  - paragraph: {text: Hello.}\n")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        assert main(["brief.yaml", "--format", "txt"]) == 0
    assert Path("output/brief.txt").exists()


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_reader_that_has_left_causes_no_complaint(option):
    reading, writing = os.pipe()
    os.close(reading)
    with start_docgen(option, stdout=writing, stderr=subprocess.PIPE) as process:
        os.close(writing)
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_fault_of_docgen_itself_is_told_in_one_line(cli, monkeypatch, unexpected_errors):
    monkeypatch.setattr(local, "version", lambda _: {}["lost"])
    status, _, err = cli("--version")
    assert (status, err.count("\n")) == (1, 1) and "KeyError: 'lost'" in err and unexpected_errors.pop()

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import docgen
from tests.builders import ROOT, document, outline, paragraph
from tests.sources.test_accounts import SECTIONS
from tests.stand_in import error, planned


@pytest.fixture
def brief(cli):
    def write(values, name="doc.yaml"):
        Path(name).write_text(yaml.safe_dump(values))
        return name

    return write


def stored(name="output/doc.json"):
    return {section["id"]: section for section in json.loads(Path(name).read_text())["documents"][0]["sections"]}


def test_init_copies_a_sample_that_runs_in_all_formats(cli):
    assert cli("init", "report")[0] == 0
    status, out, err = cli("report.yaml", "--format", "all", "--search", "draft", "--strict")
    assert status == 0 and "built-in engine" in err
    assert {Path(line).suffix for line in out.splitlines()} == {
        ".txt",
        ".md",
        ".html",
        ".png",
        ".pdf",
        ".docx",
        ".xlsx",
        ".pptx",
        ".json",
    }
    Path("report.yaml").write_text("mine")
    assert cli("init", "report")[0] == 2 and Path("report.yaml").read_text() == "mine"


def test_prompt_names_files_and_run_folder_after_the_title(cli, server):
    arguments = ("-p", "About the tides", "--base-url", server.url, "-f", "md")
    assert cli(*arguments)[1].split() == [
        str(Path("output/a-planned-title.md")),
        str(Path("output/a-planned-title.json")),
    ]
    assert Path("output/a-planned-title.run/run.json").exists()
    calls = len(server.requests)
    assert "replayed" in cli(*arguments)[2] and len(server.requests) == calls


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"sources": ["doc.yml"]}, (), 'doc.yml does not exist. Did you mean "doc.yaml"?'),
        ({}, ("--format", "pfd"), 'Unknown format "pfd". Did you mean "pdf"?'),
        ({}, ("-o", "doc.yaml/inside"), "cannot be written"),
        ({}, ("--theme", "storybok"), 'Did you mean "storybook"?'),
        ({}, ("--concurrency", "0"), "above 0"),
        ({}, ("--formt", "pdf"), "Did you mean --format?"),
    ],
)
def test_bad_input_is_reported_before_any_call(changes, options, message, cli, brief, server):
    status, out, err = cli(brief({"prompt": "x", **changes}), "--base-url", server.url, *options)
    assert (status, out, server.requests) == (2, "", [])
    assert message in err


def test_exit_status_tells_failed_sections_from_nothing_made(cli, brief, server):
    arguments = (brief(outline(2)), "--base-url", server.url, "-f", "txt")
    server.on["*"] = lambda _: error(400, "no")
    assert cli(*arguments)[:2] == (1, "")
    server.on["*"] = lambda request: error(400, "no") if request.hint == "Topic 0" else None
    assert cli(*arguments)[0] == 3
    server.on.clear()
    server.requests.clear()
    assert cli(*arguments)[0] == 0
    assert [request.hint for request in server.requests] == ["Topic 0"]


def test_strict_turns_warnings_into_status_three(cli):
    Path("a.json").write_text(json.dumps(document(paragraph("x [@nothing]"))))
    assert (cli("render", "a.json")[0], cli("render", "a.json", "--strict")[0]) == (0, 3)


def test_sources_names_a_full_table_only_where_there_is_one(cli):
    Path("accounts.csv").write_text(SECTIONS)
    Path("plain.csv").write_text("Name,Age\nAda,36\nBob,41\n")
    out = cli("sources", "accounts.csv", "plain.csv")[1]
    assert "also in SQL: accounts_full," in out and "plain_full" not in out


def test_input_is_never_overwritten(cli):
    Path("notes.md").write_text("# Notes\n\nMine.\n")
    Path("notes.json").write_text(text := '{"prompt": "Notes", "sources": ["notes.md"]}')
    assert cli("notes.json", "-f", "md", "-o", ".")[1].split() == ["notes-2.md", "notes-2.json"]
    assert (Path("notes.md").read_text(), Path("notes.json").read_text()) == ("# Notes\n\nMine.\n", text)


def test_file_that_the_user_changed_is_kept(cli, brief, server):
    cli(brief(outline(1)), "--base-url", server.url, "-f", "txt,md")
    Path("output/doc.txt").write_text("My edits")
    _, out, err = cli(brief(outline(2)), "--base-url", server.url, "-f", "txt,md")
    assert Path("output/doc.txt").read_text() == "My edits" and "is kept" in err
    assert [Path(line).name for line in out.split()] == ["doc-2.txt", "doc.md", "doc.json"]


def test_another_format_or_theme_costs_no_call_and_fresh_starts_over(cli, brief, server):
    arguments = (brief({"prompt": "A tale with 1 picture", "search": "draft"}), "--base-url", server.url)
    cli(*arguments, "-f", "txt")
    calls = len(server.requests)
    for theme in ("minimal", "storybook"):
        assert "replayed" in cli(*arguments, "-f", "docx", "--theme", theme)[2]
    assert len(server.requests) == calls
    cli(*arguments, "-f", "txt", "--fresh")
    assert len(server.requests) == calls * 2


LINKED = [
    {"heading": "Start"}, {"paragraph": "One", "id": "one"}, {"image": "A fox", "id": "fox"},
    {"heading": "End"}, {"paragraph": "Two", "id": "two"}, {"paragraph": "Three", "id": "three", "depends_on": "one"},
]  # fmt: skip


def test_editing_one_entry_regenerates_it_and_what_depends_on_it(cli, brief, server):
    cli(brief({"outline": LINKED}), "--base-url", server.url, "-f", "txt")
    server.requests.clear()
    cli(
        brief({"outline": [LINKED[0], {"paragraph": "Uno", "id": "one"}, *LINKED[2:]]}),
        "--base-url",
        server.url,
        "-f",
        "txt",
    )
    assert [request.hint for request in server.requests] == ["Uno", "Three"]


def test_revise_changes_the_named_section_and_its_dependents_and_survives_a_rerun(cli, brief, server):
    arguments = (brief({"outline": LINKED}), "--base-url", server.url, "-f", "md")
    cli(*arguments)
    before = stored()
    status, out, _ = cli("revise", "output/doc.json", "--section", "start", "Make it merrier", "--base-url", server.url)
    after = stored()
    assert (status, [Path(line).name for line in out.split()]) == (0, ["doc.md", "doc.json"])
    assert [id for id in before if before[id] != after[id]] == ["one", "three"]
    assert "Make it merrier" in server.requests[-2].text
    calls = len(server.requests)
    cli(*arguments)
    assert (stored(), len(server.requests)) == (after, calls)


def test_revise_redraws_with_a_note_or_picks_another_candidate(cli, brief, server):
    cli(brief({"outline": LINKED}), "--base-url", server.url, "-f", "txt")
    first, calls = stored()["fox"], len(server.requests)
    revise = ("revise", "output/doc.json", "-s", "fox", "--base-url", server.url)
    assert cli(*revise, "--pick", "0.1")[0] == 0
    picked = stored()["fox"]
    assert picked != first and len(server.requests) == calls
    assert cli(*revise, "warmer light")[0] == 0
    assert stored()["fox"] not in (first, picked) and "warmer light" in server.asked("refine_how")[-1].text
    assert 'Did you mean "Start"' in cli("revise", "output/doc.json", "-s", "Stat", "x", "--base-url", server.url)[2]


def test_plan_writes_a_brief_that_runs_without_planning_again(cli, brief, server):
    Path("notes.md").write_text("A fact.")
    _, out, _ = cli(
        "plan", brief({"prompt": "A 600-word tale with 1 picture", "sources": ["notes.md"]}), "--base-url", server.url
    )
    assert yaml.safe_load(Path(out.strip()).read_text())["outline"][0] == {"heading": "Opening", "id": "opening"}
    assert cli(out.strip(), "--base-url", server.url, "-f", "txt", "--search", "draft")[0] == 0
    assert len(server.asked("plan")) == 1 and len(stored("output/doc-plan.json")) == 4


def test_plan_keeps_the_theme_that_the_planner_chose(cli, brief, server):
    sections = [{"content_type": "paragraph", "generation_hint": "All"}]
    server.on["plan"] = lambda _: {"title": "T", "theme": "poster", "sections": sections}
    _, out, _ = cli("plan", brief({"prompt": "A launch"}), "--base-url", server.url)
    assert yaml.safe_load(Path(out.strip()).read_text())["theme"] == "poster"


def test_dry_run_estimates_and_spends_nothing(cli, brief, server):
    arguments = (brief({"prompt": "A tale with 2 pictures"}), "--base-url", server.url, "--dry-run")
    assert "6 pictures, cost unknown" in cli(*arguments)[1]
    assert "6 pictures, $3.0" in cli(*arguments, "--price", "1,1", "--picture-price", "0.5")[1]
    assert server.requests == [] and not Path("output").exists()


@pytest.mark.usefixtures("small_pictures")
def test_illustrate_keeps_the_tree_and_can_be_steered(cli):
    status, out, _ = cli("illustrate", "a fox and a <platypus>", "-o", "art")
    picture, sheet = map(Path, out.split())
    metadata = json.loads(sheet.with_name("metadata.json").read_text())
    assert status == 0 and [round["refinementDimension"] for round in metadata["iterations"]] == [
        "expand",
        "what",
        "how",
    ]
    assert {path.name for path in (sheet.parent / "iter-02/candidate-00-how").iterdir()} == {
        "prompt.txt",
        "what.txt",
        "how.txt",
        "image.png",
        "score.json",
    }
    assert sheet.read_text().count("<article") == 6 and "<platypus>" not in sheet.read_text()
    before = picture.read_bytes()
    cli("illustrate", "a fox and a <platypus>", "-o", "art", "--note", "warmer light")
    steered = json.loads(sheet.with_name("metadata.json").read_text())["finalResult"]
    assert picture.read_bytes() != before and json.loads(steered["how"])["warmth"] > 0


def test_help_loads_no_renderer_and_no_openai():
    code = "import sys, docgen.cli\ntry: docgen.cli.main(['--help'])\nfinally: print(*sys.modules)"
    loaded = (
        subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
        .stdout.splitlines()[-1]
        .split()
    )
    assert "docgen.cli.arguments" in loaded
    assert [name for name in loaded if name.startswith(("openai", "docgen.renderers", "pydantic"))] == []


def test_plan_holds_what_the_planner_settled_and_wrote_and_then_runs_with_no_call(cli, server):
    sections = [planned("fields", "", text="Ada\n\nBo"), planned("paragraph", "", text="Dear [[name]], pay 31926819")]
    server.on["plan"] = lambda _: {
        "genre": "letter",
        "asked": {"pages": 1},
        "title": "T",
        "date": "May",
        "sections": sections,
    }
    _, path, warnings = cli("plan", "-p", "A letter", "--base-url", server.url)
    brief = docgen.Brief.load(path.strip())
    assert (brief.genre, brief.pages, brief.date) == ("letter", 1, "May") and "31926819" in warnings
    assert docgen.generate(brief, formats=["txt"]).files[0].data.decode().split()[-4:] == [
        "Dear",
        "[name],",
        "pay",
        "[…]",
    ]

"""What users stored with a release must open in every later one.

`1/` holds what release 0.1.0 made: briefs, their documents and their run folders. `make_1.py` shows how. Never make
them again; add a folder when a stored format gets a new version.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

import docgen
from docgen.analysis.fields import Field
from tests.builders import FORMATS, kinds, outline, text_of, texts
from tests.stored.host import Host

CONTEXTS = {".": 8192, "planned": 4096, "chapters": 2000, "tuned": 4096, "killed": 4096}
FINISHED = [".", "planned", "chapters", "tuned"]


class Stored:
    def __init__(self, top, name):
        self.folder, self.host = top / name, Host(CONTEXTS[name])
        self.settings = docgen.Settings(writer=self.host, painter=self.host, run_folder=self.folder / "brief.run")

    @property
    def document(self):
        return docgen.Document.model_validate_json((self.folder / "brief.json").read_bytes())

    def run(self, **options):
        return docgen.generate(self.folder / "brief.yaml", settings=self.settings, **options)

    async def revise(self, section):
        async with docgen.Client(self.settings) as client:
            return await client.revise(self.document, section, "Be warmer")


@pytest.fixture
def stored(tmp_path):
    top = shutil.copytree(Path(__file__).parent / "1", tmp_path / "stored")
    return lambda name: Stored(top, name)


@pytest.mark.parametrize("format", FORMATS)
def test_document_renders_whole(format, stored):
    document = stored(".").document
    written = " ".join(section.elements[0].text for section in document.sections if section.content_type == "paragraph")
    files = docgen.render(stored(".").folder / "brief.json", format)
    shown = text_of(files[0].data, format)
    assert files.warnings == [] and all(word in shown for word in [*re.findall("[a-z]{5,}", written), "South", "16"])


@pytest.mark.parametrize("name", FINISHED)
def test_finished_run_gives_the_same_document_with_no_call_whatever_the_prompts_are(name, stored, upgrade):
    run = stored(name)
    before = run.document
    (run.folder / "brief.json").unlink()  # the library keeps only the folder
    upgrade()
    for result in (run.run(), run.run()):
        assert (result.usage.calls, result.usage.pictures) == (0, 0) and "upgrade" not in kinds(result)
        assert (result.document.sections, result.document.metadata.sources) == (
            before.sections,
            before.metadata.sources,
        )


def test_killed_run_goes_on_and_first_says_what_it_cannot_reuse(stored, upgrade):
    run, said = stored("killed"), []
    paid = [json.loads(path.read_bytes())["elements"] for path in run.folder.glob("brief.run/sections/*")]
    upgrade()
    result = run.run(on_progress=lambda progress: said.append(progress.message))
    (warning,) = [warning.message for warning in result.warnings if warning.kind == "upgrade"]
    assert "the-year-in-brief" in warning and "units-by-region" not in warning
    assert said.index(warning) < min(number for number, message in enumerate(said) if "for section" in message)
    assert result.errors == [] and result.document.metadata.title == "The Year"
    kept = [elements[0]["text"] for elements in paid if "text" in elements[0]]
    assert kept and any(text.startswith(kept[0]) for text in texts(result))
    assert run.run().usage.calls == 0


def test_run_whose_plan_is_lost_says_so_before_it_plans(stored):
    run = stored("planned")
    shutil.rmtree(run.folder / "brief.run/calls")
    assert any("no plan that can be reused" in warning.message for warning in run.run().warnings)


def test_editing_one_entry_of_a_stored_outline_rewrites_only_it_and_the_summary(stored, upgrade):
    run = stored(".")
    brief = run.folder / "brief.yaml"
    brief.write_text(brief.read_text().replace("What comes next", "What comes after"))
    upgrade()
    result = run.run()
    assert (result.usage.calls, result.usage.pictures) == (2, 0)


def test_stored_table_that_now_comes_out_differently_warns_and_costs_no_call(stored, monkeypatch):
    monkeypatch.setattr(Field, "number", lambda *_: 99)
    result = stored(".").run()
    assert result.usage.calls == 0 and [warning.kind for warning in result.warnings].count("changed") == 1


@pytest.mark.anyio
@pytest.mark.parametrize(("name", "section"), [(".", "which-region-led"), ("planned", "the-market")])
async def test_stored_document_can_be_revised_and_a_rerun_keeps_that(name, section, stored):
    run = stored(name)
    revised = await run.revise(section)
    changed = [new.id for old, new in zip(run.document.sections, revised.document.sections, strict=True) if old != new]
    assert changed == ["the-year-in-brief", section]
    rerun = run.run()
    assert (rerun.usage.calls, rerun.document.sections) == (0, revised.document.sections)


@pytest.mark.usefixtures("small_pictures")
def test_fresh_run_works_with_the_releases_templates_and_tuned_file(stored, server, generate):
    folder = stored("tuned").folder
    (folder / "sales.csv").write_text("Region,Units\nNorth,4\n")
    mine = {"prompts": folder / "templates", "tuned": folder / "tuned.json", "sources": [folder / "sales.csv"]}
    every_kind = [{kind: "A hint"} for kind in ("bullet_list", "table", "chart", "quote", "code_block", "image")]
    briefs = [
        {"prompt": "A bedtime story with 1 picture"},
        {"prompt": "A handbook", "words": 9000, "illustrations": 0},
        outline(1, words=900) | {"outline": [*every_kind, {"paragraph": "Long", "words": 600}]},
    ]
    assert [generate(brief | mine).errors for brief in briefs] == [[]] * 3
    assert generate({"outline": [{"image": "a fox"}], "search": "draft"} | mine, painter="scenes").errors == []
    assert "Open with a question." in server.asked("plan")[0].text and "every page is" in server.asked("plan")[0].text
    assert "The lamps came on." in server.asked("write_paragraph")[0].text


def test_run_that_lost_its_header_keeps_its_revisions_and_warns(stored):
    run = stored("planned")
    (run.folder / "brief.run/run.json").unlink()
    result = run.run()
    assert (result.usage.calls, result.document.sections) == (0, run.document.sections) and "run" in kinds(result)


def test_edit_after_the_takeover_is_not_blamed_on_the_upgrade(stored):
    run = stored(".")
    run.run()
    (run.folder / "brief.yaml").write_text((run.folder / "brief.yaml").read_text().replace("next", "after"))
    assert "upgrade" not in kinds(run.run())

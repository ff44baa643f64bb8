"""What a second run of a brief pays for."""

import json
import shutil

import anyio
import pytest

import docgen
from docgen.analysis.fields import Field
from docgen.brief import Brief
from docgen.brief.outline import Entry
from docgen.brief.search import Search
from docgen.pipeline import keys
from tests.builders import kinds, outline, texts
from tests.stand_in import error, planned, prose

PLANNED = {"prompt": "A review of the year with 1 picture", "words": 500, "search": "draft"}


@pytest.fixture
def again(generate, tmp_path):
    return lambda brief, **values: generate(brief, run_folder=tmp_path / "run", **values)


@pytest.fixture
def revise(settings, tmp_path):
    async def run(result, section, values):
        async with docgen.Client(settings(run_folder=tmp_path / "run", **values)) as client:
            return await client.revise(result.document, section, "Say it otherwise")

    return lambda result, section, **values: anyio.run(run, result, section, values)


def test_every_key_of_a_brief_is_either_part_of_a_key_or_known_not_to_be():
    only_shown = {"subtitle", "author", "date", "theme", "templates"}
    keyed_apart = {"sources", "outline", "search", "parallel", "check", "tuned", "prompts"}
    assert set(Brief.model_fields) == keys.BRIEF_FIELDS | only_shown | keyed_apart
    assert (set(Entry.model_fields), set(Search.model_fields)) == (keys.ENTRY_FIELDS, keys.SEARCH_FIELDS)


def test_finished_run_needs_neither_its_calls_nor_our_prompts(again, tmp_path, upgrade):
    first = again(PLANNED)
    shutil.rmtree(tmp_path / "run/calls")
    upgrade()
    second = again(PLANNED)
    assert (second.usage.calls, second.document.sections) == (0, first.document.sections)


def test_unfinished_run_keeps_its_plan_and_sections_through_an_upgrade(server, again, upgrade):
    server.on["*"] = lambda request: error(400, "no") if request.hint.endswith("matter 1") else None
    first, before = again(PLANNED), len(server.requests)
    server.on.clear()
    upgrade()
    assert texts(again(PLANNED))[0] == texts(first)[0]
    assert [request.hint for request in server.requests[before:]] == ["Opening, matter 1"]


def test_users_own_model_prompts_and_tuned_file_are_part_of_what_was_asked(server, again, tmp_path):
    (tmp_path / "tuned.json").write_text(json.dumps({"modules": {"write_paragraph": {"rules": ["Be brief."]}}}))
    (tmp_path / "prompts").mkdir()
    (tmp_path / "prompts/write_paragraph.jinja").write_text("Write.")
    other_model = docgen.Endpoint(base_url=server.url, model="other")
    changes = [{}, {"writer": other_model}, {"tuned": tmp_path / "tuned.json"}, {"prompts": tmp_path / "prompts"}]
    assert [again(outline(1), **values).usage.calls for values in changes * 2] == [1] * 4 + [0] * 4


def test_another_theme_repaints_nothing_and_says_so(again):
    first, second = again(PLANNED), again(PLANNED | {"theme": "storybook"})
    assert (second.usage.calls, second.document.sections) == (0, first.document.sections)
    assert second.document.metadata.theme == "storybook" and "theme" in kinds(second)


def test_nameless_outlines_in_one_folder_keep_their_own_themes(again):
    again(outline(1, "Tale", theme="storybook"))
    assert again(outline(1, "Audit")).warnings == []


def test_warnings_of_planning_and_writing_come_again_with_what_is_reused(server, again):
    server.on["plan"] = lambda _: {"title": "To [[name]]", "sections": [planned("paragraph", "All")]}
    too_long = [error(400, "maximum context exceeded")]
    server.on["write_paragraph"] = lambda _: too_long.pop() if too_long else None
    assert [kinds(again({"prompt": "An essay"})) for _ in range(2)] == [{"blank", "context"}] * 2


@pytest.mark.parametrize("model", ["stand-in", "another"])
def test_revision_and_what_followed_from_it_survive_an_upgrade(model, server, again, revise, upgrade):
    server.on["write_list"] = lambda _: {"items": ["Only this."]}  # so that the review makes up the length
    entries = [{"heading": "Summary"}, {"paragraph": "In brief"}, {"heading": "Body"}, {"bullet_list": "Risks"}]
    brief = {"outline": [*entries, *outline(2)["outline"]], "words": 600}
    first = again(brief)
    revised = revise(
        first, "topic-1", seed=3 * (model == "another"), writer=docgen.Endpoint(base_url=server.url, model=model)
    )
    assert [old == new for old, new in zip(texts(first), texts(revised), strict=True)] == [False, True, False]
    upgrade()
    rerun = again(brief)
    assert (rerun.usage.calls, texts(rerun)) == (0, texts(revised))


def test_table_that_comes_out_differently_is_shown_with_a_warning(again, tmp_path, monkeypatch):
    (tmp_path / "sales.csv").write_text("Region,Units\nNorth,4\nSouth,7\n")
    table = {"table": {"query": {"columns": ["Units"], "group_by": ["Region"]}}, "id": "units"}
    brief = {"sources": [tmp_path / "sales.csv"], "outline": [table, {"paragraph": "Who led"}]}
    first = again(brief)
    assert again(brief).warnings == []
    monkeypatch.setattr(Field, "number", lambda *_: 99)
    for later in (again(brief), again(brief)):
        assert (later.usage.calls, texts(later)) == (0, texts(first))
        assert later.document.sections[0].elements[0].rows[0] == ["North", 99]
        assert [(warning.kind, warning.section) for warning in later.warnings] == [("changed", "units")]


DAMAGE = {
    "cut short": lambda data: data[: len(data) // 2],
    "emptied": lambda data: b"{}",
    "altered": lambda data: data.replace(b"Zebra", b"Horse").replace(b"IHDR", b"IHDX"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_files_are_redone_and_never_trusted(damage, server, again, tmp_path):
    (tmp_path / "notes.txt").write_text("Zebra crossings are safe.")
    server.on["write_paragraph"] = lambda request: {"text": f"Zebra {prose(request.hint, request.words - 1)} [@s1p1]"}
    brief = PLANNED | {"sources": [tmp_path / "notes.txt"]}
    first = again(brief)
    for path in (tmp_path / "run").rglob("*"):
        if path.is_file() and "jobs" not in path.parts:
            path.write_bytes(DAMAGE[damage](path.read_bytes()))
    second = again(brief)
    assert second.usage.calls > 0 and second.errors == []
    assert (second.document.sections, second.document.metadata) == (first.document.sections, first.document.metadata)


def test_lost_picture_alone_is_drawn_again(server, again, tmp_path):
    first, before = again(PLANNED), len(server.requests)
    for blob in (tmp_path / "run/blobs").iterdir():
        blob.unlink()
    assert again(PLANNED).document.sections == first.document.sections
    assert [request.module for request in server.requests[before:]] == ["paint"]


def test_damaged_revision_is_reported(again, revise, tmp_path):
    revise(again(outline(1)), "topic-0")
    (record,) = (tmp_path / "run/revisions").iterdir()
    record.write_text("{}")
    assert [(warning.kind, warning.section) for warning in again(outline(1)).warnings] == [("revision", "topic-0")]


def test_review_that_a_cap_cut_short_goes_on_when_the_cap_is_raised(server, again):
    same = prose("same", 40)
    server.on["*"] = lambda request: None if "repeated" in request.task else {"text": same}
    assert texts(again(outline(2), max_calls=2)) == [same, same]
    assert texts(again(outline(2)))[1] != same


def test_damaged_header_brings_back_nothing_that_was_discarded(server, settings, tmp_path):
    def run(**values):
        return texts(docgen.generate(outline(1), settings=settings(run_folder=tmp_path, **values)))

    server.on["*"] = lambda _: {"text": f"Take {len(server.requests)}."}
    assert (run(), run(fresh=True)) == (["Take 1."], ["Take 2."])
    (tmp_path / "run.json").write_text("{")
    assert run() == ["Take 2."]

"""The reader of release 0.1.0's run folders, against folders that this release wrote."""

import ast
import base64
import json
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import docgen
from docgen.runs import release1
from docgen.runs.release1 import Release1Run, Request, UsedModel
from docgen.runs.release1.library import Table
from docgen.runs.release1.queries import element_of
from docgen.runs.release1.shapes import Section
from docgen.sources import readers
from docgen.sources.search import Index
from docgen.text.labels import labels_for

STORED = Path(__file__).parents[1] / "stored" / "1"
CONTEXTS = {".": None, "planned": 4096, "chapters": 2000, "tuned": 4096, "killed": 4096}
FINISHED = [".", "planned", "chapters", "tuned"]

index_of = cache(Index)


class Folder:
    """A stored run in memory, so that a test can damage it."""

    def __init__(self, name):
        self.name, run = name, STORED / name / "brief.run"
        self.files = {path.relative_to(run).as_posix(): path.read_bytes() for path in run.rglob("*") if path.is_file()}
        finished = STORED / ("planned" if name == "killed" else name)  # both ran the same brief
        document = json.loads((finished / "brief.json").read_bytes())
        self.generation = document["generation"]
        self.sections = {section["id"]: section for section in document["documents"][0]["sections"]}
        self.order = json.loads((finished / "brief.run" / "blobs" / self.generation["order"]).read_bytes())

    def open(self, **changes):
        order, host = self.order, UsedModel("", "host", CONTEXTS[self.name], is_openai=False, reads_weights=False)
        request = Request(
            read=self.files.get,
            list_blobs=lambda: [name.removeprefix("blobs/") for name in self.names("blobs/")],
            epoch="",
            seed=0,
            brief=docgen.Brief.load(STORED / self.name / "brief.yaml").model_dump(mode="json", exclude_defaults=True),
            stem="brief",
            picture_book=order["frame"]["picture_book"],
            picture_size=tuple(order["frame"]["picture_size"]),
            search=order["search"],
            sources=order["sources"],
            pictures=[],
            prompts=order["prompts"],
            writer=host,
            judge=host,
            painter=host,
            judges=[],
            rank=lambda texts, language: index_of(tuple(texts), language).ranked,
            extract=self.extract,
            number_in=lambda text: None,
        )
        return Release1Run(replace(request, **changes))

    def extract(self, index):
        name = self.order["sources"][index]["name"]
        return readers.extract(name, (STORED / self.name / name).read_bytes()).model_dump()

    def found(self, **changes):
        return self.open(**changes).contents(self.generation["plan"])

    def names(self, prefix, holding=""):
        return [name for name, data in self.files.items() if name.startswith(prefix) and holding.encode() in data]

    def remove(self, prefix, holding=""):
        names = self.names(prefix, holding)
        assert names
        for name in names:
            del self.files[name]


def assert_is_the_document(found, folder):
    made = {section["id"] for section in folder.generation["plan"]["sections"] if "given" not in section}
    assert found.text_is_final and found.sections.keys() == made
    for id, content in found.sections.items():
        section = folder.sections[id]
        if section["content_type"] == "image":
            assert folder.files[f"blobs/{content['picture']}"] == base64.b64decode(section["elements"][0]["base64Data"])
        else:
            assert content["elements"] == section["elements"]
            assert content["slide_points"] == section.get("slide_points", [])


def without_defaults(fields):
    return {key: value for key, value in fields.items() if value and value != "simple"}


@pytest.mark.parametrize("name", CONTEXTS)
def test_skeleton_is_the_one_that_the_release_planned(name):
    folder = Folder(name)
    skeleton, stored = folder.open().skeleton(), folder.generation["plan"]
    assert without_defaults(skeleton["plan"]) == stored["plan"]
    for section, expected in zip(skeleton["sections"], stored["sections"], strict=True):
        assert (section.pop("query") or {}).items() >= expected.pop("query", {}).items()
        assert without_defaults(section) == expected


@pytest.mark.parametrize("name", FINISHED)
def test_contents_are_the_document_as_the_user_last_had_it(name):
    folder = Folder(name)
    run = folder.open()
    assert run.began()
    assert_is_the_document(run.contents(run.skeleton()), folder)


@pytest.mark.parametrize("name", FINISHED)
def test_brief_whose_wishes_were_already_read_gives_the_same_skeleton(name):
    folder = Folder(name)
    assert folder.open(brief=folder.generation["brief"]).skeleton() == folder.open().skeleton()


def test_killed_run_gives_the_drafts_that_it_finished():
    folder = Folder("killed")
    found = folder.found()
    recorded = [json.loads(folder.files[name]) for name in folder.names("sections/")]
    assert not found.text_is_final and len(found.sections) == len(recorded) == 3
    assert all(content in recorded for content in found.sections.values())


@pytest.mark.parametrize(
    "change", [{"epoch": "fresh"}, {"seed": 1}, {"prompts": {"modules": {"plan": {"rules": ["x"]}}}}]
)
def test_other_settings_find_nothing(change):
    folder = Folder("killed")
    assert folder.open(**change).skeleton() is None and folder.found(**change).sections == {}


def test_without_a_writer_there_is_no_skeleton_and_no_text():
    folder = Folder("chapters")
    assert folder.open(writer=None).skeleton() is None
    assert folder.found(writer=None) == release1.Found({}, text_is_final=False)


def test_keys_of_a_later_skeleton_are_ignored():
    folder = Folder("tuned")
    skeleton = folder.open().skeleton()
    later = {"plan": skeleton["plan"] | {"genre": "x"}, "sections": [s | {"new": 1} for s in skeleton["sections"]]}
    assert_is_the_document(folder.open().contents(later), folder)


def test_template_for_a_later_release_finds_no_plan():
    prompts = {"replacements": {"plan.jinja": "{{ task.genre }}"}}
    assert Folder("planned").open(prompts=prompts).skeleton() is None


@pytest.mark.parametrize("wrapping", ["```json\n%s}\n```", "<think>{a}</think>%s}", "Here: %s,}"])
def test_untidy_reply_is_read(wrapping):
    folder = Folder("planned")
    tidy = folder.open().skeleton()
    (name,) = folder.names("calls/", "The Year")
    call = json.loads(folder.files[name])
    folder.files[name] = json.dumps(call | {"text": wrapping % call["text"][:-1]}).encode()
    assert folder.open().skeleton() == tidy


def test_absent_reply_counts_as_a_failed_call_only_if_the_run_went_on():
    folder = Folder("planned")
    folder.remove("calls/", "hints")
    parts = [section for section in folder.open().skeleton()["sections"] if section["id"].startswith("coast")]
    assert parts[0]["generation_hint"] == "Part 1 of 2 of: The harbour and the orchard"
    assert "coast" in parts[1]["depends_on"]
    folder.remove("sections/")
    assert folder.open().skeleton() is None


def test_run_that_was_killed_between_chapters_has_no_skeleton():
    folder = Folder("chapters")
    folder.remove("calls/", "Orchard, paragraph")
    folder.remove("sections/")
    assert folder.open().skeleton() is None


def test_lost_extracts_are_read_again():
    folder = Folder("planned")
    folder.remove("extracts/")
    assert_is_the_document(folder.found(), folder)


def test_section_is_missing_if_one_that_it_needs_is():
    folder = Folder(".")
    folder.remove("sections/", '"items"')
    found = folder.found()
    assert not found.text_is_final and "the-year-in-brief" not in found.sections
    assert "which-region-led" in found.sections


def test_picture_whose_file_is_damaged_is_missing():
    folder = Folder(".")
    folder.files[f"blobs/{folder.found().sections['a-red-field']['picture']}"] = b"other"
    found = folder.found()
    assert found.text_is_final and "a-red-field" not in found.sections


def test_revisions_stay_when_their_dependents_are_lost():
    folder = Folder("planned")
    folder.remove("sections/", folder.sections["the-year-in-brief"]["elements"][0]["text"])
    found = folder.found()
    assert not found.text_is_final and "the-year-in-brief" not in found.sections
    assert found.sections["the-mill"]["elements"] == folder.sections["the-mill"]["elements"]


def test_absent_review_write_counts_as_failed_only_if_the_run_finished():
    folder = Folder("chapters")
    final = folder.found()
    outcomes = []
    for name in folder.names("sections/"):
        data = folder.files.pop(name)
        outcomes.append((folder.found().text_is_final, folder.found(list_blobs=list).text_is_final))
        folder.files[name] = data
    assert (True, False) in outcomes and (False, True) not in outcomes
    assert folder.found(list_blobs=list) == final


def test_records_of_later_releases_are_ignored():
    folder = Folder("planned")
    for name in [name for name in folder.files if name.endswith(".json")]:
        folder.files[name] = json.dumps(json.loads(folder.files[name]) | {"checksum": "0"}).encode()
    run = folder.open()
    assert not run.began() and run.skeleton() is None and folder.found().sections == {}


@pytest.mark.parametrize(
    "damage", [b"", b"{}", b"[1]", b"\xff", b'{"elements": [{}]}', b'{"text": "{", "truncated": 0}']
)
def test_any_damaged_record_counts_as_missing(damage):
    folder = Folder("planned")
    for names in (folder.names("sections/"), folder.names("revisions/"), folder.names("calls/")):
        absent, damaged = (dict.fromkeys(names, data) for data in (None, damage))
        expected, run = (folder.open(read=(folder.files | files).get) for files in (absent, damaged))
        assert run.skeleton() == expected.skeleton()
        assert run.contents(folder.generation["plan"]) == expected.contents(folder.generation["plan"])


def test_default_models_are_those_of_the_release():
    model = UsedModel("https://api.openai.com/v1", None, None, is_openai=True, reads_weights=False)
    assert (model.identity("judge"), model.context_size) == ("https://api.openai.com/v1 gpt-6-luna", 128_000)


def test_reader_imports_none_of_the_live_pipeline():
    imported = set()
    for path in Path(release1.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported |= {f"{node.module}.{alias.name}" for alias in node.names}
    assert {name for name in imported if name.startswith("docgen.") and ".release1" not in name} == {
        "docgen.files.names.digest",
        "docgen.files.names.slug",
        "docgen.text.inline.escape",
        "docgen.text.labels.labels_for",
        "docgen.text.languages.detect_language",
        "docgen.text.prose",
    }


def test_table_is_as_the_release_showed_it_faults_and_all():
    rows = [{"values": values} for values in ([2016.0, 10.0], [2015.0, 30.0], [2017.0, 20.0])]
    table = Table(name="t", range="A1:B4", headers=["Year", "Sales"], rows=rows, percent=[False, False])
    query = {"group_by": ["Year"], "derive": ["growth"], "limit": 2, "total": True}
    element = element_of(Section(content_type="table", query=query), [table], "en", request=None)
    assert element["rows"] == [[2016, 10, None], [2015, 30, 2], ["**Total**", 60, None]]


def test_labels_that_the_releases_keys_hold_are_unchanged():
    languages = "en de fr es it pt nl sv pl cs tr el ru uk vi zh ja ko ar he hi th"
    labels = map(labels_for, languages.split())
    words = " ".join(word for one in labels for word in (one.total, one.share, one.growth, one.number))
    assert zlib.crc32(words.encode()) == 2784896559

import json

import anyio
import pytest

import docgen
from docgen.sources import readers
from docgen.sources.model import Passage
from tests.builders import outline, texts


@pytest.fixture
def brief(tmp_path, server):
    (notes := tmp_path / "notes.md").write_text("Owls hunt at night.\n\nBats sleep by day.\n\nMoths fly late.")
    server.on["write_paragraph"] = lambda _: {"text": "Bats. [@s1p2] Moths. [@s1p3]"}
    return outline(1, sources=[notes])


@pytest.fixture
def read_otherwise(monkeypatch):
    """A later reader finds a passage more at the start, and words the last one differently."""
    extract = readers.extract

    def later(*arguments):
        found = extract(*arguments)
        found.passages = [Passage(text="Field notes."), *found.passages[:2], Passage(text="Moths fly, late.")]
        return found

    def apply():
        monkeypatch.setattr(readers, "extract", later)
        monkeypatch.setattr(readers, "VERSION", readers.VERSION + 1)

    return apply


def test_finished_run_cites_the_same_passages_after_the_reader_has_changed(brief, generate, read_otherwise, tmp_path):
    first = generate(brief, run_folder=tmp_path / "run")
    read_otherwise()
    again = generate(brief, run_folder=tmp_path / "run")
    assert (again.usage.calls, again.document.metadata.sources) == (0, first.document.metadata.sources)


@pytest.mark.parametrize("keeps_folder", [True, False])
def test_revision_is_shown_the_passages_that_were_cited(
    keeps_folder, brief, server, settings, read_otherwise, tmp_path
):
    chosen = settings(run_folder=tmp_path / "run" if keeps_folder else None)
    first = docgen.generate(brief, formats=(), settings=chosen)
    read_otherwise()

    async def revise():
        async with docgen.Client(chosen) as client:
            return await client.revise(first.document, "topic-0", "Be brief")

    revised, shown = anyio.run(revise), server.requests[-1].text
    assert "Bats sleep" in shown.split('id="s1p2"')[1][:40] and "Moths fly late" in shown.split('id="s1p3"')[1][:40]
    assert (texts(revised), revised.document.metadata.sources) == (texts(first), first.document.metadata.sources)


def test_encoding_of_a_source_is_honoured_and_checked(tmp_path, server, generate):
    (path := tmp_path / "towns.txt").write_bytes("Łódź i Plzeň.".encode("cp1250"))
    result = generate(outline(1, sources=[{"file": path, "encoding": "cp1250"}]))
    assert "Łódź i Plzeň." in server.requests[0].text and result.warnings == []
    with pytest.raises(docgen.InputError, match="no encoding"):
        generate(outline(1, sources=[{"file": path, "encoding": "rot13"}]))


def test_command_shows_what_was_read(cli, tmp_path):
    (tmp_path / "sales.csv").write_text("Region,Units\nNorth,4\nSouth,7\nTotal,11\n")
    [source] = json.loads(cli("sources", "sales.csv", "--json")[1])["sources"]
    [table] = source["tables"]
    assert (table["headers"], [row["is_data"] for row in table["rows"]]) == (["Region", "Units"], [True, True, False])
    assert "rows of data: 2; rows not counted: 4" in cli("sources", "sales.csv")[1]
    assert cli("sources", "gone.csv")[0] == 2

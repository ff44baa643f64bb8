"""What users stored with a release must open in every later one.

Each folder of `stored/` holds a brief, and the document and the run folder that a release made of it with `Host`.
Never make one again; add a folder when a stored format gets a new version.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

import docgen
from tests.builders import FORMATS, text_of, texts
from tests.stand_in import png, prose

FOLDERS = sorted(path for path in (Path(__file__).parent / "stored").iterdir() if path.is_dir())


class Host:
    name = "host"

    async def complete(self, request):
        asked = request.messages[-1].text
        words = int([40, *re.findall(r"about (\d+) words", asked)][-1])
        text = prose(asked, words)
        return docgen.ChatReply(json.dumps({"text": f"{text} [@s1p1]", "items": [text]}))

    async def paint(self, request):
        return docgen.ImageReply(png())


@pytest.fixture(params=FOLDERS, ids=lambda path: path.name)
def stored(request, tmp_path):
    return Path(shutil.copytree(request.param, tmp_path / "stored"))


def settings_for(stored):
    return docgen.Settings(writer=Host(), painter=Host(), run_folder=stored / "brief.run")


@pytest.mark.parametrize("format", FORMATS)
def test_document_renders_whole(format, stored):
    sections = json.loads((stored / "brief.json").read_bytes())["documents"][0]["sections"]
    written = " ".join(section["elements"][0]["text"] for section in sections if section["content_type"] == "paragraph")
    files = docgen.render(stored / "brief.json", format)
    shown = text_of(files[0].data, format)
    assert files.warnings == [] and all(word in shown for word in [*re.findall("[a-z]{5,}", written), "South", "16"])


def test_run_goes_on_without_a_call_and_gives_the_same_sections(stored):
    result = docgen.generate(stored / "brief.yaml", settings=settings_for(stored))
    before = docgen.Document.model_validate_json((stored / "brief.json").read_bytes())
    assert (result.usage.calls, result.usage.pictures) == (0, 0)
    assert result.document.sections == before.sections


@pytest.mark.anyio
async def test_document_can_be_revised(stored):
    before = docgen.Document.model_validate_json((stored / "brief.json").read_bytes())
    async with docgen.Client(settings_for(stored)) as client:
        result = await client.revise(before, "Summary", "Be warmer")
    old = [section.elements[0].text for section in before.sections if section.content_type == "paragraph"]
    assert [text in old for text in texts(result)] == [False, True]

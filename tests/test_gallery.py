import pytest

import docgen
from tests.builders import ROOT, text_of

GALLERY = ROOT / "samples/gallery"
FORMATS = {
    "report": "pdf",
    "readout": "pptx",
    "training": "pptx",
    "handout": "docx",
    "invoice": "pdf",
    "workbook": "xlsx",
}


@pytest.mark.parametrize("path", sorted(GALLERY.glob("*.json")), ids=lambda path: path.stem)
def test_each_document_renders_with_no_key_and_no_warning(path, cli, tmp_path):
    format = FORMATS[path.stem]
    assert cli("render", path, "--format", format, "--strict")[0] == 0
    document = docgen.Document.model_validate_json(path.read_bytes())
    text = "".join(text_of((tmp_path / f"output/{path.stem}.{format}").read_bytes(), format).split())
    assert "".join(document.metadata.title.split()) in text


@pytest.mark.parametrize("name", FORMATS)
def test_each_brief_is_the_one_that_made_its_document(name):
    brief = docgen.Brief.load(GALLERY / f"{name}.yaml")
    made_from = docgen.Document.model_validate_json((GALLERY / f"{name}.json").read_bytes()).model_dump()["generation"]
    assert brief.prompt == made_from["brief"]["prompt"]
    assert [(GALLERY / source.file).is_file() for source in brief.sources] == [True] * len(made_from["sources"])

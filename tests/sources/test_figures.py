import base64
import io

import pytest
from PIL import Image

import docgen
from tests.builders import document, heading, image, paragraph, rendered
from tests.stand_in import planned, png

SOURCE = document(
    heading("Site"), paragraph("The quay is old."), image(png((0, 0, 255), (900, 600)), "The quay", "The quay")
)


@pytest.mark.parametrize("format", ["pdf", "docx", "pptx"])
def test_planner_can_show_a_sources_own_figure_with_a_citation(format, server, generate, tmp_path):
    (path := tmp_path / f"survey.{format}").write_bytes(rendered(SOURCE, format))
    server.on["plan"] = lambda request: {
        "title": "T",
        "sections": [
            planned("paragraph", "All"),
            planned("image", "Today", image_prompt=request.find(r"(\w+): The quay\n")),
        ],
    }
    result = generate({"prompt": "A report", "sources": [path], "illustrations": 0})
    [shown], [cited] = result.document.sections[1].elements, result.document.metadata.sources
    picture = Image.open(io.BytesIO(base64.b64decode(shown.base64_data))).convert("RGB")
    assert picture.getpixel((9, 9)) == (0, 0, 255) and picture.width / picture.height == pytest.approx(1.5, abs=0.02)
    assert (shown.caption, cited.source, server.asked("paint")) == (f"Today [@{cited.id}]", path.name, [])


def test_outline_names_a_figure_by_its_id(tmp_path):
    (path := tmp_path / "survey.docx").write_bytes(rendered(SOURCE, "docx"))
    result = docgen.generate({"sources": [path], "outline": [{"image": {"figure": "s1f1"}}]}, formats=())
    assert result.document.sections[0].elements[0].caption == "The quay [@s1f1]"
    with pytest.raises(docgen.InputError, match='no figure "s1f2"'):
        docgen.generate({"sources": [path], "outline": [{"image": {"figure": "s1f2"}}]})

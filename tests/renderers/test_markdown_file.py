import io
import json
import re
import socket
import zipfile
from collections import Counter

import lxml.html
import pypdfium2
import pytest
from markdown_it import MarkdownIt
from PIL import Image

import docgen
from tests.builders import ROOT, rendered, text_of, word
from tests.stand_in import png

NOTES = """\
---
author: Ada
---
# Field notes

Owls &amp; bats hunt
at night[^when], ~~never~~ at $t_0$ for $5 and $6. See [the atlas][atlas] and <kbd>F1</kbd>.

![A barn owl](<pictures/barn owl.png> "At dusk")

## Kit

> [!WARNING]
> Mind the ditch.

3. Pack

   | Thing | Count |
   |---|---|
   | Lamp<br>Torch | 2 |

- [x] Boots

$$
v = \\frac{s}{t}
$$

```mermaid
graph LR
  Barn --> Field
```

[^when]: After nine.

[atlas]: https://example.org/atlas
"""


@pytest.fixture
def written(tmp_path):
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures/barn owl.png").write_bytes(png())

    def write(content, name="notes.md"):
        (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_file_is_converted_with_all_that_it_holds(written):
    files = docgen.render(written(NOTES), ["json", "html"])
    document, page = json.loads(files[0].data), lxml.html.document_fromstring(files[1].data).body
    assert ([file.name for file in files][:2], files.warnings) == (["notes.json", "notes.html"], [])
    assert (document["metadata"]["title"], document["metadata"]["author"]) == ("Field notes", "Ada")
    assert "Owls & bats hunt at night" in page.text_content() and "<kbd>F1</kbd>" in page.text_content()
    assert "for $5 and $6" in page.text_content() and "After nine." in page.text_content()
    assert page.xpath("//a[.='the atlas']/@href") == ["https://example.org/atlas"]
    assert page.xpath("//img/@alt") == ["A barn owl"] and page.xpath("//ol[@start=3]/li//table//br")
    assert len(page.xpath("//math")) == 2 and page.xpath("//svg//*[.='Field']")


def test_nothing_is_added_to_a_file_without_a_title(written):
    path = written("One line.\n\n## Then\n\n| A |\n|---|\n| b |\n")
    for format in ("html", "docx"):
        assert text_of(rendered(path, format), format).split() == ["One", "line.", "Then", "A", "b"]


def test_markdown_that_we_write_reads_back_the_same(written, tmp_path):
    first = rendered(written(NOTES), "md", embed=True)
    assert rendered(written(first), "md", embed=True) == first


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_file_saved_on_windows_reads_like_a_clean_one(encoding, written):
    clean = rendered(written(NOTES), "txt")
    assert rendered(written(NOTES.replace("\n", "\r\n").encode(encoding)), "txt") == clean


@pytest.mark.parametrize("command", [["render"], []])
def test_command_converts_with_no_model(command, cli, written):
    status, out, err = cli(*command, written(NOTES), "--format", "docx")
    assert status == 0 and out.strip().endswith("notes.docx")
    assert ("no model is called" in err) == (not command)


def test_picture_on_the_web_is_not_fetched_and_a_missing_one_is_named(written):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/owl.png"
        files = docgen.render(written(f"![Far]({url})\n\n![Near](gone.png)\n"), "docx")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert len(files.warnings) == 2 and "gone.png" in files.warnings[0].message
    assert {"Far", "Near"} <= set(re.findall(r"\w+", text_of(files[0].data, "docx")))


def test_svg_is_drawn_but_opens_no_other_file(written, tmp_path):
    body = (
        f'<rect width="9" height="9" fill="blue"/><image href="{tmp_path}/pictures/barn owl.png" width="9" height="9"/>'
    )
    written(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>', "mark.svg")
    picture = Image.open(io.BytesIO(docgen.render(written("![Mark](mark.svg)"), "html")[1].data)).convert("RGB")
    assert picture.getpixel((picture.width // 2, picture.height // 2)) == (0, 0, 255)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "empty"), ("> " * 300 + "x", "nested"), (png(), "notes.md")],
    ids=["empty", "deep", "png"],
)
def test_file_that_cannot_be_converted_is_refused_with_its_cause(content, cause, written):
    with pytest.raises(docgen.InputError, match=cause):
        docgen.render(written(content), "txt")


def letters(text):
    """Lines may break anywhere in code and in cells, so words are compared by what they are made of."""
    return Counter(re.findall(r"[^\W_]", text.casefold()))


@pytest.mark.parametrize("path", sorted((ROOT / "docs").glob("*.md")), ids=lambda path: path.name)
def test_manual_keeps_its_words_links_and_pictures(path):
    text = re.sub(r"<!--.*-->\n(?=```)", "", path.read_text("utf-8"))
    source = lxml.html.fromstring(MarkdownIt("gfm-like", {"html": False, "linkify": False}).render(text))
    for diagram in source.xpath("//code[@class='language-mermaid']"):
        diagram.drop_tree()
    pdf, docx = (file.data for file in docgen.render(path, ["pdf", "docx"]))
    words = [set(re.findall(r"\w+", text)) for text in (source.text_content(), text_of(docx, "docx"))]
    assert {word for word in words[0] - words[1] if word not in text_of(docx, "docx")} == set()
    assert letters(source.text_content()) - letters(text_of(pdf, "pdf")) == Counter()
    links = {link for link in source.xpath("//a/@href") if link.startswith("http")}
    assert links <= {rel.target_ref for rel in word(docx).part.rels.values() if rel.is_external}
    pictures = len(set(source.xpath("//img/@src")))
    assert sum("media/" in name for name in zipfile.ZipFile(io.BytesIO(docx)).namelist()) >= pictures
    assert sum(item.type == 3 for page in pypdfium2.PdfDocument(pdf) for item in page.get_objects()) >= pictures

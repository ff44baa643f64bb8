import os
import subprocess

import lxml.html

import docgen
from tests.builders import document, image, paragraph, pdf_pages, program, rendered, section
from tests.renderers.test_every_format import EVERYTHING


def test_pictures_are_files_or_embedded():
    page, picture = docgen.render(document(image()), "html")
    assert picture.name == "a-title_files/image_1.png"
    assert lxml.html.fromstring(page.data).xpath("//img/@src") == [picture.name]
    (page,) = docgen.render(document(image()), "html", embed=True)
    assert lxml.html.fromstring(page.data).xpath("//img/@src")[0].startswith("data:image/png;base64,")


def test_page_runs_nothing_and_fetches_nothing():
    hostile = '"><script>x</script>'
    source = document(
        paragraph("[a](javascript:x) [b]( JaVaScRiPt:x) <javascript:x> ![c](https://example.invalid/c.png)"),
        image(alt=hostile),
        section("code_block", code=hostile, language=hostile),
        title=hostile,
        language=hostile,
    )
    root = lxml.html.fromstring(rendered(source, "html", embed=True))
    assert root.xpath("//script") == []
    assert all(url.startswith("data:") for url in root.xpath("//@src | //link/@href"))
    assert root.xpath("//a/@href") == ["https://example.invalid/c.png"]


def test_chromium_shows_the_page_with_its_picture(tmp_path):
    for file in docgen.render(EVERYTHING, "html"):
        (tmp_path / file.name).parent.mkdir(exist_ok=True)
        (tmp_path / file.name).write_bytes(file.data)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking".split()
    flags += ["--disable-component-update", "--disable-sync"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    flags += [f"--user-data-dir={tmp_path}/profile", f"--print-to-pdf={tmp_path}/page.pdf"]
    subprocess.run(
        [program("chromium", "google-chrome"), *flags, (tmp_path / "a-title.html").as_uri()],
        check=True,
        capture_output=True,
        timeout=180,
    )
    printed = (tmp_path / "page.pdf").read_bytes()
    assert "Measure twice." in "".join(pdf_pages(printed))
    assert b"/Width 96" in printed

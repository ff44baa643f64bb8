"""Short ways to write briefs and documents, and to read files back."""

import base64
import io
import os
import shutil
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import docx
import lxml.html
import openpyxl
import pptx
import pypdfium2
import pytest
from markdown_it import MarkdownIt

import docgen
from tests.stand_in import png

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"
FORMATS = ("txt", "md", "html", "pdf", "docx", "xlsx", "pptx")


def program(*names):
    for name in names:
        if found := shutil.which(name):
            return found
    pytest.skip(f"{names[0]} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def start_docgen(*arguments, **options):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.Popen([sys.executable, "-m", "tests.tasks", *map(str, arguments)], env=environment, **options)


def outline(count, prefix="Topic", **more):
    return {"outline": [{"paragraph": f"{prefix} {number}"} for number in range(count)], "language": "en", **more}


def section(kind, /, **element):
    return {"content_type": kind, "elements": [element]}


def heading(text, level=1):
    return section("heading", text=text, level=level)


def paragraph(text):
    return section("paragraph", text=text)


def table(headers, rows, caption="", **more):
    return section("table", headers=headers, rows=rows, caption=caption, **more)


def image(data=None, alt="A red field", caption=""):
    return section("image", base64Data=base64.b64encode(data or png()).decode(), altText=alt, caption=caption)


def chart(kind="bar", values=(4, -2), categories=("North", "South")):
    series = [{"name": "Sold", "values": list(values)}]
    return section("chart", kind=kind, title="Units", categories=list(categories), series=series)


def document(*sections, **metadata):
    return {"metadata": {"title": "A Title", **metadata}, "documents": [{"sections": list(sections)}]}


def rendered(source, format, **options):
    return docgen.render(source, format, **options)[0].data


def part(data, name):
    return zipfile.ZipFile(io.BytesIO(data)).read(name).decode()


def pdf_pages(data):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]


def word(data):
    return docx.Document(io.BytesIO(data))


def deck(data):
    return pptx.Presentation(io.BytesIO(data))


def workbook(data, **options):
    return openpyxl.load_workbook(io.BytesIO(data), **options)


def text_of(data, format):
    """All that a reader of the file sees, in order."""
    if format == "txt":
        return data.decode()
    if format in ("md", "html"):
        html = MarkdownIt().enable("table").render(data.decode()) if format == "md" else data.decode()
        return lxml.html.document_fromstring(html).body.text_content()
    if format == "pdf":
        return "\n".join(pdf_pages(data))
    if format == "docx":
        return "\n".join(
            "".join(paragraph.xpath(".//w:t/text()")) for paragraph in word(data).element.body.xpath(".//w:p")
        )
    if format == "xlsx":
        return "\n".join(
            str(cell)
            for sheet in workbook(data, data_only=True)
            for row in sheet.values
            for cell in row
            if cell is not None
        )
    texts = []
    for slide in deck(data).slides:
        for root in (slide.element, *([slide.notes_slide.element] if slide.has_notes_slide else ())):
            texts += ["".join(paragraph.xpath("a:r/a:t/text()")) for paragraph in root.xpath(".//a:p")]
    return "\n".join(texts)


def texts(result):
    return [section.elements[0].text for section in result.document.sections if section.content_type == "paragraph"]


def kinds(result):
    return {warning.kind for warning in result.warnings}


def as_template(data, kind):
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(f"{kind}.main".encode(), b"template.main"))
    return out.getvalue()


def printed_by_libreoffice(data, format, folder):
    (path := folder / f"file.{format}").write_bytes(data)
    command = [
        program("soffice"),
        f"-env:UserInstallation={folder.as_uri()}/profile",
        "--headless",
        "--convert-to",
        "pdf",
    ]
    subprocess.run([*command, "--outdir", folder, path], check=True, capture_output=True, timeout=180)
    return path.with_suffix(".pdf").read_bytes()


def run_chromium(page, *flags):
    """What it prints."""
    usual = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking".split()
    usual += ["--disable-component-update", "--disable-sync", f"--user-data-dir={page.parent}/profile"]
    usual += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [program("chromium", "google-chrome"), *usual, *flags, page.as_uri()]
    return subprocess.run(command, check=True, capture_output=True, timeout=180).stdout

"""PDF objects that are written as text, since reportlab's take too long for the thousands that tags need."""

from typing import Any

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFObject, PDFStream


def text_string(text: str) -> str:
    """In hexadecimal, so that nothing in it can be taken for syntax."""
    return f"<FEFF{text.encode('utf-16-be').hex()}>"


class Indirect(PDFObject):  # type: ignore[misc]
    """A dictionary that can be referred to before its entries are known."""

    def __init__(self, document: Any, entries: str = "") -> None:
        self.entries = entries
        self.ref = ref_to(document, self)

    def format(self, _: Any) -> bytes:
        return f"<<{self.entries}>>".encode("ascii")


def ref_to(document: Any, target: Any) -> str:
    """Adds the object to the document."""
    number, _ = document.idToObjectNumberAndVersion[document.Reference(target).name]
    return f"{number} 0 R"


def stream(content: bytes, filter: str = "FlateDecode", **entries: Any) -> Any:
    return PDFStream(PDFDictionary({"Filter": PDFName(filter), **entries}), content)

"""What openpyxl has no setting for, mended as its parts are stored."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from lxml import etree

from docgen.formulas.engine import Error, Value
from docgen.renderers.office.ooxml import Archive

_FONT_ORDER = "b i strike condense extend outline shadow u vertAlign sz color name rFont family charset scheme".split()


class WorkbookArchive(Archive):
    def __init__(self, time: datetime, descriptions: Sequence[str], results: Sequence[Mapping[str, Value]]) -> None:
        """`results` are those of each sheet's formulas."""
        super().__init__(time)
        self._descriptions = iter(descriptions)
        self._results = {f"xl/worksheets/sheet{number}.xml": each for number, each in enumerate(results, 1)}

    def writestr(self, name: Any, data: Any, *_: Any, **__: Any) -> None:  # type: ignore[override]
        if re.fullmatch(r"xl/drawings/drawing\d+\.xml", name):
            root = etree.fromstring(data)
            for picture in root.iterfind(".//{*}pic/{*}nvPicPr/{*}cNvPr"):
                picture.set("descr", next(self._descriptions))  # openpyxl calls each one "Picture"
            data = etree.tostring(root)
        elif name == "xl/styles.xml" or (re.fullmatch(r"xl/worksheets/sheet\d+\.xml", name) and b"<rPr" in data):
            root = etree.fromstring(data)
            for font in root.iter("{*}font", "{*}rPr"):  # Microsoft's schema wants Excel's own order
                font[:] = sorted(font, key=lambda child: _FONT_ORDER.index(etree.QName(child).localname))
            data = etree.tostring(root)
        if results := self._results.get(name):
            data = _with_results(data, results)
        super().writestr(name, data)


def _with_results(sheet: bytes, results: Mapping[str, Value]) -> bytes:
    """openpyxl stores a formula or a value, and a preview or a script shows only the value."""
    root = etree.fromstring(sheet)
    for formula in root.iter("{*}f"):
        cell, stored = formula.getparent(), formula.getnext()
        match results[cell.get("r")]:
            case Error(code=code):
                kind, stored.text = "e", code
            case bool(truth):
                kind, stored.text = "b", str(int(truth))
            case float() | int() as number:
                kind, stored.text = "n", f"{number:.15g}"
            case text:
                kind, stored.text = "str", text
        cell.set("t", kind)
    return bytes(etree.tostring(root))

"""Two things that openpyxl has no setting for, mended as its parts are stored."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from lxml import etree

from docgen.renderers.office.ooxml import Archive

_FONT_ORDER = "b i strike condense extend outline shadow u vertAlign sz color name rFont family charset scheme".split()


class WorkbookArchive(Archive):
    def __init__(self, time: datetime, descriptions: Sequence[str]) -> None:
        super().__init__(time)
        self._descriptions = iter(descriptions)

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
        super().writestr(name, data)

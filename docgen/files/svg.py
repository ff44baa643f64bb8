"""An SVG as a picture that every format can hold."""

import re

from docgen.files import pictures
from docgen.files.pictures import BrokenPicture, Picture

_LARGEST_FILE = 5 * 2**20
_LONGEST_SIDE = 2000  # pixels


def rasterised(data: bytes) -> Picture:
    import resvg_py
    from lxml import etree

    if len(data) > _LARGEST_FILE:
        raise BrokenPicture(f"it is larger than the limit of {_LARGEST_FILE >> 20} MB for an SVG")
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))
        etree.strip_elements(root, etree.Entity, with_tail=False)
        for element in root.iter():
            for name, value in element.items():
                if name.endswith("href") and not re.match(r"#|data:image/(png|jpeg);", value):  # resvg would open it
                    del element.attrib[name]
        png = resvg_py.svg_to_bytes(
            svg_string=etree.tostring(root, encoding="unicode"), width=_LONGEST_SIDE, height=_LONGEST_SIDE, dpi=96
        )
    except (etree.XMLSyntaxError, ValueError) as error:
        raise BrokenPicture("it is not a valid SVG file") from error
    return pictures.load(bytes(png))

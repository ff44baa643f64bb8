"""Formulas as Office's own equations."""

from lxml import etree

from docgen.text.latex import as_text

MATH = "http://schemas.openxmlformats.org/officeDocument/2006/math"


def omml(latex: str, display: bool) -> etree._Element:
    """An `m:oMath`, without the run properties of Word or DrawingML."""
    root = etree.Element(f"{{{MATH}}}oMath", nsmap={"m": MATH})
    etree.SubElement(etree.SubElement(root, f"{{{MATH}}}r"), f"{{{MATH}}}t").text = as_text(latex)
    return root

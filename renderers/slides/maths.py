"""Office's equations on a slide. Only PowerPoint reads them, so a shape that holds one is written twice."""

import copy

from lxml import etree
from pptx.oxml import oxml_parser
from pptx.oxml.ns import qn

from docgen.renderers.office.ooxml import NAMESPACES, Dialect, Element, remove
from docgen.renderers.slides.markup import A, alternatives

_A14, _M = (Dialect(prefix, oxml_parser.makeelement) for prefix in ("a14", "m"))
_ZONE = f"{{{NAMESPACES['a14']}}}m"


def maths_zone(latex: str, *, display: bool) -> Element:
    """A child of a paragraph. Inside a line, the next child must be the run that other programs show instead."""
    from docgen.renderers.office.equations import omml

    maths = omml(latex, display)
    return _A14("m", _M("oMathPara", maths) if display else maths)


def with_fallback(shape: Element) -> Element:
    """The shape itself, unless there is maths inside its lines."""
    if not (zones := list(shape.iter(_ZONE))):
        return shape
    etree.strip_elements(fallback := copy.copy(shape), _ZONE)
    for zone in zones:
        _make_default(zone.getnext())
        remove(zone.getnext())
    return alternatives(shape, fallback)


def _make_default(run: Element) -> None:
    """The schema gives maths no run properties on a slide, so it inherits the size and colour of its stand-in."""
    paragraph, look = run.getparent(), run.find(qn("a:rPr"))
    body = paragraph.getparent()
    if body[1].tag != qn("a:lstStyle"):
        body.insert(1, A("lstStyle"))
    levels, name = body[1], f"lvl{int(paragraph[0].get('lvl', 0)) + 1}pPr"
    if levels.find(qn(f"a:{name}")) is None:
        others_inherit_color = any(other.find(qn("a:solidFill")) is None for other in body.iterfind("*/{*}r/{*}rPr"))
        color = None if others_inherit_color else copy.copy(look.find(qn("a:solidFill")))
        levels[:] = sorted([*levels, A(name, A("defRPr", color, sz=look.get("sz")))], key=lambda level: level.tag)

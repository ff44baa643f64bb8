"""The XML dialects of a PowerPoint file."""

from pptx.oxml import oxml_parser

from docgen.renderers.layout.drawing import Frame, Point
from docgen.renderers.office.ooxml import NAMESPACES, Dialect, Element, emu

P, A, C = (Dialect(prefix, oxml_parser.makeelement) for prefix in ("p", "a", "c"))
_MC = Dialect("mc", oxml_parser.makeelement)
# Given one of these alone, LibreOffice takes the choice too, and then drops the maths inside lines.
_REQUIRED = {"a14": NAMESPACES["a14"], "p14": "http://schemas.microsoft.com/office/powerpoint/2010/main"}


def position(frame: Frame, dialect: Dialect = A) -> Element:
    return dialect(
        "xfrm", A("off", x=emu(frame.x), y=emu(frame.y)), A("ext", cx=emu(frame.width), cy=emu(frame.height))
    )


def fill(color: str) -> Element:
    return A("solidFill", A("srgbClr", val=color))


def rectangle() -> Element:
    return A("prstGeom", A("avLst"), prst="rect")


def alternatives(native: Element, fallback: Element) -> Element:
    """One shape for PowerPoint, and another for other programs."""
    choice = oxml_parser.makeelement(f"{{{NAMESPACES['mc']}}}Choice", Requires=" ".join(_REQUIRED), nsmap=_REQUIRED)
    choice.append(native)
    return _MC("AlternateContent", choice, _MC("Fallback", fallback))


def picture_shape(
    id: int,
    relationship: str,
    frame: Frame,
    alt: str,
    placeholder: Element = None,
    *,
    crop: Point = (0, 0),
    name: str = "Picture",
) -> Element:
    locks = P("cNvPicPr", A("picLocks", noChangeAspect=True))
    across, down = (round(share * 100_000) for share in crop)
    shown = A("srcRect", l=across, t=down, r=across, b=down) if across or down else None
    return P(
        "pic",
        P("nvPicPr", P("cNvPr", id=id, name=name, descr=alt), locks, P("nvPr", placeholder)),
        P("blipFill", A("blip", r_embed=relationship), shown, A("stretch", A("fillRect"))),
        P("spPr", position(frame), rectangle()),
    )


def text_shape(id: int, name: str, placeholder: Element, geometry: list[Element], body: Element) -> Element:
    kind = P("cNvSpPr", txBox=True) if placeholder is None else P("cNvSpPr", A("spLocks", noGrp=True))
    return P(
        "sp",
        P("nvSpPr", P("cNvPr", id=id, name=name), kind, P("nvPr", placeholder)),
        P("spPr", *geometry),
        body,
    )


def decorative() -> Element:
    """Tells a screen reader to pass over a shape."""
    space = "http://schemas.microsoft.com/office/drawing/2017/decorative"
    mark = oxml_parser.makeelement(f"{{{space}}}decorative", val="1", nsmap={"adec": space})
    return A("extLst", A("ext", mark, uri="{C183D7F6-B498-43B3-948B-1728B52AA6E4}"))

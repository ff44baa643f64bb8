"""The XML dialects of a PowerPoint file."""

from pptx.oxml import oxml_parser

from docgen.renderers.office.ooxml import Dialect, Element, emu
from docgen.renderers.slides.model import Frame

P, A, C = (Dialect(prefix, oxml_parser.makeelement) for prefix in ("p", "a", "c"))


def position(frame: Frame, dialect: Dialect = A) -> Element:
    return dialect(
        "xfrm", A("off", x=emu(frame.x), y=emu(frame.y)), A("ext", cx=emu(frame.width), cy=emu(frame.height))
    )


def fill(color: str) -> Element:
    """A colour of the file's theme by its name, or any other in hexadecimal."""
    return A("solidFill", A("schemeClr" if color.islower() else "srgbClr", val=color))


def rectangle() -> Element:
    return A("prstGeom", A("avLst"), prst="rect")


def picture_shape(id: int, relationship: str, frame: Frame, alt: str, placeholder: Element = None) -> Element:
    locks = P("cNvPicPr", A("picLocks", noChangeAspect=True))
    return P(
        "pic",
        P("nvPicPr", P("cNvPr", id=id, name=f"Picture {id}", descr=alt), locks, P("nvPr", placeholder)),
        P("blipFill", A("blip", r_embed=relationship), A("stretch", A("fillRect"))),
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

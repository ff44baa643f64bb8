"""What holds a picture, a chart or shapes in a paragraph."""

from docgen.files.pictures import Picture
from docgen.renderers.layout.drawing import Frame
from docgen.renderers.office.ooxml import NAMESPACES, Element, emu
from docgen.renderers.word.markup import PIC, WP, A, W
from docgen.renderers.word.package import Package

Size = tuple[float, float]
_NAMES = {"c": "Chart", "pic": "Picture", "wpg": "Group", "wps": "Shape"}
_SHAPES = ("wpg", "wps")
_DECORATIVE = "http://schemas.microsoft.com/office/drawing/2017/decorative"
_DECORATIVE_EXTENSION = "{C183D7F6-B498-43B3-948B-1728B52AA6E4}"


def inline(graphic: Element, size: Size, alt: str, package: Package, *, overhang: float = 0) -> Element:
    """A run. `overhang` is room for the half of a line that lies outside its shape."""
    extents = WP("extent", cx=emu(size[0]), cy=emu(size[1])), WP("effectExtent", **dict.fromkeys("ltrb", emu(overhang)))
    holder = WP("inline", *extents, *_described(graphic, alt, package), distT=0, distB=0, distL=0, distR=0)
    return _run(graphic, holder)


def behind_text(graphic: Element, frame: Frame, alt: str, package: Package, *, layer: int) -> Element:
    """A run. The frame is on the page."""
    holder = WP(
        "anchor",
        WP("simplePos", x=0, y=0),
        WP("positionH", WP("posOffset", str(emu(frame.x))), relativeFrom="page"),
        WP("positionV", WP("posOffset", str(emu(frame.y))), relativeFrom="page"),
        WP("extent", cx=emu(frame.width), cy=emu(frame.height)),
        WP("wrapNone"),
        *_described(graphic, alt, package),
        simplePos=0, relativeHeight=layer, behindDoc=1, locked=1, layoutInCell=1, allowOverlap=1,
    )  # fmt: skip
    return _run(graphic, holder)


def picture_graphic(picture: Picture, size: Size, alt: str, package: Package) -> Element:
    transform = A("xfrm", A("off", x=0, y=0), A("ext", cx=emu(size[0]), cy=emu(size[1])))
    return PIC(
        "pic",
        PIC("nvPicPr", PIC("cNvPr", id=0, name=f"image.{picture.extension}", descr=alt), PIC("cNvPicPr")),
        PIC("blipFill", A("blip", r_embed=package.picture(picture)), A("stretch", A("fillRect"))),
        PIC("spPr", transform, A("prstGeom", A("avLst"), prst="rect")),
    )


def inline_picture(picture: Picture, size: Size, alt: str, package: Package) -> Element:
    return inline(picture_graphic(picture, size, alt, package), size, alt, package)


def _described(graphic: Element, alt: str, package: Package) -> list[Element]:
    kind, id = graphic.prefix, package.new_id()
    properties = WP("docPr", id=id, name=f"{_NAMES[kind]} {id}", descr=alt)
    if kind in _SHAPES and not alt:
        mark = properties.makeelement(f"{{{_DECORATIVE}}}decorative", {"val": "1"}, {"adec": _DECORATIVE})
        properties.append(A("extLst", A("ext", mark, uri=_DECORATIVE_EXTENSION)))
    return [
        properties,
        WP("cNvGraphicFramePr", A("graphicFrameLocks", noChangeAspect=kind == "pic")),
        A("graphic", A("graphicData", graphic, uri=NAMESPACES[kind])),
    ]


def _run(graphic: Element, holder: Element) -> Element:
    drawing = W("drawing", holder)
    if (kind := graphic.prefix) not in _SHAPES:
        return W("r", drawing)
    # Shapes came with Word 2010, so a reader must be told that it may skip them (ECMA-376, part 3).
    namespaces = {prefix: NAMESPACES[prefix] for prefix in ("mc", kind)}
    alternatives = drawing.makeelement(f"{{{NAMESPACES['mc']}}}AlternateContent", nsmap=namespaces)
    alternatives.append(choice := drawing.makeelement(f"{{{NAMESPACES['mc']}}}Choice", {"Requires": kind}))
    choice.append(drawing)
    return W("r", alternatives)

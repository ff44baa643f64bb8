"""The built-in deck: python-pptx's stock file, rebuilt as 16:9 in the theme's fonts and colours."""

import io
from typing import Any

import pptx
from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn

from docgen.renderers.book import Book
from docgen.renderers.office.ooxml import Element, emu, remove
from docgen.renderers.slides.markup import A, P, fill, picture_shape, position, rectangle, text_shape
from docgen.renderers.slides.model import INDENT, SPACE_BEFORE, Frame
from docgen.renderers.themes import Theme, ink_on

WIDTH, HEIGHT, MARGIN = 960.0, 540.0, 52.0
_ACROSS = WIDTH - 2 * MARGIN
_BODY = Frame(MARGIN, 114, _ACROSS, 380)


def themed_deck(book: Book, theme: Theme) -> Any:
    deck: Any = pptx.Presentation()
    deck.slide_width, deck.slide_height = emu(WIDTH), emu(HEIGHT)
    del deck.element.sldSz.attrib["type"]
    master = deck.slide_master
    _set_scheme(master.part.part_related_by(RELATIONSHIP_TYPE.THEME), theme)
    for layout in list(deck.slide_layouts):
        if layout.element.get("type") not in ("title", "obj", "secHead", "twoObj", "titleOnly", "blank"):
            deck.slide_layouts.remove(layout)
    layouts = {layout.element.get("type"): layout for layout in deck.slide_layouts}

    def mirrored(frame: Frame) -> Frame:
        return frame._replace(x=WIDTH - frame.x - frame.width) if book.rtl else frame

    def put(shape: Any, frame: Frame, anchor: str | None = None, level: Element = None) -> None:
        shape.element.spPr[:] = [position(mirrored(frame)), rectangle()]
        body = shape.element.txBody
        body[0][:] = []
        if anchor:
            body[0].set("anchor", anchor)
        body.find(qn("a:lstStyle"))[:] = [] if level is None else [level]

    def decorate(owner: Any, frame: Frame, color: str) -> None:
        shape = text_shape(
            100 + len(owner.shapes),
            "Accent",
            None,
            [position(mirrored(frame)), rectangle(), fill(color)],
            None,
        )
        del shape[0][1].attrib["txBox"]
        owner.shapes._spTree.insert(2, shape)

    side = "r" if book.rtl else "l"
    title, body, date, footer, number = master.placeholders
    put(title, Frame(MARGIN, 28, _ACROSS, 76), "ctr")
    put(body, _BODY)
    for shape, x, align in (
        (date, MARGIN, side),
        (footer, 380, "ctr"),
        (number, WIDTH - MARGIN - 200, "l" if book.rtl else "r"),
    ):
        put(shape, Frame(x, 502, 200, 24), "ctr", _level(11, theme.colors.muted, algn=align))
    styles = master.element.find(qn("p:txStyles"))
    styles[0][:] = [_level(28, "tx2", heading=True, algn=side, rtl=book.rtl)]
    styles[1][:] = [_bullet_level(depth, 24 if book.genre.informal else 22, book.rtl) for depth in range(9)]
    if theme.filled and not book.genre.informal:
        decorate(master, Frame(0, 46, 10, 40), "accent1")

    share = 0.44 if book.genre.picture_pages else 0.48
    _, left, right, *_ = layouts["twoObj"].placeholders
    put(left, _BODY._replace(width=_ACROSS * share), "ctr" if book.genre.picture_pages else None)
    put(right, _BODY._replace(x=MARGIN + _ACROSS * (share + 0.03), width=_ACROSS * (0.97 - share)))
    for kind, size in (("title", 44), ("secHead", 36)):
        layout, dark = layouts[kind], theme.filled and kind == "title"
        ink = ink_on(theme.colors.heading) if dark else "tx2"
        heading, below, *_ = layout.placeholders
        across = 370 if book.genre.picture_pages and book.pictures and kind == "title" else _ACROSS
        put(heading, Frame(MARGIN, 110, across, 196), "b", _level(size, ink, heading=True, algn=side))
        put(
            below,
            Frame(MARGIN, 336, across, 110),
            "t",
            _level(20, ink if dark else theme.colors.muted, algn=side, marL=0, indent=0),
        )
        layout.element.set("showMasterSp", "0")
        decorate(layout, Frame(MARGIN + 7, 318, 96, 4 if theme.filled else 1), ink if dark else "accent1")
        if dark or theme.filled:
            background = P("bg", P("bgPr", fill("tx2" if dark else "bg2"), A("effectLst")))
            layout.element.cSld.insert(0, background)
    if book.logo:
        for owner, box, y in ((master, (90, 26), 501), (layouts["title"], (150, 50), 44)):
            _, relationship = owner.part.get_or_add_image_part(io.BytesIO(book.logo.data))
            frame = mirrored(Frame(MARGIN + 7, y, *book.logo.fit(*box)))
            owner.shapes._spTree.insert(2, picture_shape(200, relationship, frame, book.author or "Logo"))
            if owner is not master and theme.filled:  # a logo tends to have the cover's own colour
                decorate(owner, Frame(MARGIN - 3, y - 10, frame.width + 20, frame.height + 20), "bg1")
    return deck


def _level(size: float, color: str, heading: bool = False, **paragraph: object) -> Element:
    return A("lvl1pPr", A("buNone"), _type(size, color, heading), **paragraph)


def _type(size: float, color: str, heading: bool) -> Element:
    family = "+mj" if heading else "+mn"
    faces = (A(tag, typeface=f"{family}-{script}") for tag, script in (("latin", "lt"), ("ea", "ea"), ("cs", "cs")))
    return A("defRPr", fill(color), *faces, sz=round(size * 100), b=heading)


def _bullet_level(depth: int, size: float, rtl: bool) -> Element:
    return A(
        f"lvl{depth + 1}pPr",
        A("spcBef", A("spcPts", val=round(size * SPACE_BEFORE * 100))),
        A("buClr", A("schemeClr", val="accent1")),
        A("buFont", typeface="Arial"),
        A("buChar", char="–" if depth % 2 else "•"),
        _type(size, "tx1", heading=False),
        marL=emu(INDENT * (depth + 1)), indent=-emu(INDENT), algn="r" if rtl else "l", rtl=rtl,
    )  # fmt: skip


def _set_scheme(part: Any, theme: Theme) -> None:
    colors = theme.colors
    root = etree.fromstring(part.blob)
    palette = {"dk1": colors.text, "lt1": colors.paper, "dk2": colors.heading, "lt2": colors.tint}
    palette |= {f"accent{index + 1}": colors.of_series(index) for index in range(6)}
    for name, color in (palette | {"hlink": colors.accent, "folHlink": colors.muted}).items():
        root.find(f".//{{*}}clrScheme/{{*}}{name}")[:] = [A("srgbClr", val=color)]
    for name, font in (("majorFont", theme.fonts.heading), ("minorFont", theme.fonts.body)):
        root.find(f".//{{*}}{name}/{{*}}latin").set("typeface", font.name)
    for shadow in root.findall(".//{*}effectLst/*") + root.findall(".//{*}objectDefaults/*"):
        remove(shadow)
    part.blob = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)

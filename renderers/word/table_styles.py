"""What each table style looks like in a theme."""

from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from docgen.document import CalloutKind
from docgen.renderers.layout.callouts import callout_look
from docgen.renderers.office.ooxml import Element
from docgen.renderers.themes import Theme
from docgen.renderers.word.markup import W, shade, twips
from docgen.renderers.word.style_specs import LARGEST_PANEL_TYPE

DATA_TABLE = "Report Table"
TILE_GAP = 6  # points: the widest line that Word draws


class Padding(NamedTuple):
    top: float = 0
    side: float = 0
    bottom: float = 0


class _Line(NamedTuple):
    side: str
    weight: float
    color: str

    def element(self) -> Element:
        return W(self.side, val="single", sz=round(self.weight * 8), space=0, color=self.color)


class _CellLook(NamedTuple):
    line: _Line | None = None
    fill: str | None = None

    def element(self) -> Element:
        return W("tcPr", W("tcBorders", self.line.element()) if self.line else None, shade(self.fill))


@dataclass(frozen=True)
class TableSpec:
    padding: Padding
    lines: tuple[_Line, ...] = ()
    fill: str | None = None
    parts: dict[str, _CellLook] = field(default_factory=dict)
    """By Word's names for them, such as "firstRow"."""

    def element(self, name: str, id: str) -> Element:
        top, side, bottom = self.padding
        margins = zip(("top", "left", "bottom", "right"), (top, side, bottom, side), strict=True)
        properties = W(
            "tblPr",
            W("tblStyleRowBandSize", val=1),
            W("tblStyleColBandSize", val=1),
            W("tblBorders", *(line.element() for line in self.lines)) if self.lines else None,
            W("tblCellMar", *(W(edge, w=twips(margin), type="dxa") for edge, margin in margins)),
        )
        return W(
            "style",
            W("name", val=name),
            properties,
            W("tcPr", shade(self.fill)) if self.fill else None,
            *(W("tblStylePr", look.element(), type=part) for part, look in self.parts.items()),
            type="table",
            customStyle=True,
            styleId=id,
        )


def table_specs(theme: Theme, size: float) -> dict[str, TableSpec]:
    colors, em = theme.colors, min(size, LARGEST_PANEL_TYPE)
    rows = {
        "firstRow": _CellLook(_Line("bottom", 1, colors.heading), colors.heading if theme.filled else None),
        "lastRow": _CellLook(_Line("top", 1, colors.heading), "auto"),
    }
    # Every second column is the gap between two tiles.
    if theme.filled:
        rows["band2Horz"] = _CellLook(fill=colors.tint)
        gap = _Line("insideH", TILE_GAP, "FFFFFF")
        tiles = TableSpec(Padding(em * 0.8, em, em * 0.9), (gap,), parts={"band1Vert": _CellLook(fill=colors.tint)})
    else:
        rule = _CellLook(_Line("top", 0.75, colors.heading))
        tiles = TableSpec(Padding(em * 0.7, 0, em), parts={"band1Vert": rule})
    rules = tuple(_Line(side, 0.5, colors.rule) for side in ("bottom", "insideH"))
    specs = {
        DATA_TABLE: TableSpec(Padding(3.25, 4.75, 3.25), rules, parts=rows),
        "Key Figures": tiles,
        "Cards": tiles,
        "Steps": TableSpec(Padding()),
        "Timeline": TableSpec(Padding()),
        "Fields": TableSpec(Padding(top=em * 0.5, bottom=em * 0.4)),
        "Questions": TableSpec(Padding(bottom=em)),
        "Specimen": TableSpec(Padding(em * 0.7, em * 0.9, em * 0.7)),
        "Letter": TableSpec(Padding()),
        "Letterhead": TableSpec(
            Padding(bottom=em * 0.5), (_Line("bottom", 1.5 if theme.filled else 0.75, colors.accent),)
        ),
        "Numbered Equation": TableSpec(Padding()),
        "Quote Frame": TableSpec(Padding(top=3, side=12), (_Line("left", 2.25, colors.accent),)),
    }
    for kind in get_args(CalloutKind):
        look = callout_look(kind, colors)
        bar = _Line("left", 2.25, look.accent)
        specs[f"{kind.title()} Callout"] = TableSpec(Padding(em * 0.75, em, em * 0.3), (bar,), look.fill)
    return specs

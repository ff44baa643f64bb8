"""The smallest constructs of a chart's XML: fills, lines, type and references to cells."""

from dataclasses import dataclass

from lxml import etree

from docgen.renderers.office.chart.cells import Column
from docgen.renderers.office.ooxml import Dialect, Element, emu
from docgen.renderers.themes import Theme
from docgen.text.formats import MINUS

C, A = Dialect("c", etree.Element), Dialect("a", etree.Element)
_THEME_ACCENTS = 6


@dataclass(frozen=True)
class Look:
    theme: Theme
    size: float
    themed: bool

    def fill(self, color: str | None) -> Element:
        if color is None:
            return A("noFill")
        accents = [self.theme.colors.of_series(index) for index in range(_THEME_ACCENTS * self.themed)]
        if color in accents:
            return A("solidFill", A("schemeClr", val=f"accent{accents.index(color) + 1}"))
        return A("solidFill", A("srgbClr", val=color))

    def line(self, color: str | None, width: float = 0.75, *, dashed: bool = False) -> Element:
        return A("ln", self.fill(color), A("prstDash", val="sysDash") if dashed else None, A("round"), w=emu(width))

    def shape(self, fill: str | None, edge: str | None = None, width: float = 0.75) -> Element:
        return C("spPr", self.fill(fill), self.line(edge, width))

    def type(self, tag: str, color: str, *, bold: bool = False, scale: float = 1) -> Element:
        font = None if self.themed else A("latin", typeface=self.theme.fonts.body.name)
        return A(tag, self.fill(color), font, sz=max(round(self.size * scale * 2) * 50, 100), b=bold)

    def text(self, color: str, *, bold: bool = False, scale: float = 1, **body: object) -> Element:
        paragraph = A("p", A("pPr", self.type("defRPr", color, bold=bold, scale=scale)), A("endParaRPr"))
        return C("txPr", A("bodyPr", **body), A("lstStyle"), paragraph)

    def words(self, words: str, color: str, *, bold: bool = False, scale: float = 1, **body: object) -> Element:
        usual, run = (self.type(tag, color, bold=bold, scale=scale) for tag in ("defRPr", "rPr"))
        paragraph = A("p", A("pPr", usual), A("r", run, A("t", words)))
        return C("tx", C("rich", A("bodyPr", **body), A("lstStyle"), paragraph))


def signed(format: str) -> str:
    """With a section for figures below zero, which would else get a hyphen."""
    return f'{format};"{MINUS}"{format}'


def name_of(column: Column) -> Element:
    if column.name_cell is None or not column.name:
        return C("tx", C("v", column.name or " "))
    cache = C("strCache", C("ptCount", val=1), C("pt", C("v", column.name), idx=0))
    return C("tx", C("strRef", C("f", str(column.name_cell)), cache))


def reference(tag: str, column: Column, format: str = "General") -> Element:
    """With the values, which is all that a reader of an embedded chart looks at."""
    points = (C("pt", C("v", str(value)), idx=at) for at, value in enumerate(column.values) if value is not None)
    count, formula = C("ptCount", val=len(column.values)), C("f", str(column.cells))
    if isinstance(column.values[0], str):
        return C(tag, C("strRef", formula, C("strCache", count, *points)))
    return C(tag, C("numRef", formula, C("numCache", C("formatCode", format), count, *points)))

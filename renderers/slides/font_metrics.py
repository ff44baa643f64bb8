"""Measuring text in a font that only the reader may have, by one that is here."""

from dataclasses import dataclass
from typing import Any

from docgen.renderers.layout import fonts
from docgen.renderers.layout.columns import count_capitals
from docgen.renderers.layout.shaping import is_simple
from docgen.renderers.layout.typesetting import Line, Type, Typesetter
from docgen.text.inline import Spans, plain

# Widths of running text over those in the font that comes with docgen, regular and bold. They are those of
# Carlito, Caladea and the Liberation fonts, which have the same metrics. Aptos is taken to be no wider than Arial.
_RELATIVE_WIDTHS = {
    **dict.fromkeys(("calibri", "calibri light"), (0.91, 0.93)),
    **dict.fromkeys(("arial", "helvetica", "aptos", "aptos display"), (1.01, 1.08)),
    "cambria": (1.0, 1.04),
    "times new roman": (0.94, 0.99),
}
_UNKNOWN_FONT = 1.12
_CAPITALS = 0.16  # how much wider still they can be
_MARGIN = 1.02


@dataclass(frozen=True)
class FontMetrics:
    family: str
    regular: float = 1
    bold: float = 1

    def allowance(self, text: str, bold: bool = False) -> float:
        """The reader's width over the measured one, erring wide."""
        ratio = self.bold if bold else self.regular
        if not is_simple(text):  # other scripts come from a fallback font, whatever the family
            ratio = max(ratio, 1)
        return ratio * _MARGIN * (1 + _CAPITALS * count_capitals(text) / max(len(text), 1))


def metrics_for(family: str) -> FontMetrics:
    if family.lower() in _RELATIVE_WIDTHS:
        return FontMetrics(fonts.DEFAULT_FAMILY, *_RELATIVE_WIDTHS[family.lower()])
    return (
        FontMetrics(family) if fonts.find(family) else FontMetrics(fonts.DEFAULT_FAMILY, _UNKNOWN_FONT, _UNKNOWN_FONT)
    )


class ReadersTypesetter(Typesetter):
    """For laying out drawings in the reader's fonts: a type's family may be any font's name."""

    def line_ends(self, spans: Spans, type: Type, width: float) -> list[int]:
        return super().line_ends(spans, _as_wide(spans, type), width)

    def lines(self, spans: Spans, type: Type, *arguments: Any, **options: Any) -> list[Line]:
        return super().lines(spans, _as_wide(spans, type), *arguments, **options)


def _as_wide(spans: Spans, type: Type) -> Type:
    metrics = metrics_for(type.family)
    return type._replace(family=metrics.family, size=type.size * metrics.allowance(plain(spans), type.bold))

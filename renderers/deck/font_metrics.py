"""Measuring text so that it fits both in the PDF's font and in one that only the reader may have."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from docgen.renderers.layout import fonts
from docgen.renderers.layout.columns import count_capitals
from docgen.renderers.layout.shaping import is_simple
from docgen.renderers.layout.typesetting import Line, Type, Typesetter
from docgen.renderers.themes import Font, Fonts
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
_REMEMBERED = 2048  # a text is measured to choose a layout, to place it and to check it
_SAMPLE = "Revenue grew by 12% in the north, while most other markets held their share"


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


_CODE = FontMetrics("Cascadia Mono", 1.02, 1.02)


def _metrics_for(family: str) -> FontMetrics:
    if family.lower() in _RELATIVE_WIDTHS:
        return FontMetrics(fonts.DEFAULT_FAMILY, *_RELATIVE_WIDTHS[family.lower()])
    return (
        FontMetrics(family) if fonts.find(family) else FontMetrics(fonts.DEFAULT_FAMILY, _UNKNOWN_FONT, _UNKNOWN_FONT)
    )


class ReadersTypesetter(Typesetter):
    """A type's family is its role here: "body", "heading" or "code"."""

    def __init__(self, language: str, theme_fonts: Fonts) -> None:
        super().__init__(language, _CODE.family, kerned=False)  # the reader's font kerns otherwise
        self._line_ends = lru_cache(_REMEMBERED)(self._measured_ends)
        self._metrics = {
            "body": self._wider(theme_fonts.body),
            "heading": self._wider(theme_fonts.heading),
            "code": _CODE,
        }

    def _wider(self, font: Font) -> FontMetrics:
        both = _metrics_for(font.name), _metrics_for(font.pdf)
        return max(both, key=lambda metrics: self.width(_SAMPLE, metrics.family) * metrics.regular)

    def ems(self, text: str) -> float:
        """The width of body text on one line."""
        return self.width(text, self._metrics["body"].family) * self._metrics["body"].allowance(text)

    def line_ends(self, spans: Spans, type: Type, width: float) -> list[int]:
        return self._line_ends(spans, type, width)

    def _measured_ends(self, spans: Spans, type: Type, width: float) -> list[int]:
        return super().line_ends(spans, self._as_wide(spans, type), width)

    def lines(self, spans: Spans, type: Type, *arguments: Any, **options: Any) -> list[Line]:
        return super().lines(spans, self._as_wide(spans, type), *arguments, **options)

    def _as_wide(self, spans: Spans, type: Type) -> Type:
        metrics = self._metrics[type.family]
        return type._replace(family=metrics.family, size=type.size * metrics.allowance(plain(spans), type.bold))

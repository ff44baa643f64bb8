"""Pages that are pictures of text, read through the `ocr` extra."""

from collections.abc import Iterator, Sequence
from functools import cache
from statistics import median
from typing import Any, NamedTuple

from pypdfium2 import raw

from docgen.sources.readers.pdf.lines import Line

INSTALL = 'pip install "docgen-illustrated[ocr]"'
_SCALE, _MOST_PIXELS = 200 / 72, 3000  # pixels a point, and along a side
_SURE = 0.85


class Reading(NamedTuple):
    lines: list[Line]
    confidence: float

    @property
    def is_sure(self) -> bool:
        return self.confidence >= _SURE


def is_scan(page: Any, lines: Sequence[Line]) -> bool:
    """A scanner or a court may have stamped a line into its margin."""
    if not all(line.in_margin for line in lines):
        return False
    least = page.get_width() * page.get_height() * 0.8 if lines else 0
    boxes = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return any((right - left) * (top - bottom) >= least for left, bottom, right, top in boxes)


def can_read_scans() -> bool:
    try:
        import rapidocr  # noqa: F401
    except ImportError:
        return False
    return True


def read_scan(page: Any, ids: Iterator[int]) -> Reading:
    """A page that lies on its side or its head gives garbage, so it is turned until it reads well."""
    scale, readings = min(_SCALE, _MOST_PIXELS / max(page.get_size())), []
    for rotation in (0, 90, 270, 180):
        picture = page.render(scale=scale, rotation=rotation).to_pil().convert("RGB")
        # The engine would right each line of an upturned page, and leave them in reverse order.
        readings.append(_reading(_engine()(picture, use_cls=False), scale, ids))
        if readings[-1].is_sure or not readings[0].lines:
            break
    return max(readings, key=lambda reading: reading.confidence)


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error", "Global.text_score": 0.0})


def _reading(result: Any, scale: float, ids: Iterator[int]) -> Reading:
    lines, heights, score = [], [], 0.0
    for corners, text, confidence in zip(result.boxes, result.txts, result.scores, strict=True) if result.txts else ():
        xs, ys = [float(x) / scale for x, _ in corners], [-float(y) / scale for _, y in corners]
        if text := text.strip():
            heights.append(max(ys) - min(ys))
            lines.append(Line(text, min(xs), max(xs), (min(ys) + max(ys)) / 2, 0, frozenset([next(ids)])))
            is_upright = len(text) < 4 or max(xs) - min(xs) > heights[-1]
            score += confidence * len(text) * is_upright
    for line in lines:  # a box's height depends on its letters, and says little of the type
        line.size = max(median(heights) * 0.8, 1)
    return Reading(lines, score / max(sum(len(line.text) for line in lines), 1))

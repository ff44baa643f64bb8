"""The text of panels: its paragraphs, and about how wide it is in the reader's font."""

from collections.abc import Iterable, Sequence

from docgen.renderers.layout.columns import estimated_width
from docgen.renderers.office.ooxml import Element
from docgen.renderers.word.place import Place
from docgen.renderers.word.style_specs import LARGEST_PANEL_TYPE
from docgen.renderers.word.text import Indent, ParagraphWriter
from docgen.text.inline import Spans, plain, uncited

_LONGEST_WHOLE_WORD = 12  # ems


def em_of(writer: ParagraphWriter) -> float:
    return min(writer.styles.size, LARGEST_PANEL_TYPE)


def stacked(
    styles: Sequence[str], texts: Sequence[Spans], place: Place, writer: ParagraphWriter, indent: Indent | None = None
) -> list[Element]:
    """A paragraph for each text that is not empty. All start on the panel's side, whatever their script."""
    pairs = zip(styles, texts, strict=True)
    return [writer.paragraph(style, spans, indent=indent, rtl=place.rtl) for style, spans in pairs if spans]


def widest(texts: Iterable[Spans]) -> float:
    """In ems, with no line broken."""
    return max((estimated_width(line) for spans in texts for line in plain(spans).split("\n")), default=0)


def least_width(texts: Sequence[Spans], *, most_lines: float) -> float:
    """In ems: that at which words stay whole, and no text takes more lines than this."""
    word = max((estimated_width(word) for spans in texts for word in plain(spans).split()), default=0)
    return max(min(word, _LONGEST_WHOLE_WORD), widest(texts) * 0.85 / most_lines)


def description_of(names: Iterable[Spans]) -> str:
    return "; ".join(plain(uncited(spans)) for spans in names if spans)

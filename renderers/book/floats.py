"""Which exhibits may change places with the paragraphs around them, to spare a page a gap."""

from docgen.renderers.book.blocks import Block, Chart, Diagram, Figure, Heading, List, Paragraph, Table
from docgen.text.inline import plain, uncited

UNNOTICED_GAP, THIN_LAST_PAGE = 0.12, 0.2  # of a page


def is_prose(block: Block) -> bool:
    return isinstance(block, List) or (isinstance(block, Paragraph) and not block.is_sign_off and not block.is_source)


def introduces(block: Block) -> bool:
    return isinstance(block, Paragraph) and plain(uncited(block.spans)).endswith((":", "："))


def may_float(block: Block, previous: Block) -> bool:
    """A caption makes it stand on its own."""
    has_caption = isinstance(block, Table | Figure | Chart | Diagram) and bool(block.caption)
    return has_caption and not isinstance(previous, Heading) and not introduces(previous)


def refers_to(text: Block, exhibit: Block) -> bool:
    anchor = exhibit.caption.anchor if isinstance(exhibit, Table | Figure | Chart | Diagram) else None
    return bool(anchor) and isinstance(text, Paragraph) and any(span.target == anchor for span in text.spans)

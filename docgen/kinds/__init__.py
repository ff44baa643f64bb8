"""The content types, one file each. The planner's list and the outline's keys follow from `KINDS`."""

from collections.abc import Iterable
from typing import Any

from docgen.document import ContentType, Element
from docgen.kinds.answers import ANSWERS
from docgen.kinds.callout import CALLOUT
from docgen.kinds.cards import CARDS
from docgen.kinds.chart import CHART
from docgen.kinds.code_block import CODE_BLOCK
from docgen.kinds.diagram import DIAGRAM
from docgen.kinds.equation import EQUATION
from docgen.kinds.fields import FIELDS
from docgen.kinds.heading import HEADING
from docgen.kinds.image import IMAGE
from docgen.kinds.key_figures import KEY_FIGURES
from docgen.kinds.kind import Kind
from docgen.kinds.lists import BULLET_LIST, NUMBERED_LIST
from docgen.kinds.paragraph import PARAGRAPH
from docgen.kinds.questions import QUESTIONS
from docgen.kinds.quote import QUOTE
from docgen.kinds.specimen import SPECIMEN
from docgen.kinds.steps import STEPS
from docgen.kinds.table import TABLE

_ALL: tuple[Kind[Any], ...] = (
    HEADING, PARAGRAPH, BULLET_LIST, NUMBERED_LIST, TABLE, CHART, IMAGE, QUOTE, CODE_BLOCK,
    CALLOUT, KEY_FIGURES, CARDS, STEPS, FIELDS, DIAGRAM, EQUATION, QUESTIONS, ANSWERS, SPECIMEN,
)  # fmt: skip
KINDS: dict[ContentType, Kind[Any]] = {kind.name: kind for kind in _ALL}
_LINES = {kind.element: kind.lines for kind in _ALL}


def text_of(elements: Iterable[Element]) -> str:
    return "\n".join(line for element in elements for line in _LINES[type(element)](element) if line)

"""Whether the formulas and diagrams inside a writer's Markdown can be drawn."""

from docgen.document import DiagramSection, EquationSection
from docgen.text import latex, mermaid
from docgen.text.markdown.dialect import Dialect
from docgen.text.markdown.patterns import INLINE_MATHS


def check_drawable(markdown: str) -> None:
    """Raises `ValueError` with words that the writer can act on."""
    if "```" not in markdown and not INLINE_MATHS.search(markdown):
        return
    from docgen.text.elements import leaf_section
    from docgen.text.markdown.parser import parse_blocks

    for node in parse_blocks(markdown, Dialect.TEXT).walk():
        section = leaf_section(node) if node.type in ("fence", "math_block") else None
        try:
            if isinstance(section, DiagramSection):
                mermaid.check(node.content)
            elif isinstance(section, EquationSection) or node.type == "math_inline":
                latex.check(node.content)
        except ValueError as error:
            raise ValueError(f'"{" ".join(node.content.split())[:60]}" cannot be drawn: {error}') from None

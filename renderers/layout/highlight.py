"""Code in colours."""

from docgen.renderers.book.blocks import Code
from docgen.renderers.themes import Colors
from docgen.text.inline import Span, Spans


def highlighted(code: Code, colors: Colors) -> Spans:
    """The same text, line ends and all, in spans that are legible on `colors.tint`."""
    if not code.language:
        return (Span(code.text),)
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Keyword
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(code.language)
    except ClassNotFound:
        return (Span(code.text),)
    tokens = lexer.get_tokens_unprocessed(code.text)
    return tuple(Span(text, color=colors.accent if kind in Keyword else None) for _, kind, text in tokens)

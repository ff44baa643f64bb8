"""Code in colours."""

import colorsys
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from docgen.renderers.book.blocks import Code
from docgen.renderers.themes import Colors
from docgen.renderers.themes.colors import colored_text_contrast, legible_on
from docgen.text.inline import Span, Spans

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# Longer code stays plain, since the time of some lexers grows with the square of either length.
LONGEST_CODE, LONGEST_LINE = 20_000, 500  # characters

_PLAIN = ("", "text", "txt", "plain", "plaintext", "none", "output", "raw", "mermaid")
_GREEN, _RUST, _BLUE = "2E7150", "A2501B", "2B6298"


def highlighted(code: Code, colors: Colors) -> Spans:
    """The same text, line ends and all, in spans that are legible on `colors.tint`."""
    plain = (Span(code.text),)
    if len(code.text) > LONGEST_CODE or max(map(len, code.text.split("\n"))) > LONGEST_LINE:
        return plain
    if not code.text or not (lexer := _lexer(code.language.strip().lower())):
        return plain
    # Lexers expect the last line to end. Only this method of theirs leaves tabs and line ends as they are.
    tokens = [(str(kind), text) for _, kind, text in lexer.get_tokens_unprocessed(code.text + "\n") if text]
    if "".join(text for _, text in tokens) != code.text + "\n":
        return plain
    tokens[-1] = (tokens[-1][0], tokens[-1][1][:-1])
    looks = _looks(colors)
    look_of = {kind: _look(kind, looks) for kind, _ in tokens}
    runs = groupby((token for token in tokens if token[1]), lambda token: look_of[token[0]])
    return tuple(look._replace(text="".join(text for _, text in run)) for look, run in runs)


@lru_cache(64)
def _lexer(language: str) -> "Lexer | None":
    if language in _PLAIN:
        return None
    from pygments.lexers import find_lexer_class_by_name, get_all_lexers

    # Looking for an unknown name would load the plugins of whatever else is installed.
    name = {"yml": "yaml", "jsonc": "json", "h": "c"}.get(language, language)
    is_known = any(name in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
    return find_lexer_class_by_name(name)() if is_known else None


def _looks(colors: Colors) -> dict[str, Span]:
    """By the names of Pygments' kinds of token."""
    least = colored_text_contrast(colors.tint)

    def ink(color: str, *, bold: bool = False, italic: bool = False) -> Span:
        return Span("", bold=bold, italic=italic, color=legible_on(colors.tint, color, least))

    # Strings and numbers take the two hues that are least like the accent.
    nearest = min((_BLUE, _RUST, _GREEN), key=lambda color: _hue_distance(color, colors.accent))
    string, number = (color for color in (_GREEN, _RUST, _BLUE) if color != nearest)
    return {
        **dict.fromkeys(("Keyword", "Operator.Word", "Generic.Heading"), ink(colors.accent, bold=True)),
        **dict.fromkeys(("Name.Tag", "Name.Attribute", "Name.Decorator", "Keyword.Type"), ink(colors.accent)),
        **dict.fromkeys(("Comment.Preproc", "Generic.Subheading"), ink(colors.accent)),
        **dict.fromkeys(("Literal.String", "Comment.PreprocFile"), ink(string)),
        **dict.fromkeys(("Literal.Number", "Keyword.Constant"), ink(number)),
        "Comment": ink(colors.muted, italic=True),
        "Generic.Prompt": ink(colors.muted),
        "Generic.Inserted": ink(_GREEN),
        "Generic.Deleted": ink(colors.error),
    }


def _look(kind: str, looks: dict[str, Span]) -> Span:
    """That of the kind, or of the nearest one above it."""
    kind = kind.removeprefix("Token.")
    while kind and kind not in looks:
        kind = kind.rpartition(".")[0]
    return looks.get(kind, Span(""))


def _channels(color: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(color)]


def _hue_distance(first: str, second: str) -> float:
    """A grey counts as blue."""
    hues = [hue if saturation > 0.1 else 0.6 for hue, saturation, _ in map(_hsv, (first, second))]
    return min((hues[0] - hues[1]) % 1, (hues[1] - hues[0]) % 1)


def _hsv(color: str) -> tuple[float, float, float]:
    return colorsys.rgb_to_hsv(*_channels(color))

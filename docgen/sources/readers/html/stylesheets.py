"""The little of CSS that changes what a page says: what is hidden, struck, raised, lowered or set as a heading."""

import re
from collections import defaultdict
from collections.abc import Iterator

_DECLARATION = re.compile(
    r"(?:^|;)\s*(display|visibility|vertical-align|position|top|font-(?:size|weight|style)|text-(?:decoration|align))"
    r"\s*:\s*([^;!\s]+)"
)
_ONE_CLASS = re.compile(r"(\w*)\.([\w-]+)")


def declarations(text: str) -> dict[str, str]:
    return dict(_DECLARATION.findall(text.lower()))


def class_styles(css: str) -> dict[str, dict[str, str]]:
    """By selector, `.class` or `tag.class`. A property that any other kind of rule may override is left out."""
    styles: dict[str, dict[str, str]] = defaultdict(dict)
    in_doubt: dict[str, set[str]] = defaultdict(set)
    for selector, settings, is_nested in _rules(css):
        if not is_nested and _ONE_CLASS.fullmatch(selector):
            styles[selector] |= settings
        else:
            for name in re.findall(r"\.([\w-]+)", selector):
                in_doubt[name].update(settings)
    return {
        selector: {name: value for name, value in settings.items() if name not in in_doubt[selector.partition(".")[2]]}
        for selector, settings in styles.items()
    }


def _rules(css: str) -> Iterator[tuple[str, dict[str, str], bool]]:
    opened: list[str] = []
    parts = re.split("([{}])", re.sub(r"/\*.*?(?:\*/|\Z)|<!--|-->", "", css, flags=re.DOTALL))
    for text, brace in zip(parts[::2], parts[1::2], strict=False):
        if brace == "{":
            opened.append(text.rpartition(";")[2])
        elif opened:
            for selector in opened.pop().split(","):
                yield selector.strip(), declarations(text), bool(opened)

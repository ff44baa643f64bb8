"""Links from one section's text to another section, or to one of its cells."""

import re
from collections.abc import Callable, Mapping
from urllib.parse import unquote

from docgen.formulas.filling import with_linking_text
from docgen.kinds.kind import TALK
from docgen.roles.skeleton import Content
from docgen.text.markdown.patterns import CODE_SPAN

_CODE_OR_LINK = re.compile(
    rf"{CODE_SPAN.pattern}|\[(?P<shown>(?:[^\[\]\\]|\\.){{0,300}})\]\(#(?P<id>[^)!\s\[]+)(?:![^)\s\[]+)?\)", re.S
)


def ids_named_in(content: Content) -> set[str]:
    ids: set[str] = set()

    def note(id: str, link: re.Match[str]) -> str:
        ids.add(id)
        return link[0]

    _with_links(content, note)
    return ids


def without_links_to(names: Mapping[str, str], content: Content) -> Content:
    """A link becomes its text, or if it has none, the name of what it led to."""
    return _with_links(content, lambda id, link: (link["shown"] or names[id]) if id in names else link[0])


def with_links_moved(targets: Mapping[str, str], content: Content) -> Content:
    return _with_links(content, lambda id, link: f"[{link['shown']}](#{targets[id]})" if id in targets else link[0])


def _with_links(content: Content, change: Callable[[str, re.Match[str]], str]) -> Content:
    def changed(text: str) -> str:
        return _CODE_OR_LINK.sub(lambda link: link[0] if link["ticks"] else change(unquote(link["id"]), link), text)

    keys = ("elements", "slide_points", *TALK)
    return content.model_copy(update={key: with_linking_text(getattr(content, key), changed) for key in keys})

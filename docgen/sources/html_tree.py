"""HTML as a tree of any depth. lxml's own tree ends at a fixed depth, which tags that are never closed soon reach."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from docgen.text.inline import clean

_NOT_CONTENT = {"script", "style", "nav", "noscript", "template", "svg", "button", "select", "iframe", "rt", "rp"}


@dataclass(eq=False, repr=False)
class Node:
    tag: str
    attributes: Mapping[str, str] = field(default_factory=dict)
    children: list["Node | str"] = field(default_factory=list)

    def get(self, name: str) -> str:
        return self.attributes.get(name) or ""

    def style(self, name: str) -> str:
        values = re.findall(rf"(?:^|;)\s*{name}\s*:\s*([\w-]+)", style.lower()) if (style := self.get("style")) else []
        return values[-1] if values else ""

    def walk(self) -> Iterator["Node | str"]:
        """Itself and all within it, in order."""
        waiting: list[Node | str] = [self]
        while waiting:
            yield (node := waiting.pop())
            if isinstance(node, Node):
                waiting += reversed(node.children)

    def find(self, *tags: str) -> Iterator["Node"]:
        return (node for node in self.walk() if isinstance(node, Node) and node is not self and node.tag in tags)

    def text(self) -> str:
        return "".join(node for node in self.walk() if isinstance(node, str))


class _Builder:
    def __init__(self) -> None:
        self.open = [Node("document")]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        node = Node(tag, dict(attributes))
        if tag not in _NOT_CONTENT:
            self.open[-1].children.append(node)
        self.open.append(node)

    def end(self, tag: str) -> None:
        if len(self.open) > 1:
            self.open.pop()

    def data(self, text: str) -> None:
        self.open[-1].children.append(text)

    def close(self) -> Node:
        return self.open[0]


def parse_html(html: str) -> Node:
    from lxml import etree

    builder = _Builder()
    if html.strip():
        etree.fromstring(clean(html).encode(), etree.HTMLParser(target=builder, encoding="utf-8", huge_tree=True))
    return builder.close()

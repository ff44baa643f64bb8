"""HTML as a tree of any depth. lxml's own tree ends at a fixed depth, which tags that are never closed soon reach."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from docgen.sources.readers.html.stylesheets import class_styles, declarations
from docgen.text.inline import clean

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# As in a browser, any other tag runs on in the line.
BLOCKS = {
    *HEADINGS,
    *"address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption".split(),
    *"figure footer form header hgroup hr legend li main menu ol p pre section summary table td th tr ul".split(),
}
_NOT_CONTENT = {"script", "style", "nav", "noscript", "template", "svg", "button", "select", "iframe", "rt", "rp"}
_NOT_CONTENT |= {"ix:header"}  # a filing's data for machines


@dataclass(eq=False, repr=False)
class Node:
    tag: str
    attributes: Mapping[str, str] = field(default_factory=dict)
    children: list["Node | str"] = field(default_factory=list)
    style: dict[str, str] = field(default_factory=dict)

    def get(self, name: str) -> str:
        return self.attributes.get(name) or ""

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
        self.css: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        node = Node(tag, dict(attributes))
        if tag not in _NOT_CONTENT:
            self.open[-1].children.append(node)
        self.open.append(node)

    def end(self, tag: str) -> None:
        if len(self.open) > 1:
            self.open.pop()

    def data(self, text: str) -> None:
        if self.open[-1].tag != "style":
            self.open[-1].children.append(text)
        elif self.open[-1].get("media") in ("", "all", "screen"):
            self.css.append(text)

    def close(self) -> Node:
        return self.open[0]


def parse_html(html: str, css: str = "") -> Node:
    from lxml import etree

    builder = _Builder()
    if html.strip():
        etree.fromstring(clean(html).encode(), etree.HTMLParser(target=builder, encoding="utf-8", huge_tree=True))
    root, styles = builder.close(), class_styles(css + "".join(builder.css))
    for node in root.walk():
        if isinstance(node, Node) and node.attributes:
            for name in node.get("class").split():
                node.style |= styles.get(f".{name}", {}) | styles.get(f"{node.tag}.{name}", {})
            node.style |= declarations(node.get("style"))
    return root

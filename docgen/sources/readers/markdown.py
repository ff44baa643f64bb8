"""Markdown as a source."""

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from docgen.files.front_matter import split_front_matter
from docgen.sources.allowance import Allowance
from docgen.sources.collector import Collector
from docgen.sources.model import PassageKind, Unreadable
from docgen.text import inline
from docgen.text.elements import inline_source
from docgen.text.markdown.dialect import Dialect
from docgen.text.markdown.parser import TooLarge, parse_blocks
from docgen.text.markdown.syntax import TASK_BOX
from docgen.text.rewriting import Rewriter


def read_markdown(data: bytes, collector: Collector) -> None:
    metadata, text = split_front_matter(inline.clean(collector.decoded(data)), collector.name)
    collector.extract.title = metadata.get("title", "")
    try:
        tree = parse_blocks(text, Dialect.FILE)
    except TooLarge as error:
        raise Unreadable(f"cannot be read: its {error}") from None
    rewriter = _PassageRewriter(collector.allowance)
    for definition in (node for node in tree.walk() if node.type == "footnote_reference"):
        _PassageRewriter(collector.allowance).rewrite_inlines(definition)
        rewriter.notes[definition.meta["label"]] = " ".join(inline_source(definition).split())
    rewriter.rewrite_inlines(tree)
    _collect(tree, collector, "paragraph", "")


class _PassageRewriter(Rewriter):
    """A passage stands alone, so it keeps its footnotes with it and links only to the web."""

    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self.notes: dict[str, str] = {}

    def picture(self, token: Token, alt: str) -> str:
        return ""

    def link(self, address: str) -> str | None:
        return address if address.startswith(("http://", "https://")) else None

    def footnote(self, label: str) -> str:
        self.allowance.take_text(len(self.notes.get(label, "")))
        return f" ({self.notes[label]})" if label in self.notes else ""


def _collect(node: SyntaxTreeNode, collector: Collector, kind: PassageKind, indent: str) -> None:
    def plain(part: SyntaxTreeNode) -> str:
        return inline.plain(inline.parse(inline_source(part)))

    match node.type:
        case "heading":
            collector.heading(plain(node), int(node.tag[1]))
        case "fence" | "code_block":
            collector.add(node.content, "code_block")
        case "table":
            collector.table([[plain(cell) for cell in row.children] for row in node.walk() if row.type == "tr"])
        case "paragraph" | "math_block":
            box = TASK_BOX[node.parent.meta.get("checked")] if node.parent and node.parent.type == "list_item" else ""
            collector.add(indent + box + " ".join(inline_source(node).split()), kind)
        case "bullet_list" | "ordered_list":
            deeper = f"{indent}  " if kind.endswith("_list") else indent
            for item in node.children:
                _collect(item, collector, "bullet_list" if node.type == "bullet_list" else "numbered_list", deeper)
        case "footnote_reference":
            pass
        case _:
            for child in node.children:
                _collect(child, collector, "quote" if node.type in ("blockquote", "alert") else kind, indent)

"""Parsed Markdown as the elements of a document."""

from collections.abc import Iterator

from markdown_it.tree import SyntaxTreeNode

from docgen import document as doc
from docgen.text import inline

_CALLOUTS: dict[str, doc.CalloutKind] = {"TIP": "tip", "WARNING": "warning", "CAUTION": "warning"}


def leaf_section(node: SyntaxTreeNode) -> doc.AnySection | None:
    """None for a plain paragraph, and for a block that holds other blocks."""
    language = node.info.split()[0] if node.type == "fence" and node.info.strip() else ""
    match node.type:
        case "heading":
            return doc.section("heading", doc.Heading(text=inline_source(node), level=int(node.tag[1])))
        case "math_block":
            return doc.section("equation", doc.Equation(latex=node.content))
        case "fence" if language.lower() == "math":
            return doc.section("equation", doc.Equation(latex=node.content.strip()))
        case "fence" if language.lower() == "mermaid":
            return doc.section("diagram", doc.Diagram(source=node.content))
        case "fence" | "code_block":
            return doc.section("code_block", doc.Code(code=node.content, language=language))
        case "table":
            headers, *rows = ([inline_source(cell) for cell in row.children] for row in node.walk() if row.type == "tr")
            table = {"headers": headers if any(headers) else [], "rows": rows}
            return doc.section("table", doc.Table.model_validate(table))
        case "paragraph" if images := _only_images(node):
            return doc.section("image", *images)
    return None


def _only_images(paragraph: SyntaxTreeNode) -> list[doc.Image]:
    parts = [part for part in paragraph.children[0].children if part.type != "softbreak"]
    if any(part.type != "image" and (part.type != "text" or part.content.strip()) for part in parts):
        return []
    return [
        doc.Image(
            url=str(part.attrs["src"]),
            altText=inline.plain(inline.parse(part.content)),
            caption=inline.escape(str(part.attrs.get("title", ""))),
        )
        for part in parts
        if part.type == "image"
    ]


def inline_source(node: SyntaxTreeNode) -> str:
    return "\n".join(sources_in(node))


def sources_in(node: SyntaxTreeNode) -> Iterator[str]:
    """All its text as inline Markdown, a piece for each block."""
    for child in node.walk():
        if child.type == "inline":
            yield child.content
        elif child.type == "math_block":
            yield f"${' '.join(child.content.split())}$"
        elif child.type in ("fence", "code_block"):
            yield inline.escape_always(child.content.rstrip("\n"))


def alert_parts(alert: SyntaxTreeNode) -> tuple[doc.Callout, list[SyntaxTreeNode]]:
    """The callout without its text, and the blocks of that. Two of GitHub's five alerts are told apart by a title."""
    name = str(alert.meta["kind"])
    title = name.capitalize() if name in ("IMPORTANT", "CAUTION") else ""
    return doc.Callout(kind=_CALLOUTS.get(name, "note"), title=title), alert.children[1:]

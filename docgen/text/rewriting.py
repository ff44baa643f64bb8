"""A parsed file, written again so that a document's paragraphs read it alike.

There a line ends where it ends, `&amp;` is no entity and a link has no reference, so those are resolved here.
"""

import re
import unicodedata
from collections.abc import Iterable

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from docgen.text.inline import escape_always
from docgen.text.markdown.syntax import TASK_BOX, code_span, fenced, hanging, quoted, without_block_marks

_MARKS = {"strong": "**", "em": "*", "s": "~~"}


class Rewriter:
    """Subclasses say what becomes of pictures, links and footnotes."""

    def picture(self, token: Token, alt: str) -> str:
        raise NotImplementedError

    def link(self, address: str) -> str | None:
        """None keeps only its text."""
        raise NotImplementedError

    def footnote(self, label: str) -> str:
        raise NotImplementedError

    def text(self, typed: str) -> str:
        return escape_always(typed)

    def rewrite_inlines(self, tree: SyntaxTreeNode) -> None:
        for node in tree.walk():
            if node.type == "inline" and node.token:
                is_prose = node.parent is not None and node.parent.type == "paragraph"
                text = self._inline(node.token.children or [])
                node.token.content = without_block_marks(text) if is_prose else text.replace("\n", "<br>")

    def _inline(self, tokens: list[Token]) -> str:
        pieces: list[str] = []
        address = None
        for index, token in enumerate(tokens):
            match token.type:
                case "link_open":
                    address = self.link(str(token.attrs["href"]))
                    if address and pieces and pieces[-1].endswith("!"):
                        pieces[-1] = pieces[-1][:-1] + r"\!"
                    pieces.append("[" if address else "")
                case "link_close":
                    pieces.append(f"](<{address}>)" if address else "")
                case "softbreak":
                    around = (
                        tokens[index - 1].content[-1:],
                        "".join(t.content[:1] for t in tokens[index + 1 : index + 2]),
                    )
                    pieces.append("" if all(map(_is_unspaced, around)) else " ")
                case _:
                    pieces.append(self._token(token))
        return "".join(pieces).strip()

    def _token(self, token: Token) -> str:
        match token.type:
            case "hardbreak":
                return "\n"
            case "code_inline":
                return code_span(token.content)
            case "math_inline":
                return f"$`{token.content}`$"
            case "footnote_ref":
                return self.footnote(token.content)
            case "image":
                return self.picture(token, "".join(child.content for child in token.children or ()))
            case "text_special" if token.info == "entity" and token.content in "<\\":
                return "\\" + token.content
        return _MARKS[token.tag] if token.tag in _MARKS else self.text(token.content)


def _is_unspaced(character: str) -> bool:
    """Chinese and Japanese, where a line may end anywhere."""
    return bool(character) and unicodedata.east_asian_width(character) in "WF" and not "가" <= character <= "힣"


def markdown_of(nodes: Iterable[SyntaxTreeNode]) -> str:
    return "\n\n".join(filter(None, map(_block, nodes)))


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "heading":
            return f"{'#' * int(node.tag[1])} {markdown_of(node.children)} #"
        case "fence" | "code_block":
            return fenced(node.content.rstrip("\n"), node.info.replace("`", ""))
        case "math_block":
            return f"$$\n{node.content}\n$$"
        case "hr":
            return "___"
        case "bullet_list" | "ordered_list":
            return "\n".join(_item(item, n) for n, item in enumerate(node.children, int(node.attrs.get("start", 1))))
        case "blockquote":
            return quoted(markdown_of(node.children))
        case "alert":
            return quoted(f"[!{node.meta['kind']}]\n{markdown_of(node.children[1:])}")
        case "footnote_reference":
            return hanging(f"[^{node.meta['label']}]: ", markdown_of(node.children), 4)
        case "table":
            head, *rows = (row.children for row in node.walk() if row.type == "tr")
            lines = [[re.sub(r"\|", r"\\|", markdown_of(cell.children)) for cell in row] for row in (head, *rows)]
            return "\n".join(f"| {' | '.join(line)} |" for line in [lines[0], ["---"] * len(head), *lines[1:]])
    return node.content if node.type == "inline" else markdown_of(node.children)


def _item(item: SyntaxTreeNode, number: int) -> str:
    marker = f"{number}{item.markup} " if item.markup in ".)" else f"{item.markup} "
    box = TASK_BOX[item.meta.get("checked")]
    return hanging(marker + box, markdown_of(item.children), len(marker))

"""A web page, read as a browser shows it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from docgen.sources.collector import Collector
from docgen.sources.model import PassageKind
from docgen.sources.outline import Look
from docgen.sources.readers.equations import mathml_element
from docgen.sources.readers.html.printed import BULLET, as_list_item, page_numbers
from docgen.sources.readers.html.tree import BLOCKS, HEADINGS, Node, parse_html
from docgen.sources.readers.omissions import Omissions
from docgen.sources.readers.spanned import Cell, add_table
from docgen.sources.readers.styled import Piece, Role, markdown, notes_apart, one_line, plain_text

_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "strike": "~~"}
_ROLES: dict[str, Role] = {"sup": "raised", "super": "raised", "sub": "lowered", "code": "code"}
_LONGEST_SPAN = 100
_DEEPEST_LIST = 8
_LONGEST_NOTE = 2000  # characters
_LONGEST_SCRIPT = 4
_BREAK = Piece("\n")
_FILE_NAME = re.compile(r"\S+\.(html?|docx?|pdf|rtf|txt)", re.I)  # which converters give as the title
_SIZE = re.compile(r"(\d+(?:\.\d+)?)(pt|px)")


class _Context(NamedTuple):
    style: Piece = Piece("")
    kind: PassageKind = "paragraph"
    depth: int = -1
    look: Look = Look()


def read_html(data: bytes, collector: Collector) -> None:
    omissions = Omissions(collector)
    collector.extract.title = add_page(collector.decoded(data), collector, omissions)
    omissions.warn()


def add_page(html: str, collector: Collector, omissions: Omissions, css: str = "") -> str:
    """Returns its title."""
    root = parse_html(html, css)
    _PageReader(root, collector, omissions).read()
    title = next((" ".join(title.text().split()) for title in root.find("title")), "")
    return "" if _FILE_NAME.fullmatch(title) else title


class _PageReader:
    def __init__(self, root: Node, collector: Collector, omissions: Omissions) -> None:
        self.root, self.collector, self.omissions = root, collector, omissions
        self.notes = _footnotes(root)
        self.moved = {*self.notes.values(), *page_numbers(root)}

    def read(self) -> None:
        line: list[Piece] = []
        looks: Counter[Look] = Counter()
        for item, context in self._flow(self.root, whole_blocks=True):
            if isinstance(item, Piece):
                line.append(item)
                looks[context.look] += len(item.text.strip())
                continue
            if line:
                self._add_line(line, context, looks)
                line, looks = [], Counter()
            if item is not None:
                self._add_whole(item)

    def _add_line(self, line: list[Piece], context: _Context, looks: Counter[Look]) -> None:
        """`looks` has the number of characters in each."""
        text = " ".join(markdown(line).split())
        if context.kind != "paragraph":
            return self.collector.add("  " * max(context.depth, 0) + text, context.kind)
        is_bold = sum(count for look, count in looks.items() if look.is_bold) >= looks.total() * 0.9
        self.collector.line(text, looks.most_common(1)[0][0]._replace(is_bold=is_bold))

    def _flow(self, root: Node, *, whole_blocks: bool) -> Iterator[tuple[Piece | Node | None, _Context]]:
        """Pieces of text, None at the edge of a block and, if asked for, the blocks that are read as a whole."""
        waiting: list[tuple[Node | str | None, _Context]] = [(child, _Context()) for child in reversed(root.children)]
        while waiting:
            node, context = waiting.pop()
            if node is None:
                yield None, context
            elif isinstance(node, str):
                yield context.style._replace(text=node), context
            elif node.tag == "title" or node in self.moved or self._is_hidden(node):
                continue
            elif node in self.notes:
                yield Piece(_note_text(self._pieces_of_note(self.notes[node])), "note"), context
            elif node.tag == "math":
                yield Piece(_equation(node)), context
            elif node.tag in ("br", "img"):
                yield Piece("\n" if node.tag == "br" else " "), context
            elif whole_blocks and _is_read_whole(node):
                yield node, context
            else:
                inner = _within(node, context)
                if node.tag in BLOCKS:
                    yield None, context
                    waiting.append((None, inner))
                waiting += [(child, inner) for child in reversed(node.children)]

    def _pieces(self, node: Node) -> list[Piece]:
        return [item if isinstance(item, Piece) else _BREAK for item, _ in self._flow(node, whole_blocks=False)]

    def _pieces_of_note(self, note: Node) -> list[Piece]:
        notes, self.notes = self.notes, {}  # notes may refer to each other in a circle
        pieces = self._pieces(note)
        self.notes = notes
        self.collector.allowance.take_text(sum(len(piece.text) for piece in pieces))
        return pieces

    def _is_hidden(self, node: Node) -> bool:
        if node.tag in ("html", "body"):  # hidden only until a script has run
            return False
        is_hidden = _takes_no_room(node) or node.tag == "del" or node.style.get("visibility") == "hidden"
        if is_hidden and any(map(str.isalnum, node.text())):
            self.omissions.hidden()
        return is_hidden

    def _add_whole(self, node: Node) -> None:
        if node.tag == "pre":
            self.collector.add(plain_text(self._pieces(node)), "code_block")
        elif item := as_list_item(node):
            mark, text = (" ".join(markdown(self._pieces(cell)).split()) for cell in item)
            if BULLET.fullmatch(item[0].text().strip()):
                self.collector.add(text, "bullet_list")
            else:
                self.collector.add(f"{mark} {text}")
        elif node.tag == "table":
            captions = [[Cell(self._pieces(caption))] for caption in node.find("caption")]
            add_table([*captions, *self._grid(node)], self.collector)
        else:
            pieces = self._pieces(node)
            self.collector.heading(one_line(pieces), int(node.tag[1]))
            for note in notes_apart(pieces):
                self.collector.add(note)

    def _shown(self, parent: Node, *tags: str) -> Iterator[Node]:
        waiting = parent.children[::-1]
        while waiting:
            node = waiting.pop()
            if isinstance(node, str) or (_takes_no_room(node) and self._is_hidden(node)):
                continue
            if node.tag in tags:
                yield node
            else:
                waiting += reversed(node.children)

    def _grid(self, table: Node) -> list[list[Cell]]:
        rows = list(self._shown(table, "tr"))
        grid: list[dict[int, Cell]] = [{} for _ in rows]
        allowance, place = self.collector.allowance, self.collector.next_table
        for index, row in enumerate(rows):
            column = 0
            for node in self._shown(row, "td", "th"):
                while column in grid[index]:
                    column += 1
                cell = Cell(() if self._is_hidden(node) else self._pieces(node))
                down, across = _span(node, "rowspan", len(rows) - index), _span(node, "colspan", _LONGEST_SPAN)
                allowance.take_span(down * across, place)
                for covered in grid[index : index + down]:
                    covered |= dict.fromkeys(range(column, column + across), cell)
        allowance.take_cells(sum(max(row) + 1 - len(row) for row in grid if row), place)
        return [[row.get(column) or Cell() for column in range(max(row, default=-1) + 1)] for row in grid]


def _span(cell: Node, name: str, most: int) -> int:
    value = cell.get(name).strip()
    return min(int(value[:9]) or 1, most) if value.isdecimal() else 1


def _takes_no_room(node: Node) -> bool:
    return "hidden" in node.attributes or node.style.get("display") == "none"


def _is_read_whole(node: Node) -> bool:
    if node.tag == "table":  # unless it only lays out the page
        return not any(node.find("table", "h1", "h2")) and (len(list(node.find("tr"))) > 1 or bool(as_list_item(node)))
    if node.tag in HEADINGS:  # unless it was never closed
        return not any(node.find("p", "table", "ul", "ol", *HEADINGS))
    return node.tag == "pre"


def _look(node: Node, outer: Look) -> Look:
    style = node.style
    size, is_bold, is_centred, is_upright = outer
    if given := _SIZE.fullmatch(style.get("font-size", "")):
        size = round(float(given[1]) * (0.75 if given[2] == "px" else 1), 1)
    if weight := style.get("font-weight", "bold" if node.tag in ("b", "strong") else ""):
        is_bold = weight in ("bold", "bolder", "600", "700", "800", "900")
    if slant := style.get("font-style", "italic" if node.tag in ("i", "em") else ""):
        is_upright = slant == "normal"
    if alignment := style.get("text-align", "center" if node.tag == "center" else node.get("align").lower()):
        is_centred = alignment == "center"
    return Look(size, is_bold, is_centred, is_upright)


def _within(node: Node, context: _Context) -> _Context:
    style, look = context.style, _look(node, context.look)
    tag = "s" if node.style.get("text-decoration") == "line-through" else node.tag
    if (mark := _MARKS.get(tag)) and mark not in style.marks:
        style = style._replace(marks=(*style.marks, mark))
    if node.tag not in BLOCKS and (role := _role(node)):
        style = style._replace(role=role)
    if node.tag == "a" and node.get("href").startswith(("http://", "https://")):
        style = style._replace(link=node.get("href"))
    if node.tag in ("ul", "ol"):
        kind: PassageKind = "bullet_list" if node.tag == "ul" else "numbered_list"
        return _Context(style, kind, min(context.depth + 1, _DEEPEST_LIST), look)
    return _Context(style, "quote" if node.tag == "blockquote" else context.kind, context.depth, look)


def _role(node: Node) -> Role | None:
    style = node.style
    if role := _ROLES.get(node.tag) or _ROLES.get(style.get("vertical-align", "")):
        return role
    # Word processors export a script as a few characters in another size, moved off the line.
    is_moved = style.get("position") == "relative" and "font-size" in style and re.search("[1-9]", style.get("top", ""))
    if is_moved and len(node.children) == 1 and len(node.text().strip()) <= _LONGEST_SCRIPT:
        return "raised" if style["top"].startswith("-") else "lowered"
    return None


def _footnotes(root: Node) -> dict[Node, Node]:
    """Each link that is the mark of a note, with the note further down that it leads to."""
    marks: dict[str, list[Node]] = {}
    raised = {child for parent in root.find("sup") for child in parent.children}
    notes: dict[Node, Node] = {}
    for node in root.find("a", "li", "aside", "p", "div"):
        if node.tag == "a" and node.get("href").startswith("#"):
            if node in raised or "noteref" in node.get("role") + node.get("epub:type") or any(node.find("sup")):
                marks.setdefault(node.get("href")[1:], []).append(node)
        elif node.tag != "a" and node.get("id") and node.get("id") in marks:
            is_prose = not any(node.find("table", *HEADINGS)) and 0 < len(node.text().strip()) < _LONGEST_NOTE
            notes |= dict.fromkeys(marks.pop(node.get("id")) if is_prose else (), node)
    return notes


def _note_text(pieces: list[Piece]) -> str:
    """Without the arrows that lead back to the mark."""
    return re.sub("^[↑^] ?| ?↩[\ufe0e\ufe0f]?", "", one_line(pieces))


def _equation(root: Node) -> str:
    written: dict[Node, str] = {}
    for node in reversed([node for node in root.walk() if isinstance(node, Node)]):
        children = [
            (child.tag, written[child]) if isinstance(child, Node) else ("", child.strip())
            for child in node.children
            if isinstance(child, Node) or child.strip()
        ]
        written[node] = mathml_element(node.tag, children)
    return written[root]

"""What a page that was made for print has in place of markup."""

import re
from itertools import islice

from docgen.sources.readers.html.tree import BLOCKS, Node

BULLET = re.compile(r"[•·◦▪■●○‣§Ø\uf0a7\uf0b7*o–—-]")
_ITEM_MARK = re.compile(r"\((\d\d?|[a-z]|[ivx]+)\)|(\d\d?|[a-z])[.)]|[☐☑☒]")
_FEWEST_PAGES = 4


def as_list_item(table: Node) -> list[Node]:
    """Its mark and its text, if it is a table of one row that only gives the text a hanging indent."""
    if table.tag != "table" or len(list(islice(table.find("tr"), 2))) != 1:
        return []
    cells = [cell for cell in table.find("td") if cell.text().strip()]
    mark = cells[0].text().strip() if len(cells) == 2 else ""
    return cells if BULLET.fullmatch(mark) or _ITEM_MARK.fullmatch(mark) else []


def page_numbers(root: Node) -> list[Node]:
    """Of a page that was made for print: the numbers that stand alone before its rules, if they count up."""
    found: dict[int, Node] = {}
    last: Node | None = None
    for node in root.walk():
        if isinstance(node, str):
            continue
        if node.tag == "hr":
            if last and re.fullmatch(r"\d{1,4}", text := last.text().strip()):
                found[int(text)] = last
            last = None
        elif node.tag in ("p", "div") and not any(node.find(*BLOCKS)) and node.text().strip():
            last = node
    counting = [node for number, node in found.items() if number - 1 in found or number + 1 in found]
    return counting if len(counting) >= _FEWEST_PAGES else []

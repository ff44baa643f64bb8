"""HTML, plain text and JSON."""

import re
from typing import Any

from docgen.files.data import parse_json
from docgen.sources.collector import Collector
from docgen.sources.model import PassageKind
from docgen.text.inline import clean, escape

_SKIPPED = {"script", "style", "nav", "noscript", "template", "svg", "head", "button", "select", "iframe"}
_INLINE = {
    "a",
    "abbr",
    "b",
    "br",
    "cite",
    "code",
    "del",
    "em",
    "font",
    "i",
    "img",
    "ins",
    "kbd",
    "mark",
    "q",
    "s",
    "small",
    "span",
    "strong",
    "sub",
    "sup",
    "time",
    "u",
}
_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_ITEM = r"(?:[-*+•]|\d{1,3}[.)]) "


def read_html(data: bytes, collector: Collector) -> None:
    _read_tree(collector.decoded(data), collector)


def read_text(data: bytes, collector: Collector) -> None:
    text = collector.decoded(data)
    blocks = [block.strip("\n") for block in re.split(r"\n\s*\n", text) if block.strip()]
    if len(blocks) == 1 and max(map(len, text.splitlines())) > 120:  # one paragraph to a line
        blocks = text.splitlines()
    for block, following in zip(blocks, [*blocks[1:], ""], strict=False):
        lines = [line.strip() for line in block.splitlines()]
        if len(lines) > 1 and re.fullmatch("={3,}|-{3,}", lines[1]):
            collector.heading(lines[0], 1 if "=" in lines[1] else 2)
            lines = lines[2:]
        if len(lines) == 1 and len(lines[0]) < 60 and lines[0][-1].isalnum() and len(following) > 80:
            collector.heading(lines[0].lstrip("# "), 2)
        elif lines and all(re.match(_ITEM, line) for line in lines):
            for line in lines:
                collector.add(escape(line.split(" ", 1)[1]), "numbered_list" if line[0].isdigit() else "bullet_list")
        else:
            collector.add(escape(" ".join(lines)))


def read_json(data: bytes, collector: Collector) -> None:
    def walk(value: Any, path: tuple[str, ...]) -> None:
        flat = isinstance(value, list) and all(
            isinstance(i, dict) and not any(isinstance(v, list | dict) for v in i.values()) for i in value
        )
        if flat and len(value) > 1:
            keys = list(dict.fromkeys(key for item in value for key in item))
            collector.table([keys, *([item.get(key) for key in keys] for item in value)])
        elif isinstance(value, list | dict):
            entries = list(value.items()) if isinstance(value, dict) else [("", item) for item in value]
            for key, item in entries:
                if not isinstance(item, list | dict) and item is not None:
                    collector.add(escape(" ".join((f"{key}: {item}" if key else str(item)).split())), "bullet_list")
            for key, item in entries:
                if isinstance(item, list | dict):
                    collector.heading(key, len(path) + 1)
                    walk(item, (*path, key))
        elif value is not None:
            collector.add(escape(str(value)))

    walk(parse_json(collector.decoded(data), collector.name).value, ())


def _read_tree(html: str, collector: Collector) -> None:
    import lxml.html

    if html.strip():
        parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
        root = lxml.html.document_fromstring(clean(html).encode(), parser)
        collector.extract.title = " ".join((root.findtext("head/title") or "").split())
        _walk(root, collector, "paragraph", -1)


def _walk(element: Any, collector: Collector, kind: PassageKind, depth: int) -> None:
    tag = element.tag
    if tag in _SKIPPED or element.get("hidden") is not None:
        return
    if re.fullmatch("h[1-6]", tag):
        collector.heading(element.text_content(), int(tag[1]))
    elif tag == "pre":
        collector.add(element.text_content(), "code_block")
    elif tag == "table" and not element.xpath(".//table | .//h1 | .//h2") and len(element.xpath(".//tr")) > 1:
        collector.table([*([caption.text_content()] for caption in element.xpath("caption")), *_rows(element)])
    else:
        if tag in ("ul", "ol"):
            kind, depth = "bullet_list" if tag == "ul" else "numbered_list", depth + 1
        kind = "quote" if tag == "blockquote" else kind
        text = escape(element.text or "")
        for child in [*element, None]:
            if child is not None and child.tag in _INLINE and not child.xpath(".//p | .//div | .//table"):
                text += _inline(child) + escape(child.tail or "")
                continue
            collector.add("  " * max(depth, 0) + " ".join(text.split()), kind)
            if child is not None:
                _walk(child, collector, kind, depth)
                text = escape(child.tail or "")


def _inline(element: Any) -> str:
    if element.tag in _SKIPPED:
        return ""
    if element.tag == "code":
        return f"`{element.text_content().replace('`', chr(39))}`"
    inner = escape(element.text or "") + "".join(_inline(child) + escape(child.tail or "") for child in element)
    if not inner.strip():
        return " "
    if element.tag == "a" and element.get("href", "").startswith(("http://", "https://")):
        return f"[{inner}](<{element.get('href')}>)"
    mark = _MARKS.get(element.tag, "")
    return inner.replace(inner.strip(), f"{mark}{inner.strip()}{mark}", 1)


def _rows(table: Any) -> list[list[str]]:
    cells: dict[tuple[int, int], str] = {}
    for row, line in enumerate(table.xpath(".//tr")):
        column = 0
        for cell in line.xpath("td | th"):
            while (row, column) in cells:
                column += 1
            text = cell.text_content()
            down, across = (
                min(int(span), 100) if (span := cell.get(name, "")).isdecimal() else 1
                for name in ("rowspan", "colspan")
            )
            spanned = text if column == 0 or any(character.isalpha() for character in text) else ""
            cells |= {(row + r, column + c): spanned for r in range(down) for c in range(across)} | {
                (row, column): text
            }
    height, width = (max((place[axis] for place in cells), default=-1) + 1 for axis in (0, 1))
    return [[cells.get((row, column), "") for column in range(width)] for row in range(height)]

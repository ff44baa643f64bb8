"""GitHub-flavoured Markdown, with pictures as data URIs and citations as footnotes."""

import re
from itertools import groupby
from typing import assert_never

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import Block, Chart, Code, Figure, Heading, List, Paragraph, Quote, Table
from docgen.renderers.job import RenderJob
from docgen.renderers.plain_text import display_width, padded
from docgen.text.inline import Span, Spans

# Only what a reader would take for markup is escaped, so the file stays pleasant as text.
_MARKUP = re.compile(r"[\\`\[\]~]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|<(?! )|&(?=#?\w+;)|\$(?=\S[^$]*\S\$|\S\$)")
_BLOCK_START = re.compile(r"^( *)(?:(?=[#>|=+-])|(\d{1,9})(?=[.)](?: |$)))", re.MULTILINE)
_WIDEST_PADDING = 40


def write(book: Book, job: RenderJob) -> list[File]:
    chunks = [
        f"# {_escape(book.title)}",
        *(_paragraph((Span(t),)) for t in (book.subtitle, book.byline) if t),
    ]
    chunks += [_block(block, book) for block in book.blocks]
    for index in range(len(chunks) - 1, 0, -1):
        # Without something between them, two lists would merge and count on.
        if any(all(re.match(marker, chunk) for chunk in chunks[index - 1 : index + 1]) for marker in ("- ", r"\d+\. ")):
            chunks.insert(index, "<!-- -->")
    if book.references:
        chunks.append(f"## {book.labels.sources}")
        chunks.append("\n".join(f"[^{ref.number}]: {_escape(ref.text)}" for ref in book.references))
    return [job.file("md", "text/markdown", ("\n\n".join(chunks) + "\n").encode())]


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _fence(text: str, shortest: int) -> str:
    return "`" * max(shortest, *(len(run) + 1 for run in re.findall("`+", text)), 0)


def _styled(span: Span) -> str:
    if span.reference:
        return f"[^{span.reference}]"
    core = span.text.strip()
    if not core:
        return span.text
    before, _, after = span.text.partition(core)
    if span.code:
        gap = " " if "`" in core else ""
        core = f"{_fence(core, 1)}{gap}{core}{gap}{_fence(core, 1)}"
    else:
        core = _escape(core)
    stars = "*" * (2 * span.bold + span.italic)
    return f"{before}{stars}{core}{stars}{after}"


def _inline(spans: Spans) -> str:
    parts: list[str] = []
    for link, group in groupby(spans, key=lambda span: span.link):
        styled = list(map(_styled, group))
        for part in [f"[{''.join(styled)}]({link.replace('(', '%28').replace(')', '%29')})"] if link else styled:
            if parts and parts[-1].endswith("!") and part.startswith("["):  # together they would start a picture
                parts[-1] = parts[-1][:-1] + r"\!"
            parts.append(part)
    return "".join(parts)


def _paragraph(spans: Spans) -> str:
    return _BLOCK_START.sub(lambda m: f"{m[1]}{m[2] or ''}\\", _inline(spans)).replace("\n", "  \n")


def _block(block: Block, book: Book) -> str:
    match block:
        case Heading():
            return "#" * min(block.level + 1, 6) + " " + re.sub("#$", r"\\#", _inline(block.spans))
        case Paragraph():
            return _paragraph(block.spans)
        case List():
            return _list(block)
        case Table():
            return _table(block)
        case Chart():
            return _table(book.table_of(block))
        case Figure():
            if block.picture:
                image = f"![{_escape(block.alt)}]({block.picture.data_url})"
            else:
                image = _escape(f"[{book.placeholder_text(block)}]")
            return f"{image}\n\n{_paragraph(block.caption.full)}" if block.caption else image
        case Code():
            return f"{_fence(block.text, 3)}{block.language}\n{block.text}\n{_fence(block.text, 3)}"
        case Quote():
            signed = [(Span("— "), *block.attribution)] if block.attribution else []
            text = "\n\n".join(map(_paragraph, [*block.paragraphs, *signed]))
            return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))
        case _:
            assert_never(block)


def _list(block: List) -> str:
    lines, indents = [], [0]
    for item in block.items:
        marker = "- " if item.number is None else f"{item.number}. "
        indents[item.depth + 1 :] = [indents[item.depth] + len(marker)]
        text = _paragraph(item.spans).replace("\n", "\n" + " " * indents[-1])
        lines.append(" " * indents[item.depth] + marker + text)
    return "\n".join(lines)


def _table(table: Table) -> str:
    rows = [[_inline(c.spans).replace("|", r"\|").replace("\n", "<br>") for c in row] for row in table.all_rows]
    if not table.header:
        rows.insert(0, [""] * len(rows[0]))
    widths = [min(max(3, *map(display_width, column)), _WIDEST_PADDING) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * (w - 1) + (":" if end else "-") for w, end in zip(widths, table.numeric, strict=True)])
    grid = "\n".join("| " + " | ".join(map(padded, row, widths, table.numeric)) + " |" for row in rows)
    return f"{_paragraph(table.caption.full)}\n\n{grid}" if table.caption else grid

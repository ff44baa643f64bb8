"""GitHub-flavoured Markdown, with pictures as data URIs and citations as footnotes."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import assert_never

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.book.blocks import (
    Block,
    Callout,
    Caption,
    Cards,
    Chart,
    Code,
    Diagram,
    Equation,
    Fields,
    Figure,
    Heading,
    KeyFigures,
    LetterOpening,
    List,
    Paragraph,
    Questions,
    Quote,
    Rule,
    Specimen,
    Steps,
    Table,
    walk,
)
from docgen.renderers.job import RenderJob
from docgen.renderers.plain_text import display_width, padded
from docgen.text.inline import Span, Spans, bolded, plain
from docgen.text.markdown.syntax import TASK_BOX, code_span, fenced, hanging, quoted, without_block_marks

# Only what a reader would take for markup is escaped, so the file stays pleasant as text.
_MARKUP = re.compile(r"[\\`\[\]~]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|<(?! )|&(?=#?\w+;)|\$(?=\S[^$]*\S\$|\S\$)")
_WIDEST_PADDING = 40


def write(book: Book, job: RenderJob) -> list[File]:
    writer = _Writer(book)
    chunks = [f"# {_escape(book.title)}"] if book.shows_title else []
    chunks += [writer.paragraph((Span(text),)) for text in (book.subtitle, book.byline) if text]
    chunks.append(writer.blocks(book.blocks))
    chunks += [hanging(f"[^n{note.number}]: ", writer.paragraph(note.spans), 4) for note in book.notes]
    if book.references:
        chunks.append(f"## {book.labels.sources}")
        chunks.append("\n".join(f"[^{ref.number}]: {_escape(ref.text)}" for ref in book.references))
    return [job.file("md", "text/markdown", ("\n\n".join(filter(None, chunks)) + "\n").encode())]


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _styled(span: Span) -> str:
    if span.is_mark:
        return f"[^{span.reference or f'n{span.note}'}]"
    core = span.text.strip()
    if not core:
        return span.text
    before, _, after = span.text.partition(core)
    if span.math:
        core = f"$`{core}`$" if re.search(r"<[/!a-zA-Z]|\]\(", core) else f"${core}$"  # never HTML or a link
    else:
        core = code_span(core) if span.code else _escape(core)
    marks = "~~" * span.strike + "*" * (2 * span.bold + span.italic)
    return f"{before}{marks}{core}{marks[::-1]}{after}"


class _Writer:
    def __init__(self, book: Book) -> None:
        self._book = book
        headings = [block for block in walk(book.blocks) if isinstance(block, Heading)]
        self._fragments = {heading.anchor: heading.slug for heading in headings}

    def blocks(self, blocks: Sequence[Block]) -> str:
        chunks = [self._block(block) for block in blocks]
        for index, pair in enumerate(pairwise(list(chunks)), 1):
            # Without something between them, two lists would merge and count on.
            if any(all(re.match(marker, chunk) for chunk in pair) for marker in ("- ", r"\d+\. ")):
                chunks[index] = f"<!-- -->\n\n{chunks[index]}"
        return "\n\n".join(chunks)

    def paragraph(self, spans: Spans) -> str:
        return without_block_marks(self._inline(spans)).replace("\n", "  \n")

    def _inline(self, spans: Spans) -> str:
        parts: list[str] = []
        for link, group in groupby(spans, key=self._address):
            styled = list(map(_styled, group))
            for part in [f"[{''.join(styled)}]({link.replace('(', '%28').replace(')', '%29')})"] if link else styled:
                if parts and parts[-1].endswith("!") and part.startswith("["):  # together they would start a picture
                    parts[-1] = parts[-1][:-1] + r"\!"
                parts.append(part)
        return "".join(parts)

    def _address(self, span: Span) -> str | None:
        return f"#{self._fragments.get(span.target, span.target)}" if span.target else span.link

    def _block(self, block: Block) -> str:
        book = self._book
        match block:
            case Heading():
                return (
                    "#" * min(block.level + book.shows_title, 6)
                    + " "
                    + re.sub("#$", r"\\#", self._inline(block.spans).replace("\n", "<br>"))
                )
            case Paragraph():
                return self.paragraph(block.spans)
            case List():
                return self._list(block)
            case Table():
                return self._table(block)
            case Chart():
                return self._table(book.table_of(block))
            case Figure():
                picture, missing = block.picture, _escape(f"[{book.placeholder_text(block)}]")
                return self._captioned(
                    f"![{_escape(block.alt)}]({picture.data_url})" if picture else missing, block.caption
                )
            case Code():
                return fenced(block.text, block.language)
            case Quote():
                signed = [Paragraph((Span("— "), *block.attribution))] if block.attribution else []
                return quoted(self.blocks([*map(Paragraph, block.paragraphs), *block.blocks, *signed]))
            case Rule():
                return "---"
            case Callout():
                title = (
                    [] if plain(block.title) == getattr(book.labels, block.kind) else [Paragraph(bolded(block.title))]
                )
                return quoted(f"[!{block.kind.upper()}]\n{self.blocks([*title, *block.blocks])}")
            case KeyFigures() | Cards() | Steps() | Fields() | Questions() | Specimen() | LetterOpening():
                return self.blocks(block.reduced)
            case Diagram():
                return self._captioned(fenced(block.source, "mermaid"), block.caption)
            case Equation():
                latex = re.sub(r"\n\s*\n", "\n", block.latex) + (f" \\tag{{{block.number}}}" if block.number else "")
                # Inside a fence, a reader that knows no maths cannot take it for HTML or a list.
                is_safe = not re.search(r"<[/!a-zA-Z]|\]\(|\n[^\S\n]*[-+*#>=`]|\$", f"\n{latex}")
                formula = f"$$\n{latex}\n$$" if is_safe else fenced(latex, "math")
                return f"{_anchor(block.anchor)}\n\n{formula}" if block.anchor else formula
            case _:
                assert_never(block)

    def _caption(self, caption: Caption) -> str:
        return (_anchor(caption.anchor) if caption.anchor else "") + self.paragraph(caption.full)

    def _captioned(self, exhibit: str, caption: Caption) -> str:
        return f"{exhibit}\n\n{self._caption(caption)}" if caption else exhibit

    def _list(self, block: List) -> str:
        lines, indents = [], [0]
        for item in block.items:
            marker = "- " if item.number is None else f"{item.number}. "
            indents[item.depth + 1 :] = [indents[item.depth] + len(marker)]
            box = TASK_BOX[item.checked]
            text = "\n\n".join(filter(None, (box + self.paragraph(item.spans), self.blocks(item.blocks))))
            lines.append(hanging(" " * indents[item.depth] + marker, text, indents[-1]) + "\n" * bool(item.blocks))
        return "\n".join(lines).rstrip("\n")

    def _table(self, table: Table) -> str:
        rows = [
            [self._inline(c.spans).replace("|", r"\|").replace("\n", "<br>") for c in row] for row in table.all_rows
        ]
        if not table.header:
            rows.insert(0, [""] * len(rows[0]))
        widths = [min(max(3, *map(display_width, column)), _WIDEST_PADDING) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * (w - 1) + (":" if end else "-") for w, end in zip(widths, table.numeric, strict=True)])
        grid = "\n".join("| " + " | ".join(map(padded, row, widths, table.numeric)) + " |" for row in rows)
        return f"{self._caption(table.caption)}\n\n{grid}" if table.caption else grid


def _anchor(name: str) -> str:
    return f'<a id="{name}"></a>'

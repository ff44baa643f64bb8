"""A Markdown file as a document, with nothing added and nothing lost."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from urllib.parse import unquote, urlsplit

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from docgen import document as doc
from docgen.errors import InputError, Notice
from docgen.files import pictures
from docgen.files.attachments import Files
from docgen.files.front_matter import split_front_matter
from docgen.files.reading import MAX_FILE, decode
from docgen.files.svg import rasterised
from docgen.text import elements, inline
from docgen.text.languages import detect_language
from docgen.text.markdown.dialect import Dialect
from docgen.text.markdown.parser import TooLarge, parse_blocks
from docgen.text.rewriting import Rewriter, markdown_of

LARGEST = 20 * 2**20  # characters, with any pictures that it holds as data


def read_markdown(name: str, files: Files) -> tuple[doc.Document, list[Notice]]:
    return parse_markdown(decode(files.read(name), name), name, files)


def parse_markdown(text: str, name: str, files: Files, *, cites: bool = False) -> tuple[doc.Document, list[Notice]]:
    """With `cites`, `[@id]` is a citation and not text."""
    text = inline.clean(text)
    if len(text) > LARGEST:
        raise InputError(f"{name} is larger than the limit of {LARGEST >> 20} MB for Markdown.")
    metadata, text = split_front_matter(text, name)
    try:
        tree = parse_blocks(text, Dialect.FILE)
    except TooLarge as error:
        raise InputError(f"{name}: its {error}.") from None
    rewriter = _FileRewriter(name, files, cites)
    rewriter.rewrite_inlines(tree)
    nodes = tree.children
    sections = [section for node in nodes for section in _sections_of(node)]
    if not sections and not metadata:
        raise InputError(f"{name} is empty.")
    title = _take_title(sections, metadata.get("title"))
    paragraphs = " ".join(elements.inline_source(node) for node in nodes[:40] if node.type == "paragraph")
    language = metadata.get("language") or detect_language(re.sub(r"\]\(<[^>]*>\)", "", paragraphs))
    stated = metadata | {"title": title, "language": language, "genre": "article"}
    document = doc.Document(metadata=doc.Metadata.model_validate(stated), documents=[doc.Part(sections=sections)])
    return document, rewriter.notices


def _take_title(sections: list[doc.AnySection], stated: str | None) -> str:
    """The only top heading is the title, if the file opens with it. The others then move up a level."""
    headings = [section.elements[0] for section in sections if isinstance(section, doc.HeadingSection)]
    tops = [heading for heading in headings if heading.level == 1]
    title = inline.escape(stated or "")
    if len(tops) == 1 and sections[0].elements[0] is tops[0]:
        spans = inline.parse(tops[0].text)
        # A title is plain text, so one that holds a link, a formula or a note stays a heading.
        is_plain = not re.search(r"\]\(|\[\^|\$`", tops[0].text)
        if is_plain and stated in (None, inline.plain(spans)):
            title, tops = sections.pop(0).elements[0].text, []  # type: ignore[union-attr]
    for heading in () if tops else headings:
        heading.level = max(heading.level - 1, 1)
    return title


def _sections_of(node: SyntaxTreeNode) -> Iterator[doc.AnySection]:
    if node.type == "alert":
        callout, children = elements.alert_parts(node)
        yield doc.section("callout", callout.model_copy(update={"text": markdown_of(children)}))
    elif node.type != "paragraph" and (section := elements.leaf_section(node)):
        yield section
    elif text := markdown_of([node]):
        yield doc.section("paragraph", doc.Text(text=text))


class _FileRewriter(Rewriter):
    def __init__(self, name: str, files: Files, cites: bool) -> None:
        self._name, self._files, self._cites = name, files, cites
        self.notices: list[Notice] = []
        self._embedded_bytes = 0

    def text(self, typed: str) -> str:
        pieces = doc.CITATION.split(typed) if self._cites else [typed]
        return "".join(
            f" [{piece}]" if place % 2 else inline.escape_always(piece) for place, piece in enumerate(pieces)
        )

    def link(self, address: str) -> str | None:
        if urlsplit(address).scheme or address.startswith(("#", "./", "../")):
            return address
        return f"./{address.lstrip('/')}" if address else None

    def footnote(self, label: str) -> str:
        return f"[^{label}]"

    def picture(self, token: Token, alt: str) -> str:
        address, title = str(token.attrs["src"]), str(token.attrs.get("title", ""))
        shown = inline.escape_always(" ".join(alt.split()))
        if not urlsplit(address).scheme:
            path = unquote(urlsplit(address).path)
            try:
                address = self._embedded(path)
            except (InputError, pictures.BrokenPicture) as error:
                self.notices.append(Notice("picture", f"The picture {path} cannot be shown: {str(error).rstrip('.')}."))
                return f"\\[{shown or inline.escape_always(path)}\\]"
        quoted = re.sub(r'["\\]', r"\\\g<0>", title)
        return f'![{shown}](<{address}> "{quoted}")' if title else f"![{shown}](<{address}>)"

    def _embedded(self, path: str) -> str:
        if self._embedded_bytes > MAX_FILE:
            raise InputError(f"the pictures before it reach the limit of {MAX_FILE >> 20} MB")
        data = self._files.read(self._files.beside(self._name, path))
        picture = rasterised(data) if PurePath(path).suffix.lower() == ".svg" else pictures.load(data)
        self._embedded_bytes += len(picture.data)
        return picture.data_url

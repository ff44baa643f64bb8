"""HTML: one page that asks nothing of the network."""

from collections.abc import Iterator
from html import escape

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.book.picture_pages import cover_figure, cover_picture, plan_picture_pages
from docgen.renderers.job import RenderJob
from docgen.renderers.web.blocks import BlockWriter
from docgen.renderers.web.cover import banner_art
from docgen.renderers.web.pictures import Pictures
from docgen.renderers.web.style import Style
from docgen.renderers.web.text import TextWriter
from docgen.text.inline import literal, uncited

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' file: data:"


def write(book: Book, job: RenderJob) -> list[File]:
    if book.genre.has_slides:
        from docgen.renderers.web.slides import SlidePage

        slides = SlidePage(book, job)
        text = "\n".join(slides.body())
        head = "\n".join(_head(book, slides.sheet(text), f"{_POLICY}; font-src data:"))
        return [job.file("html", "text/html", f"{head}\n{text}".encode())]
    page = _Page(book, job)
    body = [line.encode() for line in page.body()]  # first, since the head declares the colours that it uses
    html = b"\n".join(
        [*(line.encode() for line in _head(book, page.style.sheet(has_letterhead=book.has_letterhead), _POLICY)), *body]
    )
    return [job.file("html", "text/html", html), *page.pictures.files.values()]


def _head(book: Book, sheet: str, policy: str) -> Iterator[str]:
    yield f'<!doctype html>\n<html lang="{book.language}" dir="{"rtl" if book.rtl else "ltr"}">\n<head>'
    yield '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    yield f'<link rel="icon" href="data:,">\n<title>{escape(book.title)}</title>'
    yield f"<style>\n{sheet}</style>\n</head>"


class _Page:
    def __init__(self, book: Book, job: RenderJob) -> None:
        self.book, self.style, self.pictures = book, Style(job.theme, book.logo), Pictures(job, book.logo)
        self.text = TextWriter(book, self.style)
        self.blocks = BlockWriter(book, job, self.text, self.pictures)

    def body(self) -> Iterator[str]:
        book = self.book
        classes = {book.genre.name: True, "filled": self.style.theme.filled, "untitled": not book.shows_title}
        yield f'<body class="{" ".join(name for name, applies in classes.items() if applies)}">'
        if header := "\n".join(filter(None, self._header())):
            yield f"{self._header_opening()}\n{header}\n</header>"
        yield from self._contents()
        yield "<main>"
        if book.genre.picture_pages:
            for page in plan_picture_pages(book):
                yield from ["<section>", *self.blocks.write(page.all_blocks), "</section>"]
        else:
            yield from self.blocks.write(book.blocks)
        yield from self._notes()
        yield from self._sources()
        yield "</main>\n</body>\n</html>\n"

    def _header_opening(self) -> str:
        theme = self.style.theme
        if not (self.book.has_cover and self.book.shows_title):
            return "<header>"
        if theme.has_cover_art:
            return f'<header class="banner art {theme.cover}-cover">{banner_art(theme)}'
        return '<header class="banner">'

    def _header(self) -> Iterator[str]:
        book = self.book
        if book.has_letterhead:
            return
        if book.logo:
            yield self.pictures.image(book.logo, "", "logo")
        if book.shows_title:
            yield self.text.element("h1", literal(book.title))
        yield self.text.optional("p", literal(book.subtitle), ' class="subtitle"')
        yield self.text.optional("p", literal(book.byline), ' class="byline"')
        if (figure := cover_figure(book)) and figure.picture:
            yield self.pictures.image(figure.picture, figure.alt, "cover")
        # With no page to turn, the only picture would stand twice in a row.
        elif book.genre.picture_pages and len(book.pictures) > 1 and (picture := cover_picture(book)):
            yield self.pictures.image(picture, "", "cover")

    def _contents(self) -> Iterator[str]:
        if headings := self.book.contents:
            top = min(heading.level for heading in headings)
            yield f'<nav aria-labelledby="contents">\n<h2 id="contents">{self.book.labels.contents}</h2>\n<ol>'
            for heading in headings:
                unlinked = tuple(span._replace(link=None, target=None) for span in uncited(heading.spans))
                link = f'<a href="#{heading.anchor}">{self.text.inline(unlinked)}</a>'
                yield f'<li class="depth-{max(heading.level - top, 0)}">{link}</li>'
            yield "</ol>\n</nav>"

    def _notes(self) -> Iterator[str]:
        if self.book.notes:
            yield f'<section class="notes" role="doc-endnotes" aria-label="{escape(self.book.labels.notes)}">\n<ol>'
            yield from map(self.text.note, self.book.notes)
            yield "</ol>\n</section>"

    def _sources(self) -> Iterator[str]:
        if self.book.references:
            yield '<section class="sources" role="doc-bibliography">'
            yield from self.blocks.write([self.book.sources_heading])
            yield "<ol>"
            yield from (f'<li id="{source.anchor}">{escape(source.text)}</li>' for source in self.book.references)
            yield "</ol>\n</section>"

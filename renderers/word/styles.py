"""Named styles. A template's own are kept; those it lacks are made from the theme."""

from dataclasses import dataclass, replace
from typing import Any

from docx.oxml.ns import qn

from docgen.renderers.book import Book
from docgen.renderers.book.picture_pages import cover_picture
from docgen.renderers.office.ooxml import Element, remove
from docgen.renderers.themes import Theme, ink_on
from docgen.renderers.word.markup import W, twips
from docgen.text.labels import primary

TABLE_STYLE = "Report Table"
SMALL_TABLES = {" Small": 8.0, " Tiny": 7.0}
"""Sizes for wide tables, by what their styles add to the usual names."""


@dataclass(frozen=True)
class _StyleSpec:
    """Sizes and spaces are in points; what is None is inherited."""

    base: str | None = "Normal"
    kind: str = "paragraph"
    font: str | None = None
    size: float | None = None
    bold: bool = False
    italic: bool = False
    color: str | None = None
    before: float | None = None
    after: float | None = None
    leading: float | None = None
    indent: float | None = None
    align: str | None = None
    keep_next: bool = False
    outline: int | None = None
    border: tuple[str, float, float] | None = None
    """Side, weight and distance."""
    shade: str | None = None
    padding: float = 0
    """Between the text and the edge of its shade."""
    underline: bool = False
    raised: bool = False


def _specs(book: Book, theme: Theme, size: float) -> dict[str, _StyleSpec]:
    colors, display, code = theme.colors, theme.fonts.heading.name, theme.fonts.code.name
    genre = book.genre
    small = min(size * 0.87, 12)
    centred = "center" if genre.informal else None
    title_rule = 2.25 if theme.filled else 0.75
    specs = {
        "Normal": _StyleSpec(None, color=colors.text, after=size * 0.7, leading=1.15),
        "Title": _StyleSpec(
            font=display,
            size=40 if genre.informal else 32,
            bold=True,
            color=colors.heading,
            align=centred,
            leading=1,
            before=theme.page.height * (0.06 if genre.picture_pages and cover_picture(book) else 0.24),
            after=18,
            border=None if genre.informal else ("bottom", title_rule, 14),
        ),
        "Subtitle": _StyleSpec(size=16, color=colors.muted, after=14, align=centred),
        "Byline": _StyleSpec(size=min(size * 1.1, 15), color=colors.muted, before=14, align=centred),
        "TOC Heading": _StyleSpec(
            font=display, size=genre.heading_size(1, theme.font_size), bold=True, color=colors.heading, after=10
        ),
        "caption": _StyleSpec(size=small, color=colors.muted, before=6, after=12, italic=genre.informal, leading=1),
        "Figure": _StyleSpec(before=12, after=size * 0.6, align="center", leading=1),
        "Picture Placeholder": _StyleSpec(
            size=small, color=colors.muted, shade=colors.tint, align="center", before=12, padding=24
        ),
        "Quote": _StyleSpec(font=display, italic=True, indent=18, before=10, after=10, border=("left", 2.25, 12)),
        "Quote Attribution": _StyleSpec(size=small, color=colors.muted, indent=18, after=12, border=("left", 2.25, 12)),
        "Code": _StyleSpec(font=code, size=small, shade=colors.tint, before=10, after=12, leading=1.1, padding=7),
        "Error": _StyleSpec(color=colors.error),
        "List Bullet": _StyleSpec(after=size * 0.3),
        "List Number": _StyleSpec(after=size * 0.3),
        "Table Text": _StyleSpec(size=min(round(size * 1.8) / 2, 13), before=0, after=0, leading=1),
        "Table Heading": _StyleSpec("Table Text", bold=True, color=ink_on(colors.heading) if theme.filled else None),
        "Bibliography": _StyleSpec(size=small, after=3),
        "header": _StyleSpec(size=8.5, color=colors.muted, after=0),
        "footer": _StyleSpec(size=9, color=colors.muted, after=0, align=centred or "right"),
        "footnote text": _StyleSpec(size=8.5, color=colors.muted, after=0, leading=1),
        "footnote reference": _StyleSpec(None, "character", raised=True),
        "Hyperlink": _StyleSpec(None, "character", color=colors.accent, underline=True),
        "Inline Code": _StyleSpec(None, "character", font=code, shade=colors.tint),
    }
    if not book.has_cover:
        specs |= {
            "Title": replace(specs["Title"], size=25, before=0, after=8, border=("bottom", title_rule, 6)),
            "Subtitle": _StyleSpec(size=13, color=colors.muted, after=2),
            "Byline": _StyleSpec(size=small, color=colors.muted, after=size),
        }
    for suffix, points in SMALL_TABLES.items():
        specs |= {name + suffix: _StyleSpec(name, size=points) for name in ("Table Text", "Table Heading")}
    for level in range(1, 7):
        heading_size = genre.heading_size(level, theme.font_size)
        if genre.picture_pages:  # headings shrink with the text that was fitted to its page
            heading_size = heading_size * size / theme.font_size
        specs[f"heading {level}"] = _StyleSpec(
            font=display,
            size=heading_size,
            bold=True,
            color=colors.heading,
            before=heading_size * (0.7 if genre.informal else 1.2),
            after=size * 0.5,
            leading=1,
            keep_next=True,
            outline=level - 1,
        )
        specs[f"toc {level}"] = _StyleSpec(
            bold=level == 1, before=7 if level == 1 else 0, after=2, indent=14 * (level - 1)
        )
    return specs


class Styles:
    def __init__(self, document: Any, book: Book, theme: Theme, size: float, from_template: bool) -> None:
        self._root, self._theme, self._from_template = document.styles.element, theme, from_template
        self._specs = _specs(book, theme, size)
        if not from_template:
            self._root[:] = [_defaults(theme, size)]
        self._set_language(book)
        self._ids = {_child_value(s, "name").lower(): s.get(qn("w:styleId")) for s in self._root.findall(qn("w:style"))}
        for style in self._root.findall(qn("w:style")):
            # Built-in styles keep their English name in the file; a renamed one is known by what it does.
            for level in style.xpath("self::*[@w:type='paragraph']/w:pPr/w:outlineLvl/@w:val"):
                self._ids.setdefault(f"heading {int(level) + 1}", style.get(qn("w:styleId")))
            if style.xpath("self::*[@w:type='paragraph' and (@w:default='1' or @w:default='true')]"):
                self._ids.setdefault("normal", style.get(qn("w:styleId")))
        for name in ("Normal", "heading 1", "heading 2", "heading 3"):
            self.id(name)

    def id(self, name: str) -> str:
        if name.lower() not in self._ids:
            id = name.title().replace(" ", "").replace("Toc", "TOC")
            while id in self._ids.values():
                id += "1"
            self._ids[name.lower()] = id
            self._root.append(self._table_style(id) if name == TABLE_STYLE else self._style(name, id))
        return str(self._ids[name.lower()])

    def _set_language(self, book: Book) -> None:
        attribute = _language_attribute(book)
        for properties in self._root.xpath("w:docDefaults/w:rPrDefault/w:rPr"):
            language = properties.find(qn("w:lang"))
            if language is None:
                properties.append(language := W("lang"))
            if primary(language.get(qn(f"w:{attribute}"), "")) != book.language:
                language.set(qn(f"w:{attribute}"), book.language)
        for language in self._root.xpath("w:style[@w:default='1']/w:rPr/w:lang"):
            remove(language)

    def _style(self, name: str, id: str) -> Element:
        spec = self._specs[name]
        # Inside a template, a style of ours takes the template's typeface, unless it is code.
        font = spec.font if not self._from_template or "Code" in name else None
        size = round(spec.size * 2) if spec.size else None
        border = None
        if spec.border:
            side, weight, distance = spec.border
            border = W(
                "pBdr",
                W(side, val="single", sz=round(weight * 8), space=distance, color=self._theme.colors.accent),
            )
        if spec.padding:  # Word has none but the distance of a border
            sides = ("top", "left", "bottom", "right")
            border = W("pBdr", *(W(side, val="single", sz=4, space=spec.padding, color=spec.shade) for side in sides))
        indent = spec.indent or spec.padding
        paragraph = W(
            "pPr",
            *([W("keepNext"), W("keepLines")] if spec.keep_next else ()),
            W("widowControl") if name == "Normal" else None,
            border,
            _shade(spec.shade),
            W(
                "spacing",
                before=None if spec.before is None else twips(spec.before),
                after=None if spec.after is None else twips(spec.after),
                line=spec.leading and round(spec.leading * 240),
                lineRule=spec.leading and "auto",
            ),
            W("ind", left=twips(indent), right=twips(spec.padding) or None) if indent else None,
            W("jc", val=spec.align) if spec.align else None,
            None if spec.outline is None else W("outlineLvl", val=spec.outline),
        )
        run = W(
            "rPr",
            W("rFonts", ascii=font, hAnsi=font) if font else None,
            *([W("b"), W("bCs")] if spec.bold else ()),
            *([W("i"), W("iCs")] if spec.italic else ()),
            W("color", val=spec.color) if spec.color else None,
            *([W("sz", val=size), W("szCs", val=size)] if size else ()),
            W("u", val="single") if spec.underline else None,
            _shade(spec.shade) if spec.kind == "character" else None,
            W("vertAlign", val="superscript") if spec.raised else None,
        )
        return W(
            "style",
            W("name", val=name),
            W("basedOn", val=self.id(spec.base)) if spec.base else None,
            W("next", val=self.id("Normal")) if spec.keep_next else None,
            W("qFormat"),
            paragraph if spec.kind == "paragraph" else None,
            run,
            type=spec.kind,
            default=True if name == "Normal" else None,
            styleId=id,
        )

    def _table_style(self, id: str) -> Element:
        colors, filled = self._theme.colors, self._theme.filled
        rules = (W(side, val="single", sz=4, space=0, color=colors.rule) for side in ("bottom", "insideH"))
        padding = (W(side, w=w, type="dxa") for side, w in (("top", 65), ("left", 95), ("bottom", 65), ("right", 95)))
        underline, overline = (
            W("tcBorders", W(side, val="single", sz=8, space=0, color=colors.heading)) for side in ("bottom", "top")
        )
        return W(
            "style",
            W("name", val=TABLE_STYLE),
            W("tblPr", W("tblStyleRowBandSize", val=1), W("tblBorders", *rules), W("tblCellMar", *padding)),
            W(
                "tblStylePr",
                W("tcPr", underline, _shade(colors.heading if filled else None)),
                type="firstRow",
            ),
            W("tblStylePr", W("tcPr", overline, _shade("auto")), type="lastRow"),
            W("tblStylePr", W("tcPr", _shade(colors.tint)), type="band2Horz") if filled else None,
            type="table",
            customStyle=True,
            styleId=id,
        )


def _language_attribute(book: Book) -> str:
    """Word keeps one language for each of three groups of scripts."""
    if primary(book.language) in ("zh", "ja", "ko"):
        return "eastAsia"
    return "bidi" if book.rtl or primary(book.language) in ("hi", "th") else "val"


def _child_value(element: Element, tag: str) -> str:
    child = element.find(qn(f"w:{tag}"))
    return "" if child is None else str(child.get(qn("w:val")))


def _shade(color: str | None) -> Element:
    return W("shd", val="clear", color="auto", fill=color) if color else None


def _defaults(theme: Theme, size: float) -> Element:
    font = theme.fonts.body.name
    run = W(
        "rPr",
        W("rFonts", ascii=font, hAnsi=font, cs="Arial"),
        W("sz", val=round(size * 2)),
        W("szCs", val=round(size * 2)),
    )
    return W("docDefaults", W("rPrDefault", run), W("pPrDefault"))

"""Named styles. A template's are kept; those it lacks are made from the theme."""

from dataclasses import replace
from typing import Any

from docx.oxml.ns import qn

from docgen.renderers.book import Book
from docgen.renderers.office.ooxml import Element, remove
from docgen.renderers.themes import Theme
from docgen.renderers.word.markup import W, shade, twips
from docgen.renderers.word.style_specs import StyleSpec, style_specs
from docgen.renderers.word.table_styles import table_specs
from docgen.text.inline import Span
from docgen.text.labels import primary


class Styles:
    def __init__(self, document: Any, book: Book, theme: Theme, size: float, *, from_template: bool) -> None:
        self.theme, self.size = theme, size
        self._root, self._from_template = document.styles.element, from_template
        self._specs, self._table_specs = style_specs(book, theme, size), table_specs(theme, size)
        if not from_template:
            self._root[:] = [_defaults(theme, size)]
        self._set_language(book)
        given = self._root.findall(qn("w:style"))
        self._given_names = {_child_value(style, "name").lower() for style in given}
        self._taken_ids = {style.get(qn("w:styleId")) for style in given}
        self._ids: dict[str, str] = {}
        self._given_ids = {
            (style.get(qn("w:type"), "paragraph"), _child_value(style, "name").lower()): style.get(qn("w:styleId"))
            for style in given
        }
        for style in self._root.xpath("w:style[@w:type='paragraph']"):
            # Built-in styles keep their English name in the file; a renamed one is known by what it does.
            roles = [f"heading {int(level) + 1}" for level in style.xpath("w:pPr/w:outlineLvl/@w:val")]
            for role in [*roles, "normal"] if style.get(qn("w:default")) in ("1", "true") else roles:
                self._given_ids.setdefault(("paragraph", role), style.get(qn("w:styleId")))
        for name in ("Normal", "heading 1", "heading 2", "heading 3"):
            self.id(name)

    def id(self, name: str) -> str:
        if name not in self._ids:
            kind = "table" if name in self._table_specs else self._specs[name].kind
            self._ids[name] = self._given_ids.get((kind, name.lower())) or self._add(name)
        return self._ids[name]

    def adjust(self, name: str, **changes: Any) -> None:
        """Before the style is first used."""
        self._specs[name] = replace(self._specs[name], **changes)

    def is_heading(self, id: str) -> bool:
        return any(self._ids.get(f"heading {level}") == id for level in range(1, 7))

    def indents(self, name: str) -> tuple[float, float]:
        """At the start and the end of a line."""
        spec = self._specs[name]
        return spec.indent or spec.padding, spec.padding

    def size_of(self, name: str) -> float:
        return self._specs[name].size or self.size

    def cell_padding(self, table_style: str) -> float:
        return self._table_specs[table_style].padding.side

    def of_token(self, token: Span) -> str | None:
        """The name of the character style for a piece of highlighted code."""
        if not (token.color or token.bold or token.italic):
            return None
        name = " ".join(filter(None, ("Code", token.color, "Bold" * token.bold, "Italic" * token.italic)))
        if name not in self._specs:
            self._specs[name] = StyleSpec(None, "character", color=token.color, bold=token.bold, italic=token.italic)
        return name

    def _add(self, name: str) -> str:
        id = name.title().replace(" ", "").replace("Toc", "TOC")
        while id in self._taken_ids:
            id += "1"
        self._taken_ids.add(id)
        shown = name
        while shown.lower() in self._given_names:  # that of a style of another kind
            shown += " 2"
        if name in self._table_specs:
            self._root.append(self._table_specs[name].element(shown, id))
        else:
            self._root.append(self._style(self._specs[name], shown, id))
        return id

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

    def _style(self, spec: StyleSpec, name: str, id: str) -> Element:
        # Inside a template, a style of ours takes the template's typeface, unless it needs a certain one.
        font = spec.font if not self._from_template or spec.is_code or spec.kind == "character" else None
        size = round(spec.size * 2) if spec.size else None
        border = None
        if spec.border:
            side, weight, distance = spec.border
            border = W(
                "pBdr",
                W(
                    side,
                    val="single",
                    sz=round(weight * 8),
                    space=distance,
                    color=spec.border_color or self.theme.colors.accent,
                ),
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
            shade(spec.shade),
            None if spec.hyphenated else W("suppressAutoHyphens"),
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
            W("noProof") if spec.is_code else None,
            W("color", val=spec.color) if spec.color else None,
            *([W("sz", val=size), W("szCs", val=size)] if size else ()),
            W("u", val="single") if spec.underline else None,
            shade(spec.shade) if spec.kind == "character" else None,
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


def _language_attribute(book: Book) -> str:
    """Word keeps one language for each of three groups of scripts."""
    if primary(book.language) in ("zh", "ja", "ko"):
        return "eastAsia"
    return "bidi" if book.rtl or primary(book.language) in ("hi", "th") else "val"


def _child_value(element: Element, tag: str) -> str:
    child = element.find(qn(f"w:{tag}"))
    return "" if child is None else str(child.get(qn("w:val")))


def _defaults(theme: Theme, size: float) -> Element:
    font = theme.fonts.body.name
    run = W(
        "rPr",
        W("rFonts", ascii=font, hAnsi=font, cs="Arial"),
        W("sz", val=round(size * 2)),
        W("szCs", val=round(size * 2)),
    )
    return W("docDefaults", W("rPrDefault", run), W("pPrDefault"))

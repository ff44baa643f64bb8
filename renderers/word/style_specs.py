"""What each paragraph and character style looks like in a theme."""

from dataclasses import dataclass, replace
from typing import get_args

from docgen.document import CalloutKind
from docgen.genres.letter_customs import LetterCustom, custom_for
from docgen.renderers.book import Book
from docgen.renderers.book.picture_pages import cover_picture
from docgen.renderers.layout import envelope
from docgen.renderers.layout.callouts import callout_look
from docgen.renderers.themes import Theme, ink_on

SMALL_TABLES = {" Small": 8.0, " Tiny": 7.0}
"""Sizes for wide tables, by what their styles add to the usual names."""
LARGEST_PANEL_TYPE = 14.0
KEY_FIGURE_SIZES = {"Key Figure": 2.1, "Key Figure Medium": 1.8, "Key Figure Small": 1.4}
"""In ems, by style."""
SYMBOL_FONT = "Segoe UI Symbol"


@dataclass(frozen=True)
class StyleSpec:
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
    border_color: str | None = None
    """If not the accent."""
    shade: str | None = None
    padding: float = 0
    """Between the text and the edge of its shade."""
    underline: bool = False
    raised: bool = False
    hyphenated: bool = False
    is_code: bool = False
    """Code is neither checked for spelling nor hyphenated."""


def style_specs(book: Book, theme: Theme, size: float) -> dict[str, StyleSpec]:
    colors, display, code = theme.colors, theme.fonts.heading.name, theme.fonts.code.name
    genre = book.genre
    small = min(size * 0.87, 12)
    centred = "center" if genre.informal else None
    title_rule = 2.25 if theme.filled else 0.75
    list_item = StyleSpec(after=size * 0.3, hyphenated=True)
    specs = {
        "Normal": StyleSpec(None, color=colors.text, after=size * 0.7, leading=1.15, hyphenated=True),
        "Title": StyleSpec(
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
        "Subtitle": StyleSpec(size=16, color=colors.muted, after=14, align=centred),
        "Byline": StyleSpec(size=min(size * 1.1, 15), color=colors.muted, before=14, align=centred),
        "TOC Heading": StyleSpec(
            font=display, size=genre.heading_size(1, theme.font_size), bold=True, color=colors.heading, after=10
        ),
        "caption": StyleSpec(size=small, color=colors.muted, before=6, after=12, italic=genre.informal, leading=1),
        "Figure": StyleSpec(before=12, after=size * 0.6, align="center", leading=1),
        "Picture Placeholder": StyleSpec(
            size=small, color=colors.muted, shade=colors.tint, align="center", before=12, padding=24
        ),
        "Quote": StyleSpec(
            font=display, italic=True, indent=18, before=10, after=10, border=("left", 2.25, 12), hyphenated=True
        ),
        "Quote Text": StyleSpec(font=display, italic=True, hyphenated=True),
        "Quote Source": StyleSpec(size=small, color=colors.muted),
        "Quote Attribution": StyleSpec(size=small, color=colors.muted, indent=18, after=12, border=("left", 2.25, 12)),
        "Code": StyleSpec(
            font=code, size=small, shade=colors.tint, before=10, after=12, leading=1.1, padding=7, is_code=True
        ),
        "Error": StyleSpec(color=colors.error),
        "List Bullet": list_item,
        "List Number": list_item,
        "List Task": list_item,
        "List Continue": StyleSpec(after=size * 0.5, hyphenated=True),
        "Check Box": StyleSpec(None, "character", font=SYMBOL_FONT, color=colors.accent),
        "Equation": StyleSpec(before=size * 0.3, after=size * 0.9, align="center", leading=1),
        "Equation Number": StyleSpec("Equation", align="right"),
        "Horizontal Rule": StyleSpec(
            size=4, before=size * 0.6, after=size * 1.4, border=("bottom", 0.5, 1), border_color=colors.rule
        ),
        "Spacer": StyleSpec(size=1, before=0, after=0, leading=1),
        "Diagram Text": StyleSpec(before=0, after=0),
        "Sources Heading": StyleSpec(
            font=display, bold=True, color=colors.heading, before=size * 1.4, after=3, keep_next=True, outline=0
        ),
        "Table Text": StyleSpec(size=min(round(size * 1.8) / 2, 13), before=0, after=0, leading=1),
        "Table Heading": StyleSpec("Table Text", bold=True, color=ink_on(colors.heading) if theme.filled else None),
        "Source Note": StyleSpec(
            size=small, color=colors.muted, before=size * 1.2, border=("top", 0.5, 6), border_color=colors.rule
        ),
        "Bibliography": StyleSpec(size=small, after=3),
        "header": StyleSpec(size=8.5, color=colors.muted, after=0),
        "footer": StyleSpec(size=9, color=colors.muted, after=0, align=centred or "right"),
        "footnote text": StyleSpec(size=8.5, color=colors.muted, after=0, leading=1),
        "footnote reference": StyleSpec(None, "character", raised=True),
        "Hyperlink": StyleSpec(None, "character", color=colors.accent, underline=True),
        "Inline Code": StyleSpec(None, "character", font=code, shade=colors.tint, is_code=True),
        "Code Link": StyleSpec("Inline Code", "character", color=colors.accent, underline=True),
    }
    if not book.has_cover:
        specs |= {
            "Title": replace(specs["Title"], size=25, before=0, after=8, border=("bottom", title_rule, 6)),
            "Subtitle": StyleSpec(size=13, color=colors.muted, after=2 if book.byline else size * 1.2),
            "Byline": StyleSpec(size=small, color=colors.muted, after=size),
        }
    if book.has_letterhead:
        specs["Title"] = replace(specs["Title"], size=size * envelope.TITLE_SCALE, border=None)
    for suffix, points in SMALL_TABLES.items():
        specs |= {name + suffix: StyleSpec(name, size=points) for name in ("Table Text", "Table Heading")}
    for level in range(1, 7):
        heading_size = genre.heading_size(level, theme.font_size)
        if genre.picture_pages:  # headings shrink with the text that was fitted to its page
            heading_size = heading_size * size / theme.font_size
        specs[f"heading {level}"] = StyleSpec(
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
        specs[f"toc {level}"] = StyleSpec(
            bold=level == 1, before=7 if level == 1 else 0, after=2, indent=14 * (level - 1)
        )
    return specs | _panel_specs(theme, size) | _letter_specs(theme, size, custom_for(book.language))


def _letter_specs(theme: Theme, size: float, custom: LetterCustom) -> dict[str, StyleSpec]:
    colors, line = theme.colors, StyleSpec(before=0, after=0, leading=1)
    note = replace(line, size=envelope.SMALL_TYPE, color=colors.muted, leading=1.1)
    reference = replace(line, size=size * envelope.REFERENCES_SCALE, leading=1.1)
    return {
        "Letterhead Name": replace(
            line,
            font=theme.fonts.heading.name,
            size=size * envelope.NAME_SCALE,
            bold=True,
            color=colors.heading,
            after=2,
        ),
        "Letterhead Text": replace(line, size=size * envelope.CONTACTS_SCALE, color=colors.muted),
        "Return Line": replace(
            note, after=envelope.AFTER_RETURN_LINE - 1, border=("bottom", 0.5, 1), border_color=colors.rule
        ),
        "Address Note": note,
        "Inside Address": line,
        "Sender": replace(reference, after=size * 0.6),
        "Reference": reference,
        "Date": StyleSpec(align="right" if custom.date_at_end else None, after=0),
        "Salutation": StyleSpec(keep_next=True),
        "Subject": StyleSpec(before=size, after=size * 1.3),
        "Closing": StyleSpec(before=size * 0.3),
        "Signature": StyleSpec(before=0, after=size * 1.4),
    }


def _panel_specs(theme: Theme, size: float) -> dict[str, StyleSpec]:
    colors, panel_size = theme.colors, min(size, LARGEST_PANEL_TYPE)
    text = StyleSpec(size=panel_size * 0.92, before=panel_size * 0.25, after=0, leading=1.05)
    title = StyleSpec(size=panel_size, bold=True, color=colors.heading, before=0, after=0, leading=1)
    specs = {
        "Panel Icon": replace(text, size=1, before=0, after=panel_size * 0.6, leading=1),
        "Key Figure": replace(
            title,
            size=panel_size * KEY_FIGURE_SIZES["Key Figure"],
            color=colors.accent if theme.filled else colors.heading,
        ),
        "Key Figure Label": replace(text, before=panel_size * 0.1),
        "Key Figure Change": replace(text, size=panel_size * 0.82, color=colors.muted),
        "Card Title": title,
        "Card Text": text,
        "Step Title": title,
        "Step Text": text,
        "Timeline Date": replace(title, size=panel_size * 0.92, color=colors.accent),
        "Field Title": replace(
            title, color=colors.accent, after=panel_size * 0.4, border=("bottom", 0.75, 2), border_color=colors.rule
        ),
        "Field": replace(text, size=panel_size, before=0, after=0, leading=1.2),
        "Field Label": StyleSpec(None, "character", color=colors.muted),
        "Question": replace(text, size=panel_size, before=0),
        "Question Number": replace(title, color=colors.accent, leading=text.leading),
        "Choice": replace(text, size=panel_size, before=panel_size * 0.35),
        "Marker": StyleSpec(None, "character", bold=True, color=colors.accent),
        "Answer Line": replace(text, size=panel_size, color=colors.muted, before=panel_size * 1.2),
        "Specimen Header": replace(text, font=theme.fonts.heading.name, before=0, after=panel_size * 0.2),
        "Specimen Text": replace(text, font=theme.fonts.heading.name, before=panel_size * 0.6),
        "Annotation": replace(text, before=0, after=panel_size * 0.7),
        "Callout Text": StyleSpec(after=size * 0.5, hyphenated=True),
    }
    for name, ems in list(KEY_FIGURE_SIZES.items())[1:]:
        specs[name] = StyleSpec("Key Figure", size=panel_size * ems)
    for kind in get_args(CalloutKind):
        accent = callout_look(kind, colors).accent
        specs[f"{kind.title()} Title"] = StyleSpec(bold=True, color=accent, before=0, after=size * 0.35, leading=1)
    return specs

"""The named cell styles of a theme."""

from typing import Any

from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side

from docgen.renderers.themes import Theme, ink_on

TEXT_SIZE = 11
_INPUT_INK, _INPUT_FILL = "0000FF", "FFF9DB"  # as financial models mark them, whatever the theme


def named_styles(theme: Theme) -> list[Any]:
    colors, body, display = theme.colors, theme.fonts.body.name, theme.fonts.heading.name
    wrapped = Alignment(wrap_text=True, vertical="top")

    def style(name: str, size: float = TEXT_SIZE, color: str = colors.text, font: str = body, **more: Any) -> Any:
        face = Font(name=font, sz=size, color=color, b=more.pop("bold", False), i=more.pop("italic", False))
        return NamedStyle(name, font=face, **{"alignment": wrapped, **more})

    low = Alignment(wrap_text=True, vertical="bottom")
    rule, strong = (Border(bottom=Side("thin", color=color)) for color in (colors.rule, colors.heading))
    banner = {"fill": PatternFill("solid", fgColor=colors.heading)} if theme.filled else {}
    head_ink = ink_on(colors.heading) if theme.filled else colors.text
    tint = PatternFill("solid", fgColor=colors.tint)
    gaps = Border(left=Side("thick", color="FFFFFF"), right=Side("thick", color="FFFFFF"))
    rows: dict[str, dict[str, Any]] = {
        "Heading": {"color": head_ink, "bold": True, "border": strong, **banner},
        "Text": {"border": rule},
        "Input": {"color": _INPUT_INK, "border": Border(*[rule.bottom] * 4), "fill": PatternFill("solid", _INPUT_FILL)},
        "Subtotal": {},
        "Total": {"bold": True, "border": Border(top=strong.bottom, bottom=rule.bottom)},
    }

    def in_table(row: str, side: str) -> dict[str, Any]:
        return rows[row] | {"alignment": Alignment(side, "center", wrap_text=True, indent=1)}

    return [
        style("Title", 22, colors.heading, display, bold=True, alignment=low),
        *(
            style(f"Heading {n}", s, colors.heading, display, bold=True, alignment=low)
            for n, s in enumerate((16, 13, 11), 1)
        ),
        style("Text"),
        style("Caption", 10, colors.muted),
        style("Key Figure", 20, colors.accent, display, bold=True, alignment=low),
        style(
            "Tile Figure",
            17,
            colors.accent,
            display,
            bold=True,
            alignment=Alignment("center", "bottom", shrink_to_fit=True),
            fill=tint,
            border=gaps,
        ),
        style(
            "Tile Label", 10, colors.muted, alignment=Alignment("center", "top", wrap_text=True), fill=tint, border=gaps
        ),
        style("Equation", alignment=Alignment("center", "center", wrap_text=True)),
        style("Rule", border=rule),
        style("Link", color=colors.accent),
        style("Error", color=colors.error),
        style("Quote", italic=True, alignment=Alignment(wrap_text=True, vertical="top", indent=2)),
        style("Code", 10, font=theme.fonts.code.name, fill=tint),
        style(
            "Picture Placeholder", 10, colors.muted, fill=tint, alignment=Alignment("center", "center", wrap_text=True)
        ),
        *(style(f"Table {row}", **in_table(row, "left")) for row in rows),
        *(style(f"Table {row} Number", **in_table(row, "right")) for row in rows),
    ]

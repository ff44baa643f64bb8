"""The style sheet: the theme as variables, by day and by night, and the rules that use them."""

from colorsys import rgb_to_yiq, yiq_to_rgb
from importlib.resources import files

from docgen.files.pictures import Picture
from docgen.renderers.layout.covers import page_cover
from docgen.renderers.layout.envelope import LETTERHEAD_TOP
from docgen.renderers.themes import Colors, Font, Theme, ink_on, mix
from docgen.renderers.themes.colors import WHITE, is_dark
from docgen.renderers.themes.logos import plate_for

_SERIF = ("literata", "cambria", "georgia", "times", "garamond", "palatino", "baskerville")
_DARK_MODE = "screen and (prefers-color-scheme: dark)"
_BRIGHTEST_AT_NIGHT = 0.94
_NIGHT_CURVE = 0.68  # below 1, so that a middle tone turns light enough to be read


class Style:
    """A light theme has a second scheme for the reader's dark mode, and a dark theme has one for print."""

    def __init__(self, theme: Theme, logo: Picture | None = None) -> None:
        self.theme = theme
        self._own = _variables(theme.colors) | _cover_variables(theme, logo)
        self._other = _variables(theme.colors.on_white()) if theme.is_dark else _night_variables(theme.colors)
        self._names = {
            self._own[name]: name for name in ("rule", "tint", "muted", "heading", "accent", "text", "paper")
        }

    def color(self, color: str) -> str:
        """A CSS value for a colour that was chosen for the theme's paper. It follows into the other scheme."""
        if color not in self._names:
            name = self._names[color] = f"c{color}"
            self._own[name], self._other[name] = color, self._on_other_paper(color)
        return f"var(--{self._names[color]})"

    def sheet(self, *, has_letterhead: bool) -> str:
        """With every colour that has been asked for so far."""
        theme, fonts, page = self.theme, self.theme.fonts, self.theme.page
        own, other = (" ".join(f"--{k}: #{v};" for k, v in scheme.items()) for scheme in (self._own, self._other))
        # A system's own font may be far wider than the one for which a diagram's boxes were measured.
        drawn = _font_stack(fonts.body, "Arial, sans-serif")
        names, first_page = ["page.css", "panels.css"], ""
        scheme, other_medium = ("dark", "print") if theme.is_dark else ("light dark", _DARK_MODE)
        if theme.has_cover_art:
            names.append("cover.css")
        if has_letterhead:
            names.append("letter.css")
            first_page = f"@page :first {{ margin-top: {LETTERHEAD_TOP:.1f}pt; }}\n"
        return (
            f":root {{ color-scheme: {scheme}; {own} "
            f"--body: {_font_stack(fonts.body)}; --display: {_font_stack(fonts.heading)}; "
            f"--code: {_font_stack(fonts.code, 'ui-monospace, monospace')}; --drawn: {drawn}; "
            f"--title-weight: {400 if theme.bold_titles is False else 700}; "
            f"--print-size: {min(theme.font_size, 16)}pt; }}\n"
            f"@media {other_medium} {{ :root {{ {other} }} }}\n"
            f"@page {{ size: {page.size[0]}mm {page.size[1]}mm; margin: {page.margin}mm; }}\n{first_page}"
        ) + "".join(files(__package__).joinpath(name).read_text(encoding="utf-8") for name in names)

    def _on_other_paper(self, color: str) -> str:
        """It differs from that paper about as it did from the theme's, in brightness and in hue."""
        own, paper, other = _yiq(color), _yiq(self.theme.colors.paper), _yiq(self._other["paper"])
        apart = abs(paper[0] - own[0])
        if self.theme.is_dark:
            luma = other[0] - apart
        else:
            luma = other[0] + (_BRIGHTEST_AT_NIGHT - other[0]) * apart**_NIGHT_CURVE
        chroma = [other[axis] + own[axis] - paper[axis] for axis in (1, 2)]
        return bytes(round(channel * 255) for channel in yiq_to_rgb(luma, *chroma)).hex().upper()


def _variables(colors: Colors) -> dict[str, str]:
    return colors.model_dump(exclude={"chart"}) | {
        "banner": colors.banner,
        "on-banner": ink_on(colors.banner),
        "on-accent": ink_on(colors.accent),
        "mat": WHITE if is_dark(colors.paper) else colors.paper,
    }


def _night_variables(colors: Colors) -> dict[str, str]:
    night = mix(colors.heading, "121212", 0.88)
    return {name: mix(getattr(colors, name), WHITE, 0.55) for name in ("accent", "muted", "error")} | {
        "text": mix(colors.text, WHITE, 0.88), "heading": mix(colors.heading, WHITE, 0.78),
        "paper": night, "tint": mix(night, WHITE, 0.06), "rule": mix(night, WHITE, 0.2), "on-accent": night,
    }  # fmt: skip


def _cover_variables(theme: Theme, logo: Picture | None) -> dict[str, str]:
    variables = {"plate": (logo and plate_for(logo, WHITE)) or WHITE}
    if not theme.has_cover_art:
        return variables
    inks = page_cover(theme, rtl=False).inks(theme)
    return variables | {
        "cover": inks.paper, "on-cover": inks.heading, "muted-on-cover": inks.muted, "edge": inks.of_series(1)
    }  # fmt: skip


def _yiq(color: str) -> tuple[float, float, float]:
    return rgb_to_yiq(*(channel / 255 for channel in bytes.fromhex(color)))


def _font_stack(font: Font, fallback: str = "") -> str:
    generic = "Georgia, serif" if any(name in font.name.lower() for name in _SERIF) else "system-ui, sans-serif"
    return f'"{font.name}", {fallback or generic}'

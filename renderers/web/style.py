"""The style sheet: the theme as variables, by day and by night, and the rules that use them."""

from colorsys import rgb_to_yiq, yiq_to_rgb
from importlib.resources import files

from docgen.genres.genre import Genre
from docgen.renderers.layout.envelope import LETTERHEAD_TOP
from docgen.renderers.themes import Font, Theme, ink_on, mix

_SERIF = ("literata", "cambria", "georgia", "times", "garamond", "palatino", "baskerville")
_BRIGHTEST_AT_NIGHT = 0.94
_NIGHT_CURVE = 0.68  # below 1, so that a middle tone turns light enough to be read


class Style:
    def __init__(self, theme: Theme) -> None:
        self.theme, colors = theme, theme.colors
        self._night = night = mix(colors.heading, "121212", 0.88)
        self._light: dict[str, str] = colors.model_dump(exclude={"chart"}) | {
            "banner": colors.heading,
            "on-banner": ink_on(colors.heading),
            "on-accent": ink_on(colors.accent),
            "mat": colors.paper,
        }
        self._dark = {name: mix(self._light[name], "FFFFFF", 0.55) for name in ("accent", "muted", "error")} | {
            "text": mix(colors.text, "FFFFFF", 0.88), "heading": mix(colors.heading, "FFFFFF", 0.78),
            "paper": night, "tint": mix(night, "FFFFFF", 0.06), "rule": mix(night, "FFFFFF", 0.2), "on-accent": night,
        }  # fmt: skip
        self._names = {
            self._light[name]: name for name in ("rule", "tint", "muted", "heading", "accent", "text", "paper")
        }

    def color(self, color: str) -> str:
        """A CSS value for a colour that was chosen for paper. It follows the reader into dark mode."""
        if color not in self._names:
            name = self._names[color] = f"c{color}"
            self._light[name], self._dark[name] = color, self._at_night(color)
        return f"var(--{self._names[color]})"

    def sheet(self, genre: Genre) -> str:
        """With every colour that has been asked for so far."""
        theme, fonts, page = self.theme, self.theme.fonts, self.theme.page
        light, dark = (" ".join(f"--{k}: #{v};" for k, v in scheme.items()) for scheme in (self._light, self._dark))
        # A system's own font may be far wider than the one for which a diagram's boxes were measured.
        drawn = _font_stack(fonts.body, "Arial, sans-serif")
        names, first_page = ["page.css", "panels.css"], ""
        if genre.has_letterhead:
            names.append("letter.css")
            first_page = f"@page :first {{ margin-top: {LETTERHEAD_TOP:.1f}pt; }}\n"
        return (
            f":root {{ {light} --body: {_font_stack(fonts.body)}; --display: {_font_stack(fonts.heading)}; "
            f"--code: {_font_stack(fonts.code, 'ui-monospace, monospace')}; --drawn: {drawn}; "
            f"--print-size: {min(theme.font_size, 16)}pt; }}\n"
            f"@media screen and (prefers-color-scheme: dark) {{ :root {{ {dark} }} }}\n"
            f"@page {{ size: {page.size[0]}mm {page.size[1]}mm; margin: {page.margin}mm; }}\n{first_page}"
        ) + "".join(files(__package__).joinpath(name).read_text(encoding="utf-8") for name in names)

    def _at_night(self, color: str) -> str:
        """It differs from the dark page about as it did from the light one, in brightness and in hue."""
        day, paper, night = _yiq(color), _yiq(self.theme.colors.paper), _yiq(self._night)
        luma = night[0] + (_BRIGHTEST_AT_NIGHT - night[0]) * abs(paper[0] - day[0]) ** _NIGHT_CURVE
        chroma = [night[axis] + day[axis] - paper[axis] for axis in (1, 2)]
        return bytes(round(channel * 255) for channel in yiq_to_rgb(luma, *chroma)).hex().upper()


def _yiq(color: str) -> tuple[float, float, float]:
    return rgb_to_yiq(*(channel / 255 for channel in bytes.fromhex(color)))


def _font_stack(font: Font, fallback: str = "") -> str:
    generic = "Georgia, serif" if any(name in font.name.lower() for name in _SERIF) else "system-ui, sans-serif"
    return f'"{font.name}", {fallback or generic}'

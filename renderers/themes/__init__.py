"""A theme: the fonts, colours, page and logo that all formats share."""

import json
import re
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PrivateAttr, field_validator, model_validator

from docgen.errors import suggestion
from docgen.genres import GENRES
from docgen.genres.genre import Genre
from docgen.renderers.themes import palette
from docgen.renderers.themes.colors import TEXT_CONTRAST, WHITE, contrast, is_dark, legible_on
from docgen.renderers.themes.colors import ink_on as ink_on
from docgen.renderers.themes.colors import mix as mix

PURPOSES = {
    "report": "navy and sober, for business, finance, letters, invoices and whenever in doubt",
    "minimal": "black on white, for legal, scientific and technical papers, and CVs",
    "midnight": "dark, for talks on technology and products that are seen on a screen and not printed",
    "editorial": "a serif on warm paper, for essays, history, culture, food and travel",
    "poster": "vivid and bold, for pitches, launches, campaigns and events",
    "lecture": "green and orderly, for teaching, training, health and nature",
}
"""The themes that a planner chooses from, and what it is told of each."""
NAMES = (*PURPOSES, "storybook")
POINTS_PER_MM = 72 / 25.4
_STORY_TYPE = 19.0  # points
_PAPER_MM = {
    "a3": (297, 420),
    "a4": (210, 297),
    "a5": (148, 210),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
}


def _hex_color(value: str) -> str:
    match = re.fullmatch("#?([0-9a-fA-F]{6}|[0-9a-fA-F]{3})", value.strip())
    if not match:
        raise ValueError('write a colour in quotes, like "#1F4E79"')
    return (match[1] if len(match[1]) == 6 else "".join(c * 2 for c in match[1])).upper()


def _family_name(value: str) -> str:
    if not re.fullmatch(r"[\w .+-]{1,80}", value):
        raise ValueError('name one font family, like "Georgia"')
    return value


def _genre_name(value: str) -> str:
    if value not in GENRES:
        raise ValueError(f'unknown layout "{value}".{suggestion(value, GENRES)} The layouts are: {", ".join(GENRES)}')
    return value


Color = Annotated[str, AfterValidator(_hex_color)]
FamilyName = Annotated[str, AfterValidator(_family_name)]
Millimetres = Annotated[float, Field(ge=100, le=550)]

CoverStyle = Literal["block", "plain", "tiles", "frame", "rings", "band"]
TitleStyle = Literal["bar", "plain", "rule", "dash", "centered", "band"]
CardStyle = Literal["tinted", "ruled", "outlined", "solid"]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)


class Font(_Strict):
    name: FamilyName
    """Named in DOCX, PPTX, XLSX and HTML, whose reader supplies the font."""
    pdf: FamilyName
    """Embedded in PDF: a font that comes with docgen, or one that is installed."""

    @model_validator(mode="before")
    @classmethod
    def _one_name_serves_both(cls, data: Any) -> Any:
        if isinstance(data, str):
            data = {"name": data}
        return {"pdf": data.get("name"), **data} if isinstance(data, dict) else data


class Fonts(_Strict):
    body: Font
    heading: Font
    code: Font


class Colors(_Strict):
    text: Color
    heading: Color
    accent: Color
    muted: Color
    tint: Color
    rule: Color
    paper: Color
    error: Color
    chart: list[Color] = Field(min_length=1)
    _brand: str | None = PrivateAttr(None)

    @property
    def brand(self) -> str:
        """The accent as the theme states it, for artwork: it may be too light or too dark for text."""
        return self._brand or self.accent

    def of_series(self, index: int) -> str:
        """Past the end of the palette its colours return, paler each time."""
        lap, position = divmod(index, len(self.chart))
        return mix(self.chart[position], "FFFFFF", 1 - 0.6**lap)

    @property
    def strong(self) -> str:
        """A ground for white text, such as that of a cover."""
        return legible_on("FFFFFF", mix(self.paper, self.accent, 0.2) if is_dark(self.paper) else self.heading)

    @property
    def banner(self) -> str:
        """Of a table's header, and of a page's cover."""
        return self.strong if is_dark(self.paper) else self.heading

    @property
    def accent_ground(self) -> str:
        """The accent, as a ground for white text."""
        return legible_on("FFFFFF", self.accent)

    def on(self, ground: str) -> "Colors":
        """The same colours, made legible on another ground."""
        if is_dark(ground) == is_dark(self.paper):
            inks = {name: getattr(self, name) for name in ("text", "heading", "muted")}
        else:
            ink = "FFFFFF" if is_dark(ground) else mix(self.paper, "000000", 0.9)
            inks = {"text": ink, "heading": ink, "muted": mix(ink, ground, 0.22)}
        inks |= {"accent": self.accent, "error": self.error}
        legible = {name: legible_on(ground, color) for name, color in inks.items()}
        shades = {"tint": mix(ground, legible["text"], 0.08), "rule": mix(ground, legible["text"], 0.25)}
        return self._with(legible | ({} if ground == self.paper else shades | {"paper": ground}))

    def with_legible_accent(self) -> "Colors":
        if contrast(self.accent, self.paper) >= TEXT_CONTRAST:
            return self
        accent = palette.standing_out(self.brand, self, TEXT_CONTRAST)
        return self._with({"accent": legible_on(self.paper, legible_on(self.tint, accent))})

    def on_white(self) -> "Colors":
        return self._with(palette.on_white(self) if is_dark(self.paper) else {"paper": WHITE}).with_legible_accent()

    def _with(self, changes: dict[str, Any]) -> "Colors":
        changed = self.model_copy(update=changes)
        changed._brand = self.brand
        return changed


class Page(_Strict):
    size: tuple[Millimetres, Millimetres]
    margin: float = Field(ge=8, le=35)

    @field_validator("size", mode="before")
    @classmethod
    def _by_name(cls, size: Any) -> Any:
        if isinstance(size, str) and size.lower() not in _PAPER_MM:
            raise ValueError("the size is A3, A4, A5, Letter, Legal or [width, height] in millimetres")
        return _PAPER_MM[size.lower()] if isinstance(size, str) else size

    @property
    def width(self) -> float:
        return self.size[0] * POINTS_PER_MM

    @property
    def height(self) -> float:
        return self.size[1] * POINTS_PER_MM

    @property
    def inset(self) -> float:
        return self.margin * POINTS_PER_MM

    @property
    def picture_ratio(self) -> float:
        """Width over height of a picture that spans the page and leaves room for its text."""
        return max(4 / 3, self.width / (self.height * 0.6))


class Theme(_Strict):
    format_version: Literal[1] = 1
    layout: Annotated[str, AfterValidator(_genre_name), Field(json_schema_extra={"enum": [*GENRES]})]
    """The name of a genre."""
    filled: bool
    """Whether the cover and table headers are blocks of colour, or type and rules alone."""
    font_size: float = Field(ge=7, le=32)
    fonts: Fonts
    colors: Colors
    page: Page
    logo: str | None = Field(default=None, repr=False)
    """The picture, in base64."""
    cover: CoverStyle | None = None
    titles: TitleStyle | None = None
    """How the title of a slide is set off."""
    cards: CardStyle | None = None
    """These three follow `filled` unless they are set."""
    bold_titles: bool | None = None
    """Of covers and slides, which are bold unless this is false."""

    @property
    def cover_style(self) -> CoverStyle:
        return self.cover or ("block" if self.filled else "plain")

    @property
    def title_style(self) -> TitleStyle:
        return self.titles or ("bar" if self.filled and not self.genre.informal else "plain")

    @property
    def card_style(self) -> CardStyle:
        return self.cards or ("tinted" if self.filled else "ruled")

    @property
    def has_cover_art(self) -> bool:
        """Whether the cover of a report has the artwork that the cover of a deck has."""
        return self.cover not in (None, "plain") and not self.genre.picture_pages

    @property
    def is_dark(self) -> bool:
        return is_dark(self.colors.paper)

    @property
    def genre(self) -> Genre:
        return GENRES[self.layout]

    @property
    def picture_book(self) -> bool:
        return self.genre.picture_pages

    @property
    def picture_ratio(self) -> float:
        """Width over height of the frame that pictures stand in."""
        return self.page.picture_ratio if self.genre.picture_pages else 3 / 2

    def suited_to(self, genre: Genre) -> "Theme":
        """A theme that was made for reports lends a picture book its look, but not its small type."""
        if genre.picture_pages and not self.genre.picture_pages:
            return self.model_copy(update={"layout": genre.name, "font_size": max(self.font_size, _STORY_TYPE)})
        return self

    def with_legible_accent(self) -> "Theme":
        return self.model_copy(update={"colors": self.colors.with_legible_accent()})

    def on_white(self) -> "Theme":
        """For the formats that are edited and printed on a white page."""
        return self.model_copy(update={"colors": self.colors.on_white()})

    def heading_size(self, level: int) -> float:
        return self.genre.heading_size(level, self.font_size)


def derive(base: str, changes: dict[str, Any]) -> Theme:
    """A shipped theme with some of its values replaced. The colours that are not stated follow those that are."""
    shipped = json.loads(files(__name__).joinpath(f"{base}.json").read_text(encoding="utf-8"))
    values = dict(shipped)
    for key, value in changes.items():
        both_groups = isinstance(value, dict) and isinstance(values.get(key), dict)
        values[key] = values[key] | value if both_groups else value
    theme = Theme.model_validate(values)
    stated = theme.colors.model_dump(include=set(changes.get("colors", ())))
    if theme.logo and not stated.keys() & {"accent", "heading"} and (brand := _color_of_logo(theme.logo)):
        stated["accent"] = brand
    return theme.model_copy(update={"colors": _completed(stated, Colors(**shipped["colors"]))}) if stated else theme


def _color_of_logo(logo: str) -> str | None:
    from docgen.files import pictures
    from docgen.renderers.themes.logos import brand_color

    try:
        return brand_color(pictures.from_base64(logo))
    except pictures.BrokenPicture:
        return None  # it is warned of where it would be shown


def _completed(stated: dict[str, Any], base: Colors) -> Colors:
    if (paper := stated.get("paper", base.paper)) != base.paper:
        base = base.on(paper)
        inks = {name: legible_on(base.tint, getattr(base, name)) for name in ("text", "heading", "muted", "error")}
        base = base.model_copy(update=inks | {"chart": [palette.visible_on(paper, color) for color in base.chart]})
    derived = palette.around(stated["accent"], base) if "accent" in stated else {}
    return Colors(**base.model_dump() | derived | stated)

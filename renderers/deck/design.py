"""The layouts of a theme, on one grid."""

from dataclasses import replace
from typing import assert_never

from docgen.renderers.book import Book
from docgen.renderers.deck.model import Design, Layout, LayoutName, Slot, Zone
from docgen.renderers.layout.covers import cover_of, plate_under
from docgen.renderers.layout.drawing import Box, Drawing, Frame, Part
from docgen.renderers.layout.mirror import mirrored
from docgen.renderers.themes import Colors, Theme

WIDTH, HEIGHT, MARGIN, GUTTER = 960.0, 540.0, 56.0, 32.0
FOOT_SIZE = 11.0
_ACROSS = WIDTH - 2 * MARGIN
_TITLE = Frame(MARGIN, 28, _ACROSS, 72)
_BODY = Frame(MARGIN, 124, _ACROSS, 362)
_FOOT_TOP, _FOOT_HEIGHT = 498.0, 20.0
_PANEL = 340.0  # the width of the coloured side of a slide
_PICTURE = 470.0  # the width of a picture that runs to the edges beside text
_LOGO, _COVER_LOGO = (84, 24), (150, 46)
_TAKEAWAY = 0.27  # of the body's width


def design_of(book: Book, theme: Theme) -> Design:
    theme = legible(theme)
    drawer = _Layouts(book, theme)
    layouts: dict[LayoutName, Layout] = {
        "cover": drawer.cover(),
        "cover_picture": drawer.cover_picture(),
        "section": drawer.section(),
        "statement": drawer.statement(),
        "content": drawer.content(1),
        "two": drawer.content(0.5, 0.5),
        "takeaway": drawer.content(1 - _TAKEAWAY, _TAKEAWAY),
        "title_only": drawer.content(),
        "side": drawer.side(),
        "beside": drawer.beside(),
        "picture": drawer.picture(),
    }
    if book.rtl:
        layouts = {name: _mirrored(layout) for name, layout in layouts.items()}
    return Design(width=WIDTH, height=HEIGHT, layouts=layouts, theme=theme)


def legible(theme: Theme) -> Theme:
    """Its text stands on the paper and on the tint, and has to read on both."""
    colors = theme.colors
    on_tint = colors.on(colors.tint).model_copy(
        update={name: getattr(colors, name) for name in ("paper", "tint", "rule")}
    )
    return theme.model_copy(update={"colors": on_tint.on(colors.paper)})


def accent_on(ground: str, colors: Colors) -> str:
    return colors.on(ground).heading if ground in (colors.accent_ground, colors.brand) else colors.on(ground).accent


def columns_of(frame: Frame, *shares: float, gutter: float = GUTTER) -> list[Frame]:
    """From left to right."""
    room, columns, x = frame.width - gutter * (len(shares) - 1), [], frame.x
    for share in shares:
        columns.append(frame._replace(x=x, width=room * share))
        x += room * share + gutter
    return columns


class _Layouts:
    def __init__(self, book: Book, theme: Theme) -> None:
        self.book, self.theme, self.colors = book, theme, theme.colors
        self.strong = self.colors.strong
        is_vivid = theme.cover_style == "tiles"
        self.panel = self.colors.brand if is_vivid else self.strong if theme.filled else self.colors.tint
        """The ground of a slide, or of a side of it, that stands out."""

    def _title(self, frame: Frame, size: float, ground: str) -> Zone:
        is_bold, color = self.theme.bold_titles is not False, self.colors.on(ground).heading
        return Zone(
            frame=frame, size=size + 3 * (not is_bold), color=color, bold=is_bold, display=True, anchor="middle"
        )

    def _text(self, frame: Frame, size: float, ground: str) -> Zone:
        return Zone(frame=frame, size=size, color=self.colors.on(ground).text)

    def _points(self, frame: Frame) -> Zone:
        return replace(self._text(frame, 20, self.colors.paper), has_bullets=True)

    def _dash(self, x: float, y: float, ground: str, width: float = 56) -> Box:
        return Box(frame=Frame(x, y, width, 4 if self.theme.filled else 1.5), fill=accent_on(ground, self.colors))

    def _with_foot(self, layout: Layout, left: float = MARGIN, right: float = WIDTH - MARGIN) -> Layout:
        """The sources, then the logo, then the number. On a coloured ground there is no logo."""
        small = Zone(
            frame=Frame(right - 32, _FOOT_TOP, 32, _FOOT_HEIGHT),
            size=FOOT_SIZE,
            color=self.colors.on(layout.ground).muted,
            anchor="middle",
        )
        logo, end = None, small.frame.x - 8
        if self.book.logo and layout.ground == self.colors.paper:
            width, height = self.book.logo.fit(*_LOGO)
            logo, end = Frame(end - width, _FOOT_TOP + (_FOOT_HEIGHT - height) / 2, width, height), end - width - 16
        foot = replace(small, frame=small.frame._replace(x=left, width=end - left))
        art = [*layout.art, *(plate_under(self.book.logo, logo, layout.ground) if self.book.logo and logo else ())]
        return replace(layout, art=art, logo=logo, number=replace(small, align="end"), foot=foot)

    def _with_logo(self, layout: Layout, x: float, y: float, ground: str, *, is_centred: bool = False) -> Layout:
        if not (logo := self.book.logo):
            return layout
        width, height = logo.fit(*_COVER_LOGO)
        frame = Frame(x - width / 2 * is_centred, y, width, height)
        return replace(layout, art=[*layout.art, *plate_under(logo, frame, ground)], logo=frame)

    def _titled(self, text: Frame, size: float, ground: str, share: float = 0.66) -> dict[Slot, Zone]:
        """A large title, and a text under it."""
        above = text._replace(height=text.height * share)
        below = text._replace(y=above.y + above.height + 18, height=text.height - above.height - 18)
        return {
            "title": replace(self._title(above, size, ground), anchor="bottom"),
            "body": self._text(below, 22, ground),
        }

    def cover(self) -> Layout:
        cover = cover_of(self.theme, WIDTH, HEIGHT, MARGIN)
        zones = self._titled(cover.text, 56, cover.under_text, 0.58)
        zones = {slot: replace(zone, align=cover.align) for slot, zone in zones.items()}
        layout = Layout(ground=cover.ground, zones=zones, art=cover.art)
        return self._with_logo(layout, *cover.logo, cover.under_logo, is_centred=cover.align == "center")

    def cover_picture(self) -> Layout:
        zones = self._titled(Frame(MARGIN, 110, WIDTH / 2 - 2 * MARGIN + 16, 370), 40, self.panel, 0.58)
        picture = Frame(WIDTH / 2, 0, WIDTH / 2, HEIGHT)
        zones["picture"] = Zone(frame=Frame(WIDTH / 2, 60, 440, 420) if self.book.genre.picture_pages else picture)
        return self._with_logo(Layout(ground=self.panel, zones=zones), MARGIN, 40, self.panel)

    def section(self) -> Layout:
        """Artwork that keeps to a corner of the cover comes again."""
        cover = cover_of(self.theme, WIDTH, HEIGHT, MARGIN)
        ground, art = (cover.ground, cover.art) if self.theme.cover_style in ("block", "rings") else (self.panel, [])
        number = replace(self._title(Frame(MARGIN, 150, 300, 90), 64, ground), anchor="bottom")
        zones: dict[Slot, Zone] = {
            "title": replace(self._title(Frame(MARGIN, 282, _ACROSS * 0.66, 200), 44, ground), anchor="top"),
            "body": replace(number, color=accent_on(ground, self.colors)),
        }
        return Layout(ground=ground, zones=zones, art=[*art, self._dash(MARGIN, 256, ground, 96)])

    def statement(self) -> Layout:
        """Its text is set in the middle of its two zones together. Its ground is not that of a divider."""
        ground = self.colors.tint
        if self.theme.filled:
            is_taken = self.theme.is_dark or self.panel == self.colors.brand
            ground = self.strong if is_taken else self.colors.accent_ground
        zones = self._titled(Frame(MARGIN * 2, 70, WIDTH - MARGIN * 4, 400), 44, ground, 0.55)
        if self.theme.title_style == "centered":
            zones = {slot: replace(zone, align="center") for slot, zone in zones.items()}
        return self._with_foot(Layout(ground=ground, zones=zones))

    def content(self, *shares: float) -> Layout:
        colors, art = self.colors, list[Part]()
        title = self._title(_TITLE, 28, colors.paper)
        match style := self.theme.title_style:
            case "bar":
                art = [Box(frame=Frame(0, _TITLE.y + 14, 12, _TITLE.height - 28), fill=colors.accent)]
            case "rule":
                art = [Box(frame=Frame(MARGIN, 106, _ACROSS, 1), fill=colors.heading)]
                title = replace(title, frame=_TITLE._replace(y=24), anchor="bottom")
            case "dash":
                art = [self._dash(MARGIN, 28, colors.paper, 40)]
                title = replace(title, frame=_TITLE._replace(y=42), anchor="top")
            case "centered":
                art = [self._dash(WIDTH / 2 - 28, 106, colors.paper)]
                title = replace(title, frame=_TITLE._replace(y=24), align="center", anchor="bottom")
            case "band":
                edge = Box(frame=Frame(0, 96, WIDTH, 4), fill=colors.of_series(1))
                art = [Box(frame=Frame(0, 0, WIDTH, 96), fill=self.strong), edge]
                title = self._title(_TITLE._replace(y=12), 28, self.strong)
            case "plain":
                title = self._title(_TITLE._replace(y=30, height=76), 32 if self.theme.filled else 28, colors.paper)
            case _:
                assert_never(style)
        slots: tuple[Slot, ...] = ("body", "second")
        zones: dict[Slot, Zone] = {"title": title}
        zones |= dict(zip(slots, map(self._points, columns_of(_BODY, *shares)), strict=False))
        return self._with_foot(Layout(ground=colors.paper, zones=zones, art=art))

    def side(self) -> Layout:
        """The title on a panel, beside a list."""
        left = _PANEL + MARGIN
        zones: dict[Slot, Zone] = {
            "title": self._title(Frame(MARGIN, 60, _PANEL - MARGIN - 28, HEIGHT - 120), 32, self.panel),
            "body": replace(self._points(Frame(left, 54, WIDTH - MARGIN - left, 432)), anchor="middle"),
        }
        art = [Box(frame=Frame(0, 0, _PANEL, HEIGHT), fill=self.panel)]
        return self._with_foot(Layout(ground=self.colors.paper, zones=zones, art=art), left)

    def beside(self) -> Layout:
        paper, right = self.colors.paper, WIDTH - _PICTURE - 36
        zones = self._titled(Frame(MARGIN, 44, right - MARGIN, 442), 30, paper, 0.3)
        zones["body"] = self._points(zones["body"].frame)
        zones["picture"] = Zone(frame=Frame(WIDTH - _PICTURE, 0, _PICTURE, HEIGHT))
        return self._with_foot(Layout(ground=paper, zones=zones), right=right)

    def picture(self) -> Layout:
        title = self._title(Frame(0, HEIGHT - 140, WIDTH * 0.7, 96), 28, self.strong)
        zones: dict[Slot, Zone] = {
            "picture": Zone(frame=Frame(0, 0, WIDTH, HEIGHT)),
            "title": replace(title, fill=self.strong, insets=(MARGIN, 12)),
        }
        return Layout(ground=self.colors.paper, zones=zones)


def _mirrored(layout: Layout) -> Layout:
    def frame(frame: Frame) -> Frame:
        return frame._replace(x=WIDTH - frame.x - frame.width)

    def zone(zone: Zone) -> Zone:
        return replace(zone, frame=frame(zone.frame))

    return Layout(
        ground=layout.ground,
        zones={slot: zone(one) for slot, one in layout.zones.items()},
        art=mirrored(Drawing(WIDTH, HEIGHT, layout.art), flips_outlines=True).parts,
        logo=layout.logo and frame(layout.logo),
        number=layout.number and zone(layout.number),
        foot=layout.foot and zone(layout.foot),
    )

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from docgen.drawings import critic
from docgen.drawings.canvas import canvas_for
from docgen.drawings.cleaning import cleaned
from docgen.drawings.painting import paint, source_of
from docgen.renderers.themes import NAMES
from docgen.renderers.themes.colors import contrast
from docgen.renderers.themes.loading import theme_of
from docgen.roles.pictures import PictureTask
from tests.stand_in import drawing, png

CANVAS = canvas_for(theme_of("report"), "en", (600, 400))


def svg(*parts):
    return f"<svg viewBox='0 0 1200 800'>{''.join(parts)}</svg>"


def label(words, x=600, y=90, size=30, more=""):
    return f"<text x='{x}' y='{y}' font-size='{size}' {more}>{words}</text>"


def pixels(source, canvas=CANVAS):
    return Image.open(io.BytesIO(paint(source, canvas).data))


def color_at(source, x, y):
    return bytes(pixels(source).getpixel((x // 2, y // 2))).hex().upper()


def faults(source, prompt="Two shapes"):
    return critic.faults_in(paint(source, CANVAS).survey, PictureTask(id="a", prompt=prompt))


@pytest.mark.parametrize(
    "part",
    [
        "<script>alert(1)</script>",
        "<rect onload='alert(1)'/>",
        "<foreignObject><p xmlns='http://www.w3.org/1999/xhtml'>alert</p></foreignObject>",
        "<image href='{file}' width='1200' height='800'/>",
        "<image xlink:href='data:image/png;base64,AAAA'/>",
        "<use href='{file}#a'/>",
        "<a href='javascript:alert(1)'><rect/></a>",
        "<rect fill='url({file})' clip-path='inset(0) url(secret.svg#a)'/>",
        "<rect style='fill: URL(secret.svg#a)'/>",
        "<filter id='f'><feImage href='{file}'/></filter><rect filter='url(#f)'/>",
        "<style>@import url(secret.css); rect {{ fill: url(secret.svg#a) }} .a {{}}</style><set to='alert(1)'/>",
    ],
)
def test_what_runs_or_refers_outside_is_left_out_and_named(part, tmp_path):
    (file := tmp_path / "secret.png").write_bytes(png())
    source = svg(part.format(file=file))
    clean = cleaned(source)
    assert clean.removed and not any(word in clean.svg for word in ("alert", "secret", "data:", "filter"))
    assert ImageChops.difference(pixels(source), pixels(svg())).getbbox() is None


def multiplying(levels):
    groups = (f"<g id='g{n}'>" + f"<use href='#g{n - 1}'/>" * 9 + "</g>" for n in range(1, levels))
    return svg("<defs><rect id='g0' width='9' height='9'/>", *groups, f"</defs><use href='#g{levels - 1}'/>")


@pytest.mark.parametrize(
    "source, words",
    [
        ("<!DOCTYPE svg [<!ENTITY a 'b'>]>" + svg(label("&a;")), "no entity"),
        (svg(" " * 100_000), "100,000 bytes"),
        (svg("<g/>" * 2000), "2,000 elements"),
        (svg("<g>" * 20, "</g>" * 20), "20 levels"),
        (svg("<style>", ".a { fill: red }" * 101, "</style>"), "100 style rules"),
        (multiplying(8), "2,000 elements"),
        (svg("<g id='a'><use href='#a'/></g>"), "20 levels"),
        (svg(f"<path id='a' d='M0 0{'l1 1' * 9000}'/>", "<use href='#a'/>" * 20), "500,000 bytes"),
        (svg("<clipPath id='c'>", "<rect/>" * 99, "</clipPath>", "<rect clip-path='url(#c)'/>" * 99), "2,000 elements"),
        (svg("<circle r='1e30'/>"), "100,000"),
        (svg("<g transform='scale(99) scale(99)'/>"), "2,000 times"),
        (svg("<line x2='9000' stroke='ink' stroke-dasharray='0 0 .01 .01'/>"), "200,000 dashes"),
        (svg(label("word " * 500)), "2,000 characters"),
        ("<svg><g></svg>", "not well-formed"),
        ("A circle.", "a whole drawing"),
    ],
    ids=lambda value: value[:24],
)
def test_drawing_past_a_limit_is_refused_with_the_limit(source, words):
    with pytest.raises(ValueError, match=words):
        paint(source, CANVAS)


@pytest.mark.parametrize(
    "part",
    [
        "<rect width='300' height='300' fill='accent'/>",
        "<rect width='300' height='300' style='fill: #1e70aa'/>",
        "<style>.a, .b { fill: accent }</style><rect class='b' width='300' height='300'/>",
        "<symbol id='s' viewBox='0 0 1 1'><rect width='1' height='1'/></symbol>"
        "<use xlink:href='#s' width='300' height='300' fill='accent'/>",
        "<linearGradient id='g'><stop stop-color='accent'/></linearGradient><circle r='300' fill='url(#g)'/>",
        "<line x2='40' y1='100' y2='100' stroke='accent' stroke-width='60' marker-end='url(#any)'/>",
        "<icon name='Square' x='100' y='100' size='160' fill='accent'/>",
        "<person x='100' y='280' height='300'/>",
    ],
)
def test_every_way_of_painting_ends_in_the_themes_colour(part):
    assert color_at(svg(part), 100, 100) == theme_of("report").colors.chart[0]


def test_another_view_box_is_fitted_whole():
    source = "<svg viewBox='0 0 10 10'><rect width='10' height='10' fill='second'/></svg>"
    assert [color_at(source, x, 790) for x in (190, 210)] == [CANVAS.colors["ground"], CANVAS.colors["second"]]


@pytest.mark.parametrize("name", NAMES)
def test_each_theme_has_distinct_hues_and_larger_labels_on_slides(name):
    page, slide = (canvas_for(theme_of(name), "en", (1536, 1024), on_slides=on) for on in (False, True))
    hues = [page.colors[hue] for hue in ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink")]
    assert len(set(hues)) == 8 and contrast(page.colors["ink"], page.colors["ground"]) > 4.5
    assert 20 <= page.smallest_label <= slide.smallest_label >= 32


@pytest.mark.parametrize("words", ["R&D", "Größe", "Вода", "تبخر", "אידוי", "वाष्पीकरण", "การระเหย"])
def test_label_in_any_script_is_set_and_the_picture_keeps_its_source(words):
    painted = paint(drawing(label(words))["svg"], CANVAS)
    assert (painted.survey.labels, painted.survey.faults, painted.survey.missing_characters) == ([words], [], "")
    assert ImageChops.difference(Image.open(io.BytesIO(painted.data)), pixels(drawing()["svg"])).getbbox()[3] <= 52
    assert source_of(painted.data).root[-1].text == words and source_of(png()) is None


def test_labels_wrap_and_take_lines_of_their_own():
    lines = "<text x='90' y='60'>CO<tspan>2</tspan> in<tspan x='90' dy='1.2em'>out</tspan></text>"
    survey = paint(drawing(lines, label("Heat pump", more="width='90'"))["svg"], CANVAS).survey
    assert (survey.labels, survey.faults) == (["CO2 in", "out", "Heat", "pump"], [])


def test_label_comes_to_the_front_in_a_shade_that_can_be_read():
    source = svg(label("HIH", 100, 300, 200, "fill='accent'"), "<rect width='1200' height='800' fill='accent'/>")
    shades = (bytes(color).hex() for _, color in pixels(source).getcolors())
    assert max(contrast(shade, CANVAS.colors["accent"]) for shade in shades) >= 4.5


@pytest.mark.parametrize(
    "part, words, is_critical",
    [
        (label("Rain") + label("Snow", 620), "overlap", True),
        (label("Rain", more="text-anchor='end'") + label("Snow", 602), "overlap", True),
        (label("Condensation", 1100), "leaves the frame", True),
        (f"<g transform='translate(900) rotate(-90)'>{label('Upwards', 0, 0)}</g>", "leaves the frame", True),
        (label("Rain", size=20), "has size 20 and needs 24", False),
        (f"<g transform='scale(0.4)'>{label('Rain')}</g>", "has size 12", True),
        ("<rect x='660' width='200' height='120' fill='black'/>" + label("Rainfall"), "lacks contrast", True),
        ("<line x2='900' y1='80' y2='80' stroke='grey' stroke-width='3'/>" + label("Rain"), "across a line", False),
        ("<icon name='truck' x='1190' y='90' size='90'/>", '"truck" (x 1150', False),
        ("<icon name='flux-capacitor'/>", 'icon "flux-capacitor"', False),
        ("<use href='#cloud'/>", 'id "cloud"', False),
        (label("Up 37%"), "figure 37 was not given", False),
    ],
)
def test_fault_is_measured_named_and_lowers_the_score(part, words, is_critical):
    (fault,) = found = faults(drawing(part)["svg"])
    verdict = critic.verdict_on(found)
    assert words in fault.words and verdict.is_critical == is_critical and verdict.total(0.7, 0.3) < 85


def test_empty_and_lopsided_canvases_are_found():
    assert [fault.kind for fault in faults(svg("<rect width='1200' height='800' fill='blue'/>"))] == ["empty"]
    corner = svg(
        *(f"<circle cx='{x}' cy='400' r='{x}' fill='none' stroke='ink' stroke-width='4'/>" for x in (200, 300))
    )
    assert [fault.words for fault in faults(corner)] == ["The right 50% of the canvas is unused."]


def test_quoted_labels_are_wanted_and_given_figures_allowed():
    source = drawing(label("Up 1,200 t of CO2", 100))["svg"]
    assert critic.verdict_on(faults(source, 'A pile of 1200 t, labelled "CO2"')).total(0.7, 0.3) == 90
    assert [fault.words for fault in faults(source, "1200 t, „Kohle“")] == ['The label "Kohle" is missing.']


_TAGS = ["g", "svg", "symbol", "use", "text", "tspan", "icon", "person", "path", "rect", "clipPath", "radialGradient"]
_NAMES = ["id", "href", "x", "width", "height", "size", "font-size", "transform", "viewBox", "d", "fill", "clip-path"]
_NAMES += ["name", "stroke", "stroke-width", "stroke-dasharray", "marker-end", "top", "r"]
_VALUES = [
    "a",
    "#a",
    "url(#a)",
    "0",
    "-5",
    "1e-9",
    "99999",
    "50%",
    "2em",
    "",
    "scale(0)",
    "skewX(90)",
    "0 0 1 0",
    "sun",
]
_VALUES += ["rotate(1,2)", "M0 0L99999 1e-9", "rgb(999,0,0)", "hsl(1,2%,3%)", "٣", "0 0 1e-300 1e-300"]


def _element(children):
    attributes = st.dictionaries(st.sampled_from(_NAMES), st.sampled_from(_VALUES), max_size=4)
    return st.builds(
        lambda tag, values, inner: (
            f"<{tag}{''.join(f' {k}={v!r}' for k, v in values.items())}>x{''.join(inner)}</{tag}>"
        ),
        st.sampled_from(_TAGS),
        attributes,
        st.lists(children, max_size=3),
    )


@given(st.recursive(st.just("y"), _element, max_leaves=8))
def test_any_svg_is_painted_or_refused(part):
    try:
        painted = paint(svg(part), CANVAS)
    except ValueError as error:
        assert "limit" in str(error)
    else:
        assert Image.open(io.BytesIO(painted.data)).size == (600, 400)


@pytest.mark.parametrize(
    ("clip", "leaves"),
    [
        ("<rect x='60' y='280' width='340' height='320'/>", False),
        ("<circle cx='212' cy='450' r='150'/>", False),
        ("<ellipse cx='212' cy='450' rx='100' ry='150'/>", False),
        ("<polygon points='60,280 400,280 212,600'/>", False),
        ("<path d='M60 280h340v320H60z'/>", False),
        ("<rect width='400' height='600' transform='translate(0 280)'/>", True),
        ("<path d='M60'/>", True),
    ],
)
def test_only_what_a_clip_leaves_of_a_person_can_leave_the_frame(clip, leaves):
    part = f"<clipPath id='up'>{clip}</clipPath><g clip-path='url(#up)'><person x='212' y='850' height='500'/></g>"
    assert [fault.kind for fault in faults(drawing(part)["svg"])] == ["cut"] * leaves

"""The drawing of a chart, which PDF and HTML paint and native charts follow."""

import random
from itertools import combinations, pairwise
from typing import get_args

import pytest

from docgen.document import ChartKind
from docgen.renderers.layout.charts import draw_chart
from docgen.renderers.layout.drawing import Box, Connector, Surface
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.themes import NAMES as THEME_NAMES
from docgen.renderers.themes import derive
from docgen.renderers.themes.palette import is_same_hue
from docgen.text.inline import plain
from tests.renderers.chart_gallery import COUNTRIES, GALLERY, PRODUCTS, QUARTERS, chart_of, composed, months

THEME = derive("report", {})
TYPESETTER = Typesetter("en", THEME.fonts.code.pdf)
NAMES = [
    *COUNTRIES,
    *PRODUCTS,
    "東京都",
    "北海道札幌市中央区の第二物流センター",
    "القاهرة الكبرى",
    "תל אביב (2)",
    "W" * 90,
    "",
    "7",
]


def drawn(section, width=460, size=8.6, language="en"):
    surface = Surface(theme=THEME, typesetter=TYPESETTER, size=size, width=width, height=600)
    return draw_chart(composed(section, language), surface)


def labels(drawing):
    return [(plain(part.text[0].spans), part.frame) for part in drawing.parts if isinstance(part, Box) and part.text]


def words(drawing):
    return [text for text, _ in labels(drawing)]


def bars(drawing):
    """After the keys of a legend, which are square."""
    boxes = (part for part in drawing.parts if isinstance(part, Box) and part.form == "rectangle" and not part.text)
    return [box for box in boxes if box.frame.width != box.frame.height]


def overlap(one, other):
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    return across > 0.05 and min(one.y + one.height, other.y + other.height) - max(one.y, other.y) > 0.05


def holds(outer, inner):
    return all(
        outer[axis] - 0.05 <= inner[axis] <= outer[axis] + outer[axis + 2] - inner[axis + 2] + 0.05 for axis in (0, 1)
    )


def assert_legible(drawing):
    found = labels(drawing)
    assert [(a, b) for (a, one), (b, other) in combinations(found, 2) if overlap(one, other)] == []
    assert [text for text, frame in found if not holds((0, 0, drawing.width, drawing.height), frame)] == []
    struck = (
        text
        for text, frame in found
        for bar in bars(drawing)
        if overlap(frame, bar.frame) and not holds(bar.frame, frame)
    )
    assert list(struck) == []
    for box in (part for part in drawing.parts if isinstance(part, Box) and part.text):
        passage = box.text[0]
        type = Surface(theme=THEME, typesetter=TYPESETTER, size=1, width=1, height=1).type_of(passage)
        assert len(TYPESETTER.line_ends(passage.spans, type, box.frame.width)) == 1


def random_chart(seed):
    dice = random.Random(seed)
    kind, count = dice.choice(get_args(ChartKind)), dice.choice([1, 2, 3, 5, 8, 12, 24, 48])
    categories = months(count, dice.random() < 0.5) if dice.random() < 0.5 else dice.choices(NAMES, k=count)
    size, lowest = 10.0 ** dice.randint(-4, 12), 0 if kind == "pie" else dice.choice([0, 0, -1, 0.9])
    sign = -1 if kind != "pie" and dice.random() < 0.1 else 1

    def values():
        found = [sign * size * dice.uniform(lowest, 1) ** dice.choice([1, 5]) for _ in categories]
        return [found[0], *(dice.choices([value, None, 0], [18, 1, 1])[0] for value in found[1:])]

    names = dice.sample(NAMES, 1 if kind in ("pie", "waterfall") else dice.choice([1, 1, 2, 3, 7, 12]))
    highlight = dice.sample(dice.choice([categories, names]), 1) + dice.sample(categories, 1)
    return chart_of(
        kind, categories, {name: values() for name in names},
        format=dice.choice([None, "EUR", "percent", "CHF 2", "compact"]), highlight=highlight[: dice.randint(0, 2)],
    )  # fmt: skip


@pytest.mark.parametrize("seed", range(200))
def test_labels_of_a_random_chart_never_collide_wrap_or_leave_the_frame(seed):
    width, size = [(460, 8.6), (360, 12.5), (860, 14)][seed % 3]
    assert_legible(drawn(random_chart(seed), width, size, ["en", "de", "ja", "ar", "en"][seed % 5]))


@pytest.mark.parametrize("width", [460, 250])
def test_labels_of_the_gallery_never_collide(width):
    for section in GALLERY:
        assert_legible(drawn(section, width))


@pytest.mark.parametrize(
    ("language", "expected"), [("en", ["€2.3M", "−€450K"]), ("de", ["2,3\xa0Mio.\xa0€", "−450.000\xa0€"])]
)
def test_bars_say_compact_values_in_the_locale_and_have_no_axis(language, expected):
    drawing = drawn(chart_of("bar", "AB", {"": [2297200.8603, -450e3]}, format="EUR"), language=language)
    assert words(drawing) == ["A", "B", *expected]


def test_four_years_of_months_are_thinned_at_one_step_up_to_the_partial_month():
    names = months(48, partial=True)
    drawing = drawn(chart_of("bar", names, {"": list(range(100, 148))}))
    shown = sorted(names.index(text) for text in words(drawing) if text in names)
    assert shown[-1] == 47 and {b - a for a, b in pairwise(shown)} == {6}
    assert len({bar.fill for bar in bars(drawing)[:-1]}) == 1 and bars(drawing)[-1].fill != bars(drawing)[0].fill


def test_line_is_dashed_on_its_way_to_a_partial_period():
    drawing = drawn(chart_of("line", months(6, partial=True), {"": [5, 6, 7, 8, 9, 2]}))
    assert [len(part.points) for part in drawing.parts if isinstance(part, Connector) and part.dashed] == [2]


def test_long_names_turn_bars_on_their_side_with_the_first_on_top():
    drawing = drawn(chart_of("bar", COUNTRIES, {"": list(range(14, 0, -1))}))
    tops = [frame.y for text, frame in labels(drawing) if text in COUNTRIES]
    assert len(tops) == 14 and tops == sorted(tops)
    assert bars(drawing)[0].frame.width == pytest.approx(14 * bars(drawing)[-1].frame.width)


def test_highlighted_category_has_the_accent_and_the_others_one_grey():
    first, second, third = bars(drawn(chart_of("bar", "ABC", {"": [1, 2, 3]}, highlight=["b"])))
    assert second.fill == THEME.colors.accent != first.fill == third.fill


def test_highlighted_month_that_has_no_tick_is_named_with_its_value():
    section = chart_of("bar", months(48), {"": list(range(100, 148))}, highlight=["Feb 2023"])
    assert "Feb 2023: 113" in words(drawn(section))


def test_negative_parts_stack_downwards():
    up, down, above, below = (
        bar.frame for bar in bars(drawn(chart_of("stacked_bar", ["Q1"], {"a": [4], "b": [-2], "c": [1], "d": [-3]})))
    )
    assert down.y == pytest.approx(up.y + up.height) and below.y == pytest.approx(down.y + down.height)
    assert above.y + above.height == pytest.approx(up.y)


@pytest.mark.parametrize(("values", "expected"), [((30, 90), ["25%", "75%"]), ((0.3, 0.4), ["30%", "40%", "70%"])])
def test_amounts_stack_to_a_hundred_percent_and_shares_stay(values, expected):
    drawing = drawn(chart_of("stacked_bar", ["Q1"], {"a": [values[0]], "b": [values[1]]}, format="percent"))
    assert sorted(text for text in words(drawing) if "%" in text) == expected


def test_lines_are_named_at_their_ends():
    drawing = drawn(chart_of("line", QUARTERS, {"Low": [5, 4, 3, 2], "High": [1, 2, 8, 9], "Near": [1, 1, 1, 8.9]}))
    frames = dict(labels(drawing))
    assert frames["High"].y < frames["Near"].y < frames["Low"].y and frames["Low"].x > frames["Q4"].x


def test_combo_has_a_second_axis_in_its_own_format_and_with_the_same_zero():
    drawing = drawn(chart_of("combo", "AB", {"Sales": [300, 500], "Growth": ([-0.1, 0.2], "percent")}, format="USD"))
    frames = dict(labels(drawing))
    assert frames["$0"].y == pytest.approx(frames["0%"].y) and frames["$0"].x < frames["0%"].x and "−10%" in frames


def test_scatter_names_its_axes_and_dots():
    frames = dict(labels(drawn(chart_of("scatter", ["Near", "Far"], {"Km": [1, 9], "Fare": [8, 2]}))))
    assert frames["Near"].x < frames["Far"].x and frames["Near"].y < frames["Far"].y
    assert frames["Fare"].y < frames["Km"].y


def test_years_along_a_scatter_have_no_mark_of_thousands():
    assert "2000" in words(drawn(chart_of("scatter", ["1990", "2000", "2020"], {"Rate": [3, 4, 9]})))


def test_waterfall_crosses_zero_and_colours_rises_falls_and_totals_apart():
    drawing = drawn(chart_of("waterfall", "ABCDE", {"": [10, -25, None, 20, 5]}))
    assert words(drawing)[5:] == ["10", "−25", "−15", "+20", "5"]
    opening, fall, low, rise, closing = bars(drawing)
    assert opening.fill == low.fill == closing.fill and len({opening.fill, fall.fill, rise.fill}) == 3
    assert fall.frame.y == pytest.approx(opening.frame.y) and rise.frame.y == pytest.approx(closing.frame.y)
    assert fall.frame.y + fall.frame.height == pytest.approx(low.frame.y + low.frame.height)


@pytest.mark.parametrize(
    ("values", "totals"),
    [
        ([100, 100, -50, 150], {0, 3}),  # a doubling
        ([5, 3, 7], {0}),
        ([1000, 333, 333, 1667], {0, 3}),  # rounded
        ([0.1, 0.2, 0.3], {0, 2}),
    ],
)
def test_waterfall_tells_totals_from_changes(values, totals):
    assert composed(chart_of("waterfall", "ABCD"[: len(values)], {"": values})).totals == totals


def test_small_slices_become_other_unless_highlighted():
    section = chart_of("pie", "ABCDE", {"": [60, 35, 2, 2, 1]}, highlight=["E"])
    assert set(words(drawn(section, language="fr"))) >= {"A", "B", "E", "Autres", "4\xa0% · 4"}
    assert "C" not in words(drawn(section))


@pytest.mark.parametrize(("title", "has_legend"), [("Bus rides per year, in millions", False), ("A good year", True)])
def test_a_lone_series_has_no_legend_if_the_caption_holds_its_words(title, has_legend):
    series = [{"name": "Rides (millions)", "values": [3, 4]}]
    element = {"kind": "bar", "title": title, "categories": ["North", "South"], "series": series}
    assert ("Rides (millions)" in words(drawn({"content_type": "chart", "elements": [element]}))) == has_legend


@pytest.mark.parametrize("kind", ["bar", "horizontal_bar"])
def test_losses_have_another_colour_than_gains_even_where_both_are_highlighted(kind):
    def fills(values, **more):
        return [bar.fill for bar in bars(drawn(chart_of(kind, "ABCD", {"": values}, **more)))]

    gain, other_gain, loss, other_loss = fills([9, 4, -3, -8])
    assert gain == other_gain != loss == other_loss
    assert len(set(fills([9, 4, -3, -8], highlight=["A", "D"]))) == 4
    assert len(set(fills([-9, -4, -3, -8]))) == 1


def test_grouped_rows_name_their_series_on_the_first_whole_group_and_need_no_legend():
    section = chart_of("horizontal_bar", "ABC", {"Before": [None, 14, 3], "After": [9, 140, 4]})
    assert words(drawn(section)) == ["A", "B", "C", "Before: 14", "3", "9", "After: 140", "4"]


def test_highlighted_row_says_its_value_beside_an_axis():
    series = {name: [37 + at + row for row in range(60)] for at, name in enumerate(["One", "Two"])}
    assert "38" in words(drawn(chart_of("horizontal_bar", map(str, range(100, 160)), series, highlight=["100"])))


def test_highlighted_points_at_the_edges_of_a_long_line_have_labels():
    values = [372, *range(400, 531, 5), 538, 533]
    section = chart_of("line", map(str, range(1988, 2018)), {"": values}, highlight=["1988", "2016"])
    assert {"1988: 372", "2016: 538"} <= set(words(drawn(section)))


@pytest.mark.parametrize("name", THEME_NAMES)
def test_gains_and_losses_differ_in_hue_in_every_theme(name):
    surface = Surface(theme=derive(name, {}), typesetter=TYPESETTER, size=9, width=460, height=600)
    gain, loss = bars(draw_chart(composed(chart_of("bar", "AB", {"": [4, -2]}), "en"), surface))
    assert not is_same_hue(gain.fill, loss.fill)


@pytest.mark.parametrize("name", ["Q", "A name so long that the bars have to lie on their side, number "])
@pytest.mark.parametrize(("second", "total", "is_shown"), [(17, "47", True), (70, "100", False), (-7, "23", False)])
def test_stack_has_its_total_unless_it_is_a_whole_or_has_negative_parts(name, second, total, is_shown):
    drawing = drawn(chart_of("stacked_bar", [f"{name}{n}" for n in range(8)], {"a": [30] * 8, "b": [second] * 8}))
    labels = [part.text[0].spans[0].text for part in drawing.parts if getattr(part, "text", None)]
    assert labels.count(total) == 8 * is_shown

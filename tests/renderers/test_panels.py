from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise

import pytest

from docgen.renderers.book.blocks import Card, Cards, Field, FieldGroup, Fields, KeyFigure, KeyFigures, Step, Steps
from docgen.renderers.layout.callouts import callout_look
from docgen.renderers.layout.drawing import Box, Connector, Frame, Outline, Surface
from docgen.renderers.layout.icons import icon
from docgen.renderers.layout.panels import draw_panel
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.themes import NAMES, derive
from docgen.text.icons import find_icon
from docgen.text.inline import literal, plain

SENTENCE = "An engineer measures how much heat each room loses on a cold day. "


def surface(theme="report", **changes):
    theme = derive(theme, {})
    values = {"size": theme.font_size, "width": 460, "height": 700} | changes
    return Surface(theme=theme, typesetter=Typesetter("en", theme.fonts.code.pdf), **values)


def figures(*values):
    return KeyFigures(tuple(KeyFigure(literal(value), literal("Revenue"), literal("+4%")) for value in values), ())


def cards(count, text="It is cheap."):
    return Cards(tuple(Card(literal(f"Card {n}"), literal(text * (n % 2 + 1)), "wind") for n in range(count)), ())


def steps(count, text="Ask.", dated=False):
    labels = [f"May {2000 + n}" if dated else str(n + 1) for n in range(count)]
    return Steps(tuple(Step(literal(label), literal("Survey"), literal(text)) for label in labels), dated, ())


def fields(*groups):
    made = (tuple(Field(literal(label), literal(value)) for label, value in group) for group in groups)
    return Fields(tuple(FieldGroup(literal("Group"), items) for items in made), ())


def parts(pieces, kind):
    return [part for piece in pieces for part in piece.parts if isinstance(part, kind)]


def box_of(text, pieces):
    return next(box for box in parts(pieces, Box) if text in [plain(passage.spans) for passage in box.text])


def overlap(a, b):
    return min(a.x + a.width - b.x, b.x + b.width - a.x, a.y + a.height - b.y, b.y + b.height - a.y) > 0.01


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("Trending_Up", "trending-up"),
        ("TrendingUp", "trending-up"),
        (" light bulb icon", "lightbulb"),
        ("alert-triangle", "triangle-alert"),
        ("home", "house"),
        ("check shield", "shield-check"),
        ("rockets", "rocket"),
        ("users", "users"),
        ("no-such-thing", None),
        ("'; --", None),
        ("", None),
    ],
)
def test_icon_is_found_however_it_is_spelt(name, found):
    assert find_icon(name) == found


def test_icons_fill_their_frame_on_any_thread():
    names = [find_icon(name) for name in ("check-circle", "bar-chart", "calendar", "database", "flame", "network")]
    with ThreadPoolExecutor(3) as pool:
        outlines = list(pool.map(lambda name: icon(name, Frame(100, 100, 48, 48), "112233"), names))
    for outline in outlines:
        reached = [value for _, points in outline.segments if points for value in points[-1]]
        assert 100 <= min(reached) < 115 and 133 < max(reached) <= 148
        assert (outline.stroke, outline.fill) == ("112233", None)


def test_each_kind_of_callout_has_its_colour_and_icon():
    looks = [callout_look(kind, derive("report", {}).colors) for kind in ("note", "tip", "warning")]
    assert len({look.accent for look in looks}) == len({find_icon(look.icon) for look in looks} - {None}) == 3


@pytest.mark.parametrize("theme", NAMES)
@pytest.mark.parametrize("rtl", [False, True])
def test_text_fits_its_box_and_boxes_keep_apart(theme, rtl):
    page = surface(theme, rtl=rtl, width=460)
    panels = [figures("1"), figures("€1,234,567", "", SENTENCE), cards(1, ""), cards(5, SENTENCE), cards(2, "x" * 90)]
    panels += [steps(1, ""), steps(3), steps(12, SENTENCE), steps(3, dated=True), steps(7, SENTENCE * 2, dated=True)]
    panels += [fields([]), fields([("", "Acme\n1 Road"), (SENTENCE, "")], [("Date", SENTENCE)], [("A", "1")], [])]
    for piece in (piece for panel in panels for piece in draw_panel(panel, page)):
        boxes = parts([piece], Box)
        assert piece.width == page.width and piece.alt
        assert not any(overlap(a.frame, b.frame) for a, b in combinations(boxes, 2))
        for box in boxes:
            x, y, width, height = box.frame
            assert min(x, y, piece.width - x - width, piece.height - y - height) > -0.01
            assert page.height_of(box.text, width - 2 * box.insets[0]) <= height - 2 * box.insets[1] + 0.01


@pytest.mark.parametrize(("count", "rows"), [(2, [2]), (3, [3]), (4, [2, 2]), (5, [3, 2]), (7, [3, 2, 2])])
def test_cards_stand_in_balanced_rows_of_one_height(count, rows):
    pieces = draw_panel(cards(count, SENTENCE), surface())
    assert [len(parts([piece], Box)) for piece in pieces] == rows
    assert all({box.frame.height for box in parts([piece], Box)} == {piece.height} for piece in pieces)


def test_three_long_cards_are_still_compared_side_by_side():
    assert len(draw_panel(cards(3, SENTENCE * 3), surface())) == 1


def test_lone_figure_is_not_stretched_across_the_page():
    assert box_of("42%", draw_panel(figures("42%"), surface())).frame.width < 230


def test_long_value_shrinks_and_stays_on_its_line():
    page = surface()
    short, long = (box_of(value, draw_panel(figures(value, "2", "3"), page)) for value in ("1", "€1,234,567,890"))
    assert page.size < long.text[0].size < short.text[0].size
    assert page.height_of(long.text[:1], long.frame.width - 2 * long.insets[0]) < 2 * long.text[0].size


def test_phrase_among_the_values_leaves_the_others_large():
    page = surface()
    assert box_of("7", draw_panel(figures("7", SENTENCE), page)).text[0].size > 2 * page.size


def test_theme_without_fills_has_rules():
    pieces = draw_panel(cards(3), surface("minimal"))
    assert not any(box.fill for box in parts(pieces, Box))
    assert len(parts(pieces, Connector)) == 3


def test_few_short_steps_stand_in_a_row_with_attached_lines():
    (row,) = draw_panel(steps(4), surface())
    badges = [box.id for box in parts([row], Box) if box.form == "ellipse"]
    assert [(line.start[0], line.end[0]) for line in parts([row], Connector)] == list(pairwise(badges))


def test_many_steps_run_down_a_page():
    assert len(draw_panel(steps(6, SENTENCE), surface())) == 6


def test_values_of_a_group_are_aligned_and_an_address_is_one_box():
    pieces = draw_panel(fields([("", "Acme"), ("", "1 Road")], [("No.", "7"), ("Valid until", "May")]), surface())
    assert box_of("Acme", pieces) is box_of("1 Road", pieces)
    assert box_of("7", pieces).frame.x == box_of("May", pieces).frame.x > 230


def test_right_to_left_starts_at_the_right_with_icons_unflipped():
    forward, backward = (draw_panel(cards(2), surface(rtl=rtl)) for rtl in (False, True))
    assert box_of("Card 0", backward).frame.x > box_of("Card 1", backward).frame.x
    assert box_of("Card 0", backward).align == "right"
    first, second = (parts(pieces, Outline)[0] for pieces in (forward, backward))
    assert second.frame.x > 400
    assert second.segments[0][1][0][0] - second.frame.x == pytest.approx(first.segments[0][1][0][0] - first.frame.x)


def test_card_taller_than_the_page_is_refused():
    with pytest.raises(ValueError, match="too long"):
        draw_panel(cards(1, SENTENCE * 200), surface())

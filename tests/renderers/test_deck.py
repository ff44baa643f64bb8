import re
import tracemalloc

import pytest

from docgen.renderers.deck.model import SMALLEST_TYPE, Chart, Group, Image, Table, Text
from docgen.renderers.themes import NAMES
from docgen.text.inline import plain
from tests.builders import chart, heading, image, paragraph, section, table
from tests.renderers.decks import (
    SCENE,
    RandomContent,
    cards,
    figures,
    planned,
    points,
    scene,
    shown,
    sized_texts,
    slides_of,
    steps,
)
from tests.stand_in import png, prose

SOURCES = [{"id": "a", "source": "notes.pdf", "location": "p. 3"}]
TAKEAWAY = {"takeaway": "The north leads."}
TWO_ROWS = table(["Plan", "Price"], [["Basic", 7], ["Full", 9]])


def kinds(slide):
    return [getattr(item, "name", type(item).__name__) for item in slide.items if getattr(item, "name", "") != "Accent"]


@pytest.mark.parametrize(
    ("content", "layout", "items"),
    [
        ([], "statement", []),
        ([paragraph("One sentence.")], "statement", ["Text"]),
        ([figures(3)], "title_only", ["Key figures"]),
        ([cards(6)], "title_only", ["Cards"]),
        ([cards(2, "Cheap\nSlow", None)], "title_only", ["Comparison"]),
        ([steps("", "", "")], "title_only", ["Steps"]),
        ([steps(*"2021 2022 2023 2024 2025".split())], "title_only", ["Timeline"]),
        ([points("**Cost:** lower", "**Speed:** higher")], "title_only", ["Cards"]),
        ([points("Lower cost", "Higher speed")], "side", ["Text"]),
        ([section("diagram", source="graph LR; A --> B")], "title_only", ["Diagram"]),
        ([chart() | TAKEAWAY], "takeaway", ["Caption", "Chart", "Text"]),
        ([chart(), chart("line")], "two", ["Caption", "Chart", "Caption", "Chart"]),
        ([figures(3), chart() | TAKEAWAY], "content", ["Key figures", "Caption", "Chart", "Text"]),
        ([scene()], "picture", ["Image"]),
        ([scene(), points("Near", "Far")], "beside", ["Text", "Image"]),
        ([image(SCENE), points("Near", "Far")], "two", ["Image", "Text"]),
        ([section("quote", text="It works.", attribution="Ada")], "content", ["Quotation", "Quotation mark"]),
        ([section("equation", latex="a=b"), points("a: this", "b: that")], "two", ["Equation", "Text"]),
    ],
)
def test_layout_follows_from_the_content(content, layout, items):
    [slide] = slides_of(heading("A message"), *content)
    assert (slide.layout, [kind for kind in kinds(slide) if kind != "Title"]) == (layout, items)


def test_deck_in_parts_has_an_agenda_dividers_and_a_closing():
    parts = [block for name in "ABC" for block in (heading(name), heading(f"{name} matters", 2), steps("", ""))]
    deck, _ = planned(scene(id="cover"), *parts)
    assert [slide.layout for slide in deck.slides] == [
        "cover_picture",
        "side",
        *["section", "title_only"] * 2,
        "section",
        "side",
    ]
    assert shown(deck.slides[1]).split() == ["Contents", "A", "B", "C"]


@pytest.mark.parametrize("theme", NAMES)
@pytest.mark.parametrize("content", [*(points(*["A short point"] * count) for count in (1, 3, 6)), TWO_ROWS])
def test_short_content_is_large_and_in_the_middle(content, theme):
    deck, _ = planned(heading("A"), content, heading("B"), content, heading("C"), content, theme=theme)
    for slide in deck.slides[1:] if theme != "storybook" else deck.slides[1:2]:
        body = [item for item in slide.items if getattr(item, "name", "") not in ("Title", "Accent")]
        top, bottom = min(i.frame.y for i in body), max(i.frame.y + i.frame.height for i in body)
        assert 240 < (top + bottom) / 2 < 360
        assert min(size for _, size, _ in sized_texts(slide)) >= 20


@pytest.mark.parametrize("content", [points("One", "Two", "Three"), paragraph("One sentence."), cards(3), figures(3)])
def test_neighbours_with_like_content_differ(content):
    slides = slides_of(*(block for name in "ABCDEF" for block in (heading(name), content)))
    assert all(slides[at].layout != slides[at + 1].layout for at in range(3))


def test_source_is_a_line_at_the_foot_and_no_exhibit_has_a_number():
    costs = table(["H"], [["x[@a]"]], "Costs") | {"id": "costs"}
    content = heading("Up[@a]"), paragraph("See [](#costs)."), heading("B"), costs
    first, second = slides_of(*content, sources=SOURCES, genre="report")
    assert shown(first).splitlines() == ["Up", "See “Costs”.", "Source: notes.pdf, p. 3"]
    assert shown(second).splitlines() == ["B", "Costs", "H", "x", "Source: notes.pdf, p. 3"]
    assert first.items[-1].frame.y > 480 and list(map(plain, first.notes)) == ["[1] notes.pdf, p. 3"]


def test_row_that_matters_is_marked():
    [slide] = slides_of(heading("A"), table(["Plan", "Price"], [["Basic", 7], ["Full", 9]], highlight=["full"]))
    assert [(row.bold, bool(row.fill)) for row in slide.items[1].rows[1:]] == [(False, False), (True, True)]


def test_long_narrow_table_stands_in_two_halves():
    [slide] = slides_of(heading("A"), table(["Name", "Value"], [[f"n{n}", n] for n in range(20)], "Values"))
    assert [len(item.rows) for item in slide.items if isinstance(item, Table)] == [11, 11]
    assert shown(slide).count("Values") == 1


def test_only_a_scene_is_cropped_and_none_is_distorted():
    for content, is_cropped in ((scene(), True), (image(SCENE), False), (scene(**image(png(size=(300, 200)))), False)):
        [picture] = [item for item in slides_of(heading("A"), content)[0].items if isinstance(item, Image)]
        across, down = (1 - 2 * share for share in picture.crop)
        assert any(picture.crop) == is_cropped
        assert picture.frame.width / picture.frame.height == pytest.approx(1.5 * across / down)


def test_notes_are_not_shown_and_a_takeaway_stays_with_its_exhibit():
    [slide] = slides_of(heading("A"), figures(3) | TAKEAWAY | {"notes": "Say this."})
    assert "The north leads." in shown(slide) and "Say" not in shown(slide) and plain(slide.notes[0]) == "Say this."


def test_right_to_left_deck_is_mirrored():
    [left], [right] = (slides_of(heading("A"), chart() | TAKEAWAY, language=code) for code in ("en", "he"))
    one, other = (next(item.frame for item in slide.items if isinstance(item, Chart)) for slide in (left, right))
    assert other.x == pytest.approx(960 - one.x - one.width)


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_topics_that_share_a_slide_stand_under_neither_ones_title(count):
    topics = [block for name in "ABCDE" for block in (heading(f"Title{name}"), points(f"One{name}", f"Two{name}"))]
    slides = slides_of(*topics, slides=count)
    assert len(slides) == count - 1
    for slide in slides:
        names = set(re.findall(r"(?:One|Two)(\w)", shown(slide)))
        assert plain(slide.title) == (f"Title{names.pop()}" if len(names) == 1 else "Overview")


def test_rest_of_a_table_goes_to_the_notes_with_a_warning_to_keep_the_count():
    rows = [[prose(n, 14), n] for n in range(30)]
    deck, warnings = planned(heading("A"), table(["Text", "N"], rows), heading("B"), chart(), slides=3)
    assert len(deck.slides) == 3 and list(warnings.values()) == ["layout"]
    assert rows[-1][0] in " ".join(map(plain, deck.slides[1].notes))


def test_what_cannot_be_mended_is_warned_of():
    chain = "graph LR\n" + "\n".join(f"a{n}[{prose(n, 6)}] --> b{n % 9}[{prose(n % 9, 6)}]" for n in range(40))
    _, warnings = planned(heading("A"), section("diagram", source=chain))
    assert list(warnings) == ["Slide 2 has a diagram too large to be read; divide it."]


@pytest.mark.parametrize("seed", range(21))
def test_random_content_is_all_there_and_legible_and_nothing_overflows_or_overlaps(seed):
    content = RandomContent(seed)
    topics = [block for _ in range(6) for block in content.topic()]
    deck, warnings = planned(*topics, theme=NAMES[seed % len(NAMES)], language="ar" if seed % 5 == 4 else "en")
    assert not [message for message in warnings if "nearly empty" not in message]
    everything = " ".join(f"{shown(slide)} {' '.join(map(plain, slide.notes))}" for slide in deck.slides)
    assert set(content.words) <= set(re.findall(r"[A-Za-z]+\d+x", everything))
    for slide in deck.slides:
        assert all(
            size >= SMALLEST_TYPE for _, size, name in sized_texts(slide) if name not in ("Footnotes", "Diagram")
        )
        for group in (item for item in slide.items if isinstance(item, Group) and item.name != "Diagram"):
            frames = [part.frame for part in (*group.drawing.parts, *group.texts) if hasattr(part, "frame")]
            assert all(
                f.x + f.width < group.frame.width + 1 and f.y + f.height < group.frame.height + 1 for f in frames
            )


@pytest.mark.parametrize("seed", range(6))
def test_random_content_loses_nothing_to_a_count(seed):
    content = RandomContent(100 + seed)
    topics = [block for _ in range(4) for block in content.topic()]
    natural = len(planned(*topics)[0].slides)
    for count in (max(natural - 3, 2), natural + 1):
        deck, warnings = planned(*topics, slides=count)
        everything = " ".join(f"{shown(slide)} {' '.join(map(plain, slide.notes))}" for slide in deck.slides)
        assert set(content.words) <= set(re.findall(r"[A-Za-z]+\d+x", everything))
        assert (len(deck.slides) == count) != ("length" in warnings.values())


def test_long_paragraph_is_measured_once_and_not_once_for_each_slide():
    peaks = []
    for words in (2000, 8000):
        source = paragraph(prose(1, words))
        planned(paragraph("The fonts are loaded first. " * 20))
        tracemalloc.start()
        deck, _ = planned(source)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert all(isinstance(item, Text) for slide in deck.slides for item in slide.items)
    assert peaks[1] < peaks[0] * 6


def table_on(slide):
    return next(item for item in slide.items if isinstance(item, Table))


def test_last_row_that_adds_up_is_a_total_whatever_its_label():
    def shown_table(last):
        rows = [["Trading", 7683, 7904], ["Financing", -434, -697], ["Profit before taxes", *last]]
        return table_on(slides_of(heading("Up"), table(["Item", "Old", "New"], rows))[0])

    assert shown_table([7249, 7207]).has_total and not shown_table([7249, 7000]).has_total
    assert list(map(plain, shown_table([7249, 7207]).rows[2].cells)) == ["Financing", "−434", "−697"]


def test_words_stand_clear_of_the_figures_before_them():
    [slide] = slides_of(heading("Up"), table(["Plan", "Votes", "Effort"], [["Basic", 7, "Low"], ["Full", 9, "High"]]))
    first, second, third = (left for left, _ in table_on(slide).paddings)
    assert first == second < third / 2


def test_long_headers_wrap_rather_than_shrink_the_figures():
    headers = [
        "Segment",
        "Sales (CHF m)",
        "Sales growth",
        "Underlying profit (CHF m)",
        "Margin H1 2023",
        "Margin H1 2022",
    ]
    [slide] = slides_of(heading("Up"), table(headers, [["Health Science", 12553, 3.4, 2713, 21.6, 18.8]] * 6))
    assert table_on(slide).size >= 16 and plain(table_on(slide).rows[0].cells[3]).endswith("profit (CHF\xa0m)")


def test_lone_change_is_smaller_than_the_labels():
    items = [{"value": "32%", "label": "name an empty dock as their biggest frustration"}] * 3
    items.append({"value": "4", "label": "Score", "change": "27% promoters, 31% detractors"})
    [slide] = slides_of(heading("Up"), section("key_figures", items=items))
    sizes = {text: size for text, size, _ in sized_texts(slide)}
    assert sizes["27% promoters, 31% detractors"] < sizes["Score"] and "27%" in shown(slide)


def test_captions_and_takeaways_keep_their_size_from_slide_to_slide():
    long = chart() | TAKEAWAY
    long["elements"][0]["title"] = "The one feature that riders would most like, as a share of all 152 votes"
    slides = slides_of(heading("A"), chart() | TAKEAWAY, heading("B"), long, heading("C"), TWO_ROWS | TAKEAWAY)
    texts = [text for slide in slides for text in sized_texts(slide)]
    assert len({size for _, size, name in texts if name == "Caption"}) == 1
    assert len({size for text, size, _ in texts if text == TAKEAWAY["takeaway"]}) == 1


def test_source_line_names_each_source_once_with_pages_and_no_headings():
    places = [
        ("notes.md", "1. Hannah, nurse"),
        ("notes.md", "Summary"),
        ("a.pdf", "p. 3"),
        ("b.xlsx", "Data, row 9–18"),
    ]
    sources = [{"id": f"s{n}", "source": name, "location": place} for n, (name, place) in enumerate(places)]
    titles = {"notes.md": "Interviews, May 2026"}
    [slide] = slides_of(heading("Up"), paragraph("So.[@s0][@s1][@s2][@s3]"), sources=sources, source_titles=titles)
    assert shown(slide).splitlines()[-1] == "Sources: Interviews, May 2026; a.pdf, p. 3; b.xlsx"


def test_amount_stays_with_its_currency_code():
    assert "CHF\xa012.3bn" in shown(slides_of(heading("Up"), points("Flat at CHF 12.3bn", "More"))[0])


def test_only_a_figure_that_opens_a_text_gets_a_minus_sign():
    [slide] = slides_of(heading("Up"), points("-4.5% on 2024", "-CHF 3m", "-v2 is a flag", "`-1` is code", "A-1"))
    assert shown(slide).splitlines()[1:] == ["−4.5% on 2024", "−CHF\xa03m", "-v2 is a flag", "-1 is code", "A-1"]

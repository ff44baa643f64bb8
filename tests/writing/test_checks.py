import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from docgen.kinds import text_of
from docgen.text import prose as measure
from docgen.text.tidying import is_gibberish, tidy
from docgen.writing.facts import Evidence
from docgen.writing.length import LONG, SHORT, length_score
from tests.builders import kinds, outline, texts
from tests.stand_in import error, planned, prose, said

FACTS = """In 2026 revenue was €5,430,560, up 19.2%. The route is 12,400 m long and has three bridges.
Ada said: “We would rather build fewer bicycles, and build them well.” It opened on 2026-03-15."""


@pytest.fixture
def sourced(tmp_path):
    (path := tmp_path / "facts.txt").write_text(FACTS, encoding="utf-8")
    return outline(1, sources=[path])


@pytest.mark.parametrize(
    ("language", "claim"),
    [
        *(
            ("en", text)
            for text in (
                "€5.4 million",
                "€5.43m",
                "about 5,400,000",
                "19%",
                "19.2 percent",
                "12.4 km",
                "3 bridges",
                "Q3 of 2026",
                "on 15 March",
            )
        ),
        *(("de", text) for text in ("5,4 Mio. €", "5.430.560 Euro", "19,2 %", "am 15.03.2026")),
        ("fr", "5 430 560 €"),
        ("zh", "收入543万，增长19.2%"),
        ("ar", "١٩٪"),
        ("en", '"we would rather build … and build them well"'),
    ],
)
def test_rounded_converted_and_localised_figures_raise_no_alarm(language, claim):
    assert Evidence([FACTS], language).unsupported(claim) == []


@pytest.mark.parametrize(
    "claim",
    [
        "5.5 million",
        "5.4 billion",
        "5,430,650",
        "21%",
        "19.3%",
        "3%",
        "2025",
        "12.4 m",
        "7",
        '"We would rather build more bicycles"',
    ],
)
def test_wrong_figure_or_quotation_is_caught(claim):
    assert Evidence([FACTS], "en").unsupported(f"It was {claim} then.") == [claim]


@pytest.mark.parametrize(
    ("language", "claim"),
    [
        ("en", "forty percent"),
        ("en", "three per cent"),
        ("en-GB", "Two hundred and fifty"),
        ("en", "seven million"),
        ("en", "five point six million"),
        ("en", "twenty-one"),
        ("en", "eight km"),
        ("de", "vierzig Prozent"),
        ("fr", "quarante pour cent"),
        ("es", "dos millones"),
    ],
)
def test_wrong_number_in_words_is_caught(language, claim):
    assert Evidence([FACTS], language).unsupported(f"— {claim}.") == [claim]


@pytest.mark.parametrize(
    ("language", "claim"),
    [
        ("en", "Up nineteen percent, to over five million, or five point four million."),
        ("en", "Twelve thousand four hundred metres, or twelve kilometres."),
        ("en", "One of two reasons is that millions of people, in their hundreds, ride at half a million places."),
        ("en", "In the twenty-first century, as in nineteen sixty-five, two-thirds ride twenty-four seven."),
        ("en", "One, two, three."),
        ("de", "Neunzehn Prozent mehr, also fünf Millionen. Ein Grund von vieren: Millionen fahren."),
        ("fr", "Dix-neuf pour cent, soit 19 pour cent : un vélo neuf."),
        ("it", "Il 19 per cento."),
        ("pl", "Forty."),
    ],
)
def test_true_number_in_words_and_figures_of_speech_raise_no_alarm(language, claim):
    assert Evidence([FACTS], language).unsupported(claim) == []


@pytest.mark.parametrize(
    "source",
    [
        "The firm has three hundred and twenty people, of whom forty per cent cycle.",
        "Die Firma hat dreihundertzwanzig Beschäftigte, von denen vierzig Prozent mit dem Rad kommen.",
        "L'entreprise compte trois cent vingt salariés, dont quarante pour cent viennent à vélo.",
    ],
)
def test_number_in_words_in_a_source_of_any_language_supports_its_digits(source):
    assert Evidence([source], "en").unsupported("Of 320 people 40% cycle, and 20% walk.") == ["20%"]


def test_wrong_number_gets_one_rewrite_and_is_then_reported(server, generate, sourced):
    server.on["*"] = lambda request: {"text": "It rose 19%." if request.is_follow_up else "It rose 45%."}
    result = generate(sourced)
    assert (texts(result), result.warnings) == (["It rose 19%."], []) and "45%" in server.requests[1].text
    server.on["*"] = lambda _: {"text": "It rose 45%."}
    (warning,) = generate(sourced).warnings
    assert (warning.kind, warning.section, len(server.requests)) == ("unsupported", "topic-0", 4)


def test_unsupported_number_is_in_the_runs_report(server, cli, sourced, tmp_path):
    server.on["write_paragraph"] = lambda _: {"text": "It rose 45%."}
    (tmp_path / "doc.json").write_text(json.dumps(sourced, default=str))
    cli("doc.json", "--base-url", server.url, "-f", "txt")
    assert "45%" in json.loads((tmp_path / "output/doc.run/report.json").read_text())["warnings"][0]["message"]


def test_background_source_informs_but_supplies_no_figures(server, generate, sourced):
    server.on["*"] = lambda _: {"text": "It rose 19%. [@s1p1]"}
    result = generate(sourced | {"sources": [{"file": sourced["sources"][0], "role": "background"}]})
    assert "three bridges" in server.requests[0].text
    assert kinds(result) == {"unsupported", "citation"} and result.document.metadata.sources == []


def test_false_citation_is_removed_and_reported(server, generate, sourced):
    server.on["*"] = lambda _: {"text": "True. [@s1p1] False. [@smith2020] Both. [s1p1, s9p9]"}
    result = generate(sourced)
    assert texts(result) == ["True. [@s1p1] False. Both. [@s1p1]"] and "smith2020, s9p9" in result.warnings[0].message
    assert [(passage.id, passage.source) for passage in result.document.metadata.sources] == [("s1p1", "facts.txt")]


def test_empty_source_gives_a_warning_and_no_references(server, generate, sourced):
    sourced["sources"][0].write_text("")
    server.on["*"] = lambda _: {"text": "Made up. [@s1p1]"}
    result = generate(sourced)
    assert result.document.metadata.sources == [] and "facts.txt is empty" in result.warnings[0].message


def test_repeat_is_rewritten_in_the_later_section_or_reported(server, generate):
    same = prose("same", 40)
    server.on["*"] = lambda r: {"text": same} if r.hint != "Topic 1" and "repeated" not in r.task else None
    result = generate(outline(3))
    assert [text == same for text in texts(result)] == [True, False, False] and len(server.requests) == 4
    server.on["*"] = lambda _: {"text": same}
    assert [(warning.kind, warning.section) for warning in generate(outline(2)).warnings] == [("repeat", "topic-1")]


def test_summary_that_copies_the_body_is_rewritten_or_reported(server, generate):
    same = prose("same", 40)
    brief = {"outline": [{"heading": "Summary"}, {"paragraph": "In brief"}, {"heading": "Body"}, {"paragraph": "All"}]}
    server.on["*"] = lambda r: None if "repeated" in r.task else {"text": same}
    result = generate(brief)
    assert [text == same for text in texts(result)] == [False, True] and result.warnings == []
    server.on["*"] = lambda _: {"text": same}
    assert [(warning.kind, warning.section) for warning in generate(brief).warnings] == [("repeat", "in-brief")]


def test_conclusion_that_copies_the_summary_is_rewritten(server, generate):
    same = prose("same", 40)
    parts = ("Summary", "Body", "Conclusion")
    server.on["*"] = lambda r: None if "repeated" in r.task or r.hint == "On Body" else {"text": same}
    result = generate(
        {"outline": [entry for part in parts for entry in ({"heading": part}, {"paragraph": f"On {part}"})]}
    )
    assert [text == same for text in texts(result)] == [True, False, False] and result.warnings == []


def test_sentences_copied_from_an_earlier_section_give_way_to_new_ones(server, generate):
    first = prose("first", 100)
    copying = {"text": f"{first[: first.index('.', 300) + 1]} {prose('own', 50)}"}
    server.on["*"] = lambda r: {"text": first} if r.hint == "Topic 0" else None if r.is_follow_up else copying
    _, second = texts(generate(outline(2, words=200, parallel=False)))
    assert second.startswith(prose("own", 50)) and measure.length(second) == 100


@pytest.mark.parametrize("factor", [0.5, 2])
def test_half_and_double_length_replies_are_brought_to_length(factor, server, generate):
    server.on["*"] = lambda r: (
        None if r.task.get("wrong_length", 0) > r.words else {"text": prose(r.text, int(r.words * factor))}
    )
    result = generate(outline(3, words=900))
    assert length_score(sum(map(measure.length, texts(result))), 900) >= 95 and result.warnings == []


@settings(max_examples=12)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["heading", "paragraph", "bullet_list", "table", "quote"]),
            st.sampled_from([-5, 0, 3, 150, 900, 27_836]),
        ),
        min_size=1,
        max_size=7,
    )
)
@example([("heading", 1500), ("paragraph", 1500)])
def test_document_has_its_length_whatever_lengths_the_planner_gives(server, generate, entries):
    sections = [planned(kind, f"Matter {n}", words=words) for n, (kind, words) in enumerate(entries)]
    server.on["plan"] = lambda _: {"title": "T", "sections": sections}
    written = generate({"prompt": "An essay on bicycles", "words": 1500}).document.sections
    shown = [text_of(section.elements) for section in written]
    assert length_score(sum(map(measure.length, shown)), 1500) >= 95


def test_list_is_not_blown_up_to_carry_the_length_of_a_chapter(server, generate):
    generate({"outline": [{"bullet_list": "Risks"}, {"paragraph": "All else"}], "words": 2000})
    assert [request.words for request in server.asked("write_list")] == [250]
    assert sum(request.words for request in server.asked("write_paragraph")) == pytest.approx(1750, abs=5)


def test_what_a_list_leaves_unfilled_a_paragraph_writes_on_and_a_rerun_pays_nothing(server, generate, tmp_path):
    server.on["write_list"] = lambda _: {"items": ["Only this."]}
    brief = {"outline": [{"bullet_list": "Risks"}, {"paragraph": "All else"}], "words": 500}
    result, calls = generate(brief, run_folder=tmp_path), len(server.requests)
    assert measure.length(*texts(result)) == pytest.approx(498, abs=2) and result.warnings == []
    assert texts(generate(brief, run_folder=tmp_path)) == texts(result) and len(server.requests) == calls


def test_plan_of_nothing_but_summaries_is_made_up_to_length(server, generate):
    sections = [planned(kind, f"A {kind}", depends_on=["all"]) for kind in ("bullet_list", "paragraph")]
    server.on["plan"] = lambda _: {"title": "T", "sections": sections}
    server.on["write_list"] = lambda _: {"items": ["Only this."]}
    assert measure.length(*texts(generate({"prompt": "An essay", "words": 500}))) == pytest.approx(498, abs=2)


def test_length_is_not_made_up_with_what_another_section_says(server, generate):
    given, draft, new = prose("given", 30), prose("own", 100), prose("new", 70)
    server.on["write_paragraph"] = lambda r: {"text": f"{given} {new}" if r.is_follow_up else draft}
    server.on["write_list"] = lambda _: {"items": ["Only this."]}
    entries = [{"paragraph": {"text": given}}, {"bullet_list": "Risks"}, {"paragraph": "All else"}]
    assert texts(generate({"outline": entries, "words": 170})) == [given, f"{draft}\n\n{new}"]


def test_picture_book_keeps_its_refrain_but_not_a_loop(server, generate):
    refrain = "Hush now, little rabbit, the moon will be back before long. "
    server.on["*"] = lambda _: {"text": f"{refrain}The owl blinked. {refrain}"}
    assert texts(generate(outline(1, theme="storybook"))) == [f"{refrain}The owl blinked. {refrain.strip()}"]
    server.on["*"] = lambda _: {"text": refrain * 30}
    assert texts(generate(outline(1, theme="storybook"))) == [(refrain * 4).strip()]


def test_lists_alone_get_further_items_but_none_twice(server, generate):
    server.on["write_list"] = lambda r: {"items": ["Always this.", prose(r.text, 50 if "so_far" in r.task else 20)]}
    (section,) = generate({"outline": [{"bullet_list": "Risks"}], "words": 180}).document.sections
    items = section.elements[0].items
    assert items.count("Always this.") == 1 and sum(map(measure.length, items)) == 172


def test_failed_section_is_not_made_up_for_by_the_others(server, generate):
    server.on["*"] = lambda r: error(400, "no") if r.hint == "Topic 0" else None
    result = generate(outline(2, words=400))
    assert len(result.errors) == 1 and measure.length(texts(result)[1]) == 200


def test_text_that_stays_far_too_short_keeps_all_that_was_written(server, generate):
    server.on["*"] = lambda r: {"text": prose(r.text, 10)}
    assert sum(map(measure.length, texts(generate(outline(1, words=300))))) == 10 * len(server.requests) > 10


def test_continuation_that_says_the_same_with_a_word_changed_adds_no_length(server, generate):
    sentence = prose(0, 10).lower().rstrip(".")
    server.on["*"] = lambda r: {"text": f"Take{len(server.requests)} {sentence}."}
    result = generate(outline(1, words=300))
    assert texts(result) == [f"Take1 {sentence}."] and kinds(result) == {"length"}


def test_draft_that_loops_with_a_word_changed_is_not_counted_as_length(server, generate):
    loop = [f"{name} {prose(0, 10).lower()}" for name in prose(1, 10).rstrip(".").title().split()]
    server.on["*"] = lambda r: None if r.is_follow_up else {"text": " ".join(loop)}
    (text,) = texts(generate(outline(1, words=110)))
    assert [sentence in text for sentence in loop] == [True] * 2 + [False] * 8 and measure.length(text) == 110


def test_sentences_built_alike_stay_if_each_has_its_own_figure_from_the_sources(server, generate, sourced):
    years = " ".join(f"In {year} {prose(0, 10).lower()}".replace(".", " too.") for year in range(2019, 2027))
    server.on["*"] = lambda _: {"text": years}
    sourced["sources"][0].write_text(years)
    assert texts(generate(sourced | {"words": 104})) == [years]


def test_loop_is_not_counted_as_length_and_the_shortfall_is_reported(server, generate):
    server.on["*"] = lambda _: {"text": f"{prose(0, 10)} " * 30}
    result = generate(outline(1, words=300))
    assert texts(result) == [prose(0, 10)] and kinds(result) == {"length"}
    assert len(server.requests) == 2 * 3  # a draft and two continuations, and the same to make up the length


def test_reply_that_was_cut_off_is_continued_from_its_last_whole_sentence(server, generate):
    server.on["*"] = lambda r: (
        {"text": "And it ended."} if r.is_follow_up else said('{"text": "It began. Then hal', "length")
    )
    assert texts(generate(outline(1))) == ["It began. And it ended."]


def test_text_that_an_unescaped_quotation_mark_ended_is_continued_from_its_last_whole_sentence(server, generate):
    server.on["*"] = lambda r: {"text": "It means two wheels." if r.is_follow_up else "It began. It is called "}
    assert texts(generate(outline(1))) == ["It began. It means two wheels."]


def test_text_that_breaks_off_in_its_first_sentence_is_asked_for_again_with_the_cause(server, generate):
    server.on["*"] = lambda r: {"text": "She said, “Go.”" if "quotation marks inside" in r.text else "She said,"}
    assert texts(generate(outline(1))) == ["She said, “Go.”"]


@pytest.mark.parametrize("text", ["It ends. Good night,\nlittle moon", "Bring these:\n- rope\n- lamp", "กระต่ายน้อย หลับ"])
def test_text_without_a_full_stop_is_kept_whole(text, server, generate):
    server.on["*"] = lambda _: {"text": text}
    assert texts(generate(outline(1))) == [text] and len(server.requests) == 1


def test_text_that_derails_into_symbols_is_asked_for_again(server, generate):
    derailed = "It began. " + "{%&lt;# <* } [^()]{&&%c5 " * 12
    server.on["*"] = lambda r: {"text": "It began well." if "mostly symbols" in r.text else derailed}
    assert texts(generate(outline(1))) == ["It began well."]


def test_derailed_reply_is_neither_shown_again_nor_given_more_room(server, generate):
    derailed = said('{"text": "It began. ' + "{%&lt;# <* } [^()]{&&%c5 " * 12, "length")
    server.on["*"] = lambda r: {"text": "It began well."} if "mostly symbols" in r.text else derailed
    generate(outline(1))
    first, second = server.requests
    assert "&&%c5" not in second.text and second.body["max_tokens"] == first.body["max_tokens"]


@pytest.mark.parametrize(
    "text",
    [
        r"So $\frac{a_1}{b^2}$ and \(\sum_{i=1}^{n} x_i\). " * 9,
        "Use `d[k] = {a: <b>}` or [this](https://example.org/a_b#c). [@s1p1] " * 9,
        "| a | b |\n" * 20,
        "```\n" + "x[0] = {y_1}\n" * 20 + "```",
        "Write to a@b.org about R&D, <b> and {{x}}.",
    ],
    ids=["formulas", "code and links", "table", "fence", "a few"],
)
def test_technical_prose_is_no_gibberish(text):
    assert not is_gibberish(text)


def test_section_just_inside_its_band_meets_the_target_score():
    assert min(length_score(round(1000 * share), 1000) for share in (SHORT, LONG)) >= 95


@pytest.mark.parametrize(
    "sentences",
    [
        ["*Plop!* ", "Down went the frog."],
        ["**One. Two.** ", "Three."],
        ["See [Why? Because](https://example.org) here. ", "Run `a. B` now."],
        ["It is 2 * 3. ", "Or snake_case. ", "Or 4 * 5 and more_of_it."],
    ],
)
def test_sentences_are_never_cut_inside_markup(sentences):
    assert measure.sentences("".join(sentences)) == sentences


def test_chinese_japanese_and_thai_are_measured_in_characters():
    assert [
        measure.length(text)
        for text in ("小兔子，找月亮。", "うさぎ and 月", "กระต่าย", "It's 3.5 well-made [@s1p1]", "छोटा खरगोश")
    ] == [6, 5, 6, 3, 2]


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("Sure, here is the section you asked for:\n\nThe tide rose.", "The tide rose."),
        ("<think>Hm.</think>\n## The Tide\nThe tide rose.\n\nLet me know if you want more!", "The tide rose."),
        ("**The tide**\n\nThe tide rose.", "The tide rose."),
        ("Here is the harbour: small and old.", "Here is the harbour: small and old."),
        ("Of course, the tide rose.", "Of course, the tide rose."),
    ],
)
def test_chat_reasoning_and_echoed_headings_go_and_prose_stays(reply, kept):
    assert tidy(reply, ["The Tide"]) == kept

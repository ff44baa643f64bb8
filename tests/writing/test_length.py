import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from docgen.kinds import text_of
from docgen.pipeline.content.words import LONG, SHORT
from docgen.text import prose as measure
from docgen.writing.length import length_score
from tests.builders import kinds, outline, texts
from tests.stand_in import error, planned, prose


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
    ).map(lambda entries: [*entries, ("paragraph", 150)])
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


def test_failed_section_is_not_made_up_for_by_the_others(server, generate):
    server.on["*"] = lambda r: error(400, "no") if r.hint == "Topic 0" else None
    result = generate(outline(2, words=400))
    assert len(result.errors) == 1 and measure.length(texts(result)[1]) == 200


def test_text_that_stays_far_too_short_keeps_all_that_was_written(server, generate):
    server.on["*"] = lambda r: {"text": prose(r.text, 10)}
    assert sum(map(measure.length, texts(generate(outline(1, words=300))))) == 50


def test_section_just_inside_its_band_meets_the_target_score():
    assert min(length_score(round(1000 * share), 1000) for share in (SHORT, LONG)) >= 95


def test_part_that_was_planned_short_is_neither_stretched_nor_continued(server, generate):
    sections = [planned("paragraph", "Address", words=15), planned("paragraph", "Body", words=100)]
    server.on["plan"] = lambda _: {"title": "T", "sections": [*sections, planned("paragraph", "Sign-off", words=8)]}
    server.on["write_paragraph"] = lambda r: {
        "text": "Yours sincerely,\nAda" if r.hint == "Sign-off" else prose(r.text, r.words * 3 // 4)
    }
    result = generate({"prompt": "A note", "words": 400})
    asked = [(request.hint, request.words) for request in server.asked("write_paragraph") if request.hint != "Body"]
    assert sorted(asked) == [("Address", 15), ("Sign-off", 8)]
    assert texts(result)[-1] == "Yours sincerely,\nAda" and result.warnings == []


def test_section_that_needs_fewer_words_than_planned_is_left_alone(server, generate):
    server.on["*"] = lambda _: {"text": "Kind regards,"}
    assert texts(generate(outline(1))) == ["Kind regards,"] and len(server.requests) == 1
    assert "minLength" not in str(server.requests[0].body)


def test_addition_that_repeats_is_not_accepted_and_the_shortfall_is_reported(server, generate):
    server.on["*"] = lambda _: {"text": prose(0, 50)}
    result = generate(outline(1, words=300))
    assert (texts(result), kinds(result), len(server.requests)) == ([prose(0, 50)], {"length"}, 3)


def test_list_alone_gets_further_items(server, generate):
    server.on["write_list"] = lambda r: {"items": [prose(r.text, 60)]}
    (section,) = generate({"outline": [{"bullet_list": "Risks"}], "words": 180}).document.sections
    assert len(set(section.elements[0].items)) == 3


def test_chart_data_is_not_words(generate):
    chart = {"categories": [f"Day {n}" for n in range(90)], "series": [{"name": "Sold", "values": list(range(90))}]}
    result = generate({"outline": [{"chart": chart}, {"paragraph": "All"}], "words": 200})
    assert (measure.length(*texts(result)), result.warnings) == (200, [])

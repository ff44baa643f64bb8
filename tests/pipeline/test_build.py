import base64
import io
import threading

import pytest
from PIL import Image

import docgen
from tests.builders import SAMPLES, outline, pdf_pages, texts
from tests.stand_in import error, planned, png, prose


def of_type(result, kind):
    return [section for section in result.document.sections if section.content_type == kind]


def test_prompt_becomes_a_document_of_every_content_type(server, generate):
    types = ["heading", "paragraph", "bullet_list", "numbered_list", "table", "chart", "quote", "code_block", "image"]
    server.on["plan"] = lambda _: {
        "title": "All",
        "sections": [planned(kind, f"The {kind}", id="same") for kind in types],
    }
    result = generate({"prompt": "Write about the world", "search": "draft"}, ["pdf", "json"])
    sections = result.document.sections
    assert [section.content_type for section in sections] == types
    assert [section.order for section in sections] == list(range(1, 10))
    assert len({section.id for section in sections}) == 9 and result.errors == []
    assert docgen.Document.model_validate_json(result.files[1].data).to_json() == result.document.to_json()


@pytest.mark.parametrize("planned_pictures", [0, 3, 7])
def test_there_are_exactly_as_many_pictures_as_asked(planned_pictures, server, generate):
    pictures = [planned("image", f"View {n}") for n in range(planned_pictures)]
    server.on["plan"] = lambda _: {
        "title": "T",
        "sections": [planned("paragraph", "One"), *pictures, planned("paragraph", "Two")],
    }
    assert len(of_type(generate({"prompt": "A tale with three illustrations", "search": "draft"}), "image")) == 3


def shape_of(result):
    return [
        section.generation_hint if section.content_type == "heading" else "text" for section in result.document.sections
    ]


def test_planned_heading_with_nothing_under_it_is_dropped(server, generate):
    headings = [planned("heading", text, level=level) for text, level in (("A", 1), ("A1", 2), ("B", 1), ("B1", 2))]
    sections = [*headings, planned("paragraph", "All"), planned("heading", "References")]
    server.on["plan"] = lambda _: {"title": "T", "sections": sections}
    assert shape_of(generate({"prompt": "An essay"})) == ["B", "B1", "text"]


def test_chapter_that_is_planned_no_further_is_written_from_its_heading(server, generate):
    chapters = [{"heading": text, "covers": ""} for text in ("Origins", "Today")]
    server.on["plan_chapters"] = lambda _: {"title": "T", "chapters": chapters}
    server.on["plan_sections"] = lambda _: {"sections": []}
    generate({"prompt": "An essay", "words": 9000, "max_section_length": 5000})
    assert {request.hint for request in server.asked("write_paragraph")} == {"Origins", "Today"}


def test_model_that_copies_its_rejected_reply_is_let_start_afresh(server, generate):
    faulty = {"title": "Faulty", "sections": [planned("paragraph", "")]}
    server.on["plan"] = lambda r: faulty if len(server.requests) == 1 or "Faulty" in r.text else None
    assert generate({"prompt": "An essay"}).errors == []
    assert ["Faulty" in request.text for request in server.asked("plan")] == [False, True, False]


def test_known_content_costs_no_call_and_is_kept_as_written(server, generate, tmp_path):
    (tmp_path / "logo.png").write_bytes(png())
    entries = [
        {"heading": "H"},
        {"paragraph": {"text": "Kept 1.10 as is."}},
        {"image": {"file": str(tmp_path / "logo.png")}},
        {"bullet_list": ["a"]},
    ]
    result = generate({"outline": entries})
    assert server.requests == [] and texts(result) == ["Kept 1.10 as is."]
    assert base64.b64decode(of_type(result, "image")[0].elements[0].base64_data) == png()


def test_window_slides_past_a_slow_section(server, generate):
    others_done = threading.Event()

    def hold_the_first(request):
        if request.hint == "Topic 0":
            assert others_done.wait(20)
        elif sum(other.hint != "Topic 0" for other in server.requests) == 11:  # the first may arrive last
            others_done.set()

    server.on["write_paragraph"] = hold_the_first
    assert generate(outline(12), concurrency=3, retries=0).errors == []
    assert server.most_in_flight <= 3


def test_ten_calls_are_in_flight_by_default(server, generate):
    together = threading.Barrier(10, timeout=20)
    server.on["write_paragraph"] = lambda _: (together.wait() and None) or None
    assert generate(outline(20), retries=0).errors == []
    assert server.most_in_flight == 10


def test_text_does_not_wait_for_pictures(server, generate):
    written = threading.Event()
    server.on["paint"] = lambda _: None if written.wait(20) else error(400, "text was held up")
    server.on["write_paragraph"] = lambda r: written.set() if r.hint == "Last" else None
    entries = [*({"image": f"View {n}"} for n in range(6)), {"paragraph": "Last"}]
    assert generate({"outline": entries, "search": "draft"}, concurrency=2).errors == []


def test_each_call_sees_the_plan_and_its_neighbours_but_not_the_whole_outline(server, generate):
    generate(outline(12, title="Shared title", cast={"Pip": "a red fox"}))
    (request,) = [request for request in server.requests if request.hint == "Topic 4"]
    assert all(words in request.text for words in ("Shared title", "a red fox", "Topic 3", "Topic 5"))
    assert "Topic 10" not in request.text
    assert len({request.body["messages"][0]["content"] for request in server.requests}) == 1


def test_long_section_is_split_into_subsections(generate):
    sections = generate({"outline": [{"paragraph": "Long", "id": "long", "words": 1200}]}).document.sections
    assert [(section.id, section.parent_id) for section in sections] == [
        ("long", None),
        ("long-2", "long"),
        ("long-3", "long"),
    ]


def test_parts_go_in_order_if_the_model_cannot_divide(server, generate):
    server.on["divide"] = lambda _: {"hints": []}
    result = generate({"outline": [{"paragraph": "Long", "words": 700}]})
    assert texts(result)[0][-40:] in server.asked("write_paragraph")[1].text


def test_failed_section_keeps_its_place_and_the_rest_completes(server, settings):
    server.on["write_table"] = lambda _: error(400, "no tables today")
    seen = []
    brief = {"outline": [{"paragraph": "Before"}, {"table": "The figures"}, {"paragraph": "After"}]}
    result = docgen.generate(brief, formats="txt", settings=settings(), on_progress=seen.append)
    failed = result.document.model_dump()["documents"][0]["sections"][1]
    assert (failed["content_type"], failed["title"], failed["error"]) == ("table", "The figures", True)
    assert failed["elements"] == [
        {"text": f"[ERROR: Failed to generate content for this section. Error: {failed['errorMessage']}]"}
    ]
    assert "no tables today" in failed["errorMessage"] and len(texts(result)) == 2
    assert seen[-1].message.endswith("1 error")


def test_progress_has_the_agreed_messages_and_never_goes_back(settings):
    seen = []
    docgen.generate(
        {"prompt": "A tale with 1 picture", "search": "draft"}, settings=settings(), on_progress=seen.append
    )
    assert [event.progress for event in seen] == sorted(event.progress for event in seen)
    ranges = {"structure": (0, 33), "content": (33, 90), "integration": (90, 100)}
    assert all(ranges[event.phase][0] <= event.progress <= ranges[event.phase][1] for event in seen)
    assert {event.message for event in seen} >= {
        "Generating structure...", "Generating image for section 4...", "Generating content for section 4/4...",
        "Merging content...", "Rendering final document...",
    }  # fmt: skip


def test_oversized_picture_is_shrunk(server, generate):
    server.on["paint"] = lambda _: png(size=(5200, 1300))
    (section,) = generate({"outline": [{"image": "A view"}], "search": "draft"}).document.sections
    assert Image.open(io.BytesIO(base64.b64decode(section.elements[0].base64_data))).size == (2600, 650)


def test_summary_is_written_last_from_the_real_text(server, generate):
    result = generate(
        {"outline": [{"heading": "Summary"}, {"paragraph": "In brief"}, {"heading": "Body"}, *outline(3)["outline"]]}
    )
    assert server.requests[-1].hint == "In brief"
    assert all(text[:60] in server.requests[-1].text for text in texts(result)[1:])


def test_without_parallel_generation_each_section_sees_those_before(server, generate):
    result = generate(outline(4, parallel=False))
    assert [request.hint for request in server.requests] == [f"Topic {n}" for n in range(4)]
    assert all(text in server.requests[3].text for text in texts(result)[:3])


def test_outline_that_waits_for_itself_is_refused(generate):
    entries = [{"paragraph": "A", "id": "a", "depends_on": "b"}, {"paragraph": "B", "id": "b", "depends_on": "a"}]
    with pytest.raises(docgen.InputError, match="wait for each other"):
        generate({"outline": entries})


def test_long_document_is_planned_in_levels(server, generate):
    result = generate({"prompt": "A handbook", "words": 12_000, "illustrations": 0})
    assert (len(server.asked("plan")), len(server.asked("plan_chapters")), len(server.asked("plan_sections"))) == (
        0,
        1,
        4,
    )
    assert sum(len(text.split()) for text in texts(result)) == pytest.approx(12_000, rel=0.02)


def test_input_tokens_grow_in_line_with_the_sections(generate):
    small, large = (generate(outline(count, parallel=False), concurrency=1).usage.input_tokens for count in (30, 90))
    assert large < small * 3.5


def test_story_sample_has_five_different_pictures_and_the_drafts_own_words(small_pictures):
    result = docgen.generate(SAMPLES / "story.yaml", formats="pdf")
    assert len({section.elements[0].base64_data for section in of_type(result, "image")}) == 5
    draft = (SAMPLES / "story/draft.md").read_text(encoding="utf-8")
    assert "\n\n".join(texts(result)).split("\n\n") == [own.strip() for own in draft.split("\n\n") if own[0] != "#"]
    assert (result.errors, result.warnings, result.usage.calls) == ([], [], 0)


def test_built_in_engine_plans_from_the_headings_of_a_source(tmp_path):
    (source := tmp_path / "tale.md").write_text(
        "# Tale\n\n## Morning\n\nIt was early. A bear sat on a bench.\n\n## Night\n\nHe slept.\n\n- a\n  - b\n"
    )
    result = docgen.generate({"prompt": "A tale with 1 picture", "sources": [source], "search": "draft"})
    sections = result.document.sections
    assert result.document.metadata.title == "Tale"
    assert [section.content_type for section in sections] == [
        "heading",
        "image",
        "paragraph",
        "heading",
        "paragraph",
        "bullet_list",
    ]
    assert sections[1].image_prompt == "A bear sat on a bench."


def test_built_in_engine_invents_nothing(tmp_path):
    with pytest.raises(docgen.GenerationError, match=r"(?s)ollama pull.*OPENAI_API_KEY"):
        docgen.generate({"prompt": "A story about a dragon"})
    (source := tmp_path / "notes.txt").write_text(prose(0, 30))
    (failure,) = docgen.generate({"outline": [{"paragraph": "Dragons"}], "sources": [source]}).errors
    assert "needs a model" in failure.message


@pytest.mark.parametrize("pages", [1, 2])
def test_paper_of_a_page_or_two_has_so_many(pages, settings):
    result = docgen.generate({"prompt": f"A {pages}-page note on bicycles"}, formats=["pdf"], settings=settings())
    assert len(pdf_pages(result.files[0].data)) == pages and result.warnings == []


@pytest.mark.usefixtures("small_pictures")
def test_report_sample_is_the_same_document_wherever_it_runs(generate, settings):
    driven = generate(SAMPLES / "report.yaml", search="draft")
    local = docgen.generate(SAMPLES / "report.yaml", settings=settings(search="draft"))
    assert (driven.document.sections, driven.warnings) == (local.document.sections, local.warnings)


def test_body_is_reviewed_and_then_the_summaries(server, generate):
    same = prose("same", 40)
    server.on["*"] = lambda request: None if "repeated" in request.task else {"text": same}
    parts = ("Summary", "One", "Two", "Conclusion")
    brief = {"outline": [entry for part in parts for entry in ({"heading": part}, {"paragraph": f"On {part}"})]}
    assert [text == same for text in texts(generate(brief))] == [False, True, False, False]


def test_run_that_stops_says_what_it_used(server, generate):
    server.on["write_paragraph"] = lambda _: error(401, "no")
    with pytest.raises(docgen.GenerationError, match="API key") as raised:
        generate({"prompt": "An essay"}, concurrency=1)
    assert raised.value.usage.calls >= 2


def test_deadline_holds_while_planning(server, generate):
    release = threading.Event()
    server.on["plan"] = lambda _: release.wait(60) and None
    with pytest.raises(docgen.GenerationError, match="before the document was planned"):
        generate({"prompt": "An essay"}, deadline=1)
    release.set()

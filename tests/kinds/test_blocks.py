import json
from importlib.metadata import EntryPoint

import anyio
import pytest

import docgen
from docgen.llm.backslashes import with_backslashes_kept
from tests.builders import SAMPLES, kinds, text_of, texts
from tests.stand_in import USUAL, planned, said

GIVEN = {
    "callout": ({"kind": "tip", "text": "Reef early"}, "Reef early"),
    "key_figures": ([{"value": "12 kn", "label": "Wind"}], "12 kn"),
    "cards": ([{"title": "Ketch", "text": "Two masts", "icon": "ship"}], "Two masts"),
    "steps": (["Hoist", "Trim"], "Trim"),
    "fields": ([{"title": "From", "items": ["Quay 1"]}, {"title": "To", "items": ["Pier 9"]}], "Pier 9"),
    "diagram": ({"source": "graph LR\n Port --> Sea"}, "Sea"),
    "equation": ({"latex": "E = mc^2"}, "E = mc^2"),
    "questions": ([{"text": "Who gives way?", "choices": ["Sail", "Motor"]}, "Why?"], "Motor"),
    "answers": ([{"answer": "Motor", "reason": "It steers freely"}], "It steers freely"),
    "specimen": ({"text": "Wind ==SW 5==", "annotations": ["Direction and force"]}, "Direction and force"),
}
RELEASED = {"heading", "paragraph", "bullet_list", "numbered_list", "table", "chart", "quote", "code_block", "image"}


def test_model_plans_and_writes_every_block(server, generate):
    server.on["plan"] = lambda _: {
        "title": "All",
        "sections": [planned(kind, "Boats") for kind in ("paragraph", *GIVEN)],
    }
    result = generate({"prompt": "Explain sailing"}, ["txt"])
    assert [section.content_type for section in result.document.sections] == ["paragraph", *GIVEN]
    assert result.errors == [] and result.document.metadata.format_version == 2
    for shown in ("Mind the tide", "42%", "Sloop", "Set sail", "Quay 1", "Order", r"\frac{s}{t}"):
        assert shown in result.files[0].data.decode()


@pytest.mark.parametrize("kind", GIVEN)
def test_block_given_in_an_outline_costs_no_call(kind, generate):
    given, shown = GIVEN[kind]
    result = generate({"title": "T", "outline": [{kind: given}]}, ["txt"])
    assert (result.usage.calls, result.warnings) == (0, []) and shown in text_of(result.files[0].data, "txt")


@pytest.mark.parametrize("kind", GIVEN)
def test_writer_that_revises_a_block_sees_what_it_held(kind, server, generate, settings):
    given, shown = GIVEN[kind]
    first = generate({"title": "T", "outline": [{kind: given, "id": "it"}]})

    async def revise():
        async with docgen.Client(settings()) as client:
            return await client.revise(first.document, "it", "Say it otherwise")

    [before], [after] = first.document.sections, anyio.run(revise).document.sections
    assert shown in server.asked(f"write_{kind}")[0].text
    assert after.content_type == kind and after.elements != before.elements


@pytest.mark.parametrize(
    ("kind", "broken"),
    [
        ("diagram", {"source": "flowchart LR\n A[Open --> B", "caption": "", "alt_text": "x"}),
        ("equation", {"latex": r"\frac{a}{"}),
        ("paragraph", {"text": r"The speed is $\frac{a}{$ here.", "slide_points": []}),
    ],
)
def test_what_cannot_be_drawn_is_asked_for_again_with_the_error(kind, broken, server, generate):
    module = f"write_{kind}"
    server.on[module] = lambda request: broken if len(server.asked(module)) == 1 else USUAL[module](request)
    result = generate({"title": "T", "outline": [{kind: "The way"}]}, ["html"])
    first, second = server.asked(module)
    assert len(second.parts) > len(first.parts) and (result.errors, result.warnings) == ([], [])


@pytest.mark.parametrize(
    ("entry", "warning"),
    [
        ({"diagram": {"source": "graph LR\n A[Open --> B"}}, "diagram"),
        ({"equation": {"latex": r"\frac{Open}{"}}, "maths"),
    ],
)
def test_users_block_that_cannot_be_drawn_is_shown_as_code(entry, warning, generate):
    result = generate({"title": "T", "outline": [entry]}, ["html"])
    assert kinds(result) == {warning} and "<pre" in result.files[0].data.decode()
    assert "Open" in text_of(result.files[0].data, "html")


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (r"So $\frac{a}{b} \times \beta \neq \rho$.\nNext", "So $\\frac{a}{b} \\times \\beta \\neq \\rho$.\nNext"),
        (r"So $\\frac{a}{b} \\times \\alpha$.", r"So $\frac{a}{b} \times \alpha$."),
        (r"Costs $5.\ne is next, at $6.\tTab", "Costs $5.\ne is next, at $6.\tTab"),
        (r"$$\nu = \sqrt{2}\n$$", "$$\nu = \\sqrt{2}\n$$"),
    ],
)
def test_backslashes_of_latex_survive_json(sent, meant):
    assert json.loads(with_backslashes_kept(f'{{"text": "{sent}"}}')) == {"text": meant}


def test_reply_with_single_backslashes_is_taken_at_once(server, generate):
    server.on["write_equation"] = lambda _: said(r'{"latex": "\frac{a}{b} \times \beta"}')
    result = generate({"title": "T", "outline": [{"equation": "A product"}]})
    assert (result.usage.calls, result.document.sections[0].elements[0].latex) == (1, r"\frac{a}{b} \times \beta")


def test_written_prose_gets_typographic_quotes_and_given_prose_stays(server, generate):
    server.on["write_paragraph"] = lambda _: {"text": 'She said "go".', "slide_points": []}
    entries = [{"paragraph": "Her word", "words": 3}, {"paragraph": {"text": 'He said "no".'}}]
    assert texts(generate({"title": "T", "language": "en", "outline": entries})) == ["She said “go”.", 'He said "no".']


def test_brief_of_version_1_makes_a_document_of_version_1(generate):
    result = generate(
        {"format_version": 1, "title": "T", "outline": [{"paragraph": {"text": "Let $x$ be."}}]}, ["html"]
    )
    assert result.document.metadata.format_version == 1 and "Let $x$ be." in result.files[0].data.decode()


def older(document, theme, stem):
    return [docgen.File("seen.json", "application/json", document.to_json().encode())]


def newer(document, theme, stem):
    return older(document, theme, stem)


newer.format_version = 2


def test_add_on_gets_released_blocks_unless_it_asks_for_more(monkeypatch):
    points = [EntryPoint(name, f"{__name__}:{name}", "docgen.formats") for name in ("older", "newer")]
    monkeypatch.setattr("importlib.metadata.entry_points", lambda group: points if group == "docgen.formats" else [])
    reduced, whole = (
        docgen.Document.model_validate_json(f.data) for f in docgen.render(SAMPLES / "blocks.json", "older,newer")
    )
    assert {section.content_type for section in reduced.sections} <= RELEASED
    assert {section.content_type for section in whole.sections} >= set(GIVEN)
    cards = next(section for section in whole.sections if section.content_type == "cards")
    assert all(card.title in reduced.to_json() for card in cards.elements[0].items)


def test_planned_titles_and_headings_get_curly_apostrophes(server, generate):
    sections = [planned("heading", "The crew's day"), planned("paragraph", "Boats")]
    server.on["plan"] = lambda _: {"title": "Ada's boat", "subtitle": 'A "yawl"', "sections": sections}
    document = generate({"prompt": "Explain sailing"}).document
    assert (document.metadata.title, document.metadata.subtitle) == ("Ada’s boat", "A “yawl”")
    assert document.sections[0].elements[0].text == "The crew’s day"


def test_planner_counts_a_japanese_page_in_characters(server, generate):
    generate({"prompt": "地震について説明してください"})
    assert "1410" in server.asked("plan")[0].text

import io

import pptx
import pytest
import yaml

import docgen
from docgen.cli import main
from docgen.document import Document
from docgen.renderers.reduction import reduced
from tests.stand_in import planned, png, slide

DECK = {"prompt": "The case for ferries", "genre": "deck"}
BY_NAME = "SELECT Name, Sales FROM orders ORDER BY 2 DESC"


def written(kind, text, **more):
    return planned(kind, "", text=text, **more)


def plans(server, *slides, **keys):
    server.on["plan_deck"] = lambda request: {"title": "Ferries", "genre": "deck", "deck": list(slides), **keys}


def titles(result):
    return [section.elements[0].text for section in result.document.sections if section.content_type == "heading"]


def modules(server):
    return [request.module for request in server.requests]


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "notes.md").write_text("The ferry carried 4,200 people in May.")
    return DECK | {"sources": [tmp_path / "notes.md"]}


@pytest.fixture
def orders(tmp_path, server):
    (tmp_path / "orders.csv").write_text("\n".join(["Name,Sales", *(f"Order {n:03},{n}.25" for n in range(300))]))
    server.on["ask_data"] = lambda request: {"questions": [{"id": "all", "title": "Orders", "sql": BY_NAME}]}
    return DECK | {"sources": [tmp_path / "orders.csv"]}


def test_deck_that_the_planner_writes_takes_one_call(server, generate):
    plans(
        server,
        slide("Demand is there", written("key_figures", "4,200 | riders"), notes="Start with May."),
        slide("Boats beat buses", written("cards", "Boat\n- Quiet\n- Quick\nBus\n- Loud\n- Slow")),
        slide(
            "The yawl is cheapest",
            written("bullet_list", "Low fuel"),
            written("table", "Boat | Cost\nYawl | 3\nSloop | 5", show={"highlight": ["Yawl"]}),
            takeaway="Buy the yawl.",
        ),
        {"title": "It's time", "notes": "Pause here."},
    )
    result = generate(DECK | {"slides": 5, "words": 2000})
    _, figures, _, cards, _, _, table, statement = result.document.sections
    assert modules(server) == ["plan_deck"] and result.document.metadata.slides == 5
    assert (figures.notes, statement.notes, table.takeaway) == ("Start with May.", "Pause here.", "Buy the yawl.")
    assert [card.text for card in cards.elements[0].items] == ["Quiet\nQuick", "Loud\nSlow"]
    assert table.elements[0].highlight == ["Yawl"] and titles(result)[-1] == "It’s time"


def test_planner_that_chooses_a_deck_goes_on_to_plan_slides(server, generate):
    server.on["plan"] = lambda request: {"title": "T", "genre": "deck", "asked": {"slides": 6}, "sections": []}
    result = generate({"prompt": "Something to show at Monday's all-hands"})
    assert modules(server) == ["plan", "plan_deck"] and len(titles(result)) == 5


def test_request_that_only_seemed_to_be_for_slides_is_planned_as_pages(server, generate):
    plans(server, genre="article")
    result = generate({"prompt": "A presentation of the facts, on paper"})
    assert modules(server)[:2] == ["plan_deck", "plan"] and result.document.metadata.genre == "article"


def test_wrong_count_is_sent_back(server, generate):
    counts = iter([5, 3])
    server.on["plan_deck"] = lambda request: {"title": "T", "deck": [slide(f"No {n}") for n in range(next(counts))]}
    result = generate(DECK | {"slides": 4})
    assert len(titles(result)) == 3 and result.warnings == [] and modules(server) == ["plan_deck"] * 2


def test_model_that_keeps_miscounting_loses_slides_before_the_last(server, generate):
    plans(server, *(slide(title) for title in "ABCDE"))
    result = generate(DECK | {"slides": 4})
    assert titles(result) == ["A", "B", "E"] and len(server.requests) == 3
    assert [(warning.kind, "C; D" in warning.message) for warning in result.warnings] == [("length", True)]


@pytest.mark.parametrize(("slides", "context", "dividers"), [(41, 128_000, 4), (12, 4096, 0)])
def test_long_deck_is_planned_in_parts_and_meets_its_count(slides, context, dividers, server, generate):
    result = generate(
        DECK | {"slides": slides},
        ["pptx"],
        writer=docgen.Endpoint(base_url=server.url, model="stand-in", context=context),
    )
    assert len(titles(result)) == slides - 1 and len(server.requests) == 5
    assert len(pptx.Presentation(io.BytesIO(result.files[0].data)).slides) == slides
    assert sum(title in [f"Chapter {n}" for n in range(9)] for title in titles(result)) == dividers


def test_two_blocks_that_cannot_share_a_slide_are_sent_back(server, generate):
    crowded = slide("Both", written("cards", "A | b"), written("steps", "C | d"))
    server.on["plan_deck"] = lambda request: {"title": "T", "deck": [crowded]} if len(server.requests) == 1 else None
    assert "Both" not in titles(generate(DECK)) and len(server.requests) == 2


@pytest.mark.parametrize("text", ["\n".join(f"Point {n}" for n in range(9)), "As [](#costs) shows"])
def test_block_that_does_not_suit_a_slide_is_rewritten(text, server, generate):
    plans(server, slide("Many reasons", written("bullet_list", text), notes="Name two."))
    points = generate(DECK).document.sections[1]
    assert modules(server) == ["plan_deck", "write_list"]
    assert (len(points.elements[0].items), points.notes) == (2, "Name two.")


def test_computed_table_is_held_to_a_slide_and_gets_a_takeaway(orders, server, generate, tmp_path):
    plans(
        server,
        slide("One order leads", planned("table", "Orders", findings=["all"], show={"highlight": ["Order 299"]})),
    )
    for _ in range(2):
        result = generate(orders, run_folder=tmp_path / "run")
        section = result.document.sections[1]
        assert (len(section.elements[0].rows), section.elements[0].highlight) == (10, ["Order 299"])
        assert section.takeaway == "So act now." and [warning.kind for warning in result.warnings] == ["source"]
    assert len(server.asked("write_talk")) == 1


@pytest.mark.parametrize("blocks", [[written("paragraph", "Ferries are full.")], []])
def test_notes_are_checked_for_figures_and_citations(blocks, notes, server, generate):
    plans(server, {"title": "Demand is there", "blocks": blocks, "notes": "It carried 9,100 people."})
    server.on["write_talk"] = lambda request: {"notes": "It carried 4,200 people. [@s1p1] [@s7p7]"}
    result = generate(notes)
    assert result.document.sections[-1].notes == "It carried 4,200 people. [@s1p1]"
    assert [source.id for source in result.document.metadata.sources] == ["s1p1"]
    assert [warning.kind for warning in result.warnings] == ["citation"] and len(server.requests) - len(
        server.asked("check_claims")
    ) == 2


def test_figures_that_stay_unsupported_in_a_title_or_takeaway_are_reported(notes, server, generate):
    plans(server, slide("We carried 7,700", takeaway="That is 55% more."))
    server.on["write_talk"] = lambda request: {"takeaway": "That is 55% more."}
    assert [warning.message.split(": ")[1] for warning in generate(notes).warnings] == ["7,700", "55%"]


def test_outline_gives_the_talk_or_its_writer_adds_it(orders, server, generate):
    outline = [
        {"heading": "One order leads"},
        {"table": {"sql": BY_NAME}, "highlight": "Order 299", "takeaway": "Up 77%.", "notes": "Mine."},
        {"heading": "How it flows"},
        {"diagram": "From order to ship"},
    ]
    server.on["write_diagram"] = lambda request: {
        "source": "flowchart LR\n A --> B",
        "takeaway": "Short.",
        "notes": "Go.",
    }
    result = generate(orders | {"outline": outline})
    _, table, _, diagram = result.document.sections
    assert (table.takeaway, table.notes, table.elements[0].highlight) == ("Up 77%.", "Mine.", ["Order 299"])
    assert (diagram.takeaway, diagram.notes, len(table.elements[0].rows)) == ("Short.", "Go.", 300)
    assert not server.asked("write_talk") and result.warnings == []


def test_supplied_pictures_never_land_on_another_slide(notes, server, generate, tmp_path):
    for name, color in (("quay", (1, 2, 3)), ("new-boat", (9, 8, 7))):
        (tmp_path / f"{name}.png").write_bytes(png(color))
    plans(server, slide("First"), slide("Last"), cover=str(tmp_path / "quay.png"))
    brief = notes | {"sources": [*notes["sources"], tmp_path / "quay.png", tmp_path / "new-boat.png"]}
    result = generate(brief)
    assert titles(result) == ["First", "New boat", "Last"] and result.document.sections[0].id == "cover"
    counted = generate(brief | {"slides": 3})
    assert titles(counted) == ["First", "Last"] and "new-boat.png" in counted.warnings[0].message


def test_talk_survives_plan_and_revise(server, tmp_path, monkeypatch):
    table = written("table", "Boat | Cost\nYawl | 3", show={"highlight": ["Yawl"]})
    plans(server, slide("Cheap", table, takeaway="Buy it.", notes="Why."), slide("Go", notes="Ask."))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "talk.yaml").write_text(yaml.safe_dump(DECK))
    model = ["--base-url", server.url, "-o", "."]

    def talk():
        sections = Document.model_validate_json((tmp_path / "talk-plan.json").read_text()).sections
        return [(section.takeaway, section.notes) for section in sections[1::2]]

    assert main(["plan", "talk.yaml", *model]) == main(["talk-plan.yaml", "--format", "json", *model]) == 0
    assert talk() == [("Buy it.", "Why."), (None, "Ask.")] and len(server.requests) == 1

    outline = [
        {"heading": "Cheap"},
        {"table": "Costs", "takeaway": "Buy it."},
        {"heading": "Go"},
        {"paragraph": "Act", "notes": "Ask."},
    ]
    (tmp_path / "talk-plan.yaml").write_text(yaml.safe_dump(DECK | {"outline": outline}))
    assert main(["talk-plan.yaml", "--format", "json", *model]) == 0
    assert main(["revise", "talk-plan.json", "Say to act now", "--section", "Cheap", *model]) == 0
    assert talk() == [("So act now.", None), (None, "Ask.")]


@pytest.mark.parametrize(
    ("prompt", "genre"),
    [
        ("Make slides on the ferry", "deck"),
        ("A short board deck about the ferry", "deck"),
        ("Turn the notes on the ferry into a presentation", "deck"),
        ("The ferry in 5 slides", "deck"),
        ("Erstelle eine Präsentation über ferry", "deck"),
        ("Summarise these slides on the ferry", "report"),
        ("A report on the ferry deck", "report"),
        ("Turn our 40-slide deck on the ferry into a 2-page memo", "report"),
    ],
)
def test_request_for_slides_is_a_deck_with_no_model(prompt, genre, notes, generate):
    result = generate({"prompt": prompt, "sources": notes["sources"]}, writer=None)
    assert result.document.metadata.genre == genre


def test_deck_with_no_model_keeps_to_its_slides(tmp_path, generate):
    (tmp_path / "boats.md").write_text(
        "\n".join(f"# {name}\n\nThe {name} is a boat.\n" for name in ("Yawl", "Sloop", "Ketch"))
    )
    result = generate({"prompt": "Make 3 slides", "sources": [tmp_path / "boats.md"]}, writer=None)
    assert titles(result) == ["Yawl", "Sloop"] and "Ketch" in result.warnings[0].message


def test_older_add_ons_get_the_talk_as_paragraphs():
    section = {"content_type": "cards", "elements": [{"items": ["A"]}], "takeaway": "So.", "notes": "Said."}
    _, *talk = reduced(Document.model_validate({"documents": [{"sections": [section]}]})).sections
    assert [(said.content_type, said.elements[0].text) for said in talk] == [
        ("paragraph", "So."),
        ("paragraph", "Said."),
    ]


def test_figures_written_from_a_finding_get_its_source_line(server, generate, orders):
    figures = written("key_figures", "299.25 | largest order", findings=["all"])
    plans(server, slide("One order leads", figures, notes="It stands out."))
    result = generate(orders, ["pptx"])
    shapes = pptx.Presentation(io.BytesIO(result.files[0].data)).slides[1].shapes
    assert [shape.text for shape in shapes if shape.name == "Sources"] == ["Source: orders.csv"]
    assert "citation" not in {warning.kind for warning in result.warnings}


def test_what_the_data_cannot_answer_is_warned_of_once(server, generate, orders):
    questions = [{"id": "all", "title": "Orders", "sql": BY_NAME}]
    server.on["ask_data"] = lambda request: {"questions": questions, "cannot_answer": ["There are no costs."]}
    plans(server, slide("Orders grow"))
    assert sum("no costs" in warning.message for warning in generate(orders).warnings) == 1


@pytest.mark.parametrize(
    ("rows", "is_kept"),
    [
        (["Reserve a bike"], True),
        (["Dock and cycle reservations"], True),
        (["Group hire"], False),
        (["Reserve a bike", "Group hire"], False),
    ],
)
def test_rows_are_highlighted_only_where_the_slide_names_them(server, generate, rows, is_kept):
    votes = written(
        "table",
        "Feature | Votes\nReserve a bike | 3\nGroup hire | 5\nDock and cycle reservations | 1",
        show={"highlight": rows},
    )
    plans(server, slide("Reservation comes first", votes))
    assert generate(DECK).document.sections[-1].elements[0].highlight == (rows if is_kept else None)

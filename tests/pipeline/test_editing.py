"""An instruction about a whole document, as each kind of edit."""

import json
from pathlib import Path

import pytest
import yaml

import docgen
from docgen.errors import GenerationError, InputError
from tests.stand_in import planned, slide

pytestmark = pytest.mark.anyio

SHARES = {"kind": "pie", "title": "Shares", "categories": ["North", "South"], "series": [{"values": [3, 1]}]}
TEXTS = {
    "In brief": "Sales grew. The “tide” is a risk. We go on.",
    "On sales": "The north leads, as [](#shares) shows. See [the risks](#risks).",
}
REPORT = {
    "title": "The year",
    "outline": [
        {"heading": "Summary", "id": "h-summary"},
        {"paragraph": "In brief", "id": "summary"},
        {"heading": "Sales", "id": "h-sales"},
        {"table": {"headers": ["Who"], "rows": [["Ada"]]}, "id": "staff"},
        {"table": {"caption": "Costs", "headers": ["What", "EUR"], "rows": [["Rope", 5]]}, "id": "costs"},
        {"chart": SHARES, "id": "shares"},
        {"paragraph": "On sales", "id": "sales"},
        {"heading": "Risks", "id": "h-risks"},
        {"paragraph": "On risks", "id": "risk"},
        {"heading": {"text": "Weather", "level": 2}, "id": "h-weather"},
        {"paragraph": "On weather", "id": "weather"},
    ],
}
IDS = [entry["id"] for entry in REPORT["outline"]]
RETURNS = [planned("heading", "Returns", id="h-returns", level=1), planned("paragraph", "On returns", id="returns")]


@pytest.fixture
async def client(server, settings, tmp_path):
    server.on["write_paragraph"] = lambda r: {"text": TEXTS[r.hint]} if r.hint in TEXTS and not r.is_follow_up else None
    server.on["amend"] = lambda _: {"replacements": []}
    async with docgen.Client(settings(run_folder=tmp_path / "run")) as opened:
        yield opened


@pytest.fixture
async def report(client):
    return (await client.generate(REPORT)).document


@pytest.fixture
def edit(client, server):
    async def revise(document, *edits, unmet=()):
        server.on["plan_edits"] = lambda _: {"edits": edits, "unmet": unmet}
        server.requests.clear()
        return await client.revise(document, instruction=f"Do this: {edits}", formats=["md"])

    return revise


def stored(document):
    return {section.id: section.model_dump_json() for section in document.sections}


def changed(before, result):
    return [id for id, section in stored(result.document).items() if section != stored(before).get(id)]


def element(result, id):
    return next(section for section in result.document.sections if section.id == id).elements[0]


def calls(server):
    return [request.module for request in server.requests]


def replaces(server, hint, old, new):
    server.on["amend"] = lambda r: {"replacements": [{"old": old, "new": new}] * (r.hint == hint)}


@pytest.mark.parametrize(
    ("action", "id", "key", "value"),
    [
        ("chart", "shares", "kind", "bar"),
        ("caption", "shares", "title", "Who leads"),
        ("caption", "costs", "caption", "What it took"),
        ("retitle", "h-weather", "text", "Storms"),
    ],
)
async def test_edit_of_a_look_changes_one_section_and_writes_nothing(action, id, key, value, report, edit, server):
    result = await edit(report, {"action": action, "section": id, "value": value})
    assert (changed(report, result), getattr(element(result, id), key)) == ([id], value)
    assert (calls(server), result.warnings) == (["plan_edits"], [])


async def test_new_title_changes_no_section(report, edit, server):
    result = await edit(report, {"action": "title", "value": "A good year"})
    assert (result.document.metadata.title, changed(report, result)) == ("A good year", [])
    assert (calls(server), result.edits) == (["plan_edits"], ['Change the title to "A good year"'])


async def test_model_is_shown_the_numbers_that_the_reader_sees(report, edit, server):
    await edit(report, {"action": "title", "value": "A good year"})
    shown = server.requests[0].text
    assert all(line in shown for line in ("staff (table)", "costs (Table 1, table)", "shares (Figure 1, pie chart)"))


async def test_moved_heading_takes_its_sections_and_the_others_keep_their_order(report, edit, server):
    result = await edit(report, {"action": "move", "section": "h-risks", "before": "h-sales"})
    assert list(stored(result.document)) == [*IDS[:2], *IDS[7:], *IDS[2:7]]
    assert (changed(report, result), calls(server)) == (IDS[7:], ["plan_edits"])


async def test_moved_heading_may_change_its_level(report, edit):
    result = await edit(report, {"action": "move", "section": "h-weather", "after": "h-summary", "level": 1})
    moved = result.document.sections[2]
    assert (moved.id, moved.elements[0].level, moved.parent_id) == ("h-weather", 1, None)


async def test_added_part_is_written_and_stands_after_all_under_a_heading(report, edit, server):
    result = await edit(report, {"action": "add", "after": "h-sales", "sections": RETURNS})
    assert list(stored(result.document)) == [*IDS[:7], "h-returns", "returns", *IDS[7:]]
    assert changed(report, result) == ["h-returns", "returns"]
    assert [request.hint for request in server.asked("write_paragraph")] == ["On returns"]


async def test_removed_part_leaves_the_summary_all_that_is_still_true(report, edit, server):
    replaces(server, "In brief", 'The "tide" is a risk.', "")
    result = await edit(report, {"action": "remove", "section": "h-risks"})
    assert list(stored(result.document)) == IDS[:7] and element(result, "summary").text == "Sales grew. We go on."
    assert TEXTS["In brief"] in server.asked("amend")[-1].text and not server.asked("write_paragraph")
    assert element(result, "sales").text.endswith("See the risks.")


async def test_reference_to_a_removed_exhibit_that_no_writer_takes_out_is_named_with_a_warning(report, edit, server):
    result = await edit(report, *removals("shares"))
    assert "as Shares shows" in element(result, "sales").text
    assert [(warning.kind, warning.section) for warning in result.warnings] == [("revision", "sales")]


async def test_sentence_that_refers_to_a_removed_exhibit_is_mended(report, edit, server):
    replaces(server, "On sales", ", as [](#shares) shows", "")
    result = await edit(report, *removals("shares"))
    assert element(result, "sales").text.startswith("The north leads. See") and not result.warnings


def removals(*ids):
    return [{"action": "remove", "section": id} for id in ids]


async def test_link_follows_a_retitled_heading(report, edit):
    result = await edit(report, {"action": "retitle", "section": "h-risks", "value": "Dangers"})
    assert "[the risks](#dangers)" in result.files[0].data.decode() and not result.warnings


async def test_rewrite_is_not_held_to_a_length(report, edit, server):
    result = await edit(report, {"action": "rewrite", "section": "risk", "value": "Tighten to 80 words"})
    (request,) = server.asked("write_paragraph")
    assert changed(report, result) == ["risk"]
    assert "Tighten to 80 words" in request.text and f"{request.words} words" not in request.text


async def test_amendment_that_quotes_what_is_not_there_is_asked_again_and_changes_nothing(report, edit, server):
    replaces(server, "In brief", "Sales fell.", "Sales rose.")
    result = await edit(report, {"action": "rewrite", "section": "risk", "value": "Darker"})
    assert changed(report, result) == ["risk"] and "could not be updated" in result.warnings[0].message


async def test_instruction_that_cannot_be_met_is_an_error_and_a_part_of_one_a_warning(report, edit):
    with pytest.raises(InputError, match="There is no figure 9"):
        await edit(report, unmet=["There is no figure 9."])
    result = await edit(report, {"action": "title", "value": "New"}, unmet=["There is no figure 9."])
    assert "There is no figure 9." in result.warnings[0].message


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        (removals("h-risk"), 'Did you mean "h-risks"'),
        (removals("h-summary", "h-sales", "h-risks"), "nothing would be left"),
        ([{"action": "move", "section": "h-risks", "after": "weather"}], "moves with it"),
        ([{"action": "chart", "section": "costs", "value": "bar"}], "no finished chart"),
        ([{"action": "chart", "section": "shares", "value": "radar"}], "no kind of chart"),
        ([{"action": "caption", "section": "risk", "value": "A"}], "has no caption"),
        ([{"action": "retitle", "section": "risk", "value": "A"}], "is no heading"),
    ],
)
async def test_edit_that_cannot_be_carried_out_fails_before_anything_is_written(edits, cause, report, edit, server):
    with pytest.raises(GenerationError, match=cause):
        await edit(report, *edits)
    assert set(calls(server)) == {"plan_edits"}


async def test_table_that_a_formula_reads_is_not_removed(client, edit):
    total = {"table": {"headers": ["All"], "rows": [[{"formula": "=costs!B2"}]]}, "id": "total"}
    document = (await client.generate({"outline": [REPORT["outline"][4], total]})).document
    with pytest.raises(GenerationError, match='"total" is calculated from'):
        await edit(document, *removals("costs"))


async def test_what_the_user_changed_in_the_json_stays(report, edit):
    data = json.loads(report.to_json())
    sections = data["documents"][0]["sections"]
    sections[6]["elements"][0]["text"] = "My own words."
    sections[3:4] = [{"content_type": "paragraph", "elements": [{"text": "An aside."}]}]
    result = await edit(data, {"action": "move", "section": "h-weather", "before": "h-sales", "level": 1})
    text = result.files[0].data.decode()
    assert text.index("Weather") < text.index("An aside.") < text.index("My own words.") and "Ada" not in text


async def test_text_that_the_planner_wrote_follows_the_table_beside_it(client, edit, server):
    table = planned("table", "Boats", id="boats", text="Boat | Cost\nYawl | 3")
    said = planned("paragraph", "Cost", id="cost", text="We sail. The yawl is cheapest.")
    server.on["plan"] = lambda _: {"title": "Fleet", "sections": [planned("heading", "Boats"), table, said]}
    document = (await client.generate({"prompt": "A note on the fleet"})).document
    replaces(server, "Cost", "The yawl is cheapest.", "Ada leads.")
    result = await edit(document, {"action": "rewrite", "section": "boats", "value": "Show the crew"})
    assert element(result, "cost").text == "We sail. Ada leads."


async def test_added_and_rewritten_text_is_checked_and_the_rest_keeps_its_claims(client, edit, server, tmp_path):
    server.on["check_claims"] = lambda r: {"claims": [{"n": n, "verdict": "unsupported"} for n in r.task["sentences"]]}
    (tmp_path / "notes.md").write_text("# Notes\n\nSales grew in the north. The tide is a risk to the ferry.\n")
    first = await client.generate(REPORT | {"sources": [tmp_path / "notes.md"]})
    add, rewrite = {"after": "h-sales", "sections": RETURNS}, {"section": "risk", "value": "Darker"}
    result = await edit(first.document, {"action": "add", **add}, {"action": "rewrite", **rewrite})
    claims = [claim for claim in result.claims if claim.checked_by == "model"]
    new = {claim.section for claim in claims if claim not in first.claims}
    assert {"returns", "risk"} <= new <= {"h-returns", "returns", "risk"}
    assert "weather" in {claim.section for claim in claims}


async def test_deck_counts_its_slides_anew(client, edit, server):
    server.on["plan_deck"] = lambda _: {"title": "Go", "deck": [slide(title) for title in ("One", "Two", "Three")]}
    deck = (await client.generate({"prompt": "The ferry", "genre": "deck", "slides": 4})).document
    result = await edit(deck, *removals("two"))
    assert "two (slide 3, heading" in server.requests[0].text and result.document.metadata.slides == 3


async def test_further_revisions_and_a_rerun_keep_the_edits_and_pay_nothing(report, edit, client, upgrade):
    first = await edit(
        report,
        *removals("h-weather"),
        {"action": "add", "after": "h-sales", "sections": RETURNS},
        {"action": "chart", "section": "shares", "value": "bar"},
        {"action": "title", "value": "A good year"},
    )
    second = await edit(first.document, {"action": "move", "section": "h-returns", "after": "h-risks"})
    third = await client.revise(second.document, "Returns", "Shorter")
    upgrade()
    rerun = await client.generate(REPORT)
    assert (rerun.usage.calls, stored(rerun.document)) == (0, stored(third.document))
    assert (rerun.document.metadata.title, element(rerun, "shares").kind) == ("A good year", "bar")


def test_command_shows_the_edits_and_a_rerun_of_the_prompt_writes_the_same_file(cli, server):
    model, path = ("--base-url", server.url), Path("output/a-planned-title.json")
    run = ("-p", "An essay with 1 picture", "-f", "md", "--search", "draft", *model)
    assert cli(*run)[0] == 0
    server.on["plan_edits"] = lambda _: {"edits": [*removals("p1"), {"action": "title", "value": "Another"}]}
    status, _, err = cli("revise", path, "Drop the second, and call it Another", *model)
    assert status == 0 and "1. Remove the paragraph" in err and '2. Change the title to "Another"' in err
    revised, spent = json.loads(path.read_text()), len(server.requests)
    assert path.name in cli(*run)[1] and len(server.requests) == spent
    assert json.loads(path.read_text())["documents"] == revised["documents"]


@pytest.mark.parametrize("brief", [("-p", "A report on sales"), ("sales.yaml",)])
def test_brief_that_plan_wrote_pays_only_for_the_entries_that_were_edited(brief, cli, server):
    Path("sales.csv").write_text("Region,Sales\nNorth,3\nSouth,1\n")
    Path("sales.yaml").write_text("prompt: A report on sales\n")
    server.on["ask_data"] = lambda _: {"questions": [{"title": "By region", "sql": "SELECT * FROM sales"}]}
    sections = [planned("paragraph", f"Matter {n}", words=90, findings=["f1"], search_terms="north") for n in range(3)]
    server.on["plan"] = lambda _: {"title": "Sales", "sections": [planned("heading", "All"), *sections]}
    model = ("--base-url", server.url)
    assert cli(*brief, "--source", "sales.csv", "-f", "md", *model)[0] == 0 and server.asked("ask_data")
    server.requests.clear()
    plan = Path(cli("plan", *brief, "--source", "sales.csv", *model)[1].strip())
    assert cli(plan, "-f", "md", *model)[0] == 0 and calls(server) == []
    edited = yaml.safe_load(plan.read_text())
    edited["outline"][2]["paragraph"] = "Another matter"
    plan.write_text(yaml.safe_dump(edited))
    assert cli(plan, "-f", "md", *model)[0] == 0 and not server.asked("ask_data")
    assert [request.hint for request in server.asked("write_paragraph")] == ["Another matter"]


async def test_another_kind_of_chart_holds_through_a_refresh_and_pins_no_figure(client, edit, tmp_path):
    data = tmp_path / "sales.csv"
    data.write_text("Region,Sales\nNorth,3\nSouth,1\n")
    chart = {"chart": "Sales", "id": "by-region", "kind": "pie", "query": {"sql": "SELECT * FROM sales"}}
    brief = {"sources": [data], "outline": [chart]}
    first = await client.generate(brief)
    edited = await edit(first.document, {"action": "chart", "section": "by-region", "value": "bar"})
    data.write_text("Region,Sales\nNorth,8\nSouth,1\n")
    refreshed = element(await client.refresh(edited.document), "by-region")
    assert (refreshed.kind, refreshed.series[0].values) == ("bar", [8, 1])
    assert element(await client.generate(brief), "by-region").series[0].values == [8, 1]

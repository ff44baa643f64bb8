import json
import re
import shutil
from pathlib import Path

import pytest

import docgen
from tests.stand_in import planned, png

BY_REGION = "SELECT Region, sum(Sales) AS Sales FROM sales_march GROUP BY 1 ORDER BY 2 DESC"
STAFF = "SELECT count(*) AS Staff FROM staff"
LEADER = "North leads with sales of 700."
KEPT = "Returns are booked when they arrive."
RELEASE = Path(__file__).parents[1] / "stored" / "1"


def write_sales(path, north=700, south=500, month="03", header="Day,Region,Sales"):
    Path(path).write_text(f"{header}\n2024-{month}-04,North,{north}\n2024-{month}-20,South,{south}\n")


def lines_shown(request):
    return {text: int(number) for number, text in re.findall(r"^(\d+)(?: \([^)]*\))?: (.*)$", request.text, re.M)}


def replacing(pairs):
    def answer(request):
        numbered = re.findall(r"^(\d+)(?: \([^)]*\))?: (.*)$", request.text, re.M)
        return {"replacements": [{"number": n, "text": pairs[text]} for n, text in numbered if text in pairs]}

    return answer


SOUTH_LEADS = replacing(
    {
        LEADER: "South leads with sales of 900.",
        "North is ahead": "South is ahead",
        "North sold 700": "South sold 900",
        "North": "South",
    }
)


def stored(path="output/brief.json"):
    return json.loads(Path(path).read_text())


def sections(path="output/brief.json"):
    return {section["id"]: section for section in stored(path)["documents"][0]["sections"]}


def text_of(id):
    return sections()[id]["elements"][0]["text"]


@pytest.fixture
def run(cli, server):
    return lambda *arguments: cli(*arguments, "--base-url", server.url, "--format", "md")


@pytest.fixture
def make_report(run, server):
    def make(sql=BY_REGION):
        write_sales("sales-march.csv")
        Path("staff.csv").write_text("Name,Age\nAda,36\nBo,41\n")
        Path("brief.yaml").write_text("prompt: A sales report\nsources: [sales-march.csv, staff.csv]\n")
        questions = [{"id": "regions", "title": "Regions", "sql": sql}, {"id": "staff", "title": "Staff", "sql": STAFF}]
        server.on["ask_data"] = lambda request: {"questions": questions}
        server.on["plan"] = lambda request: {
            "title": "North sold 700",
            "sections": [
                planned("heading", "North is ahead", id="lead"),
                planned("paragraph", "Regions", id="text", findings=["regions"]),
                planned("chart", "Sales by region", id="chart", findings=["regions"], show={"highlight": ["North"]}),
                planned("heading", "People", id="people"),
                planned("paragraph", "Staff", id="team", findings=["staff"]),
            ],
        }
        texts = {"Regions": f"{LEADER} {KEPT}", "Staff": "The team has 2 members."}
        server.on["write_paragraph"] = lambda request: {"text": texts[request.hint]}
        server.on["refresh"] = SOUTH_LEADS
        assert run("brief.yaml")[0] == 0
        server.requests.clear()

    return make


@pytest.fixture
def report(make_report):
    make_report()
    return sections()


def test_leading_region_changes_and_the_sentence_that_named_it_follows(report, run, server):
    write_sales("sales-march.csv", south=900)
    status, _, said = run("refresh", "output/brief.json", "--strict")
    now = sections()
    chart = now["chart"]["elements"][0]
    assert status == 0 and text_of("text") == f"South leads with sales of 900. {KEPT}"
    assert (text_of("lead"), stored()["metadata"]["title"]) == ("South is ahead", "South sold 900")
    assert (chart["categories"], chart["series"][0]["values"]) == (["South", "North"], [900, 700])
    assert chart["highlight"] == ["South"] and list(now) == list(report)
    assert (now["people"], now["team"]) == (report["people"], report["team"])
    assert f"text:\n  - {LEADER}\n  + South leads with sales of 900." in said and "chart: computed anew" in said
    assert "South leads" in Path("output/brief.md").read_text()


def test_model_sees_both_answers_and_only_the_sections_that_rest_on_them(report, run, server):
    write_sales("sales-march.csv", south=900)
    run("refresh", "output/brief.json")
    (asked,) = server.asked("refresh")
    assert (asked.text.count("South | 500"), asked.text.count("South | 900")) == (1, 1)
    assert KEPT in lines_shown(asked) and "The team has" not in asked.text


def test_only_new_sentences_are_checked(report, run, server):
    write_sales("sales-march.csv", south=900)
    server.on["refresh"] = replacing({LEADER: "South leads with sales of 950."})
    status, _, said = run("refresh", "output/brief.json", "--strict")
    assert status == 3 and re.search(r"warning: text, .*950", said)
    assert not any(KEPT in request.text for request in server.asked("check_claims"))


def test_derived_figure_is_worked_out_by_code(report, run, server):
    write_sales("sales-march.csv", south=900)
    server.on["refresh"] = replacing({LEADER: "South leads by {{900 - 700 | number 0}}."})
    assert run("refresh", "output/brief.json", "--strict")[0] == 0
    assert text_of("text") == f"South leads by 200. {KEPT}"


def test_unchanged_data_cost_no_call_and_leave_the_document_as_it_is(report, run, server):
    before = Path("output/brief.json").read_bytes()
    status, _, said = run("refresh", "output/brief.json")
    assert (status, server.requests, Path("output/brief.json").read_bytes()) == (0, [], before)
    assert "have not changed" in said


def test_change_that_no_query_sees_costs_no_call(report, run, server):
    Path("staff.csv").write_text("Name,Age\nAda,37\nBo,42\n")
    assert run("refresh", "output/brief.json")[0] == 0
    assert (server.requests, sections()) == ([], report)


def test_missing_column_is_named_before_anything_is_spent(report, run, server):
    write_sales("sales-march.csv", header="Day,Area,Sales")
    status, _, said = run("refresh", "output/brief.json")
    assert (status, server.requests, sections()) == (2, [], report) and '"Region"' in said


def test_missing_file_is_named(report, run):
    Path("staff.csv").unlink()
    status, _, said = run("refresh", "output/brief.json")
    assert status == 2 and "staff.csv" in said and "--source" in said


def test_file_under_another_name_stands_in_and_is_read_again_next_time(report, run, server):
    write_sales("april.csv", south=900, month="04")
    said = run("refresh", "output/brief.json", "--source", "april.csv")[2]
    assert "april.csv stands in for sales-march.csv" in said
    assert [source["source"] for source in stored()["metadata"]["sources"]] == ["april.csv"]
    write_sales("april.csv", south=990, month="04")
    server.on["refresh"] = replacing({"South leads with sales of 900.": "South leads with sales of 990."})
    assert run("refresh", "output/brief.json")[0] == 0
    assert "South | 900" in server.asked("refresh")[-1].text and text_of("text").startswith(
        "South leads with sales of 990"
    )


@pytest.mark.parametrize("keeps_its_run", [True, False])
def test_refreshed_document_can_be_revised(keeps_its_run, report, run, server):
    write_sales("april.csv", south=900, month="04")
    if not keeps_its_run:
        shutil.rmtree("output/brief.run/blobs")
    run("refresh", "output/brief.json", "--source", "april.csv")
    if not keeps_its_run:
        shutil.rmtree("output/brief.run/blobs")
    assert run("revise", "output/brief.json", "--section", "South is ahead", "plainer")[0] == 0
    asked = server.asked("write_paragraph")[0].text
    assert "South | 900" in asked and "North is ahead" not in asked


def test_paths_are_found_from_another_folder_after_the_project_has_moved(report, run, tmp_path, monkeypatch):
    shutil.copytree(tmp_path, moved := tmp_path / "a" / "b", ignore=shutil.ignore_patterns("a"))
    write_sales(moved / "sales-march.csv", south=900)
    run("refresh", moved / "output/brief.json")
    assert sections(moved / "output/brief.json")["lead"]["elements"][0]["text"] == "South is ahead"


@pytest.mark.parametrize(
    ("condition", "is_warned_of"),
    [
        ("Day <= DATE '2024-03-31'", True),
        ("strftime(Day, '%Y-%m') = '2024-03'", True),
        ("year(Day) = 2024 AND month(Day) <= 3", True),
        ("year(Day) = 2024 AND Sales < 2000", False),
        ("Day <= (SELECT max(Day) FROM sales_march)", False),
    ],
)
def test_query_that_is_tied_to_a_period_is_warned_of(condition, is_warned_of, make_report, run):
    make_report(BY_REGION.replace("GROUP", f"WHERE {condition} GROUP"))
    with Path("sales-march.csv").open("a") as file:
        file.write("2024-04-09,South,400\n")
    assert ("is tied to" in run("refresh", "output/brief.json")[2]) == is_warned_of


def test_with_no_model_exhibits_are_refreshed_and_stale_sentences_warned_of(report):
    write_sales("sales-march.csv", south=900)
    result = docgen.refresh("output/brief.json", settings=docgen.Settings(run_folder="output/brief.run"))
    stale = " ".join(warning.message for warning in result.warnings if warning.kind == "stale")
    assert result.document.sections[2].elements[0].categories == ["South", "North"]
    assert LEADER in stale and "North is ahead" in stale and KEPT not in stale and "The team" not in stale
    assert [(change.kind, change.section) for change in result.changes] == [("source", None), ("exhibit", "chart")]


def test_with_no_model_an_outdated_figure_is_named_first(report, cli):
    write_sales("sales-march.csv", north=800)
    warnings = re.findall("warning: (.*)", cli("refresh", "output/brief.json")[2])
    assert warnings[1] == f'text, under "North is ahead": These figures seem outdated (700): "{LEADER}"'
    assert "may no longer" in warnings[2]


def test_estimate_spends_nothing_and_a_cap_leaves_the_document_unchanged(report, run, server):
    write_sales("sales-march.csv", south=900)
    assert re.search(r"Estimate: [1-9]", run("refresh", "output/brief.json", "--dry-run")[1])
    status, _, said = run("refresh", "output/brief.json", "--max-calls", "0")
    assert (status, server.requests, sections()) == (1, [], report) and "unchanged" in said


def test_calls_are_journalled(report, run, server):
    write_sales("sales-march.csv", south=900)
    for folder in ("first", "second"):
        run("refresh", "output/brief.json", "-o", folder)
    assert len(server.asked("refresh")) == 1 and stored("first/brief.json") == stored("second/brief.json")


def test_dropped_sentence_leaves_no_gap_and_a_bad_number_is_asked_for_again(report, run, server):
    write_sales("sales-march.csv", south=900)
    replies = iter([lambda _: {"replacements": [{"number": 99, "text": "No."}]}, replacing({LEADER: ""})])
    server.on["refresh"] = lambda request: next(replies)(request)
    run("refresh", "output/brief.json")
    assert text_of("text") == KEPT and len(server.asked("refresh")) == 2


def test_citations_follow_their_passages_and_typed_figures_their_source(run, server):
    opening, staff = "The depot opened in spring and serves the coast.", "The depot employs {} people in two shifts."
    Path("notes.md").write_text(f"{opening}\n\n{staff.format(40)}\n")
    Path("logo.png").write_bytes(png())
    outline = "[{paragraph: Depot}, {key_figures: Size}, {image: {file: logo.png}}]"
    Path("brief.yaml").write_text(f"title: Depot\nsources: [notes.md]\noutline: {outline}\n")
    server.on["write_paragraph"] = lambda _: {"text": "It serves the coast. [@s1p1] It employs 40 people. [@s1p2]"}
    server.on["write_key_figures"] = lambda _: {"items": [{"value": "40", "label": "People"}]}
    assert run("brief.yaml")[0] == 0
    *_, picture = sections().values()
    Path("notes.md").write_text(f"A new preface.\n\n{opening}\n\n{staff.format(55)}\n")
    server.on["refresh"] = replacing({"It employs 40 people. [@s1p3]": "It employs 55 people. [@s1p3]", "40": "55"})
    assert run("refresh", "output/brief.json")[0] == 0
    text, figures, same_picture = sections().values()
    assert text["elements"][0]["text"] == "It serves the coast. [@s1p2] It employs 55 people. [@s1p3]"
    cited = {passage["id"]: passage["text"] for passage in stored()["metadata"]["sources"]}
    assert cited == {"s1p2": opening, "s1p3": staff.format(55)}
    assert (figures["elements"][0]["items"][0]["value"], same_picture) == ("55", picture)
    assert server.asked("refresh")[0].text.count(staff.format(55)) == 1


def test_exhibit_that_a_writer_chose_keeps_its_formats_and_its_takeaway_follows(run, server):
    write_sales("sales-march.csv")
    outline = "[{heading: Sales}, {chart: Totals}, {table: {hint: Regions, takeaway: North sold 700}}]"
    Path("brief.yaml").write_text(f"title: Sales\ngenre: deck\nsources: [sales-march.csv]\noutline: {outline}\n")
    server.on["choose_data"] = lambda _: {"sql": BY_REGION, "formats": ["", "EUR 0"]}
    assert run("brief.yaml")[0] == 0
    write_sales("sales-march.csv", south=900)
    server.on["refresh"] = SOUTH_LEADS
    run("refresh", "output/brief.json")
    _, chart, table = sections().values()
    assert (chart["elements"][0]["categories"], chart["elements"][0]["format"]["currency"]) == (
        ["South", "North"],
        "EUR",
    )
    assert (table["elements"][0]["rows"][0], table["takeaway"]) == (["South", 900], "South sold 900")


@pytest.mark.parametrize("folder", [".", "planned"])
@pytest.mark.parametrize("keeps_its_run", [True, False])
def test_documents_of_the_release_refresh(folder, keeps_its_run, cli):
    shutil.copytree(RELEASE / folder, "old")
    if not keeps_its_run:
        shutil.rmtree("old/brief.run")
    before = sections("old/brief.json")
    old = before.pop("units-by-region")["elements"][0]
    lines = Path("old/sales.csv").read_text().splitlines()
    Path("next.csv").write_text("\n".join([*lines, lines[1].replace("North", "West")]))
    assert cli("refresh", "old/brief.json", "--source", "next.csv", "--format", "md", "-o", "new")[0] == 0
    after = sections("new/brief.json")
    new = after.pop("units-by-region")["elements"][0]
    assert (new["headers"], new["caption"], after) == (old["headers"], old["caption"], before)
    assert [row[0] for row in new["rows"]][:3] == ["North", "South", "West"] and len(new["rows"]) == len(
        old["rows"]
    ) + 1


def test_heading_that_the_check_corrects_is_listed_and_stored_as_corrected(report, run, server):
    def check(request):
        numbers = {text: n for n, text in re.findall(r"^(\d+)\. (.*)$", request.text, re.M)}
        wrong = {"verdict": "contradicted", "correction": "South is well ahead"}
        claims = (
            {"n": n, **(wrong if "far behind" in text else {"verdict": "supported"})} for text, n in numbers.items()
        )
        return {"claims": [claim | {"quotes": ["South | 900"]} for claim in claims]}

    write_sales("sales-march.csv", south=900)
    server.on |= {"refresh": replacing({"North is ahead": "South is far behind"}), "check_claims": check}
    said = run("refresh", "output/brief.json")[2]
    heading, text, *_ = stored()["generation"]["plan"]["sections"]
    assert text_of("lead") == heading["given"]["text"] == text["heading"] == "South is well ahead"
    assert "+ South is well ahead" in said


def test_formulas_follow_their_rows_and_an_exhibit_without_rows_is_left_empty(cli):
    write_sales("sales-march.csv")
    gap = {"headers": ["Item", "Amount"], "rows": [["Twice North", {"formula": "=regions!B2*2"}]]}
    outline = [
        {"table": {"id": "regions", "sql": BY_REGION}},
        {"table": {"id": "twice", **gap}},
        {"table": {"id": "weak", "sql": "SELECT Region, Sales FROM sales_march WHERE Sales < 600"}},
    ]
    Path("brief.yaml").write_text(json.dumps({"title": "Sales", "sources": ["sales-march.csv"], "outline": outline}))
    assert cli("brief.yaml", "--format", "md")[0] == 0
    write_sales("sales-march.csv", north=800, south=900)
    said = cli("refresh", "output/brief.json")[2]
    _, twice, weak = (section["elements"][0]["rows"] for section in sections().values())
    assert (twice[0][1]["value"], weak) == (1600, []) and "weak: It is empty now" in said


def test_sentence_loses_the_citation_of_a_passage_that_is_gone(cli):
    kept = "The depot opened in spring and serves the coast."
    Path("notes.md").write_text(f"# Depot\n\nA night shift starts in autumn.\n\n{kept}\n")
    Path("brief.yaml").write_text("title: Depot\nsources: [notes.md]\noutline: [{paragraph: Depot}]\n")
    cli("brief.yaml", "--format", "md")
    Path("notes.md").write_text(f"# Depot\n\n{kept}\n")
    said = cli("refresh", "output/brief.json")[2]
    (section,) = sections().values()
    assert section["elements"][0]["text"] == f"A night shift starts in autumn.\n\n{kept} [@s1p1]"
    assert [passage["text"] for passage in stored()["metadata"]["sources"]] == [kept]
    assert re.findall(r'no longer hold: "(.*)"', said) == ["A night shift starts in autumn."]


def test_highlight_of_a_category_that_is_gone_is_dropped_with_a_warning(report, cli):
    Path("sales-march.csv").write_text("Day,Region,Sales\n2024-03-04,East,300\n2024-03-20,South,900\n")
    assert "what was highlighted: North" in cli("refresh", "output/brief.json")[2]
    assert "highlight" not in sections()["chart"]["elements"][0]


def test_document_refreshes_after_a_revision(report, run, server):
    server.on["write_paragraph"] = lambda request: {"text": f"{KEPT} {LEADER}"}
    assert run("revise", "output/brief.json", "--section", "text", "the other way round")[0] == 0
    write_sales("sales-march.csv", south=900)
    run("refresh", "output/brief.json")
    assert text_of("text") == f"{KEPT} South leads with sales of 900."


def test_listed_sentence_shows_no_unresolved_reference(report, run, server):
    write_sales("sales-march.csv", south=900)
    server.on["refresh"] = replacing({LEADER: "South leads ([](#chart))."})
    assert "+ South leads.\n" in run("refresh", "output/brief.json")[2] and "[](#chart)" in text_of("text")

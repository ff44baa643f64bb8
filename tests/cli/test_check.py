import json
import re
from pathlib import Path

import pytest

import docgen
from docgen.claim import Claim
from docgen.runs.result import CheckResult
from tests.stand_in import planned

DRAFT = """\
# Harbours

## Landings

Lerwick landed 5,210
tonnes in 2025. Oban landed 9,876 tonnes in 2025.

- The crews were content.

```
limit = 777
```

| Port | 2025 |
|---|---|
| Oban | 1,340 |
"""
TRUE, FALSE = "Lerwick landed 5,210 tonnes in 2025.", "Oban landed 9,876 tonnes in 2025."


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("draft.md").write_text(DRAFT)
    Path("ports.csv").write_text("Port,Tonnes 2024,Tonnes 2025\nLerwick,4800,5210\nOban,1500,1340\n")
    rows = (f"Trip {n:03},{('Lerwick', 'Oban')[n % 2]},{n}" for n in range(300))
    Path("trips.csv").write_text("\n".join(["Name,Port,Tonnes", *rows]))


def supporting(quote):
    return lambda request: {"claims": [{"n": 1, "verdict": "supported", "quotes": [quote]}]}


def failed(result):
    return [claim.text for claim in result.claims if claim.has_failed]


def test_rules_alone_fail_a_false_figure_and_say_what_stayed_unchecked(cli):
    status, out, err = cli("check", "draft.md", "--source", "ports.csv", "--json")
    verdicts = {claim["text"]: claim["verdict"] for claim in json.loads(out)["claims"]}
    assert list(verdicts) == [TRUE, FALSE, "The crews were content.", "Oban: 2025 1340"]
    assert verdicts[FALSE] in ("contradicted", "unsupported") and verdicts["The crews were content."] == "unchecked"
    assert status == 3 and "stayed unchecked" in err
    assert Path("draft.md").read_text() == DRAFT and not Path("output").exists()


def test_draft_with_no_failure_exits_with_0_unless_strict(cli):
    Path("draft.md").write_text(f"{TRUE} The crews were content.")
    status, out, _ = cli("check", "draft.md", "--source", "ports.csv")
    assert status == 0 and "unchecked: The crews were content." in out
    assert cli("check", "draft.md", "--source", "ports.csv", "--strict")[0] == 3


@pytest.mark.parametrize("format", ["docx", "pdf", "html", "txt", "json"])
def test_draft_may_have_any_format(format):
    Path("draft.md").write_text(DRAFT.replace("777", "none"))  # on a page, code cannot be told from prose
    (file,) = docgen.render("draft.md", format)
    Path(file.name).write_bytes(file.data)
    result = docgen.check(file.name, "ports.csv")
    assert failed(result) == [FALSE] and TRUE in [claim.text for claim in result.claims]


def test_note_marks_references_and_caption_numbers_are_no_claims():
    lines = [f"{TRUE} ¹⁷", "Table 14. The quay has 9 m² (log.pdf, p. 33) of room [21].", "1. log.pdf, p. 33"]
    Path("draft.md").write_text("\n\n".join(lines))
    assert [claim.text for claim in docgen.check("draft.md", "ports.csv").claims] == [
        TRUE,
        "The quay has 9 m² of room.",
    ]


def test_draft_among_its_sources_does_not_bear_itself_out():
    assert failed(docgen.check("draft.md", ["draft.md", "ports.csv"])) == [FALSE]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.md", "--source", "ports.csv"], "absent.md"),
        (["draft.md", "--source", "absent.csv"], "absent.csv"),
        (["draft.md", "--source", "draft.md"], "other than the draft"),
        (["empty.md", "--source", "ports.csv"], "no text"),
        (["long.md", "--source", "ports.csv"], "limit of 5,000"),
        (["draft.md"], "--source"),
    ],
)
def test_bad_input_is_named(cli, arguments, cause):
    Path("empty.md").write_text("")
    Path("long.md").write_text("It rained. " * 5001)
    status, _, err = cli("check", *arguments)
    assert status == 2 and cause in err


def test_sum_of_a_long_table_is_unchecked_without_a_model():
    Path("draft.md").write_text("Oban landed 22,500 tonnes in all.")
    assert failed(docgen.check("draft.md", "trips.csv")) == []


def test_model_computes_sums_first_and_is_estimated_capped_and_paid_once(cli, server):
    Path("draft.md").write_text("Oban landed 22,500 tonnes in all.")
    sql = "SELECT Port, sum(Tonnes) AS Tonnes FROM trips GROUP BY 1 ORDER BY 1"
    server.on["ask_data"] = lambda request: {"questions": [{"id": "sums", "title": "By port", "sql": sql}]}
    server.on["check_claims"] = supporting("Oban | 22500")
    command = ("check", "draft.md", "--source", "trips.csv", "--base-url", server.url, "--model", "stand-in")
    assert re.match("Estimate: [34] calls", cli(*command, "--dry-run")[1])
    assert cli(*command, "--max-calls", 0)[1].startswith("unchecked: ") and not server.requests
    status, out, _ = cli(*command, "--json", "--review")
    (claim,) = json.loads(out)["claims"]
    assert (status, claim["verdict"]) == (0, "supported") and "sum(Tonnes)" in claim["sql"]
    assert "22,500 tonnes" in server.asked("ask_data")[0].text
    assert "sum(Tonnes)" in Path(json.loads(out)["review"]).read_text()
    paid = len(server.requests)
    assert cli(*command)[0] == 0 and len(server.requests) == paid


def test_document_json_brings_its_queries_and_calculations(server, generate):
    sql = "SELECT Port, sum(Tonnes) AS Tonnes FROM trips GROUP BY 1 ORDER BY 1"
    server.on["ask_data"] = lambda request: {"questions": [{"id": "sums", "title": "By port", "sql": sql}]}
    server.on["plan"] = lambda request: {"title": "Ports", "sections": [planned("paragraph", "Oban")]}
    text = "Oban landed 22,500 tonnes. The mean was {{(22500 + 22350) / 2 | 0}} tonnes."
    server.on["write_paragraph"] = lambda request: {"text": text}
    document = generate({"prompt": "A report on ports", "sources": ["trips.csv"]}).document
    assert failed(docgen.check(document, ["ports.csv", "trips.csv"])) == []
    Path("trips.csv").write_text(Path("trips.csv").read_text() + "\nTrip 300,Oban,4000")
    assert failed(docgen.check(document, "trips.csv")) == ["Oban landed 22,500 tonnes.", "The mean was 22,425 tonnes."]


def test_result_of_a_formula_need_not_stand_in_the_sources():
    rows = [["Oban", 1340, {"formula": "=B2*37", "value": 49580}]]
    table = {"headers": ["Port", "Tonnes 2025", "Crates"], "rows": rows}
    document = {"documents": [{"title": "Crates", "sections": [{"content_type": "table", "elements": [table]}]}]}
    claims = docgen.check(document, ["ports.csv"]).claims
    assert [(claim.text, claim.verdict) for claim in claims] == [("Oban: Tonnes 2025 1340", "supported")]


def test_review_page_puts_doubts_first_and_keeps_text_as_text():
    markup = "<script>alert(1)</script>"
    claims = [
        Claim(text="Holds.", verdict="supported", evidence=markup, source=markup, sql=markup, section=markup),
        Claim(text="Mended.", verdict="supported", corrected_from="Was wrong."),
        Claim(text="Open."),
        Claim(text="Fails.", verdict="contradicted", reason=markup),
    ]
    result = CheckResult(claims, [docgen.Notice("source", f"Odd {markup}")], docgen.Usage(calls=7), markup, "notes")
    page = result.review().data.decode()
    places = list(map(page.index, ("Fails.", "Open.", "<del>Was wrong.", "Mended.", "Holds.", "Odd", "7 calls")))
    assert places == sorted(places) and "<script" not in page and page.count("&lt;script") == 8


def test_run_writes_its_review_page_when_asked(cli, server):
    server.on["write_paragraph"] = lambda request: {"text": TRUE}
    server.on["check_claims"] = supporting("Lerwick | 4800 | 5210")
    Path("ports.yaml").write_text("sources: [ports.csv]\noutline: [{heading: Landings}, {paragraph: The north}]")
    _, out, _ = cli("ports.yaml", "--format", "md", "--review", "--base-url", server.url, "--model", "stand-in")
    page = Path("output/ports.review.html")
    assert str(page) in out and TRUE in page.read_text() and "In “Landings”" in page.read_text()

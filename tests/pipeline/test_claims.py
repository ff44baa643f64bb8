import pytest

from docgen.cli import main
from docgen.writing.groundwork import Groundwork
from tests.stand_in import error, planned

NOTES = "# Notes\n\nThe ferry left the north quay at dawn.\n\nComplaints fell during the summer.\n"
SALES = "Port,Sales 2024,Sales 2025\nDover,4100,3900\nHull,2200,2650\n"
TRUE, FALSE = "The ferry left the north quay.", "Complaints rose during the summer."
MENDED = "Complaints fell during the summer."
QUOTES = {TRUE: "left the north quay at dawn", FALSE: "Complaints fell", MENDED: "Complaints fell"}


@pytest.fixture
def brief(tmp_path):
    (tmp_path / "notes.md").write_text(NOTES)
    return {"outline": [{"paragraph": "The summer", "id": "text"}], "sources": [tmp_path / "notes.md"]}


def writes(server, text):
    server.on["write_paragraph"] = lambda request: {"text": text}


def judges(server, **failing):
    """`failing` gives the verdict and the correction of what starts with each word."""

    def judge(number, sentence):
        quotes = [quote for text, quote in QUOTES.items() if text[:-1] in sentence]
        failure = next((f for word, f in failing.items() if word in sentence.replace(" ", "_")), None)
        verdict, correction = failure or ("supported" if quotes else "no_claim", "")
        return {"n": number, "verdict": verdict, "quotes": quotes, "reason": "It fell", "correction": correction}

    server.on["check_claims"] = lambda r: {"claims": [judge(*pair) for pair in r.task["sentences"].items()]}


def text_of(result):
    return result.document.sections[-1].elements[0].text


def test_failed_sentence_alone_is_corrected_and_checked_again(brief, server, generate):
    writes(server, f"{TRUE} {FALSE} We should be glad. [@s1p2]")
    judges(server, rose=("contradicted", MENDED))
    result = generate(brief)
    assert text_of(result) == f"{TRUE} {MENDED} We should be glad. [@s1p2]" and result.warnings == []
    assert [list(request.task["sentences"].values()) for request in server.asked("check_claims")][1:] == [[MENDED]]
    assert [(c.text, c.verdict, c.corrected_from) for c in result.claims] == [
        (TRUE, "supported", ""),
        (MENDED, "supported", FALSE),
    ]
    assert (result.claims[0].evidence, result.claims[0].source) == (QUOTES[TRUE], "notes.md, Notes")


def test_sentence_that_still_fails_loses_its_citation_and_is_a_warning(brief, server, generate):
    writes(server, f"{TRUE} [@s1p1] {FALSE} [@s1p2]")
    judges(server, rose=("contradicted", "Complaints rose a little during the summer."))
    result = generate(brief)
    assert text_of(result) == f"{TRUE} [@s1p1] {FALSE}" and len(server.asked("check_claims")) == 2
    assert [(w.kind, w.section, w.message) for w in result.warnings] == [
        ("claim", "text", f'The sources contradict "{FALSE}": It fell.')
    ]
    assert [passage.id for passage in result.document.metadata.sources] == ["s1p1"]


def test_invented_sentence_is_removed_unless_it_is_all_there_is(brief, server, generate):
    judges(server, warehouse=("unsupported", ""))
    writes(server, f"{TRUE} A warehouse was closed. {MENDED}")
    result = generate(brief)
    assert text_of(result) == f"{TRUE} {MENDED}" and result.claims[1].corrected_from == "A warehouse was closed."
    writes(server, "A warehouse was closed.")
    assert [warning.kind for warning in generate(brief).warnings] == ["claim"]


def test_support_needs_a_quotation_that_is_there(brief, server, generate):
    writes(server, FALSE)
    server.on["check_claims"] = lambda r: {"claims": [{"n": 1, "verdict": "supported", "quotes": ["Complaints rose"]}]}
    [claim] = generate(brief).claims
    assert claim.verdict == "unchecked" and len(server.asked("check_claims")) == 2


def test_titles_key_figures_cards_and_notes_are_corrected_too(brief, server, generate):
    figures = planned("key_figures", "", text="fewer | Complaints rose")
    cards = planned("cards", "", text=f"Summer | {FALSE}\nDawn | {TRUE}")
    slides = [{"title": FALSE[:-1], "blocks": [figures], "notes": FALSE}, {"title": "Two things", "blocks": [cards]}]
    server.on["plan_deck"] = lambda request: {"title": "Ferries", "deck": slides}
    server.on["check_claims"] = lambda r: {
        "claims": [
            {"n": n, "verdict": "contradicted" if "rose" in s else "supported", "quotes": ["Complaints fell"]}
            | {"correction": s.replace("rose", "fell")}
            for n, s in r.task["sentences"].items()
        ]
    }
    result = generate({"prompt": "Slides on the ferry", "genre": "deck", "sources": brief["sources"]})
    assert "rose" not in str(
        [section.model_dump(include={"elements", "notes"}) for section in result.document.sections]
    )
    assert sum(bool(claim.corrected_from) for claim in result.claims) == 4


def test_users_own_words_and_documents_without_sources_are_not_checked(brief, server, generate):
    generate(brief | {"outline": [{"heading": FALSE}, {"paragraph": {"text": FALSE}}]})
    generate({"outline": brief["outline"]})
    assert not server.asked("check_claims")


def test_short_sections_share_a_call_and_only_a_changed_one_is_checked_again(brief, server, generate, tmp_path):
    outline, folder = [{"paragraph": f"Topic {name}", "words": 20} for name in "abc"], tmp_path / "run"
    generate(brief | {"outline": outline}, run_folder=folder)
    [first] = server.asked("check_claims")
    assert generate(brief | {"outline": outline}, run_folder=folder).usage.calls == 0
    generate(brief | {"outline": [*outline[:2], {"paragraph": "Another", "words": 20}]}, run_folder=folder)
    assert len(server.asked("check_claims")[1].task["sentences"]) * 3 == len(first.task["sentences"])


def test_check_is_dropped_first_near_a_cap_and_made_up_for_later(brief, server, generate, tmp_path):
    writes(server, FALSE)
    judges(server, rose=("contradicted", MENDED))
    capped = generate(brief, run_folder=tmp_path / "run", max_calls=1)
    assert (text_of(capped), capped.errors, [w.kind for w in capped.warnings]) == (FALSE, [], ["cap"])
    assert text_of(generate(brief, run_folder=tmp_path / "run")) == MENDED and len(server.asked("write_paragraph")) == 1


def test_judge_that_refuses_does_not_cost_the_document(brief, server, generate):
    server.on["check_claims"] = lambda request: error(404, "No such model")
    result = generate(brief)
    assert result.errors == [] and "unchecked" in [warning.kind for warning in result.warnings]


@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--strict"], 3), (["--strict", "--no-check"], 0)])
def test_strict_exits_with_three_on_a_failed_claim(flags, status, brief, server, tmp_path):
    server.on["plan"] = lambda request: {"title": "Summer", "sections": [planned("paragraph", "", text=FALSE)]}
    judges(server, rose=("contradicted", ""))
    arguments = ["-p", "A note", "--source", brief["sources"][0], "--base-url", server.url, "-o", tmp_path / "out"]
    assert main([*map(str, arguments), "-f", "txt", *flags]) == status


def test_title_that_fails_is_a_warning_and_is_not_said_to_be_corrected(brief, server, generate):
    sections = [planned("paragraph", "", text=TRUE)]
    server.on["plan"] = lambda request: {"title": "Complaints rose in 2025", "sections": sections}
    judges(server, rose=("unsupported", MENDED))
    result = generate({"prompt": "A note on 2025", "sources": brief["sources"]})
    assert [warning.kind for warning in result.warnings] == ["claim"]
    assert not any(claim.corrected_from for claim in result.claims)


def test_correction_is_judged_after_its_neighbour_and_ends_the_warning_of_its_figure(brief, server, generate):
    writes(server, f"{TRUE} Complaints rose by 73%.")
    judges(server, rose=("contradicted", MENDED))
    result = generate(brief)
    assert (text_of(result), result.warnings) == (f"{TRUE} {MENDED}", [])
    assert TRUE in server.asked("check_claims")[1].text


def test_rules_warn_and_cause_no_rewrite(tmp_path, server, generate):
    (tmp_path / "sales.csv").write_text(SALES)
    writes(server, wrong := "Sales at Dover rose from 4,100 to 3,900.")
    result = generate({"outline": [{"paragraph": "Sales"}], "sources": [tmp_path / "sales.csv"], "check": False})
    assert text_of(result) == wrong and [warning.kind for warning in result.warnings] == ["claim"]
    assert not server.asked("check_claims") and len(server.asked("write_paragraph")) == 1


@pytest.mark.parametrize(
    ("sentence", "verdict"),
    [("Sales at Dover in 2025 were 2,650.", "supported"), ("Sales at Hull fell from 2,200 to 2,650.", "contradicted")],
)
def test_quoted_support_outweighs_the_rules_reading_of_names_alone(sentence, verdict, tmp_path, server, generate):
    (tmp_path / "sales.csv").write_text(SALES)
    writes(server, sentence)
    brief = {"outline": [{"paragraph": "Sales"}], "sources": [tmp_path / "sales.csv"]}
    assert [warning.kind for warning in generate(brief | {"check": False}).warnings] == ["claim"]
    server.on["check_claims"] = lambda _: {
        "claims": [{"n": 1, "verdict": "supported", "quotes": ["Hull | 2200 | 2650"]}]
    }
    assert [claim.verdict for claim in generate(brief).claims] == [verdict]


def test_checker_is_told_the_title_of_a_card_and_not_shown_a_row_of_formulas(brief, server, generate):
    server.on["write_cards"] = lambda _: {"items": [{"title": "Zone Nord", "text": "Complaints fell there."}]}
    rows = [["Dover", "3900"], ["Hull", "2650"], ["Total of both ports", "=SUM(B2:B3)"]]
    server.on["write_table"] = lambda _: {"caption": "", "headers": ["Port", "Sales"], "rows": rows}
    generate(brief | {"outline": [{"cards": "Zones"}, {"table": "Ports"}]})
    (check,) = server.asked("check_claims")
    assert list(check.task["sentences"].values()) == ["Complaints fell there.", "Dover: Sales 3900", "Hull: Sales 2650"]
    assert "Zone Nord" in check.text


@pytest.mark.parametrize("flags", [[], ["--review", "--quiet"]])
def test_run_counts_what_its_check_changed_and_strict_lets_that_pass(flags, brief, server, tmp_path, capsys):
    text = f"{TRUE} {FALSE} A warehouse was closed."
    server.on["plan"] = lambda request: {"title": "Summer", "sections": [planned("paragraph", "", text=text)]}
    judges(server, rose=("contradicted", MENDED), warehouse=("unsupported", ""))
    arguments = ["-p", "A note", "--source", brief["sources"][0], "--base-url", server.url, "-o", tmp_path / "out"]
    assert main([*map(str, arguments), "-f", "txt", "--strict", *flags]) == 0
    pointer = f"See {tmp_path / 'out' / 'summer.review.html'}" if flags else "Add --review"
    assert f"The fact check corrected 1 sentence and removed 1 sentence. {pointer}" in capsys.readouterr().err


def test_round_figure_is_not_borne_out_by_a_calculation_of_another_section():
    groundwork = Groundwork({}, ["0.4% = 4 / 1000", "52.4% = 524 / 1000"], "en")
    assert groundwork.basis(["Suppose a fall of 0% or 50%."], []).calculations == []
    assert groundwork.basis(["It is 52% of all."], []).calculations == ["52.4% = 524 / 1000"]


@pytest.mark.parametrize(
    ("sentence", "verdict"),
    [("Sales at Dover fell by 25%.", "unchecked"), ("Sales at Dover in 2025 were 2,650.", "contradicted")],
)
def test_change_that_the_model_calls_no_claim_is_not_contradicted(sentence, verdict, tmp_path, server, generate):
    (tmp_path / "sales.csv").write_text(SALES)
    writes(server, sentence)
    judges(server)
    brief = {"outline": [{"paragraph": "Sales"}], "sources": [tmp_path / "sales.csv"]}
    assert [claim.verdict for claim in generate(brief | {"check": False}).claims] == ["contradicted"]
    assert [claim.verdict for claim in generate(brief).claims] == [verdict]

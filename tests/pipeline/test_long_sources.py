"""Sources of which each call is shown only a part."""

from datetime import date

import pytest

from docgen.roles.claims import Cells, Material
from docgen.writing.claims.evidence import pieces_of
from docgen.writing.gist import fair_share, gist
from tests.builders import kinds, texts
from tests.stand_in import prose

CASH = "Cash at the bank came to 16,058,714 dollars."
LEASE = "The depot is rented from the harbour board."


@pytest.fixture
def brief(tmp_path):
    on_ferries = [f"Ferries: {prose(n, 100)}" for n in range(120)]
    on_cash = [f"Cash was {prose(-n, 30)}" for n in range(1, 9)]
    (source := tmp_path / "filing.md").write_text("\n\n".join([*on_ferries, *on_cash, CASH, LEASE]))
    return {"outline": [{"paragraph": "Ferries", "id": "text"}], "sources": [source]}


def judges(server, quote):
    def judge(request):
        verdict = "supported" if quote in request.text else "unsupported"
        return {"claims": [{"n": n, "verdict": verdict, "quotes": [quote]} for n in request.task["sentences"]]}

    server.on["check_claims"] = judge


@pytest.mark.parametrize(("amount", "writes"), [("$16.1 million", 1), ("$17.1 million", 2)])
def test_figure_that_the_writer_was_not_shown_is_looked_up_before_it_is_sent_back(
    amount, writes, brief, server, generate
):
    server.on["write_paragraph"] = lambda _: {"text": f"Cash was {amount}."}
    result, asked = generate(brief), server.asked("write_paragraph")
    assert (len(asked), "unsupported" in kinds(result)) == (writes, writes > 1) and CASH not in asked[0].text


def test_checker_is_shown_what_bears_on_each_sentence_and_little_else(brief, server, generate):
    server.on["write_paragraph"] = lambda _: {"text": "Cash was $16.1 million. The depot is rented."}
    judges(server, CASH)
    assert generate(brief).warnings == []
    (check,), (writing,) = server.asked("check_claims"), server.asked("write_paragraph")
    assert LEASE in check.text and len(check.text) < len(writing.text) / 2


def test_sentence_is_not_given_up_before_the_sources_are_searched_further(brief, server, generate):
    brief["outline"][0]["paragraph"] = "The depot"
    server.on["write_paragraph"] = lambda _: {"text": "Cash was no object. Cash was never spent on property."}
    judges(server, LEASE)
    result = generate(brief)
    assert [LEASE in check.text for check in server.asked("check_claims")] == [False, True]
    assert texts(result) == ["Cash was no object. Cash was never spent on property."] and result.warnings == []


def test_writer_and_checker_know_the_day_against_which_a_source_is_old(brief, server, generate):
    generate({"prompt": "Ferries", "sources": brief["sources"]})
    for call in ("write_paragraph", "check_claims"):
        assert date.today().isoformat() in server.asked(call)[0].text


def test_gist_keeps_the_opening_and_the_figures_in_whole_sentences():
    text = "Debt is high. It was raised from a lender in the autumn. [@s1p2] Leverage is 5.1 times.\n\nThat is much."
    assert gist(text, 17) == "Debt is high. … Leverage is 5.1 times. That is much."
    assert (gist(text, 99), fair_share([10, 500, 400], 310), fair_share([10, 20], 310)) == (text, 150, 20)


def test_gist_gives_a_callout_as_its_words():
    text = f"Debt is high.\n\n> [!WARNING]\n> Cover is > 2 times. It was {prose(1, 40)}"
    assert gist(text, 15) == "Debt is high. Cover is > 2 times."


def test_summary_is_checked_against_what_the_body_cites(brief, server, generate):
    said = "Premises belong to a landlord."
    summary = {"paragraph": "Summary", "depends_on": ["text"]}
    server.on["write_paragraph"] = lambda _: {"text": said}
    outline = [{"paragraph": {"text": "Premises belong to a landlord, we found. [@s1p130]"}, "id": "text"}, summary]
    judges(server, LEASE)
    result = generate(brief | {"outline": outline})
    assert [(claim.text, claim.verdict) for claim in result.claims] == [(said, "supported")]
    assert len(server.asked("check_claims")) == 1


def test_text_is_checked_against_what_its_table_computes_and_the_passages_of_the_operands(brief, server, generate):
    server.on["write_paragraph"] = lambda _: {"text": "Ferries could cost $32.1 million."}
    outline = [{"table": {"headers": ["Case", "Sum"], "rows": [["Held", 16058714], ["Twice", {"formula": "=B2*2"}]]}}]
    generate(brief | {"outline": [outline[0] | {"id": "sums"}, {"paragraph": "Ferries", "depends_on": ["sums"]}]})
    shown = server.asked("check_claims")[0].text
    assert "32117428 = 16058714*2 (Twice, Sum)" in shown and CASH in shown


def test_second_look_finds_a_passage_by_its_figure_and_leaves_out_those_of_other_sentences(brief, server, generate):
    source = brief["sources"][0]
    takings = "Takings: 76960100"
    source.write_text(f"{source.read_text()}\n\n{prose(7, 100)}\n\n{takings}")
    server.on["write_paragraph"] = lambda _: {"text": "The depot is rented. Ferries earned $77.0 million."}

    def judge(request):
        quotes = {n: LEASE if "depot" in text else takings for n, text in request.task["sentences"].items()}
        verdicts = {n: "supported" if quote in request.text else "unsupported" for n, quote in quotes.items()}
        return {"claims": [{"n": n, "verdict": verdicts[n], "quotes": [quotes[n]]} for n in quotes]}

    server.on["check_claims"] = judge
    assert [claim.verdict for claim in generate(brief).claims] == ["supported", "supported"]
    assert [(takings in one.text, LEASE in one.text) for one in server.asked("check_claims")] == [
        (False, True),
        (True, False),
    ]


def test_row_of_a_long_table_is_found_by_its_figure():
    rows = [[f"Port {number}x", 1_000_000 * number + 40_000] for number in range(200)]
    table = Cells(title="Sales", headers=["Port", "Sales"], rows=rows, percent=[False, False])
    (piece,) = pieces_of(Material(language="en", tables=[table]), "One of them sold $77.0 million.")
    assert piece.text.splitlines()[2:] == ["Port 77x | 77040000", "(199 more rows)"]

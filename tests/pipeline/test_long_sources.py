"""Sources of which each call is shown only a part."""

from datetime import date

import pytest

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

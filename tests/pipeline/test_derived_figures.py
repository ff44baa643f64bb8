import pytest

from tests.stand_in import planned, prose, slide

LEAD = "{{801140 - 733215 | EUR 0}}"


@pytest.fixture
def brief(tmp_path):
    (tmp_path / "notes.md").write_text("The West sold 801,140 and the East 733,215.")
    return {"prompt": "A sales report", "sources": [tmp_path / "notes.md"]}


def unsupported(result):
    return [warning.message for warning in result.warnings if warning.message.startswith("Not found")]


def test_unreadable_calculation_goes_back_and_a_good_one_is_filled_in(brief, server, generate):
    replies = iter(["It led by {{801,140 - 733,215}}.", f"It led by {LEAD}."])
    server.on["write_paragraph"] = lambda request: {"text": next(replies)}
    result = generate(brief | {"outline": [{"paragraph": "The lead"}]})
    assert result.document.sections[0].elements[0].text == "It led by €67,925." and not unsupported(result)
    assert result.document.generation["plan"]["calculations"] == ["67925 = 801140 - 733215"]


def test_operand_that_stays_unshown_is_a_warning(brief, server, generate):
    server.on["write_paragraph"] = lambda request: {"text": "It led by {{801140 - 700001 | 0}}."}
    result = generate(brief | {"outline": [{"paragraph": "The lead"}]})
    assert unsupported(result) == ["Not found in the sources: 101,139; 700001"]


def test_result_survives_a_rewrite_for_length(brief, server, generate):
    def write(request):
        figure, words = ("€67,925", 90) if request.is_follow_up else (LEAD, 300)
        return {"text": f"It led by {figure}. {prose(1, words)}"}

    server.on["write_paragraph"] = write
    result = generate(brief | {"outline": [{"paragraph": "The lead", "words": 100}]})
    assert len(server.asked("write_paragraph")) == 2 and not unsupported(result)
    assert len(result.document.sections[0].elements[0].text.split()) == 94


def test_planner_calculates_in_titles_blocks_takeaways_and_notes(brief, server, generate):
    figures = planned("key_figures", "", text=f"{LEAD} | Lead\n801,140 | West")
    said = {"takeaway": "That is {{801140 / 733215 - 1 | percent 1}} more.", "notes": f"Stress the {LEAD}."}
    server.on["plan_deck"] = lambda request: {"title": "Sales", "deck": [slide(f"Ahead by {LEAD}", figures, **said)]}
    result = generate(brief | {"genre": "deck"})
    title, block = result.document.sections
    assert (title.elements[0].text, block.elements[0].items[0].value) == ("Ahead by €67,925", "€67,925")
    assert (block.takeaway, block.notes) == ("That is 9.3% more.", "Stress the €67,925.")
    assert not unsupported(result) and "{{" not in result.document.to_json()


def test_heading_of_a_report_is_checked_for_its_operands(brief, server, generate):
    sections = [planned("heading", "Ahead by {{801140 - 700001 | 0}}"), planned("paragraph", "The lead")]
    server.on["plan"] = lambda request: {"title": "Sales", "sections": sections}
    assert unsupported(generate(brief)) == ["Not found in the sources: 101,139; 700001"]


def test_braces_of_the_user_stay_text(brief, server, generate):
    server.on["write_paragraph"] = lambda request: {"text": "The template holds {{2 + 2}}."}
    result = generate(brief | {"outline": [{"paragraph": "Explain {{2 + 2}}"}]})
    assert result.document.sections[0].elements[0].text == "The template holds {{2 + 2}}."


def test_claim_with_a_derived_figure_reaches_the_result(brief, server, generate):
    server.on["write_paragraph"] = lambda request: {"text": f"The West led the East by {LEAD}."}
    server.on["check_claims"] = lambda request: {"claims": [{"n": 1, "verdict": "supported", "quotes": ["801,140"]}]}
    (claim,) = generate(brief | {"outline": [{"paragraph": "The lead"}]}).claims
    assert claim.text == "The West led the East by €67,925." and claim.verdict == "supported"

import json
import re

import pytest

from docgen.text import prose as measure
from docgen.writing.facts import Evidence
from tests.builders import kinds, outline, texts
from tests.stand_in import prose

FACTS = """In 2026 revenue was €5,430,560, up 19.2%. The route is 12,400 m long and has three bridges.
Ada said: “We would rather build fewer bicycles, and build them well.” It opened on 2026-03-15."""


@pytest.fixture
def sourced(tmp_path):
    (path := tmp_path / "facts.txt").write_text(FACTS, encoding="utf-8")
    return outline(1, sources=[path])


@pytest.mark.parametrize(
    ("language", "claim"),
    [
        *(
            ("en", text)
            for text in (
                "€5.4 million",
                "€5.43m",
                "about 5,400,000",
                "19%",
                "19.2 percent",
                "12.4 km",
                "3 bridges",
                "Q3 of 2026",
                "on 15 March",
            )
        ),
        *(("de", text) for text in ("5,4 Mio. €", "5.430.560 Euro", "19,2 %", "am 15.03.2026")),
        ("fr", "5 430 560 €"),
        ("zh", "收入543万，增长19.2%"),
        ("ar", "١٩٪"),
        ("en", '"we would rather build … and build them well"'),
    ],
)
def test_rounded_converted_and_localised_figures_raise_no_alarm(language, claim):
    assert Evidence([FACTS], language).unsupported(claim) == []


@pytest.mark.parametrize(
    "claim",
    [
        "5.5 million",
        "5.4 billion",
        "5,430,650",
        "21%",
        "19.3%",
        "3%",
        "2025",
        "12.4 m",
        "7",
        '"We would rather build more bicycles"',
    ],
)
def test_wrong_figure_or_quotation_is_caught(claim):
    assert Evidence([FACTS], "en").unsupported(f"It was {claim} then.") == [claim]


@pytest.mark.parametrize(
    ("language", "claim"),
    [
        ("en", "forty percent"),
        ("en", "three per cent"),
        ("en-GB", "Two hundred and fifty"),
        ("en", "seven million"),
        ("en", "five point six million"),
        ("en", "twenty-one"),
        ("en", "eight km"),
        ("de", "vierzig Prozent"),
        ("fr", "quarante pour cent"),
        ("es", "dos millones"),
    ],
)
def test_wrong_number_in_words_is_caught(language, claim):
    assert Evidence([FACTS], language).unsupported(f"— {claim}.") == [claim]


@pytest.mark.parametrize(
    ("language", "claim"),
    [
        ("en", "Up nineteen percent, to over five million, or five point four million."),
        ("en", "Twelve thousand four hundred metres, or twelve kilometres."),
        ("en", "One of two reasons is that millions of people, in their hundreds, ride at half a million places."),
        ("en", "In the twenty-first century, as in nineteen sixty-five, two-thirds ride twenty-four seven."),
        ("en", "One, two, three."),
        ("de", "Neunzehn Prozent mehr, also fünf Millionen. Ein Grund von vieren: Millionen fahren."),
        ("fr", "Dix-neuf pour cent, soit 19 pour cent : un vélo neuf."),
        ("it", "Il 19 per cento."),
        ("pl", "Forty."),
    ],
)
def test_true_number_in_words_and_figures_of_speech_raise_no_alarm(language, claim):
    assert Evidence([FACTS], language).unsupported(claim) == []


@pytest.mark.parametrize(
    "source",
    [
        "The firm has three hundred and twenty people, of whom forty per cent cycle.",
        "Die Firma hat dreihundertzwanzig Beschäftigte, von denen vierzig Prozent mit dem Rad kommen.",
        "L'entreprise compte trois cent vingt salariés, dont quarante pour cent viennent à vélo.",
    ],
)
def test_number_in_words_in_a_source_of_any_language_supports_its_digits(source):
    assert Evidence([source], "en").unsupported("Of 320 people 40% cycle, and 20% walk.") == ["20%"]


def test_wrong_number_gets_one_rewrite_and_is_then_reported(server, generate, sourced):
    server.on["write_paragraph"] = lambda request: {"text": "It rose 19%." if request.is_follow_up else "It rose 45%."}
    result = generate(sourced)
    assert (texts(result), result.warnings) == (["It rose 19%."], []) and "45%" in server.requests[1].text
    server.on["write_paragraph"] = lambda _: {"text": "It rose 45%."}
    (warning,) = generate(sourced).warnings
    assert (warning.kind, warning.section, len(server.asked("write_paragraph"))) == ("unsupported", "topic-0", 4)


def test_unsupported_number_is_in_the_runs_report(server, cli, sourced, tmp_path):
    server.on["write_paragraph"] = lambda _: {"text": "It rose 45%."}
    (tmp_path / "doc.json").write_text(json.dumps(sourced, default=str))
    cli("doc.json", "--base-url", server.url, "-f", "txt")
    assert "45%" in json.loads((tmp_path / "output/doc.run/report.json").read_text())["warnings"][0]["message"]


def test_background_source_informs_but_supplies_no_figures(server, generate, sourced):
    server.on["write_paragraph"] = lambda _: {"text": "It rose 19%. [@s1p1]"}
    result = generate(sourced | {"sources": [{"file": sourced["sources"][0], "role": "background"}]})
    assert "three bridges" in server.requests[0].text
    assert kinds(result) == {"unsupported", "citation"} and result.document.metadata.sources == []


def test_false_citation_is_removed_and_reported(server, generate, sourced):
    server.on["write_paragraph"] = lambda _: {"text": "True. [@s1p1] False. [@smith2020] Both. [s1p1, s9p9]"}
    result = generate(sourced)
    assert texts(result) == ["True. [@s1p1] False. Both. [@s1p1]"] and "smith2020, s9p9" in result.warnings[0].message
    assert [(passage.id, passage.source) for passage in result.document.metadata.sources] == [("s1p1", "facts.txt")]


def test_empty_source_gives_a_warning_and_no_references(server, generate, sourced):
    sourced["sources"][0].write_text("")
    server.on["write_paragraph"] = lambda _: {"text": "Made up. [@s1p1]"}
    result = generate(sourced)
    assert result.document.metadata.sources == [] and "facts.txt is empty" in result.warnings[0].message


def test_repeat_is_rewritten_in_the_later_section_or_reported(server, generate):
    same = prose("same", 40)
    server.on["*"] = lambda r: {"text": same} if r.hint != "Topic 1" and "repeated" not in r.task else None
    result = generate(outline(3))
    assert [text == same for text in texts(result)] == [True, False, False] and len(server.requests) == 4
    server.on["*"] = lambda _: {"text": same}
    assert [(warning.kind, warning.section) for warning in generate(outline(2)).warnings] == [("repeat", "topic-1")]


def test_summary_that_copies_the_body_is_rewritten_or_reported(server, generate):
    same = prose("same", 40)
    brief = {"outline": [{"heading": "Summary"}, {"paragraph": "In brief"}, {"heading": "Body"}, {"paragraph": "All"}]}
    server.on["*"] = lambda r: None if "repeated" in r.task else {"text": same}
    result = generate(brief)
    assert [text == same for text in texts(result)] == [False, True] and result.warnings == []
    server.on["*"] = lambda _: {"text": same}
    assert [(warning.kind, warning.section) for warning in generate(brief).warnings] == [("repeat", "in-brief")]


def test_conclusion_that_copies_the_summary_is_rewritten(server, generate):
    same = prose("same", 40)
    parts = ("Summary", "Body", "Conclusion")
    server.on["*"] = lambda r: None if "repeated" in r.task or r.hint == "On Body" else {"text": same}
    result = generate(
        {"outline": [entry for part in parts for entry in ({"heading": part}, {"paragraph": f"On {part}"})]}
    )
    assert [text == same for text in texts(result)] == [True, False, False] and result.warnings == []


@pytest.mark.parametrize(
    "sentences",
    [
        ["*Plop!* ", "Down went the frog."],
        ["**One. Two.** ", "Three."],
        ["See [Why? Because](https://example.org) here. ", "Run `a. B` now."],
        ["It is 2 * 3. ", "Or snake_case. ", "Or 4 * 5 and more_of_it."],
    ],
)
def test_sentences_are_never_cut_inside_markup(sentences):
    assert measure.sentences("".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Bei Dr. Neumann sind es 25 %. ", "Sie entscheidet am 13. Januar."],
        ["Das gilt z. B. Montags und im 3. Quartal. ", "Es waren 12. ", "Danach nicht."],
        ["It rose. ", "[](#a) shows it. ", "See [](#b). ", "Done."],
    ],
)
def test_titles_ordinals_and_references_do_not_move_a_sentences_end(sentences):
    assert measure.sentences("".join(sentences)) == sentences


def test_chinese_japanese_and_thai_are_measured_in_characters():
    assert [
        measure.length(text)
        for text in ("小兔子，找月亮。", "うさぎ and 月", "กระต่าย", "It's 3.5 well-made [@s1p1]", "छोटा खरगोश")
    ] == [6, 5, 6, 3, 2]


def test_rows_number_and_the_year_after_the_sources_in_a_date_raise_no_alarm():
    evidence = Evidence([FACTS], "en")
    assert evidence.unsupported("8 | Open on 15 March 2027\n9 | By March 15, 2027") == []
    assert evidence.unsupported("It opens on 15 March 2029, as planned in 2027.") == ["2029", "2027"]


def test_writer_reads_the_passages_in_their_order(server, generate, sourced):
    sourced["sources"][0].write_text("\n\n".join(f"Item{n} {prose(n, 40)} {'Topic. ' * n}" for n in range(12)))
    generate(sourced)
    assert re.findall(r"Item(\d+)", server.requests[0].text) == list(map(str, range(12)))


def test_name_of_a_form_is_not_ten_thousand():
    evidence = Evidence(["Item 10 names the directors."], "en")
    assert (evidence.unsupported("The 10-K names them."), evidence.unsupported("It has 10k staff.")) == ([], ["10k"])


def test_summary_may_repeat_a_sentence_of_the_body(server, generate):
    said = {"Body": prose(1, 60), "Gist": f"{prose(1, 10)} {prose(2, 30)}"}
    server.on["write_paragraph"] = lambda request: {"text": said[request.hint]}
    result = generate({"outline": [{"paragraph": "Gist", "depends_on": ["all"]}, {"paragraph": "Body"}]})
    assert (result.warnings, result.usage.calls) == ([], 2)


def test_one_unsupported_figure_does_not_spoil_the_others_of_its_section(server, generate, sourced):
    said = {"First": "Revenue was {{5430560 / 12 | EUR 0}} a month, from 77 shops.", "Next": "€452,547, from 77 shops."}
    server.on["write_paragraph"] = lambda request: {"text": said[request.hint]}
    entries = [{"paragraph": "First", "id": "a"}, {"paragraph": "Next", "id": "b", "depends_on": ["a"]}]
    assert [w.message for w in generate(sourced | {"outline": entries}).warnings] == [
        "Not found in the sources: 77"
    ] * 2

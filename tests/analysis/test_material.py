"""What the analyst is shown, and how its findings are cited."""

from docgen.llm.material import table_summaries
from docgen.sources.library import Library, SourceFile
from docgen.sources.readers import extract
from tests.analysis.exhibits import library_of
from tests.stand_in import planned

YEARS = range(2000, 2020)
WIDE = "\n".join(
    [
        ",".join(["Fare", *map(str, YEARS)]),
        *(",".join([f"Fare {n}", *(str((n + 3) ** 3 + year % 97) for year in YEARS)]) for n in range(40)),
        "",
        "* Counted by hand.",
    ]
).encode()


def test_footnote_is_shown_though_the_rows_do_not_fit_and_the_request_has_none_of_its_words():
    shown = Library([SourceFile("t.csv", extract("t.csv", WIDE))]).about_tables("fares", 1000)
    assert "Counted by hand" in shown[0].text
    assert any(passage.kind == "rows" for passage in shown)


def test_short_table_shows_all_its_labels_and_only_names_most_of_its_years():
    (summary,) = table_summaries(library_of(WIDE), "", 1)
    assert summary["profiles"][0][1] == [f"Fare {n}" for n in range(40)]
    assert (summary["further_columns"], summary["has_years_across"]) == (list(map(str, YEARS[4:])), True)


def test_free_text_is_named_and_shown_in_whole_sentences():
    comments = [f"I rode round for {n} minutes and was charged for every one of them" for n in range(20)]
    rows = [f"R{n},{n % 11},{comments[n // 5] if n % 5 == 0 else ''}" for n in range(100)]
    (summary,) = table_summaries(library_of("\n".join(["Id,Score,Comment", *rows]).encode()), "", 1)
    assert (summary["free_text"], summary["profiles"][2][1]) == (["Comment"], comments[:12])


def test_sentence_that_rests_on_a_finding_cites_its_table(server, generate, tmp_path):
    (tmp_path / "calls.csv").write_text("Port,Calls\n" + "Hull,3\nKiel,4\n" * 50)
    question = {"id": "all", "title": "Calls", "sql": "SELECT sum(Calls) AS Calls FROM calls"}
    server.on["ask_data"] = lambda _: {"questions": [question]}
    server.on["plan"] = lambda _: {"title": "Ports", "sections": [planned("paragraph", "Calls", findings=["all"])]}
    server.on["write_paragraph"] = lambda request: {"text": f"Ships called 350 times. [{request.find('(@s1t1)')}]"}
    result = generate({"prompt": "A report on ports", "sources": [tmp_path / "calls.csv"], "check": False})
    assert [cited.id for cited in result.document.metadata.sources] == ["s1t1"]
    assert "Title:" not in server.asked("ask_data")[0].text

import pytest

from tests.stand_in import planned

BY_REGION = "SELECT Region, sum(Sales) AS Sales, count(*) AS Orders FROM orders GROUP BY 1 ORDER BY 2 DESC"


def question(id, sql, **more):
    return {"id": id, "title": f"About {id}", "sql": sql, **more}


@pytest.fixture
def brief(tmp_path):
    rows = (f"Order {n:03},{('Lakes', 'Hills', 'Coast')[n % 3]},{n}.25" for n in range(300))
    (tmp_path / "orders.csv").write_text("\n".join(["Name,Region,Sales", *rows]))
    return {"prompt": "A sales report", "sources": [tmp_path / "orders.csv"]}


@pytest.fixture
def analyst(server):
    def ask(request):
        if "It failed" in request.text:
            return {"questions": [question("largest", "SELECT max(Sales) AS Largest FROM orders")]}
        first = [question("regions", BY_REGION, formats=["", "EUR 0"]), question("largest", "SELECT Sale FROM orders")]
        return {"questions": first}

    server.on["ask_data"] = ask
    server.on["plan"] = lambda request: {
        "title": "Sales",
        "sections": [
            planned("heading", "The coast leads"),
            planned("paragraph", "The largest order", id="text", findings=["largest", "unknown"]),
            planned("heading", "Details"),
            planned("chart", "Sales by region", findings=["regions"], show={"columns": ["Region", "Sales"], "rows": 2}),
            planned("key_figures", "At a glance", findings=["largest"]),
        ],
    }
    server.on["write_paragraph"] = lambda request: {"text": "The largest order came to 299.25."}


def test_plan_is_built_on_findings_and_exhibits_reuse_them(brief, analyst, server, generate):
    result = generate(brief)
    assert [request.module for request in server.requests] == [
        "ask_data",
        "ask_data",
        "plan",
        "write_paragraph",
        "check_claims",
    ]
    assert "Coast | €15075 | 100" in server.asked("plan")[0].text and result.warnings == []
    chart, figures = (section.elements[0] for section in result.document.sections[-2:])
    assert (chart.categories, [series.values for series in chart.series]) == (["Coast", "Hills"], [[15075, 14975]])
    assert (chart.origin.sql, chart.format.currency, figures.items[0].value) == (BY_REGION, "EUR", "299.25")


def test_model_sees_profiles_and_a_writer_only_its_own_findings(brief, analyst, server, generate):
    generate(brief)
    assert "300 distinct, 0.25 to 299.25" in server.asked("ask_data")[0].text
    assert not any("Order 150" in request.text for request in server.requests)
    (writing,) = server.asked("write_paragraph")
    assert "299.25" in writing.text and "15075" not in writing.text


def test_figure_that_no_finding_holds_is_reported(brief, analyst, server, generate):
    server.on["write_paragraph"] = lambda request: {"text": "The largest order came to 412.75."}
    assert [warning.kind for warning in generate(brief).warnings] == ["unsupported"]


@pytest.mark.parametrize("sql", ["SELECT Sale FROM orders", "SELECT 4000 AS Sales"])
def test_query_that_never_works_is_left_out_with_a_warning(sql, brief, server, generate):
    server.on["ask_data"] = lambda request: {"questions": [question("sales", sql)]}
    (warning,) = generate(brief).warnings
    assert (warning.kind, len(server.asked("ask_data"))) == ("data", 3) and "About sales" in warning.message


def test_document_says_what_the_data_cannot_answer(brief, server, generate):
    server.on["ask_data"] = lambda request: {"questions": [], "cannot_answer": ["The data hold no costs."]}
    result = generate(brief)
    assert result.document.sections[-1].elements[0].text == "The data hold no costs."
    assert [warning.kind for warning in result.warnings] == ["data"]


@pytest.mark.parametrize("kind", ["table", "chart"])
def test_exhibit_that_the_data_cannot_give_says_so(kind, brief, server, generate):
    server.on["choose_data"] = lambda request: {"sql": "", "missing": "The data hold no costs."}
    result = generate(brief | {"outline": [{kind: "Costs by region"}]}, formats=["txt"])
    assert "The data hold no costs." in result.files[0].data.decode()
    assert ([warning.kind for warning in result.warnings], len(server.asked("choose_data"))) == (["data"], 1)


def test_finding_that_does_not_fit_its_exhibit_is_asked_for_anew(brief, analyst, server, generate):
    unfit = planned("table", "Regions", findings=["regions"], show={"columns": ["Profit"]})
    server.on["plan"] = lambda request: {"title": "Sales", "sections": [unfit]}
    server.on["choose_data"] = lambda request: {"sql": BY_REGION}
    assert len(generate(brief).document.sections[0].elements[0].rows) == 3


def test_model_that_cannot_ask_gets_the_usual_findings(brief, server, generate):
    server.on["ask_data"] = lambda request: {"answer": 42}
    assert [warning.kind for warning in generate(brief).warnings] == ["data"]
    assert "Coast | 15075" in server.asked("plan")[0].text


def test_editing_an_outline_asks_nothing_of_the_data_again(brief, analyst, server, generate, tmp_path):
    outline = ["The largest order", "Other things"]
    generate(brief | {"outline": outline}, run_folder=tmp_path / "run")
    assert "299.25" in server.asked("write_paragraph")[0].text
    generate(brief | {"outline": [*outline, "One more thing"]}, run_folder=tmp_path / "run")
    assert len(server.asked("ask_data")) == 2


def test_long_table_of_prose_is_still_read(tmp_path, server, generate):
    rows = (f"{n},The pump on line {n} was loud all night and nobody came to look at it" for n in range(80))
    (tmp_path / "survey.csv").write_text("\n".join(["Id,Comment", *rows]))
    generate({"sources": [tmp_path / "survey.csv"], "outline": ["The pump"]})
    assert "was loud all night" in server.asked("write_paragraph")[0].text

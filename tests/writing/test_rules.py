"""What code alone says of a sentence, on tables of several shapes."""

import pytest

from docgen.claim import Claim
from docgen.roles.claims import Cells, Material, Stretch
from docgen.sources.model import Passage
from docgen.writing.claims.rules import rulings_on
from docgen.writing.facts import Evidence


def table(title, headers, *rows, percent=(), **more) -> Cells:
    return Cells(title=title, headers=headers, rows=rows, percent=[header in percent for header in headers], **more)


WIDE = table(
    "Shops",
    ["Shop", "Revenue 2022", "Revenue 2023", "Net profit 2023", "Margin", "Employees"],
    ["Leeds", 912_340, 1_048_770, 83_115, 0.0792, 27],
    ["York", 655_020, 601_480, -21_930, -0.0365, 19],
    ["New Malden", 310_900, 388_625, 46_210, 0.1189, 9],
    ["Total", 1_878_260, 2_038_875, 107_395, 0.0527, 55],
    percent=["Margin"],
    totals=frozenset([3]),
    source="shops.csv",
    sql="SELECT * FROM shops",
)
LONG = table(
    "Shipments",
    ["Year", "Country", "Product", "Units", "Returns"],
    [2022, "France", "Kettles", 4_120, 133],
    [2022, "France", "Toasters", 2_760, 81],
    [2022, "Spain", "Kettles", 3_305, 97],
    [2022, "Spain", "Toasters", 1_945, 64],
    [2023, "France", "Kettles", 4_738, 152],
    [2023, "France", "Toasters", 2_484, 73],
    [2023, "Spain", "Kettles", 3_871, 118],
    [2023, "Spain", "Toasters", 2_213, 59],
)
STATEMENT = table(
    "Income statement (in thousands)",
    ["Item", "FY2022", "FY2023"],
    ["Revenue", 48_210, 53_940],
    ["Operating costs", 41_380, 55_170],
    ["Operating profit", 6_830, -1_230],
)
MONTHS = table(
    "Visits",
    ["Month", "Visitors", "Conversion rate"],
    ["2024-01", 18_432, 0.021],
    ["2024-02", 17_205, 0.026],
    ["2024-03", 22_918, 0.034],
    percent=["Conversion rate"],
)
GERMAN = table(
    "Werke",
    ["Werk", "Umsatz 2023 (TEUR)", "Umsatz 2024 (TEUR)", "Gewinn 2024 (TEUR)", "Mitarbeiter"],
    ["Kassel", 12_480, 13_915, 842, 215],
    ["Ulm", 9_730, 8_954, -317, 164],
    ["Nord", 4_115, 5_270, 129, 73],
)
NUMBERED = table(
    "Gates", ["Gate", "Metric", "Value"], [11, "boardings", 5_873], [12, "boardings", 2_984], [13, "delays", 41]
)
NOTES = "The kitchen was rebuilt in May 2023 and cost 86,500 pounds. Waiting times fell after the move."


def check(*sentences: str, tables=(WIDE,), language="en", heading="", calculations=()) -> Claim:
    material = Material(
        language=language,
        tables=tables,
        passages=[Passage(id="s1p1", text=NOTES)],
        places={"s1p1": "notes.pdf, p. 2"},
        calculations=calculations,
    )
    return rulings_on(Stretch(section="body", heading=heading, sentences=sentences, material=material))[-1].claim


def cases(*groups):
    return [pytest.param(cells, text, id=text) for cells, *texts in groups for text in texts]


def verdict(cells: Cells, text: str) -> str:
    return check(text, tables=[cells], language="de" if cells is GERMAN else "en").verdict


TRUE = cases(
    (NUMBERED, "Gate 12 had 2,984 boardings."),
    (
        WIDE,
        "Leeds had revenue of **£1,048,770** in 2023 [@s1t1].",
        "In 2023, sales in Leeds were about 1.05 million.",
        "York lost £21,930 in 2023.",
        "New Malden has nine employees.",
        "The margin in New Malden was 11.9%.",
        "York's margin was -3.7%.",
        "Revenue in York fell by 8.2% in 2023.",
        "Revenue in Leeds rose 15% to 1,048,770 in 2023.",
        "In 2023, revenue in Leeds rose from 912,340 to 1,048,770.",
        "Revenue in York fell to 601,480 in 2023 from 655,020 in 2022.",
        "Leeds accounted for 51% of total revenue in 2023.",
        "Leeds has 8 more employees than York.",
        "In 2023 the revenue of Leeds was 2.7 times that of New Malden.",
        "Leeds and York have 27 and 19 employees respectively.",
        "Leeds has 27 employees, while York has 19.",
        "Leeds and York together had revenue of 1,650,250 in 2023.",
        "Total revenue grew by 8.6% between 2022 and 2023.",
        "The kitchen cost £86,500.",
        "Waiting times fell after the move.",
    ),
    (
        LONG,
        "France shipped 4,738 units of kettles in 2023.",
        "In 2022, Spain had 64 returns of toasters.",
        "Spain shipped 6,084 units in 2023.",
        "Units of kettles in France grew by 15% from 2022 to 2023.",
        "Total returns in 2023 were 402.",
    ),
    (
        STATEMENT,
        "Revenue was $53.9 million in 2023.",
        "Revenue rose from 48.2 to 53.9 million.",
        "The operating loss was 1.23 million in FY2023.",
        "Operating costs increased by 33% in 2023.",
    ),
    (
        MONTHS,
        "There were 22,918 visitors in March 2024.",
        "The conversion rate rose from 2.1% in January to 3.4% in March.",
        "Visitors fell by 6.7% in February.",
        "The conversion rate rose by 0.8 percentage points in March.",
    ),
    (
        GERMAN,
        "Kassel erzielte 2024 einen Umsatz von 13,9 Mio. Euro.",
        "Ulm machte 2024 einen Verlust von 317.000 Euro.",
        "Der Umsatz in Ulm ist von 9.730 TEUR auf 8.954 TEUR gesunken.",
        "Im Norden stieg der Umsatz 2024 um 28,1 %.",
        "Der Gesamtumsatz lag 2024 bei rund 28 Millionen Euro.",
        "Kassel hat 51 Mitarbeiter mehr als Ulm.",
    ),
)
FALSE = cases(
    (NUMBERED, "Gate 11 had 2,984 boardings."),
    (
        WIDE,
        "York had revenue of £1,048,770 in 2023.",
        "Leeds had revenue of 912,340 in 2023.",
        "Leeds had revenue of 1,048,770 in 2021.",
        "Leeds made a profit of 1,048,770 in 2023.",
        "York made a profit of 21,930.",
        "Leeds made a loss of 83,115.",
        "York has 9 employees.",
        "The margin in Leeds was 11.9%.",
        "Revenue in York grew by 8.2% in 2023.",
        "Revenue in York fell by 15% in 2023.",
        "Revenue in York rose from 655,020 to 601,480.",
        "Revenue in York rose from 601,480 to 655,020.",
        "Revenue in Leeds rose 25% to 1,048,770 in 2023.",
        "Leeds accounted for 61% of total revenue in 2023.",
        "York's revenue in 2023 was 447,290 higher than that of Leeds.",
        "Leeds and York have 19 and 27 employees respectively.",
        "Leeds has 19 employees, while York has 27.",
        "York led with revenue of 1,048,770, followed by Leeds with 601,480.",
        "Total revenue in 2023 was 1,048,770.",
        "The kitchen cost £96,500.",
        "York ranked first with £1,048,770.",
        "| York | 912,340 | 1,048,770 |",
        "We opened 340 lockers.",
    ),
    (
        LONG,
        "Spain shipped 4,738 units of kettles in 2023.",
        "France shipped 4,738 units of toasters in 2023.",
        "France shipped 4,738 units of kettles in 2022.",
        "Spain shipped 7,222 units in 2023.",
        "Units of toasters in France grew by 10% from 2022 to 2023.",
    ),
    (
        STATEMENT,
        "Revenue was $55.2 million in 2023.",
        "Revenue was $53.9 billion in 2023.",
        "Operating profit was 1.23 million in FY2023.",
    ),
    (
        MONTHS,
        "There were 22,918 visitors in February 2024.",
        "The conversion rate fell from 2.1% in January to 3.4% in March.",
        "Visitors rose by 6.7% in February.",
    ),
    (
        GERMAN,
        "Ulm erzielte 2024 einen Umsatz von 13,9 Mio. Euro.",
        "Ulm machte 2024 einen Gewinn von 317.000 Euro.",
        "Der Umsatz in Ulm ist von 9.730 TEUR auf 8.954 TEUR gestiegen.",
        "Im Norden stieg der Umsatz 2024 um 38 %.",
        "Kassel hat 164 Mitarbeiter.",
    ),
)
NO_ALARM = cases(
    (GERMAN, "Die Kosten sanken, der Umsatz in Kassel legte von 12.480 auf 13.915 TEUR zu."),
    (
        WIDE,
        "Ahead of York, the leader had revenue of 1,048,770.",
        "York trailed Leeds's 1,048,770 with 601,480.",
        "After a weak 2022, Leeds had revenue of 1,048,770.",
        "Since 2022, revenue in Leeds has risen to 1,048,770.",
        "Leeds had revenue of 1,048,770 in 2023, against 912,340 a year earlier.",
        "Leeds had revenue of 1,048,770 (51.4%), well ahead of York.",
        "Revenue in Leeds passed 1,000,000 in 2023.",
        "The two largest shops made up 81% of revenue.",
        "York's 19 employees brought in 601,480.",
        "Revenue per employee in Leeds was 38,843 in 2023.",
        "York should aim for revenue of 700,000.",
        "There are 3 reasons for this, as Table 14 shows.",
        "Profit in York was £21,930 in the red.",
        "York reduced total profit by £21,930.",
        "Leeds turned a loss into a profit of 83,115.",
        "York is second to Leeds with revenue of 601,480.",
        "Each worker in York brought in £31,657.",
        "Malden, unlike York, had revenue of 388,625.",
        "York's loss fell from 30,000 or more to 21,930.",
    ),
    (LONG, "Returns ranged from 59 to 152.", "Kettles made up 65% of units in 2023."),
    (STATEMENT, "Strong revenue could not cover costs of 55.2 million."),
)
NOT_PROVED = cases(
    (
        WIDE,
        "Hull had revenue of 1,048,770 in 2023.",
        "Leeds had debts of 83,115.",
        "York lost 21,930 because of a flood.",
        "York was the largest shop, with revenue of 601,480 in 2023.",
        "York had revenue of 601,480 in 2023, more than Leeds.",
        "Leeds has 27 employees and opened a second warehouse.",
        "Leeds did not have revenue of 1,048,770 in 2023.",
        "Revenue in Leeds rose by 1,048,770 in 2023.",
        "The garden cost £86,500.",
        "Morale is high.",
        "Waiting times rose after the move.",
    ),
    (LONG, "France shipped 4,738 units in 2023."),
    (MONTHS, "There were 22,918 visitors in 2024."),
)


@pytest.mark.parametrize(("cells", "text"), TRUE)
def test_true_sentence_is_supported(cells, text):
    assert verdict(cells, text) == "supported"


@pytest.mark.parametrize(("cells", "text"), FALSE)
def test_false_sentence_fails(cells, text):
    assert verdict(cells, text) in ("contradicted", "unsupported")


@pytest.mark.parametrize(("cells", "text"), NO_ALARM)
def test_true_sentence_in_other_words_raises_no_alarm(cells, text):
    assert verdict(cells, text) in ("supported", "unchecked")


@pytest.mark.parametrize(("cells", "text"), NOT_PROVED)
def test_true_figure_does_not_support_what_it_cannot_prove(cells, text):
    assert verdict(cells, text) != "supported"


ACCOUNTS = (
    table(
        "Cash flows",
        ["Item", "2024", "2023"],
        ["Depreciation", 412_300, 398_150],
        ["Stock", -57_420, 31_080],
        ["Interest paid", 96_710, 88_240],
    ),
    table("Note 9", ["Item", "2024", "2023"], ["Current", 61_200, 20_400], ["Deferred", 14_150, -95_700]),
    table("Results", ["Item", "2024", "2023"], ["Tax benefit", -75_350, 75_300]),
    table("Board", ["Director", "Fees", "Total"], ["Amara Obi", 41_500, 77_250], ["Jon Weiss", 38_000, 69_900]),
    table(
        "Options",
        ["Item", "Options", "Exercise price"],
        ["Outstanding", 804_500, 2.47],
        ["Exercisable", 311_200, 1.86],
    ),
    table("Degrees", ["Field", "1990 Number", "1990 Percent", "2020 Number"], ["Law", 615, 2.2, 1_990]),
)


@pytest.mark.parametrize(
    "text",
    [
        "The kitchen, part of the stock of buildings, took 86,500 in 2023.",
        "Interest in the new kitchen justified its price of 86,500.",
        "Audit fees were 86,500.",
        "Total: 86,500",
        "Tax benefit: 2024 -75,350; 2023 75,300; Change -150,650",
        "The options have an average exercise price of 2.47.",
        "Shares outstanding rose in 2024, to 86,500.",
        "Law went from 615 to 1,990.",
        "Leases: 2024 41,500; 2023 38,000",
    ],
)
def test_table_that_only_shares_a_word_with_a_sentence_does_not_contradict_it(text):
    assert not check("Depreciation and stock both moved.", text, tables=ACCOUNTS).has_failed


@pytest.mark.parametrize(
    ("text", "evidence"),
    [
        ("Depreciation was 86,500 in 2024.", "Depreciation, 2024: 412,300"),
        ("Interest paid came to 97,610 in 2024.", "Interest paid, 2024: 96,710"),
        ("Jon Weiss, a keen sailor, drew fees of 41,500.", "Jon Weiss, Fees: 38,000"),
    ],
)
def test_cell_that_a_sentence_names_contradicts_it_among_many_tables(text, evidence):
    claim = check(text, tables=ACCOUNTS)
    assert (claim.verdict, claim.evidence) == ("contradicted", evidence)


def test_passage_that_only_shares_a_date_does_not_contradict():
    assert check("Leases: 2022 4; 2023 77,100", tables=()).verdict == "unsupported"


def test_claim_gives_the_cell_its_source_and_its_query():
    assert check("York has **27** employees [@s1t1].") == Claim(
        text="York has 27 employees.",
        verdict="contradicted",
        evidence="York, Employees: 19",
        reason="27 belongs to another cell (Leeds, Employees: 27).",
        source="shops.csv",
        sql="SELECT * FROM shops",
        checked_by="code",
        section="body",
    )


def test_claim_gives_the_sentence_of_a_passage():
    claim = check("The kitchen cost £96,500.")
    assert (claim.evidence, claim.source) == (NOTES.partition(" Waiting")[0], "notes.pdf, p. 2")


def test_heading_and_sentence_before_supply_the_row():
    assert check("Revenue was 601,480 in 2023.").verdict == "unchecked"
    assert check("Revenue was 601,480 in 2023.", heading="York").verdict == "supported"
    assert check("York had a hard year.", "Its revenue was 601,480 in 2023.").verdict == "supported"


def test_figure_that_code_worked_out_is_supported():
    assert check("The index is 73,412.").verdict == "unsupported"
    assert check("The index is 73,412.", calculations=["73412.4 = 367062 / 5"]).verdict == "supported"


def test_invented_figures_do_not_support_each_other():
    assert check("Footfall rose from 7,100 to 8,520, up 20%.").verdict == "unsupported"


def test_odd_tables_and_sentences_are_unchecked():
    odd = [table("", []), table("Ragged", ["Shop", "Stock"], ["Leeds"], [None, float("nan")], [], ["York", "n/a", 3])]
    for text in ("", "Leeds, 2023-00, 1.2.3.4", "from to and", "Stock in Leeds is 0."):
        assert check(text, tables=odd).verdict == "unchecked"


def test_number_check_accepts_what_follows_from_the_figures_that_a_sentence_gives_or_names():
    shown = "Shops\nShop | Revenue 2022 | Revenue 2023\nLeeds | £912340 | £1048770\nYork | £655020 | £601480"
    evidence = Evidence([shown, "Members: 1,240 at first and 1,612 now."], "en")
    true = (
        "Leeds grew its revenue by 15% in 2023, to £447,290 more than York. Leeds had 63.6% of revenue in 2023. "
        "Members rose from 1,240 to 1,612, which is 372 or 30% more."
    )
    assert evidence.unsupported(true) == []
    wrong = "Revenue in Leeds grew by 25% in 2023. Members rose from 1,240 to 1,612, or by 472."
    assert evidence.unsupported(wrong) == ["25%", "472"]


def test_number_check_does_not_take_any_pair_of_cells_for_a_derivation():
    evidence = Evidence(["Shops\nShop | Revenue\nLeeds | 1048770\nYork | 601480\nHull | 388625"], "en")
    assert evidence.unsupported("Our largest customer gave 57.4% of revenue.") == ["57.4%"]


@pytest.mark.parametrize(
    ("title", "header", "amount"),
    [
        ("Zones", "Sales (CHF m)", "12.6bn"),
        ("Zones", "Sales, USD bn", "12,553 billion"),
        ("Zones in 2023, millions", "Sales", "12,553 million"),
        ("Zones (000's)", "Sales", "12.6 million"),
    ],
)
def test_a_scale_is_read_however_a_table_states_it(title, header, amount):
    zones = table(title, ["Zone", header], ["North", 12_553], ["South", 9_467])
    assert check(f"Sales in the North were {amount}.", tables=[zones]).verdict == "supported"
    assert check(f"Sales in the South were {amount}.", tables=[zones]).verdict == "contradicted"
    assert Evidence([f"{title}\nZone | {header}\nNorth | 12553"], "en").unsupported(f"It was {amount}.") == []

"""From a model's plan to a spreadsheet that LibreOffice recalculates."""

import io
import subprocess
import zipfile
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

import pytest
import yaml
from lxml import etree

import docgen
from tests.builders import ROOT, program, text_of, workbook

REQUESTS = {
    "budget": {"prompt": "A bakery's budget"},
    "loan": {"prompt": "A mortgage schedule"},
    "invoice": {"prompt": "Eine Rechnung", "language": "de"},
}
# The sheet and label of an input, its new value, and how the plan types the old and the new.
CHANGES = {
    "budget": ("Inputs", "Growth per month", -0.02, "| 1.5% |", "| -2.0% |"),
    "loan": ("Inputs", "Extra payment per month", 250, "| 0 {EUR 2}", "| 250 {EUR 2}"),
    "invoice": ("Rechnung", "Webdesign", 41.5, "| 23.5 |", "| 41.5 |"),
}


@pytest.fixture
def made(server, generate):
    def make(name, old="", new=""):
        plan = (Path(__file__).parent / "plans" / f"{name}.yaml").read_text(encoding="utf-8")
        server.on["plan"] = lambda _: yaml.safe_load(plan.replace(old, new))
        result = generate(REQUESTS[name], ["xlsx", "txt"])
        assert result.usage.calls == 1 and {warning.kind for warning in result.warnings} <= {"blank"}
        return result.files[0].data, result.files[1].data.decode()

    return make


def cell_beside(book, sheet, label):
    return next(row[1] for row in book[sheet].rows if row[0].value == label)


def without_results(data, change=None):
    """So that they must be calculated. `change` is a sheet's number, a cell's address and its new value."""
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out := io.BytesIO(), "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.startswith("xl/worksheets/sheet"):
                root = etree.fromstring(content)
                for cell in root.iter("{*}c"):
                    if cell.find("{*}f") is not None:
                        cell.remove(cell.find("{*}v"))
                    elif change and (name, cell.get("r")) == (f"xl/worksheets/sheet{change[0]}.xml", change[1]):
                        cell.find("{*}v").text = str(change[2])
                content = etree.tostring(root)
            target.writestr(name, content)
    return out.getvalue()


def saved_by_libreoffice(files, folder):
    paths = [folder / f"{number}.xlsx" for number in range(len(files))]
    for path, data in zip(paths, files, strict=True):
        path.write_bytes(data)
    command = [program("soffice"), f"-env:UserInstallation={folder.as_uri()}/profile", "--headless"]
    subprocess.run([*command, "--convert-to", "xlsx", "--outdir", folder / "out", *paths], check=True, timeout=180)
    return [(folder / "out" / path.name).read_bytes() for path in paths]


def results(data):
    values, cells = workbook(data, data_only=True), (cell for s in workbook(data) for row in s.rows for cell in row)
    places = [(cell.parent.title, cell.coordinate) for cell in cells if cell.data_type == "f"]
    return {(sheet, address): values[sheet][address].value for sheet, address in places}


def plotted(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    charts = [etree.fromstring(archive.read(n)) for n in sorted(archive.namelist()) if n.startswith("xl/charts/chart")]
    return [float(value.text) for chart in charts for value in chart.iterfind(".//{*}val//{*}v")]


def as_any_locale_shows(value):
    """A figure within a sentence takes the separators of the reader's system."""
    if isinstance(value, str):
        return value.replace(",", ".")
    return pytest.approx(value, abs=1e-6) if isinstance(value, int | float) else value


@pytest.mark.parametrize("name", REQUESTS)
def test_libreoffice_gives_the_printed_values_and_follows_a_changed_input(name, made, tmp_path):
    sheet, label, value, old, new = CHANGES[name]
    (first, _), (changed, _) = made(name), made(name, old, new)
    book = workbook(first)
    change = book.sheetnames.index(sheet) + 1, cell_beside(book, sheet, label).coordinate, value
    saved = saved_by_libreoffice([without_results(first), without_results(first, change)], tmp_path)
    assert results(first) != results(changed) and (name == "invoice" or plotted(first) != plotted(changed))
    for ours, theirs in zip((first, changed), saved, strict=True):
        calculated = {at: v.replace(",", ".") if isinstance(v, str) else v for at, v in results(theirs).items()}
        assert calculated == {place: as_any_locale_shows(value) for place, value in results(ours).items()}
        assert plotted(theirs) == pytest.approx(plotted(ours), abs=1e-6)


def test_loan_is_repaid_to_the_cent_as_decimal_arithmetic_has_it(made):
    def cents(amount):
        return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)

    balance, rate, total = Decimal(320000), Decimal("0.0385") / 12, 0
    payment = cents(balance * rate / (1 - (1 + rate) ** -360))
    for _ in range(360):
        total += (interest := cents(balance * Decimal("0.0385") / 12))
        balance += interest - payment
    data, text = made("loan")
    assert f"€{payment:,}" in text and f"€{total:,}" in text
    last = list(workbook(data, data_only=True)["Schedule"].values)[-2]
    assert (last[0], last[-1]) == (360, 0)


def test_invoice_is_rounded_line_by_line_and_its_terms_quote_the_total(made):
    data, text = made("invoice")
    assert "854,13\xa0€" in text and text.count("4.349,53\xa0€") == 2
    assert "4349.53" in text_of(data, "xlsx").split("\n")


def test_summary_is_first_and_only_inputs_are_marked_and_typed(made):
    book = workbook(made("budget")[0])
    assert book.sheetnames == ["Summary", "Inputs", "Profit", "Cash"]
    cells = [cell for sheet in book for row in sheet.rows for cell in row if cell.value is not None]
    marked = [cell for cell in cells if "Input" in cell.style]
    assert marked == [cell for cell in cells if cell.data_type in "nd"]
    assert (len(marked), {cell.parent.title for cell in marked}) == (13, {"Inputs"})
    assert cell_beside(book, "Inputs", "Month of purchase").number_format == "General"


def test_long_schedule_keeps_its_header_in_sight_and_prints_upright(made):
    sheet = workbook(made("loan")[0])["Schedule"]
    assert sheet.freeze_panes and sheet.print_title_rows and sheet.page_setup.orientation == "portrait"
    assert not sheet.auto_filter.ref  # sorting would tear rows from those that they read


def test_example_of_the_manual_calculates_without_a_model():
    manual = (ROOT / "docs" / "workbooks.md").read_text(encoding="utf-8")
    result = docgen.generate(yaml.safe_load(manual.split("```yaml")[1].split("```")[0]), formats=["xlsx"])
    data = result.files[0].data
    assert not result.warnings and plotted(data) == [1960, 880]
    assert [value for (sheet, _), value in results(data).items() if sheet == "Summary"] == [2840]


def test_plan_that_is_saved_as_a_brief_keeps_its_formulas(made, server, cli):
    expected = results(made("loan")[0])
    status, path, _ = cli("plan", "-p", "A mortgage schedule", "--base-url", server.url)
    assert (status, cli(path.strip(), "--base-url", server.url, "--format", "xlsx")[0]) == (0, 0)
    assert results(next(Path().rglob("*.xlsx")).read_bytes()) == expected


def test_invoice_waits_for_a_missing_price_and_calculates_once_it_is_typed(made, tmp_path):
    data, text = made("invoice", "| 780 |", "| [[Preis]] |")
    book = workbook(data)
    next(cell for row in book.active.rows for cell in row if "[Preis]" in str(cell.value)).value = 780
    book.save(filled := io.BytesIO())
    (saved,) = saved_by_libreoffice([filled.getvalue()], tmp_path)
    assert "Bitte überweisen Sie […] bis" in text and 4349.53 in results(saved).values()

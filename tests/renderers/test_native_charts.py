"""Charts in the files: native in Office, and tables in text."""

import io
import subprocess
import zipfile

import pytest
from lxml import etree
from openxml_audit import OpenXmlValidator, ValidationSeverity

import docgen
from docgen.renderers.office.ooxml import NAMESPACES
from tests.builders import FORMATS, deck, document, paragraph, program, rendered, text_of, workbook
from tests.renderers.chart_gallery import COUNTRIES, GALLERY, QUARTERS, chart_of, months
from tests.renderers.test_chart_layout import random_chart

each_office_format = pytest.mark.parametrize("format", ["docx", "pptx", "xlsx"])
BRIDGE = chart_of("waterfall", "ABCDE", {"Profit": [10, -25, None, 20, 5]})


def charts_in(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return [etree.fromstring(archive.read(name)) for name in archive.namelist() if "/charts/chart" in name]


def found(section, format, path):
    (space,) = charts_in(rendered(document(section), format))
    return space.xpath(path, namespaces=NAMESPACES)


@each_office_format
def test_every_kind_passes_the_schema_and_no_legend_covers_its_plot(format, tmp_path):
    (path := tmp_path / f"all.{format}").write_bytes(rendered(document(*GALLERY), format))
    assert [str(e) for e in OpenXmlValidator().validate(path).errors if e.severity is ValidationSeverity.ERROR] == []
    spaces = charts_in(path.read_bytes())
    assert len(spaces) == len(GALLERY)
    assert {legend.find("{*}overlay").get("val") for space in spaces for legend in space.iter("{*}legend")} == {"0"}


@pytest.mark.parametrize("format", FORMATS)
def test_random_charts_render(format):
    assert rendered(document(*map(random_chart, range(300, 320))), format)


@each_office_format
@pytest.mark.parametrize(
    ("kind", "path"),
    [
        ("horizontal_bar", "//c:barChart[c:barDir/@val='bar']/../c:catAx//c:orientation[@val='maxMin']"),
        ("stacked_bar", "//c:barChart[c:grouping/@val='stacked'][c:overlap/@val=100]"),
        ("area", "//c:areaChart[c:grouping/@val='stacked']"),
        ("scatter", "//c:scatterChart[count(c:ser)=1][.//c:xVal//c:v='4.0']/../c:valAx[.//a:t='Cost']"),
        ("combo", "//c:valAx[c:axId/@val=//c:lineChart/c:axId/@val][c:axPos/@val='r'][c:delete/@val=0]"),
    ],
)
def test_kind_is_native(format, kind, path):
    assert len(found(chart_of(kind, QUARTERS, {"Sales": [4, 5, 6, 7], "Cost": [1, 2, 3, 2]}), format, path)) == 1


@each_office_format
def test_labels_have_real_number_formats_of_their_own_size(format):
    section = chart_of("bar", "ABC", {"": [2.3e6, 1.1e6, 450e3]}, format="EUR")
    assert found(section, format, "//c:dLbls//c:numFmt/@formatCode") == ['"€"#,##0,"K"', '"€"#,##0.0,,"M"']
    assert found(section, format, "//c:valAx/c:delete/@val") == ["1"]


@each_office_format
def test_months_are_thinned_and_keep_their_axis(format):
    section = chart_of("bar", months(48), {"": list(range(1000, 1048))})
    assert found(section, format, "//c:tickLblSkip/@val") in (["4"], ["6"])
    assert found(section, format, "//c:delete/@val") == ["0", "0"]


@pytest.mark.parametrize("format", ["docx", "xlsx"])
def test_highlight_mutes_the_other_bars(format):
    section = chart_of("bar", "ABC", {"": [1, 2, 3]}, highlight=["B"])
    assert found(section, format, "//c:ser/c:spPr//a:srgbClr/@val") == ["1F6FA8"]
    assert found(section, format, "//c:dPt/c:idx/@val") == ["0", "2"]


def test_small_slices_are_summed_by_a_formula_and_the_data_keep_them_all():
    section = chart_of("pie", "ABCD", {"": [60, 37, 2, 1]})
    chart = next(shape.chart for shape in deck(rendered(document(section), "pptx")).slides[1].shapes if shape.has_chart)
    assert list(chart.plots[0].categories) == ["A", "B", "Other"] and chart.series[0].values == (60, 37, 3)
    sheet = workbook(chart.part.chart_workbook.xlsx_part.blob).active
    assert sheet["A5"].value == "D" and sheet["E4"].value.startswith("=SUM(")


def test_workings_recalculate_to_what_the_charts_hold_and_follow_a_changed_cell(tmp_path):
    def sections(change):
        return (
            chart_of("waterfall", "ABCDE", {"Profit": [30, change, None, 5, None]}, "Bridge"),
            chart_of("stacked_bar", "AB", {"a": [1, change], "b": [3, 5]}, "Mix", format="percent"),
            chart_of("pie", "ABCD", {"": [60, 37, 2, 1]}, "Pie"),
            chart_of("area", "AB", {"a": [1, 2], "b": [3, 5]}, "Area", highlight=["A"]),
        )

    book = workbook(rendered(document(*sections(7)), "xlsx"))
    for name in ("Bridge", "Mix"):
        book[name]["B3"] = -55
    book.save(path := tmp_path / "changed.xlsx")
    command = [program("soffice"), f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
    subprocess.run([*command, "--convert-to", "xlsx", "--outdir", tmp_path / "out", path], check=True, timeout=180)
    calculated = workbook((tmp_path / "out" / path.name).read_bytes(), data_only=True)
    references = [
        reference
        for space in charts_in(rendered(document(*sections(-55)), "xlsx"))
        for reference in space.iter("{*}numRef")
        if reference.findtext("{*}f").startswith("'_")
    ]
    assert len(references) == 14
    for reference in references:
        name, cells = reference.findtext("{*}f").rsplit("!", 1)
        values = [cell.value for (cell,) in calculated[name.strip("'")][cells.replace("$", "")]]
        assert values == pytest.approx([float(value.text) for value in reference.iter("{*}v")])


def test_text_has_the_figures_in_their_formats_with_totals_and_shares():
    mix = chart_of("stacked_bar", ["Q1"], {"a": [30], "b": [90]}, format="percent")
    combo = chart_of("combo", ["Q1"], {"Sales": [1200], "Margin": ([0.079], "percent")}, format="EUR")
    text = " ".join(text_of(rendered(document(BRIDGE, mix, combo), "md"), "md").split())
    assert all(row in text for row in ("C -15", "Q1 30 25% 90 75%", "Q1 €1,200 7.9%"))


@pytest.mark.parametrize("format", FORMATS)
def test_chart_without_data_is_its_title(format):
    files = docgen.render(document(paragraph("Above"), chart_of("line", [], {}, "Returns are not recorded")), format)
    assert "Returns are not recorded" in text_of(files[0].data, format) and files.warnings == []


@pytest.mark.parametrize(
    ("section", "message"),
    [
        (chart_of("pie", "AB", {"": [1, -1]}), "a pie needs"),
        (chart_of("waterfall", "AB", {"a": [1, 2], "b": [1, 2]}), "a waterfall needs"),
        (chart_of("combo", "AB", {"": [1, 2]}), "a combo needs"),
        (chart_of("scatter", "AB", {"": [1, 2]}), "a scatter needs"),
        (chart_of("area", "AB", {"a": [1, -2], "b": [1, 2]}), "cannot be stacked"),
        (chart_of("bar", "AB", {"": [None, None]}), "shown as a table"),
        (chart_of("stacked_bar", "AB", {"a": [1e308, 1], "b": [1e308, 1]}), "shown as a table"),
        (chart_of("bar", "AB", {"": [1, 2]}, highlight=["Z"]), '"Z" to highlight'),
    ],
)
def test_what_cannot_be_drawn_as_asked_warns(section, message):
    (warning,) = docgen.render(document(section), FORMATS).warnings
    assert warning.kind == "chart" and message in warning.message


@pytest.mark.parametrize(("format", "message"), [("pptx", "too many categories"), ("pdf", "shown as a table")])
def test_more_names_than_a_page_holds_warn(format, message):
    section = chart_of("horizontal_bar", COUNTRIES * 8, {"": list(range(112))})
    assert [message in warning.message for warning in docgen.render(document(section), format).warnings] == [True]


@each_office_format
def test_grouped_rows_name_their_series_in_labels_with_true_minus_signs(format):
    section = chart_of("horizontal_bar", "AB", {"Before": [14, 3], "After": [140, -4]})
    assert found(section, format, "//c:legend") == []
    assert found(section, format, "//c:dLbl[c:showSerName/@val=1]/c:idx/@val") == ["0", "0"]
    assert found(section, format, "//c:ser[2]/c:dLbls/c:numFmt/@formatCode") == ['#,##0;"−"#,##0']


@pytest.mark.parametrize(("format", "count"), [("pptx", 1), ("xlsx", 0)])
def test_loss_has_its_own_colour_unless_a_changed_input_could_make_it_a_gain(format, count):
    assert len(found(chart_of("bar", "AB", {"": [4, -2]}), format, "//c:dPt")) == count


@each_office_format
def test_stacks_have_totals_that_the_legend_leaves_out(format):
    stacks = chart_of("stacked_bar", "AB", {"a": [23, 1], "b": [23, 25]})
    assert [float(v) for v in found(stacks, format, "//c:lineChart/c:ser[c:dLbls]/c:val//c:v/text()")] == [46, 26]
    assert found(stacks, format, "//c:legendEntry/c:idx/@val") == ["2"]

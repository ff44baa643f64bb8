import re

import pytest

import docgen

HEADERS = "customerID,Year,Region,Interest rate,Unit price,yield_x,Revenue"


@pytest.fixture
def profile(tmp_path):
    def make(headers):
        rows = [
            dict(zip(HEADERS.split(","), values, strict=True))
            for n in range(90)
            for values in [(5000 + n, 2024 - n % 3, ("Lakes", "Hills")[n % 2], 2 + n % 5, 9.5, n / 100, 10.25)]
        ]
        lines = [headers, *(",".join(str(row[header]) for header in headers.split(",")) for row in rows)]
        (tmp_path / "loans.csv").write_text("\n".join(lines))
        result = docgen.generate({"prompt": "A report on this data", "sources": [tmp_path / "loans.csv"]})
        assert result.warnings == []
        return [element for section in result.document.sections for element in section.elements]

    return make


def test_profile_has_headline_figures_the_trend_and_the_leaders(profile):
    figures, trend, leaders = profile(HEADERS)
    assert (figures.items[0].label, figures.items[0].value) == ("Revenue", "922.5")
    assert (trend.categories, trend.series[0].values) == (["2022", "2023", "2024"], [307.5] * 3)
    assert (leaders.title, leaders.categories) == ("Revenue by Region", ["Hills", "Lakes"])


@pytest.mark.parametrize("headers", [HEADERS, HEADERS.removesuffix(",Revenue"), "customerID,Year,Region"])
def test_ids_rates_and_years_are_never_summed(headers, profile):
    summed = {name for element in profile(headers) for name in re.findall(r'sum\("(.*?)"\)', element.origin.sql)}
    assert summed == {"Revenue"} & set(headers.split(","))

"""Every kind of chart, with the cases that are hard to draw."""

import math
import random

from docgen.document import Document
from docgen.renderers.book.compose import compose
from docgen.renderers.job import RenderJob
from docgen.renderers.themes import derive
from tests.builders import document, section

MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
QUARTERS = ["Q1", "Q2", "Q3", "Q4"]
COUNTRIES = [
    "United States",
    "Germany",
    "Austria",
    "Brazil",
    "France",
    "United Kingdom",
    "Venezuela",
    "Sweden",
    "Canada",
    "Ireland",
    "Belgium",
    "Denmark",
    "Switzerland",
    "Mexico",
]
PRODUCTS = [
    "Original Frankfurter grüne Soße in the family jar of twelve hundred grams",
    "Thüringer Rostbratwurst",
    "Raclette Courdavault",
    "Louisiana Fiery Hot Pepper Sauce",
    "Tarte au sucre",
    "Jack's New England Clam Chowder",
]


def months(count, partial=False):
    names = [f"{MONTH_NAMES[index % 12]} {2022 + index // 12}" for index in range(count)]
    return [*names[:-1], names[-1] + "*" * partial]


def chart_of(kind, categories, series, title="Chart", **more):
    """A series is its values, or a pair of them and its format."""
    listed = [
        {"name": name, "values": given[0], "format": given[1]}
        if isinstance(given, tuple)
        else {"name": name, "values": given}
        for name, given in series.items()
    ]
    return section("chart", kind=kind, title=title, categories=list(categories), series=listed, **more)


def _trend(count, start, growth, seed=0):
    noise = random.Random(seed)
    return [
        round(start * (1 + growth * at + 0.12 * math.sin(at / 2) + noise.uniform(-0.08, 0.08)), 2)
        for at in range(count)
    ]


_REGIONS = {"North": [420, 460, 510, 580], "South": [310, 290, 330, 360], "Export": [120, 180, 210, 20]}
_BRIDGE = ["2024", "Price", "Volume", "Raw materials", "Gross", "Wages", "Write-down", "Tax credit", "2025"]
_FALLING = [round(2.45e6 * 0.72**rank) for rank in range(len(COUNTRIES))]

GALLERY = [
    chart_of(
        "bar",
        ["2022", "2023", "2024", "2025*"],
        {"Revenue": [1.84e6, 2297200.86, 2.91e6, 640e3]},
        "Revenue by year",
        format="EUR",
    ),
    chart_of(
        "bar",
        months(48, True),
        {"Revenue": [*_trend(47, 52e3, 0.03), 31e3]},
        "Revenue by month",
        format="USD",
        highlight=["Mar 2025"],
    ),
    chart_of("bar", QUARTERS, {"Plan": [42, 38, -12, 55], "Actual": [47.5, 31, -26, 61]}, "Result", highlight=["Q3"]),
    chart_of(
        "horizontal_bar",
        PRODUCTS,
        {"Profit": [141396, 80368, 71155, 4682, -17725, -47234]},
        "Profit by product",
        format="USD",
        highlight=["Tarte au sucre"],
    ),
    chart_of("bar", COUNTRIES, {"Sales": _FALLING}, "Sales by country", format="EUR", highlight=["Germany", "Austria"]),
    chart_of("stacked_bar", QUARTERS, _REGIONS | {"Returns": [-80, -90, -60, -110]}, "Units by region"),
    chart_of("stacked_bar", QUARTERS, _REGIONS, "Mix of regions", format="percent", highlight=["South"]),
    chart_of("stacked_bar", PRODUCTS[:4], _REGIONS, "Units by product"),
    chart_of(
        "line",
        months(23, True),
        {"Revenue": [*_trend(22, 31e3, 0.11), 18e3]},
        "Revenue",
        format="USD",
        highlight=["Oct 2023"],
    ),
    chart_of(
        "line",
        months(48),
        {name: _trend(48, 3 + at / 4, 0.012 - at / 500, at) for at, name in enumerate(COUNTRIES[:7])},
        "Price of a burger",
        format="USD",
        highlight=["Brazil"],
    ),
    chart_of(
        "line",
        MONTH_NAMES,
        {"2024": _trend(12, 0.07, 0.01), "2025": [*_trend(9, 0.09, -0.15, 2), None, None, None]},
        "Margin",
        format="percent",
    ),
    chart_of("area", months(36, True), {"Subscribers": _trend(36, 8e5, 0.06)}, "Subscribers", highlight=["Jun 2023"]),
    chart_of(
        "area",
        map(str, range(2012, 2026)),
        {name: _trend(14, 40 - 12 * at, at / 9, at) for at, name in enumerate(("Gas", "Wind", "Solar"))},
        "Power, TWh",
    ),
    chart_of(
        "combo",
        months(12),
        {"Sales": _trend(12, 2e5, 0.05), "Margin": (_trend(12, 0.12, -0.02, 3), "percent")},
        "Sales and margin",
        format="EUR",
    ),
    chart_of(
        "combo",
        QUARTERS,
        {"Profit": [120, -45, 80, 160], "Growth": ([0.04, -0.11, 0.02, 0.09], "percent")},
        "Profit and growth",
        highlight=["Q2"],
    ),
    chart_of(
        "scatter",
        COUNTRIES,
        {"Income per head": (_trend(14, 14e3, 0.3, 5), "USD"), "Price": (_trend(14, 3, 0.1, 6), "USD")},
        "Richer is dearer",
        highlight=["Sweden"],
    ),
    chart_of(
        "scatter",
        ["0", "0.1", "0.2", "0.3", "0.5", "0.8"],
        {"Profit per order": [67, 96, 25, -46, -310, -102]},
        "Profit by discount",
        format="USD",
    ),
    chart_of(
        "waterfall",
        _BRIDGE,
        {"Profit": [1.2e6, 640e3, 310e3, -820e3, None, -540e3, -1.25e6, 180e3, -280e3]},
        "From last year's profit to this year's loss",
        format="EUR",
    ),
    chart_of(
        "waterfall",
        ["Last year", *PRODUCTS[1:], "This year"],
        {"Units": [900, 140, -60, 210, -330, 45, None]},
        "Units",
        highlight=["Tarte au sucre"],
    ),
    chart_of("pie", COUNTRIES, {"Sales": _FALLING}, "Share of sales", format="EUR"),
    chart_of(
        "pie",
        ["Retail", "Trade", "Online"],
        {"Share": [0.52, 0.3, 0.18]},
        "Channels",
        format="percent",
        highlight=["Online"],
    ),
    chart_of("bar", ["東京都", "大阪府", "القاهرة الكبرى", "תל אביב (2)"], {"売上": [82, 64, 41, 12]}, "Scripts"),
]


def composed(section, language="en"):
    """As the renderers get it."""
    source = Document.model_validate(document(section, language=language))
    [(book, _)] = compose(source, RenderJob(derive("report", {})))
    return book.blocks[-1]

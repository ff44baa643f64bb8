import re

import pytest

from docgen.mcp.paging import PAGE
from tests.mcp.agents import BY_REGION, first_id
from tests.sources.test_accounts import SECTIONS

pytestmark = pytest.mark.anyio


async def all_pages(agent, tool, **arguments):
    pages = [await agent(tool, **arguments)]
    while more := re.search(r"offset=(\d+)\.\)$", pages[-1]):
        pages.append(await agent(tool, offset=int(more[1]), **arguments))
    return pages


async def test_long_source_comes_whole_in_pages_of_bounded_size(agent, root):
    (root / "long.txt").write_text("\n\n".join(f"Item {n} is {'much ' * 40}wanted." for n in range(300)))
    pages = await all_pages(agent, "read_sources", sources="long.txt")
    assert len(pages) > 3 and max(map(len, pages)) < PAGE + 100
    assert re.findall(r"Item (\d+)", "".join(pages)) == list(map(str, range(300)))


async def test_value_longer_than_a_page_is_divided_and_each_page_has_the_header(agent):
    sql = "SELECT repeat('z', 40000) AS Long FROM sales LIMIT 1"
    pages = await all_pages(agent, "query", sql=sql, sources=["sales.csv"])
    assert "".join(pages).count("z") == 40000
    assert all(page.startswith("Long\n") and len(page) < PAGE + 100 for page in pages)


async def test_long_table_is_profiled_and_short_one_listed(agent, root):
    (root / "few.csv").write_text("Name,Age\nAda,36\n")
    reply = await agent("read_sources", sources=["*.csv"])
    assert "Table sales: 96 rows" in reply and "48 distinct, 2024-01-01 to 2024-12-28" in reply
    assert "Ada | 36" in reply and "2024-06-10" not in reply


async def test_full_table_is_named_only_where_it_can_be_queried(agent, root):
    (root / "accounts.csv").write_text(SECTIONS)
    reply = await agent("read_sources", sources=["*.csv"])
    assert re.findall(r"\w+_full", reply) == ["accounts_full"]
    sql = """SELECT "Item" FROM accounts_full WHERE "Row kind" = 'total' AND "2025" = 7491"""
    assert "Total costs" in await agent("query", sql=sql, sources=["accounts.csv"])


async def test_id_does_not_depend_on_the_other_sources(agent, root):
    (root / "a.txt").write_text("Something else.")
    alone = first_id(await agent("search", words="depot", sources=["notes.md"]))
    assert first_id(await agent("search", words="depot", sources=["."])) == alone


async def test_changed_file_is_read_again(agent, root):
    await agent("query", sql=BY_REGION, sources=["sales.csv"])
    (root / "sales.csv").write_text("Region,Sales\nWest,5\n")
    assert await agent("query", sql=BY_REGION, sources=["sales.csv"]) == "Region | Sales\nWest | 5"


async def test_empty_answers_and_cut_ones_say_so(agent):
    assert "no rows" in await agent("query", sql="FROM sales WHERE false", sources=["."])
    assert "No passage" in await agent("search", words="zebra", sources=["."])
    assert "first 500 rows" in await agent("query", sql="SELECT a.Sales FROM sales a, sales b", sources=["."])


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("query", {"sql": "FROM orders", "sources": ["."]}, "The tables in `sources` are sales."),
        ("query", {"sql": "FROM sales", "sources": ["notes.md"]}, "List the files that hold the tables"),
        ("query", {"sql": " ", "sources": ["."]}, "Give one SELECT"),
        ("query", {"sql": "FROM sales", "source": ["."]}, 'Did you mean "sources"?'),
        ("query", {"sql": "FROM sales"}, "sources is missing"),
        ("read_sources", {"sources": ["sale.csv"]}, 'Did you mean "sales.csv"?'),
        ("read_sources", {"sources": [""]}, "Name a file"),
        ("read_sources", {"sources": ["a\0b"]}, "null character"),
        ("read_sources", {"sources": ["a" * 5000]}, "too long"),
        ("read_sources", {"sources": ["notes.md"], "offset": 99}, "Start from 0"),
        ("list_files", {"path": "data"}, 'List "."'),
        ("list_files", {"path": "**.csv"}, "data/**/*.csv"),
    ],
)
async def test_error_says_what_to_change(agent, tool, arguments, advice):
    assert advice in await agent.refused(tool, **arguments)

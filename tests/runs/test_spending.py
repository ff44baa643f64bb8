import threading

import anyio
import pytest

import docgen
from docgen.errors import CapReached
from docgen.runs.budget import Budget, Caps, Priority, SharedLedger, Spend
from docgen.runs.store import FolderStore
from tests.builders import kinds, outline, texts

ILLUSTRATED = {"outline": [{"image": "a fox"}, {"image": "an owl"}, *outline(6)["outline"]]}


@pytest.fixture
def priced(server):
    return docgen.Endpoint(base_url=server.url, model="stand-in", price=docgen.Price(input=100, output=100))


def test_cap_on_calls_holds_with_calls_in_flight(server, generate):
    server.delay = 0.05
    result = generate(outline(20), max_calls=7)
    assert len(server.requests) == result.usage.calls == len(texts(result)) - len(result.errors) == 7
    assert "--max-calls" in result.errors[0].message


def test_caps_on_cost_and_tokens_are_never_passed(server, generate, priced):
    server.delay = 0.02
    by_cost, by_tokens = generate(outline(30), writer=priced, max_cost=0.6), generate(outline(30), max_tokens=6000)
    assert 0.3 < by_cost.usage.cost <= 0.6 and by_cost.errors
    assert 3000 < by_tokens.usage.input_tokens + by_tokens.usage.output_tokens <= 6000 and by_tokens.errors


def test_searches_narrow_before_any_text_is_dropped(server, generate):
    result = generate(ILLUSTRATED, max_calls=18)
    assert result.errors == [] and kinds(result) == {"cap"} and len(server.requests) <= 18
    assert {error.section for error in generate(ILLUSTRATED, max_calls=6).errors} == {"a-fox", "an-owl"}


def test_cap_on_pictures_leaves_one_for_each_section(server, generate):
    assert generate(ILLUSTRATED, max_pictures=3).errors == []
    assert len(server.asked("paint")) <= 3


def test_run_estimated_above_the_default_cap_stops_first_and_names_the_flag(server, generate, priced):
    with pytest.raises(docgen.InputError, match="--max-cost"):
        generate(outline(200), writer=priced)
    assert server.requests == []


def test_price_is_the_librarys_or_unknown(server, generate):
    usage = generate(outline(2), writer=docgen.Endpoint(base_url=server.url, model="gpt-6.1-terra")).usage
    assert usage.cost == pytest.approx((usage.input_tokens * 1 + usage.output_tokens * 5) / 1e6)
    assert generate(outline(1)).usage.cost is None
    with pytest.raises(docgen.InputError, match=r"price of .*stand-in is unknown"):
        generate(outline(1), max_cost=1)


def test_deadline_delivers_what_is_finished(server, generate):
    release = threading.Event()
    generate(outline(1))  # so that imports do not count against the deadline
    server.on["*"] = lambda request: release.wait(60) and None if request.hint == "Topic 1" else None
    result = generate(outline(3), "txt", deadline=3)
    release.set()
    assert [(error.section, "deadline" in error.message) for error in result.errors] == [("topic-1", True)]


@pytest.mark.anyio
async def test_workers_that_share_a_ledger_keep_one_cap(tmp_path):
    budgets = [Budget(Caps(calls=9), SharedLedger(FolderStore(tmp_path), "ledger")) for _ in range(3)]
    granted = []

    async def spend(budget):
        with pytest.raises(CapReached):
            while True:
                await budget.settle(await budget.reserve(Spend(calls=1), Priority.TEXT, 60), Spend(calls=1))
                granted.append(budget)

    async with anyio.create_task_group() as tasks:
        for budget in budgets:
            tasks.start_soon(spend, budget)
    assert len(granted) == (await budgets[0].usage()).calls == 9

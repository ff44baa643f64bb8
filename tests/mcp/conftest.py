import pytest

from tests.mcp.agents import NOTES, SALES, Agent


@pytest.fixture
def root(tmp_path):
    (folder := tmp_path.resolve() / "root").mkdir()
    (folder / "sales.csv").write_text(SALES)
    (folder / "notes.md").write_text(NOTES)
    return folder


@pytest.fixture
async def agent(root):
    async with Agent.in_process(root) as connected:
        yield connected


@pytest.fixture
async def agent_with_model(root, settings):
    async with Agent.in_process(root, settings()) as connected:
        yield connected

"""The SDK's own client, with the replies as plain values."""

import base64
import io
import re
import sys
from contextlib import asynccontextmanager

import pytest
from PIL import Image

import docgen
from tests.builders import ROOT

# Over 60 rows, so that only SQL reaches the sums: the north has 14,400 and the south 7,200.
SALES = "Date,Region,Sales,Profit\n" + "".join(
    f"2024-{month:02}-{day:02},{region},{sales},{sales // 10}\n"
    for month in range(1, 13)
    for day in (1, 10, 19, 28)
    for region, sales in (("North", 300), ("South", 150))
)
NOTES = "# Notes\n\n## Depots\n\nThe depot in Leeds employs 45 people.\n\n## Prices\n\nPrices rose in the autumn.\n"
BY_REGION = "SELECT Region, sum(Sales) AS Sales FROM sales GROUP BY 1"


def block(kind, *lines):
    return "\n".join([f"\n```{kind}", *lines, "```\n"])


def first_id(reply):
    return re.search(r"\[@[0-9a-f]+-p\d+\]", reply)[0]


class Agent:
    def __init__(self, client):
        self.client = client

    @classmethod
    @asynccontextmanager
    async def in_process(cls, root, settings=None):
        mcp = _sdk()
        from docgen.mcp.root import Root
        from docgen.mcp.server import server_for
        from docgen.mcp.workspace import Workspace
        from docgen.pipeline.service import Service

        service = Service(settings or docgen.Settings())
        async with mcp.Client(server_for(Workspace(Root(root), service))) as client:
            yield cls(client)
        await service.close()

    @classmethod
    @asynccontextmanager
    async def over_stdio(cls, root, *options, start=("-m", "docgen"), **client_options):
        mcp, arguments = _sdk(), [*start, "mcp", "--root", str(root), *options]
        server = mcp.StdioServerParameters(command=sys.executable, args=arguments, env={"PYTHONPATH": str(ROOT)})
        async with mcp.Client(server, **client_options) as client:
            yield cls(client)

    async def __call__(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, _text(result)
        return _text(result)

    async def refused(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, _text(result)
        return _text(result)

    async def look(self, file, **arguments):
        result = await self.client.call_tool("preview", {"file": file, **arguments})
        assert not result.is_error, _text(result)
        pictures = [base64.b64decode(part.data) for part in result.content if part.type == "image"]
        return _text(result), [Image.open(io.BytesIO(data)) for data in pictures]

    async def read(self, uri):
        return (await self.client.read_resource(uri)).contents[0].text


def _text(result):
    return "\n".join(part.text for part in result.content if part.type == "text")


def _sdk():
    return pytest.importorskip("mcp", reason='the extra "mcp" is not installed')

"""`docgen mcp`."""

import argparse
from importlib.util import find_spec

import anyio

from docgen.cli import DONE
from docgen.cli.options import settings_of
from docgen.errors import InputError


def serve(arguments: argparse.Namespace) -> int:
    if not (find_spec("mcp") and find_spec("mcp.server.mcpserver")):
        raise InputError('The MCP SDK, version 2, is not installed. In the checkout, run: pip install ".[mcp]"')
    from docgen.mcp import server

    anyio.run(server.serve, arguments.root, settings_of(arguments))
    return DONE

"""The door for agents: a Model Context Protocol server. Needs the extra `mcp`."""

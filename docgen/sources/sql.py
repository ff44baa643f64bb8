"""Values written into SQL for DuckDB."""

import json
from collections.abc import Iterable


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def list_of(items: Iterable[object], type: str) -> str:
    """As JSON, a long list is parsed many times faster than as SQL or as a parameter."""
    return f"""from_json({literal(json.dumps(list(items)))}, '["{type}"]')"""

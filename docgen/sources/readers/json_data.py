"""JSON: lists of flat records are tables, and keys that hold more are headings."""

import re
from typing import Any

from docgen.files.data import parse_json
from docgen.sources.collector import Collector
from docgen.text.inline import escape

_COLOUR_IN_JSON = re.compile(r"(?<!\\)\\u001[bB]\[[\d;]*m")


def read_json(data: bytes, collector: Collector) -> None:
    def walk(value: Any, path: tuple[str, ...]) -> None:
        flat = isinstance(value, list) and all(
            isinstance(i, dict) and not any(isinstance(v, list | dict) for v in i.values()) for i in value
        )
        if flat and len(value) > 1:
            keys = list(dict.fromkeys(key for item in value for key in item))
            collector.allowance.take_padding([len(keys), *(len(item) or 1 for item in value)], collector.next_table)
            collector.table([keys, *([item.get(key) for key in keys] for item in value)])
        elif isinstance(value, list | dict):
            entries = list(value.items()) if isinstance(value, dict) else [("", item) for item in value]
            for key, item in entries:
                if not isinstance(item, list | dict) and item is not None:
                    collector.add(escape(" ".join((f"{key}: {item}" if key else str(item)).split())), "bullet_list")
            for key, item in entries:
                if isinstance(item, list | dict):
                    collector.heading(key, len(path) + 1)
                    walk(item, (*path, key))
        elif value is not None:
            collector.add(escape(str(value)))

    walk(parse_json(_COLOUR_IN_JSON.sub("", collector.decoded(data)), collector.name).value, ())

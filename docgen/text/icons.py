"""Icons, by their names at https://lucide.dev."""

import re
from functools import cache

_LONGEST_NAME = 80
_WORD = re.compile(r"[A-Z]?[a-z]+|[^\W_a-z]+")
_IDLE_WORDS = ("lucide", "icon")


def find_icon(name: str) -> str | None:
    """The name of the icon that is meant, whatever its case, separators, word order or former name."""
    words = [word for word in map(str.lower, _WORD.findall(name[:_LONGEST_NAME])) if word not in _IDLE_WORDS]
    if not words:
        return None
    names, joined = _names_by_spelling(), "".join(words)
    spellings = (joined, _in_any_order(words), joined.removesuffix("s"), f"{joined}s")
    return next((names[spelling] for spelling in spellings if spelling in names), None)


def icon_svg(name: str) -> str:
    """For a name that `find_icon` gave."""
    return _select("SELECT svg FROM icons WHERE name = ?", name)[0][0]


def _in_any_order(words: list[str]) -> str:
    return " ".join(sorted(words))


@cache
def _names_by_spelling() -> dict[str, str]:
    former = _select("SELECT alias, name FROM icon_aliases ORDER BY alias")
    present = _select("SELECT name, name FROM icons ORDER BY name")
    names = {}
    for spelling, name in former + present:  # a present name wins
        words = spelling.split("-")
        names["".join(words)] = names[_in_any_order(words)] = name
    return names


def _select(query: str, *values: str) -> list[tuple[str, ...]]:
    from lucide import get_db_connection  # type: ignore[import-untyped]

    # A connection serves only the thread that opened it, so none is kept.
    with get_db_connection() as connection:
        assert connection, "python-lucide is installed without its icons"
        return list(connection.execute(query, values))

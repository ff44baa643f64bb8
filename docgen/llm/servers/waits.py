"""How long a server asks to wait, in its headers, in a field of its error, or in words."""

import email.utils
import re
import time
from collections.abc import Iterator, Mapping

_SECONDS_IN = {"ms": 0.001, "mil": 0.001, "s": 1, "m": 60, "h": 3600}
_NUMBER = r"\d{1,12}(?:\.\d{1,20})?"
_PART = rf"({_NUMBER}) ?(ms|mil(?=liseconds?)|s|m|h)(?:liseconds?|ec(?:ond)?s?|in(?:ute)?s?|(?:ou)?rs?)?(?![a-z])"
_IN_WORDS = re.compile(rf"(?:retry|again|wait|resets?)\b[^\d.]{{0,30}}((?:{_PART}[ ,]*(?:and )?)+)")
# retryDelay: "17s", retry_after: 17, retry_after_ms: 17000, retryDelay: {"seconds": 17}
_IN_A_FIELD = re.compile(rf'"retry[_-]?(?:after|delay)[_-]?(\w*)": (?:{{"seconds": )?"?({_NUMBER}[^",}}]{{0,20}})')


def wait_in(headers: Mapping[str, str], body: str) -> float | None:
    """The longest that is stated, in seconds. `body` is JSON as `json.dumps` writes it."""
    return max((*_in_headers(headers), *_in_body(body.lower())), default=None)


def _in_headers(headers: Mapping[str, str]) -> Iterator[float]:
    for name, scale in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(_NUMBER, value := headers.get(name, "").strip()):
            yield float(value) * scale
            return
    if (date := email.utils.parsedate_tz(headers.get("retry-after", ""))) and date[0] < 10_000:
        yield max(email.utils.mktime_tz(date) - time.time(), 0)


def _in_body(body: str) -> Iterator[float]:
    for unit, value in _IN_A_FIELD.findall(body):
        yield _seconds(value) or _seconds(value + ("ms" if unit.startswith("m") else "s"))
    for match in _IN_WORDS.finditer(body):
        yield _seconds(match[1])


def _seconds(duration: str) -> float:
    """Of "17s", "1m2.5s" or "6 seconds"."""
    return sum(float(number) * _SECONDS_IN[unit] for number, unit in re.findall(_PART, duration))

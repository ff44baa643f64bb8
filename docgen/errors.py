"""What can go wrong, and what deserves a word though the run goes on."""

import difflib
import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from docgen.usage import Usage

_LOG = logging.getLogger("docgen.unexpected")
_LOG.addHandler(logging.NullHandler())  # or Python would print the traceback

Fault = Literal[
    "transient",
    "timeout",
    "unreachable",
    "throttled",
    "adapted",
    "overflow",
    "unsupported",
    "refused",
    "invalid",
    "fatal",
]


class DocgenError(Exception):
    """The base of every error that docgen raises. Its message is written for the user."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(encodable(arg) if isinstance(arg, str) else arg for arg in args))


class InputError(DocgenError):
    """A brief, file, option or setting cannot be used. Nothing was spent."""


class GenerationError(DocgenError):
    """No document could be made. What was paid for is in the run's folder, if it has one."""

    usage: Usage | None = None


class ModelError(DocgenError):
    """One call failed. `fault` tells the gate whether to try again, skip the section or stop the run."""

    def __init__(self, message: str, fault: Fault = "transient", retry_after: float | None = None) -> None:
        super().__init__(message)
        self.fault, self.retry_after = fault, retry_after


class SectionError(DocgenError):
    """One section cannot be made; the others can."""


class CapReached(SectionError):
    pass


class StoreUnavailable(OSError):
    """A store that workers share did not answer. No section is to blame, and Temporal takes the step again."""


@dataclass(frozen=True)
class Notice:
    """A warning, or the cause of a failed section."""

    kind: str
    message: str
    section: str | None = None
    heading: str = field(default="", compare=False, repr=False)
    """Above a section whose id the user did not choose, and so would not know."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "message", encodable(self.message))

    def __str__(self) -> str:
        place = f'{self.section}, under "{self.heading}"' if self.heading else self.section
        return f"{place}: {self.message}" if place else self.message


FORESEEN = (DocgenError, StoreUnavailable)
"""What code that contains unexpected errors lets pass."""


def encodable(message: str) -> str:
    """Half an emoji, from a server or a file name, could be neither stored nor sent."""
    return message.encode(errors="backslashreplace").decode()


def unexpected(error: BaseException) -> str:
    """A fault of docgen's own in a few words. Its traceback goes to the host's log, if there is one."""
    _LOG.error("docgen met an unexpected error.", exc_info=error)
    words = " ".join(str(error).split())[:200].rstrip(".")
    return encodable(f"an unexpected error ({type(error).__name__}{': ' if words else ''}{words})")


def first_cause(group: BaseException) -> BaseException:
    """Tasks that fail together say the same thing; one of them is enough."""
    while isinstance(group, BaseExceptionGroup):
        group = group.exceptions[0]
    return group


def suggestion(word: str, known: Iterable[str]) -> str:
    by_lower = {name.lower(): name for name in reversed(list(known))}
    close = difflib.get_close_matches(word.lower(), by_lower, 1, 0.65)
    return f' Did you mean "{by_lower[close[0]]}"?' if close else ""

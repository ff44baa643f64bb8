"""What can go wrong, and what deserves a word though the run goes on."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from docgen.usage import Usage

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


@dataclass(frozen=True)
class Notice:
    """A warning, or the cause of a failed section."""

    kind: str
    message: str
    section: str | None = None

    def __str__(self) -> str:
        return f"{self.section}: {self.message}" if self.section else self.message


def first_cause(group: BaseException) -> BaseException:
    """Tasks that fail together say the same thing; one of them is enough."""
    while isinstance(group, BaseExceptionGroup):
        group = group.exceptions[0]
    return group


def suggestion(word: str, known: Iterable[str]) -> str:
    by_lower = {name.lower(): name for name in reversed(list(known))}
    close = difflib.get_close_matches(word.lower(), by_lower, 1, 0.65)
    return f' Did you mean "{by_lower[close[0]]}"?' if close else ""

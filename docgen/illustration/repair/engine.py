"""One pass of repairs, within the five operating limits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from docgen.illustration.repair.protocols import TRANSFORMS
from docgen.illustration.repair.tree import Node, Tree, content_words
from docgen.roles.failures import SEVERITIES, Failure, History, Protocol

MOST_PROTOCOLS_PER_PASS = 3
MOST_CHANGE = 0.2  # in the number of distinct content words, per pass
MOST_UNREVIEWED_NEGATIVES = 3
MOST_PASSES = 5


class Edit(NamedTuple):
    position: int
    removed: Tree
    added: Tree


@dataclass(frozen=True)
class Repair:
    protocol: Protocol
    edits: tuple[Edit, ...]

    @classmethod
    def between(cls, protocol: Protocol, before: Tree, after: Tree) -> "Repair":
        changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        return cls(protocol, tuple(Edit(c, before[a:b], after[c:d]) for tag, a, b, c, d in changes if tag != "equal"))

    def undo(self, tree: Tree) -> Tree:
        for position, removed, added in reversed(self.edits):
            tree = (*tree[:position], *removed, *tree[position + len(added) :])
        return tree


@dataclass
class Remediation:
    original: Tree
    corrected: Tree
    history: History
    repairs: list[Repair] = field(default_factory=list)
    outcomes: list[tuple[Failure, str]] = field(default_factory=list)
    """Each failure, and why it was not repaired if it was not."""
    unreviewed: list[str] = field(default_factory=list)
    """Negatives past the limit, which stay out until the auditor approves them."""

    def undo(self) -> Tree:
        tree = self.corrected
        for repair in reversed(self.repairs):
            tree = repair.undo(tree)
        return tree

    def approving(self, negatives: Sequence[str]) -> "Remediation":
        approved = [negative for negative in self.unreviewed if negative.lower() in map(str.lower, negatives)]
        after = (*self.corrected, *(Node("NEGATIVE", negative) for negative in approved))
        if not approved or not _within_length(self.original, after):
            return self
        history = self.history.model_copy(update={"negatives": [*self.history.negatives, *approved]})
        repairs = [*self.repairs, Repair.between(Protocol.C, self.corrected, after)]
        return replace(self, corrected=after, history=history, repairs=repairs, unreviewed=[])


def _within_length(original: Tree, tree: Tree) -> bool:
    before = len(content_words(original))
    return abs(len(content_words(tree)) - before) <= before * MOST_CHANGE


def remediate(tree: Tree, failures: Sequence[Failure], history: History | None = None) -> Remediation:
    past = history or History()
    plan = Remediation(tree, tree, past.model_copy(update={"queued": []}, deep=True))
    for failure in sorted(
        dict.fromkeys(failures), key=lambda failure: (SEVERITIES.index(failure.severity), -failure.confidence)
    ):
        applied = [repair.protocol for repair in plan.repairs]
        if past.passes >= MOST_PASSES:
            outcome = f"halted after {MOST_PASSES} passes"
        elif failure.severity == "MINOR":
            outcome = "logged only"
        elif failure.severity == "MAJOR" and failure.error_type in past.retried:
            outcome = "already retried once"
        elif failure.protocol not in applied and len(applied) == MOST_PROTOCOLS_PER_PASS:
            plan.history.queued.append(failure)
            outcome = "queued for the next pass"
        else:
            outcome = "" if failure.protocol in applied else _apply(plan, failure)
            plan.history.retried.append(failure.error_type)
        plan.outcomes.append((failure, outcome))
    plan.history.passes += bool(plan.repairs)
    return plan


def _apply(plan: Remediation, failure: Failure) -> str:
    before = plan.corrected
    suggested = failure.suggestion.split(",")
    # The auditor's words are dropped, last first, until the prompt keeps its length.
    for count in range(len(suggested), -1, -1):
        after = TRANSFORMS[failure.protocol](
            before, failure.model_copy(update={"suggestion": ",".join(suggested[:count])})
        )
        new = [node for node in after if node.kind == "NEGATIVE" and node not in before]
        room = max(MOST_UNREVIEWED_NEGATIVES - sum(node.kind == "NEGATIVE" for node in before), 0)
        after = tuple(node for node in after if node not in new[room:])
        if _within_length(plan.original, after):
            break
    else:
        return "it would change the length too much"
    plan.unreviewed += [node.content for node in new[room:]]
    if after == before:
        return "nothing to rearrange"
    plan.history.negatives += [node.content for node in new[:room]]
    plan.repairs.append(Repair.between(failure.protocol, before, after))
    plan.corrected = after
    return ""

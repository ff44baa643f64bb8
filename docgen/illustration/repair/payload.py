"""The Correction Payload: the audit trail of one pass, as Markdown."""

import re
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime

from docgen.illustration.repair import tree
from docgen.illustration.repair.engine import Remediation
from docgen.roles.failures import SEVERITIES, Protocol

_COLUMNS = (
    "Failure Type",
    "Current Prompt Segment",
    "Suggested Correction",
    "Reasoning",
    "Protocol Applied",
    "Confidence",
)


@dataclass(frozen=True)
class Item:
    failure_type: str
    current_segment: str
    suggested_correction: str
    reasoning: str
    protocol: Protocol | None
    confidence: float | None


@dataclass(frozen=True)
class Payload:
    payload_id: str
    timestamp: str
    asset_type: str
    failure_severity: str
    items: tuple[Item, ...]
    negatives: tuple[str, ...] = ()


def of(plan: Remediation) -> Payload:
    changes = {
        repair.protocol: tuple(node for edit in repair.edits for node in edit.added)
        for repair in reversed(plan.repairs)
    }
    items = tuple(
        Item(
            failure.error_type,
            " ".join(failure.affected_segment.split()),
            "" if outcome else tree.weighted(changes[failure.protocol]),
            " ".join(f"{failure.visual_evidence} {f'(Not repaired: {outcome}.)' if outcome else ''}".split()),
            None if outcome else failure.protocol,
            failure.confidence,
        )
        for failure, outcome in plan.outcomes
    )
    severity = min((failure.severity for failure, _ in plan.outcomes), key=SEVERITIES.index, default="MINOR")
    return Payload(
        str(uuid.uuid4()),
        f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "IMAGE",
        severity,
        items,
        tuple(plan.history.negatives),
    )


def _row(*cells: str) -> str:
    return "| " + " | ".join(re.sub(r"[\\|`]", r"\\\g<0>", cell) for cell in cells) + " |"


def write(payload: Payload) -> str:
    fields = ("payload_id", "timestamp", "asset_type", "failure_severity")
    lines = ["## Correction Payload", "", "| Field | Value |", "|---|---|"]
    lines += [f"| `{name}` | {getattr(payload, name)} |" for name in fields]
    lines += ["", "### Correction Items", "", _row(*_COLUMNS), "|---" * len(_COLUMNS) + "|"]
    for item in payload.items:
        protocol = f"Protocol {item.protocol.name}" if item.protocol else ""
        confidence = "" if item.confidence is None else repr(item.confidence)
        lines.append(
            _row(
                item.failure_type,
                item.current_segment,
                item.suggested_correction,
                item.reasoning,
                protocol,
                confidence,
            )
        )
    if payload.negatives:
        lines += ["", "### Negative Constraints", "", *(f"- {negative}" for negative in payload.negatives)]
    return "\n".join(lines) + "\n"


def read(markdown: str) -> Payload:
    """Also reads a payload without the column for confidence, or with its cells in backticks."""
    rows = [
        [
            re.sub(r"\\(.)", r"\1", re.sub(r'^`"?(.*?)"?`$', r"\1", cell.strip()))
            for cell in re.findall(r"((?:\\.|[^|\\])*)\|", line.strip()[1:])
        ]
        for line in markdown.split("\n")
        if line.lstrip().startswith("|") and not re.fullmatch(r"[-|: ]+", line.strip())
    ]
    fields = {row[0]: row[1] for row in rows if len(row) == 2}
    items = []
    try:
        for kind, segment, correction, reasoning, protocol, *rest in (
            row for row in rows if len(row) > 2 and row[0] != _COLUMNS[0]
        ):
            confidence = float(rest[0]) if rest and rest[0] else None
            items.append(
                Item(
                    kind,
                    segment,
                    correction,
                    reasoning,
                    Protocol[protocol[-1]] if protocol else None,
                    confidence,
                )
            )
        negatives = re.findall(r"(?m)^- (.+)$", markdown.partition("\n### Negative Constraints")[2])
        return Payload(
            fields["payload_id"],
            fields["timestamp"],
            fields["asset_type"],
            fields["failure_severity"],
            tuple(items),
            tuple(negatives),
        )
    except (KeyError, ValueError) as error:
        raise ValueError(f"not a Correction Payload: {error} is missing or wrong") from None

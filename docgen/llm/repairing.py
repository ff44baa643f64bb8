"""The deterministic repair of one half of a prompt, for the illustrators that draw from words."""

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.errors import GenerationError, ModelError
from docgen.illustration.repair import engine, payload, tree
from docgen.llm.asker import Asker, Question
from docgen.roles.failures import Protocol
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Attempt, Candidate, Dimension, Refinement


class _Approval(Reply):
    keep: list[str] = bounded([], maxItems=12, itemLength=80)


REVIEW_NEGATIVES = ModelCall(prompt="review_negatives", reply=_Approval, limit=Tokens(300), usual=Tokens(40))


async def repaired(
    task: PictureTask, dimension: Dimension, current: str, parent: Candidate, attempt: Attempt, auditor: Asker | None
) -> Refinement | None:
    """For the first child of a parent. None for its siblings, and if the repair changes nothing."""
    failures = [*(parent.verdict.failures if parent.verdict else ()), *parent.history.queued]
    relevant = [failure for failure in failures if (failure.protocol is Protocol.B) == (dimension == "how")]
    if attempt.sibling or attempt.note or not relevant:
        return None
    nodes = tree.parse(current)
    plan = engine.remediate(nodes, relevant, parent.history)
    if plan.unreviewed:
        plan = plan.approving(await _review(task, plan, attempt, auditor) if auditor else [])
    if plan.corrected == nodes:
        return None
    waiting = [failure for failure in parent.history.queued if failure not in relevant]
    history = plan.history.model_copy(update={"queued": [*plan.history.queued, *waiting]})
    return Refinement(tree.notation(plan.corrected), payload.write(payload.of(plan)), history)


async def _review(task: PictureTask, plan: engine.Remediation, attempt: Attempt, auditor: Asker) -> list[str]:
    values = {"task": task, "negatives": plan.unreviewed}
    question = Question(
        REVIEW_NEGATIVES, attempt.path, values, read=lambda reply: reply.keep, priority=attempt.priority
    )
    try:
        return await auditor.ask(question)
    except (ModelError, GenerationError):  # pictures that were paid for outlive their judge
        return []

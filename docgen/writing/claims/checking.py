"""The verdict on each sentence: that of the rules, and then that of a model."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, islice

from docgen.claim import Claim
from docgen.errors import CapReached, GenerationError, ModelError, SectionError
from docgen.roles.claims import Judgement, Stretch
from docgen.roles.protocols import Checker
from docgen.runs.run import Run
from docgen.runs.tasks import gather
from docgen.writing.claims.rules import Ruling, rulings_on


async def check_stretches(stretches: Sequence[Stretch], checker: Checker | None, run: Run) -> list[list[Claim | None]]:
    """For each sentence of each. None stands for opinion or advice."""
    return [[one.claim for one in judged] for judged in await judge_stretches(stretches, checker, run, corrects=False)]


async def judge_stretches(
    stretches: Sequence[Stretch], checker: Checker | None, run: Run, *, corrects: bool
) -> list[list[Judgement]]:
    """A model that cannot be asked is a warning, and leaves the rules' verdicts standing."""
    ruled = await run.pool.slow(lambda: [rulings_on(stretch) for stretch in stretches])
    if not checker:
        return [[_settled(ruling, None) for ruling in rulings] for rulings in ruled]
    batches = await run.pool.slow(checker.batches, stretches)
    judged = chain.from_iterable(await gather(partial(_judged, batch, checker, run, corrects) for batch in batches))
    return [list(map(_settled, rulings, islice(judged, len(rulings)))) for rulings in ruled]


async def _judged(batch: Sequence[Stretch], checker: Checker, run: Run, corrects: bool) -> Sequence[Judgement | None]:
    try:
        return await checker.judge(batch, corrects=corrects)
    except (ModelError, SectionError, GenerationError) as error:
        kind = "cap" if isinstance(error, CapReached) else "unchecked"
        run.warn(kind, f"Some claims were checked by rules alone: {str(error).rstrip('.')}.")
        return [None for stretch in batch for _ in stretch.sentences]


def _settled(ruling: Ruling, judged: Judgement | None) -> Judgement:
    """A fault that either finds stands. A figure that the rules cannot find, the model may account for."""
    ruled = ruling.claim
    if judged is None:
        return Judgement(ruled, is_by_rules_alone=True)
    said = judged.claim and judged.claim.model_copy(update={"section": ruled.section})
    if said and said.has_failed:
        return judged._replace(claim=said)
    if said and not ruling.is_firm and (said.checked_by or not ruled.has_failed):
        return Judgement(said)
    if not said and ruling.may_be_no_claim:
        reason = f"The model saw no claim in it. {ruled.reason}"
        return Judgement(ruled.model_copy(update={"verdict": "unchecked", "checked_by": None, "reason": reason}))
    return Judgement(ruled if ruled.verdict != "unchecked" else None)

"""Putting a checker's corrections into a section, and warning of the claims that still fail."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from docgen.claim import Claim
from docgen.document import CITATION
from docgen.errors import Notice
from docgen.roles.claims import Judgement, Stretch
from docgen.roles.skeleton import Content
from docgen.text.quotes import typographic
from docgen.writing.citations import citations_in
from docgen.writing.claims.sentences import as_read
from docgen.writing.claims.statements import statements_of, uncited, with_statement
from docgen.writing.not_found import without_corrected
from docgen.writing.quantities import FIGURE


def proposed(content: Content, stretch: Stretch, judged: Sequence[Judgement]) -> dict[str, str]:
    """For each sentence that the model failed, what is to take its place. A correction cites nothing new."""
    language, corrections = stretch.material.language, {}
    for old, one in zip(stretch.sentences, judged, strict=True):
        if one.claim and one.claim.has_failed and one.claim.checked_by == "model":
            known = {*citations_in(old), *(passage.id for passage in stretch.material.passages if passage.source)}
            is_sound = set(citations_in(one.correction)) <= known
            new = typographic(one.correction if is_sound else uncited(one.correction), language)
            if as_read(new) != as_read(old) and with_statement(content, old, new):
                corrections[old] = new
    return corrections


def with_corrections(
    content: Content,
    stretch: Stretch,
    judged: Sequence[Judgement],
    corrections: dict[str, str],
    anew: dict[str, Judgement],
) -> Content:
    """`anew` is the second verdict on each of the `corrections`."""
    claims: list[Claim] = []
    for old, one in zip(stretch.sentences, judged, strict=True):
        if not (claim := one.claim):
            continue
        new = corrections.get(old)
        holds = new == "" or (new is not None and _holds(anew[new]))
        if new is not None and holds and (corrected := with_statement(content, old, new)):
            removed = Claim(text="", reason=f"Removed: {claim.reason}", section=claim.section)
            later = (anew[new].claim or Claim(text=as_read(new), section=claim.section)) if new else removed
            content, claim = corrected, later.model_copy(update={"corrected_from": claim.text})
        elif claim.has_failed and claim.checked_by == "model" and CITATION.search(old):
            content = with_statement(content, old, uncited(old)) or content
        claims.append(claim)
    return with_claims(content, claims, is_by_model=not any(one.is_by_rules_alone for one in judged))


def to_check_again(stretch: Stretch, corrections: Mapping[str, str], mended: Mapping[str, str]) -> Stretch:
    """Only its corrections, each with the sentence that it follows."""
    sentences = [new for old in stretch.sentences if (new := corrections.get(old, old))]
    before = {later: earlier for earlier, later in pairwise(sentences) if later in corrections.values()}
    before |= {new: stretch.before[old] for old, new in corrections.items() if old in stretch.before}
    heading = mended.get(stretch.heading, stretch.heading)
    return replace(stretch, heading=heading, sentences=list(filter(None, corrections.values())), before=before)


def _holds(judged: Judgement) -> bool:
    """A correction that could not be confirmed is not put in."""
    return not judged.is_by_rules_alone and (judged.claim is None or judged.claim.verdict == "supported")


def _is_warned_of(claim: Claim, missing: str) -> bool:
    """A figure that the writer's own check found missing gets no second warning from the rules."""
    if not missing or claim.checked_by != "code":
        return False
    figures = {figure[0] for figure in FIGURE.finditer(missing)}
    return claim.verdict == "unsupported" or any(figure[0] in figures for figure in FIGURE.finditer(claim.reason))


def with_claims(content: Content, claims: list[Claim], *, is_by_model: bool) -> Content:
    removed = " ".join(claim.corrected_from for claim in claims)
    others = [
        current
        for notice in content.notices
        if notice.kind != "claim" and (current := without_corrected(notice, removed, " ".join(statements_of(content))))
    ]
    missing = " ".join(notice.message for notice in others if notice.kind == "unsupported")
    failed = [claim for claim in claims if claim.has_failed and not _is_warned_of(claim, missing)]
    notices = [*others, *(Notice("claim", claim.warning, claim.section) for claim in failed)]
    return content.model_copy(
        update={"claims": claims, "notices": notices, "checked_by": "model" if is_by_model else "code"}
    )

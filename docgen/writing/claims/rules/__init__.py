"""What code alone can tell of a sentence. In doubt it is unchecked: never supported, and never an alarm."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from docgen.claim import Claim
from docgen.roles.claims import Stretch
from docgen.writing.claims.rules import vocabulary as words
from docgen.writing.claims.rules.binding import Binding
from docgen.writing.claims.rules.figures import Binder, Bindings
from docgen.writing.claims.rules.sentence import Sentence
from docgen.writing.claims.sentences import as_read

_MOST_UNEXPLAINED = 2  # words, such as a verb and its object; more make a statement of their own


class Ruling(NamedTuple):
    claim: Claim
    is_firm: bool
    """Otherwise a model that quotes its evidence knows better."""
    may_be_no_claim: bool = False
    """Whether what it contradicts may be a supposition, if a model says so."""


def rulings_on(stretch: Stretch) -> list[Ruling]:
    """One for each sentence, in order."""
    language, binder = stretch.material.language, Binder(stretch.material)
    heading = Sentence(stretch.heading, language)
    rulings, context = [], [heading]
    for written in stretch.sentences:
        if written in stretch.before:
            context = [heading, Sentence(as_read(stretch.before[written]), language)]
        sentence = Sentence(text := as_read(written), language)
        found = _judge(sentence, binder.bind(sentence, context), binder.passages.repeated(sentence))
        claim = Claim(
            text=text,
            section=stretch.section,
            verdict=found.verdict,
            reason=found.reason,
            evidence=found.evidence,
            source=found.source,
            sql=found.sql,
            checked_by=None if found.verdict == "unchecked" else "code",
        )
        is_firm = found.verdict in ("supported", "contradicted") and not found.is_by_names
        rulings.append(Ruling(claim, is_firm, may_be_no_claim=found.is_of_a_change))
        context = [heading, sentence]
    return rulings


def _judge(sentence: Sentence, bindings: Bindings, repeated: Binding | None) -> Binding:
    if repeated:
        return repeated
    found = list(bindings.values())
    whole = Binding(
        "supported",
        evidence=_joined((binding.evidence for binding in found), "; "),
        source=_joined((binding.source for binding in found), "; "),
        sql=_joined((binding.sql for binding in found), ";\n"),
    )
    if wrong := _wrong_direction(sentence, bindings):
        return replace(whole, verdict="contradicted", reason=wrong)
    for verdict in ("contradicted", "unsupported"):
        if failed := next((binding for binding in found if binding.verdict == verdict), None):
            return failed
    doubts = (binding.reason for binding in found if binding.verdict == "unchecked")
    doubt = next(doubts, "") or _beyond_figures(sentence, bindings)
    return replace(whole, verdict="unchecked", reason=doubt) if doubt else whole


def _joined(texts: Iterable[str], separator: str) -> str:
    return separator.join(dict.fromkeys(filter(None, texts)))


def _wrong_direction(sentence: Sentence, bindings: Bindings) -> str:
    if sentence.has(words.RANK | words.NEGATION):
        return ""
    for start, end in sentence.moves:
        said = sentence.direction_of((start, end))
        if (
            not said
            or start not in bindings
            or end not in bindings
            or (start.number.is_negative and end.number.is_negative)
        ):
            continue
        if said * (end.number.signed - start.number.signed) < 0:
            return f"From {start.text} to {end.text} is a {'fall' if said > 0 else 'rise'}."
        first, last = bindings[start], bindings[end]
        if first.verdict == last.verdict == "supported" and any(last.time) and first.time > last.time:
            return f"{end.text} came before {start.text}."
    return ""


def _beyond_figures(sentence: Sentence, bindings: Bindings) -> str:
    """Why true figures do not make the whole sentence true, if they do not."""
    if not bindings:
        return "It has no figure, and no passage says it in these words."
    explained = frozenset().union(*(binding.explained for binding in bindings.values()))
    rest = [at for at in range(len(sentence.tokens)) if at not in explained]
    with_figure = {sentence.clauses[figure.at] for figure in bindings}
    unknown = [at for at in rest if sentence.is_unknown(at)]
    is_judged = any(sentence.word(at) in words.BEYOND_FIGURES | words.NEGATION | words.SUPPOSED for at in rest)
    has_own_clause = sum(sentence.clauses[at] not in with_figure for at in unknown) > 1
    is_settled = any(binding.is_derived for binding in bindings.values()) or any(
        map(sentence.direction_of, sentence.moves)
    )
    is_compared = any(
        sentence.word(at) in words.RISE | words.FALL | {"ahead", "behind", "vor", "hinter"} for at in rest
    )
    # An unknown verb may give "from … to …" a direction.
    is_compared |= bool(sentence.moves and unknown)
    if is_judged or has_own_clause or len(unknown) > _MOST_UNEXPLAINED or (is_compared and not is_settled):
        return "Its figures are right, but it says more than they show."
    return ""

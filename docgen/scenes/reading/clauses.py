"""From phrases to clauses: who does what, and to whom."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from docgen.scenes.reading.phrases import Item, Phrase
from docgen.scenes.reading.words import FULL_STOP, Word


@dataclass
class Clause:
    subjects: list[Phrase] = field(default_factory=list)
    verb: Word | None = None
    complements: list[Phrase] = field(default_factory=list)
    upward: bool = False


def clauses_of(items: Sequence[Item]) -> Iterator[Clause]:
    start = 0
    for end, item in enumerate([*items, FULL_STOP]):
        if isinstance(item, Word) and item.can_be("stop"):
            yield from _sentence(_subject_first(list(items[start:end])))
            start = end + 1


def _can_be_subject(item: Item) -> bool:
    return isinstance(item, Phrase) and not item.preposition and bool(item.head) and not item.is_of("abstract", "parts")


def _is(item: Item | None, *kinds: str) -> bool:
    return isinstance(item, Word) and item.can_be(*kinds)


def _is_impersonal(items: Sequence[Item], index: int) -> bool:
    """In "the wind blows" and "her tail swings", the verb is no character's."""
    match items[index : index + 2]:
        case [Phrase(preposition="") as phrase, Word() as verb] if phrase.is_of("abstract", "parts"):
            before = items[index - 1] if index else None
            is_listed = isinstance(before, Word) and before.lemma in ("and", "und")  # "with fur and white paws lies"
            opens_clause = not is_listed or any(_is(item, "verb") for item in items[:index])
            return verb.can_be("verb") and (before is None or (_is(before, "joints") and opens_clause))
    return False


def _subject_first(items: list[Item]) -> list[Item]:
    """ "On the hill sat a fox" and "Hugging a teddy, Mia sleeps" name the subject late."""
    if not items or _can_be_subject(items[0]) or _is_impersonal(items, 0):
        return items
    candidates = [
        n for n, item in enumerate(items) if isinstance(item, Phrase) and _can_be_subject(item) and item.is_actor
    ]
    after_comma = [n for n in candidates if _is(items[n - 1], "joints")]
    if not candidates:
        return items
    start = end = (after_comma if _is(items[0], "verb") and after_comma else candidates)[0]
    while end + 2 in candidates and _is(items[end + 1], "joints"):
        end += 2
    if any(_is(item, "relatives") for item in items[end + 1 : end + 2]):  # its relative clause goes with it
        end = next((n for n in range(end + 1, len(items)) if _is(items[n], "joints")), len(items) - 1)
    if isinstance(items[0], Phrase) and items[0].preposition == "at":
        items[0].preposition = "beside"  # "At the gate, she waves" does not wave at the gate
    return [*items[start : end + 1], *items[:start], *items[end + 1 :]]


def _sentence(items: Sequence[Item]) -> list[Clause]:
    clauses = [Clause()]
    main: list[Phrase] = []
    for index, item in enumerate(items):
        clause, before = clauses[-1], items[index - 1] if index else None
        if isinstance(item, Phrase):
            if _is_impersonal(items, index):
                clauses.append(Clause([item]))
            elif _can_be_subject(item) and _opens_clause(item, clause, before, items[index + 1 : index + 4]):
                clauses.append(Clause([item]))
                main = clauses[-1].subjects
            elif _can_be_subject(item) and _joins_subjects(clause, before):
                clause.subjects.append(item)
                main = clause.subjects
            else:
                if _is(before, "joints") and clause.complements and _can_be_subject(item):
                    item.preposition = clause.complements[-1].preposition  # "with a kite and a ball"
                clause.complements.append(item)
        elif item.can_be("upward"):
            clause.upward = True
        elif item.can_be("relatives") and clause.complements:
            clauses.append(Clause([clause.complements[-1]]))
        elif item.can_be("verb"):
            if _describes_last_noun(item, clause, before):
                clauses.append(Clause([clause.complements[-1]], item))
            elif clause.verb:
                clauses.append(Clause(main, item))
            else:
                clause.verb = item
    return clauses


def _joins_subjects(clause: Clause, before: Item | None) -> bool:
    return not clause.subjects or (_is(before, "joints") and not clause.verb and not clause.complements)


def _opens_clause(phrase: Phrase, clause: Clause, before: Item | None, ahead: Sequence[Item]) -> bool:
    if not isinstance(before, Word) or not before.can_be("joints") or not (clause.verb or clause.complements):
        return False
    if before.senses["joints"] == "while":
        return True
    following = next((item for item in ahead if not (isinstance(item, Phrase) and item.head is None)), None)
    if _is(following, "verb", "auxiliaries"):
        return True
    # "A cat on a sofa and a dog under a table" places each, and "a lantern in her paw" says more of the subject.
    is_placed = isinstance(following, Phrase) and bool(following.preposition) and bool(following.prop)
    return is_placed and (not clause.verb or before.text == "," or not phrase.is_actor)


def _describes_last_noun(verb: Word, clause: Clause, before: Item | None) -> bool:
    """In "she looks at an owl sitting in a tree", the owl sits."""
    if not (clause.verb and isinstance(before, Phrase) and clause.complements and before is clause.complements[-1]):
        return False
    is_seen = clause.verb.verb.object == "toward" or before.preposition in ("at", "toward")
    return bool(before.head) and (before.is_actor or is_seen) and (verb.is_participle or not before.preposition)

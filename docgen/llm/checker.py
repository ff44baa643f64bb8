"""A model says of each sentence whether the sources bear it out, and has to quote them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from typing import Literal

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.claim import Claim
from docgen.files.names import digest
from docgen.llm.asker import Asker, Patience, Question
from docgen.llm.models import Model
from docgen.roles.claims import Judgement, Stretch
from docgen.roles.transport import ChatModel
from docgen.runs.budget import Priority, Spend
from docgen.text import prose
from docgen.writing.claims.evidence import Piece, pieces_of
from docgen.writing.claims.sentences import as_read

_MOST_SENTENCES, _WORDS_PER_SENTENCE = 45, 17
_MOST_MATERIAL = 16_000  # tokens
_RECHECKED = 0.3  # the share of documents in which a sentence is corrected


class _Judged(Reply):
    n: int
    quotes: list[str] = bounded([], maxItems=4, itemLength=400)
    verdict: Literal["supported", "contradicted", "unsupported", "no_claim"]
    reason: str = bounded("", maxLength=300)
    correction: str = bounded("", maxLength=1200)


class _Judgements(Reply):
    claims: list[_Judged]


# Its size is the number of sentences.
CHECK_CLAIMS = ModelCall(
    prompt="check_claims", reply=_Judgements, limit=Tokens(300, 160), usual=Tokens(10, 55), temperature=0, most_asks=2
)


def _most_sentences(model: Model[ChatModel]) -> int:
    return max(min(model.context // 700, _MOST_SENTENCES), 3)


def _room(model: Model[ChatModel]) -> int:
    return min(model.context * 2 // 5, _MOST_MATERIAL)


def estimate_check(model: Model[ChatModel], words: int, material: int) -> Spend:
    """`material` is the tokens of what one call is shown."""
    sentences = math.ceil(words / _WORDS_PER_SENTENCE)
    calls = math.ceil(sentences / _most_sentences(model))
    each = sentences // max(calls, 1)
    return model.estimate(CHECK_CLAIMS, each, min(material, _room(model)) + each * 30) * (
        calls + _RECHECKED * bool(calls)
    )


@dataclass(frozen=True)
class ModelChecker:
    asker: Asker

    def batches(self, stretches: Sequence[Stretch]) -> list[list[Stretch]]:
        most, batches = _most_sentences(self.asker.model), list[list[Stretch]]()
        for part in chain.from_iterable(_parts(stretch, most) for stretch in stretches):
            both = [*batches[-1], part] if batches else []
            has_room = both and sum(len(one.sentences) for one in both) <= most
            if has_room and sum(prose.tokens(piece.text) for piece in _evidence(both)) <= _room(self.asker.model):
                batches[-1] = both
            else:
                batches.append([part])
        return batches

    async def judge(self, batch: Sequence[Stretch], *, corrects: bool) -> list[Judgement]:
        evidence = await self.asker.run.pool.slow(lambda: list(_within(_evidence(batch), _room(self.asker.model))))
        sentences, numbers = [sentence for one in batch for sentence in one.sentences], count(1)
        sections = [(one.heading, [(next(numbers), sentence) for sentence in one.sentences]) for one in batch]
        before = {sentence: earlier for one in batch for sentence, earlier in one.before.items()}
        question = Question(
            CHECK_CLAIMS,
            f"{batch[0].section or 'draft'}/check/{digest(sentences)[:6]}",
            {"sections": sections, "corrects": corrects, "before": before},
            read=partial(_judgements, sentences, evidence, Patience(1)),
            size=len(sentences),
            material={"evidence": evidence},
            bounds={"claims": {"maxItems": len(sentences)}, **({} if corrects else {"correction": None})},
            priority=Priority.SEARCH,
        )
        return await self.asker.ask(question)


def _parts(stretch: Stretch, most: int) -> Iterator[Stretch]:
    length = math.ceil(len(stretch.sentences) / math.ceil(len(stretch.sentences) / most)) if stretch.sentences else 1
    for start in range(0, len(stretch.sentences), length):
        yield replace(stretch, sentences=stretch.sentences[start : start + length])


def _evidence(batch: Sequence[Stretch]) -> list[Piece]:
    text = " ".join(sentence for one in batch for sentence in one.sentences)
    return list({piece.id: piece for one in batch for piece in pieces_of(one.material, text)}.values())


def _within(pieces: Sequence[Piece], room: int) -> Iterator[Piece]:
    for piece in pieces:
        if (size := prose.tokens(piece.text)) <= room:
            room -= size
            yield piece


def _judgements(
    sentences: Sequence[str], evidence: Sequence[Piece], patience: Patience, reply: _Judgements
) -> list[Judgement]:
    given = {judged.n: judged for judged in reply.claims}
    found = [_judgement(sentence, given.get(number), evidence) for number, sentence in enumerate(sentences, 1)]
    unsettled = [str(n) for n, one in enumerate(found, 1) if one.claim and one.claim.verdict == "unchecked"]
    with patience:
        if len(unsettled) * 4 > len(sentences):
            raise ValueError(f"these have no verdict, or quotes that are not in the sources: {', '.join(unsettled)}")
    return found


def _judgement(sentence: str, judged: _Judged | None, evidence: Sequence[Piece]) -> Judgement:
    claim = Claim(text=as_read(sentence))
    if not judged:
        return Judgement(claim.model_copy(update={"reason": "The model passed over it."}))
    if judged.verdict == "no_claim":
        return Judgement(None)
    holders = [next((piece for piece in evidence if piece.holds(quote)), None) for quote in judged.quotes]
    if judged.verdict == "supported" and not (holders and all(holders)):
        return Judgement(claim.model_copy(update={"reason": "What the model quoted for it is not in the sources."}))
    quoted = [(quote.strip(), piece) for quote, piece in zip(judged.quotes, holders, strict=True) if piece]
    outcome = {
        "verdict": judged.verdict if quoted else "unsupported",
        "evidence": "\n".join(quote for quote, _ in quoted),
        "reason": judged.reason.strip(),
        "source": "; ".join(dict.fromkeys(piece.source for _, piece in quoted)),
        "sql": ";\n".join(dict.fromkeys(piece.sql for _, piece in quoted if piece.sql)),
        "checked_by": "model",
    }
    return Judgement(claim.model_copy(update=outcome), " ".join(judged.correction.split()))

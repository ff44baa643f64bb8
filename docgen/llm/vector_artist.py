"""Drawings that a text model writes as SVG. Code words WHAT and HOW, so that a candidate takes one call."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.drawings import cast, critic, people
from docgen.drawings.artwork import artwork_of
from docgen.drawings.canvas import HUES
from docgen.drawings.cleaning import Cleaned, cleaned
from docgen.drawings.painting import paint, source_of
from docgen.errors import ModelError
from docgen.illustration.repair import tree
from docgen.llm.asker import Asker, Question
from docgen.llm.models import Model
from docgen.llm.painter import EXPAND_TEMPERATURE, REFINE_TEMPERATURE
from docgen.llm.repairing import repaired
from docgen.renderers.layout.fonts import font_to_install
from docgen.renderers.themes.colors import is_dark
from docgen.roles.pictures import Canvas, PictureTask
from docgen.roles.search import Attempt, Candidate, Dimension, Drawing, Refinement
from docgen.roles.transport import ChatModel
from docgen.roles.verdict import Verdict
from docgen.runs.processes import WorkerLost
from docgen.runs.run import Run

_MOST_TOKENS = 8000
_USUAL_LOOK = "Flat shapes with soft corners, few colours, even spacing and one clear focus."
_TO_MEND = "\nTo mend: "


class _Drawn(Reply):
    layout: str = bounded("", maxLength=1200)
    svg: str


# Its size is its limit in tokens, which follows the model's context.
DRAW = ModelCall(prompt="draw", reply=_Drawn, limit=Tokens(0, 1), usual=Tokens(2000), instructions=1400, most_asks=3)


def most_tokens(model: Model[ChatModel]) -> int:
    """A third of the context, since the prompt holds the last version too."""
    return min(_MOST_TOKENS, model.context // 3)


@dataclass(frozen=True)
class VectorArtist:
    run: Run
    asker: Asker
    auditor: Asker | None
    name: Literal["drawings"] = "drawings"

    @property
    def props(self) -> list[str]:
        return []

    async def prepare(self, task: PictureTask) -> None:
        pass

    async def expand(self, task: PictureTask, dimension: Dimension, attempt: Attempt) -> str:
        return task.prompt if dimension == "what" else _USUAL_LOOK

    async def refine(self, task: PictureTask, dimension: Dimension, parent: Candidate, attempt: Attempt) -> Refinement:
        """The half, repaired if it can be, and then what the judges found wrong with it."""
        current, verdict = getattr(parent, dimension).partition(_TO_MEND)[0], parent.verdict or Verdict()
        refinement = await repaired(task, dimension, current, parent, attempt, self.auditor) or Refinement(current)
        critique = " ".join(verdict.what_critique) if dimension == "what" else verdict.how_critique
        return replace(refinement, text=refinement.text + _TO_MEND + critique) if critique else refinement

    async def combine(self, task: PictureTask, what: str, how: str, attempt: Attempt) -> str:
        """A half that this round left alone has been mended already."""
        halves: dict[str, Any] = {}
        for dimension, half in (("what", what), ("how", how)):
            words, _, critique = half.partition(_TO_MEND)
            is_new = not attempt.original or half != getattr(attempt.original, dimension)
            halves[dimension] = tree.sentences(tree.parse(words)) if tree.is_notation(words) else words
            halves[f"{dimension}_critique"] = critique if is_new else ""
        return await self.run.pool.quick(partial(self.asker.prompts.text, "_drawing", task=task, **halves))

    async def draw(self, task: PictureTask, prompt: str, attempt: Attempt) -> Drawing:
        run, canvas = self.run, _canvas(task)
        references = [await run.store.blob(blob) for blob in task.references]
        known = await run.pool.slow(cast.drawn_before, task.cast, references)
        values = _choices(task) | {"prompt": prompt, "known": known, "sample": attempt.sample, "earlier": ""}
        values["lessons"] = attempt.lessons("what", "how", parent=attempt.original)
        if attempt.original and (earlier := await self._source(await run.store.blob(attempt.original.picture))):
            faults = critic.faults_in((await self._paint(earlier, canvas)).survey, task)
            values |= {
                "earlier": earlier,
                "faults": [words for words in critic.worst_of(faults) if words not in prompt],
                "seen": attempt.original.failures_seen if attempt.original.is_checked else [],
                "is_retry": bool(attempt.sibling or attempt.tried),
            }
        question = Question(
            replace(DRAW, temperature=REFINE_TEMPERATURE if attempt.original else EXPAND_TEMPERATURE),
            attempt.path,
            values,
            read=partial(_checked, canvas, known),
            is_slow_to_read=True,
            size=most_tokens(self.asker.model),
            priority=attempt.priority,
        )
        clean = await self.asker.ask(question)
        if clean.removed:
            run.warn("drawing", f"Left out of the model's SVG: {', '.join(clean.removed[:8])}.", task.id)
        return await self._paint(clean.svg, canvas)

    async def finish(self, task: PictureTask, winner: Candidate, drawn: bytes) -> bytes:
        if not (svg := await self._source(drawn)):
            return drawn
        drawing = await self._paint(svg, _canvas(task))
        is_reported = winner.verdict and winner.verdict.is_critical
        if (faults := critic.faults_in(drawing.survey, task)) and not is_reported:
            self.run.warn("drawing", f"The best drawing has faults. {' '.join(critic.worst_of(faults)[:3])}", task.id)
        if missing := drawing.survey.missing_characters:
            advice = f'No font has "{missing[:10]}" of its labels. Install {font_to_install(missing[0])}.'
            self.run.warn("font", advice, task.id)
        return drawing.data

    async def _source(self, picture: bytes) -> str:
        source = await self.run.pool.quick(source_of, picture)
        return source.svg if source else ""

    async def _paint(self, svg: str, canvas: Canvas) -> Drawing:
        try:
            return await self.run.pool.isolated(paint, svg, canvas, reads_file=True)
        except (ValueError, WorkerLost) as error:
            raise ModelError(f"the model's SVG cannot be painted: {error}", "invalid") from None


def _canvas(task: PictureTask) -> Canvas:
    assert task.canvas
    return task.canvas


def _choices(task: PictureTask) -> dict[str, Any]:
    """What the model may draw with."""
    return {
        "task": task,
        "canvas": task.canvas,
        "is_dark": is_dark(_canvas(task).colors["ground"]),
        "hues": list(HUES),
        "poses": list(people.POSES),
        "hair": list(people.HAIR),
        "ids": {name: cast.id_of(name) for name in task.cast},
    }


def _checked(canvas: Canvas, known: Mapping[str, str], reply: _Drawn) -> Cleaned:
    clean = cleaned(reply.svg)
    cast.add_cast(clean.root, known)
    artwork_of(clean.root, canvas)  # past a limit, the model is asked again
    return clean

"""Pictures from an image API. A text model words the prompts, and the repair engine mends them."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, TypeVar

import anyio.lowlevel
from pydantic import BaseModel

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.errors import ModelError
from docgen.files import pictures
from docgen.illustration.repair import tree
from docgen.llm.asker import PICTURE_TOKENS, Asker, Question, counted, shown_small
from docgen.llm.models import Model
from docgen.llm.prompting import Prompts
from docgen.llm.repairing import repaired
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Attempt, Candidate, Dimension, Drawing, Refinement
from docgen.roles.transport import ImageModel, ImagePart, ImageReply, ImageRequest
from docgen.runs.budget import Priority, Spend
from docgen.runs.gate import Call, Sending
from docgen.runs.run import Run
from docgen.text import prose

R = TypeVar("R")
T = TypeVar("T")

EXPAND_TEMPERATURE, REFINE_TEMPERATURE = 0.85, 0.7
# Image APIs bill by tokens that are known only afterwards: these are for the estimate and for the reservation.
USUAL_TOKENS_PER_MEGAPIXEL, MOST_TOKENS_PER_MEGAPIXEL = 1600, 5500


class _Wording(Reply):
    text: str = bounded(maxLength=1500)


class _Painted(BaseModel):
    picture: str


def _wording_call(prompt: str, temperature: float) -> ModelCall[_Wording]:
    return ModelCall(
        prompt=prompt, reply=_Wording, limit=Tokens(500), usual=Tokens(120), instructions=250, temperature=temperature
    )


EXPAND = {half: _wording_call(f"expand_{half}", EXPAND_TEMPERATURE) for half in ("what", "how")}
REFINE = {half: _wording_call(f"refine_{half}", REFINE_TEMPERATURE) for half in ("what", "how")}
COMBINE = _wording_call("combine", 0.5)


def picture_tokens(size: tuple[int, int], per_megapixel: int) -> int:
    return int(size[0] * size[1] / 1e6 * per_megapixel)


def _wording(reply: _Wording) -> str:
    if not any(character.isalpha() for character in reply.text):
        raise ValueError('"text" must describe the picture')
    return " ".join(reply.text.split())


@dataclass(frozen=True)
class Painter:
    model: Model[ImageModel]
    run: Run
    prompt_writer: Asker | None
    auditor: Asker | None
    name: Literal["painter"] = "painter"

    @property
    def props(self) -> list[str]:
        return []

    async def prepare(self, task: PictureTask) -> None:
        """Before any prompt is bought, and once for a client."""
        model = self.model
        # A host's own model has no such method.
        if (self.prompt_writer or self.auditor) and (look := getattr(model.transport, "look_for_endpoint", None)):
            async with model.looking:
                if not (model.is_looked_for or model.lacks_pictures):
                    free = Sending[None](worst=Spend(), send=look, price=lambda _: Spend())
                    await self._call(task.id, Priority.TEXT, free, lambda _: anyio.lowlevel.checkpoint())
                    model.is_looked_for = True
        self._check_endpoint()

    def _check_endpoint(self) -> None:
        if self.model.lacks_pictures:
            raise ModelError(self.model.lacks_pictures, "unsupported")

    async def _call(self, path: str, priority: Priority, sending: Sending[R], keep: Callable[[R], Awaitable[T]]) -> T:
        model = self.model
        call = Call(path=path, model=model.title, lane=model.lane, priority=priority, prepare=lambda: sending)
        try:
            return await self.run.gate.call(call, keep)
        except ModelError as error:
            if error.fault == "unsupported":
                model.lacks_pictures = f"The {model.title} cannot be used. {error.__cause__}"
                raise ModelError(model.lacks_pictures, "unsupported") from error.__cause__
            raise

    async def _worded(self, call: ModelCall[_Wording], attempt: Attempt, fallback: str, **values: Any) -> str:
        """A picture is still worth drawing if its prompt could not be improved."""
        self._check_endpoint()
        if self.prompt_writer is None:
            return fallback
        values |= {"sample": attempt.sample}
        question = Question(call, attempt.path, values, read=_wording, priority=attempt.priority)
        try:
            return await self.prompt_writer.ask(question)
        except ModelError:
            return fallback

    async def expand(self, task: PictureTask, dimension: Dimension, attempt: Attempt) -> str:
        fallback = task.wish if dimension == "what" else task.style
        return await self._worded(EXPAND[dimension], attempt, fallback, task=task, lessons=attempt.lessons(dimension))

    async def refine(self, task: PictureTask, dimension: Dimension, parent: Candidate, attempt: Attempt) -> Refinement:
        """The first child of a parent tries the deterministic repair; its siblings, a rewording."""
        current = parent.what if dimension == "what" else parent.how
        if repair := await repaired(task, dimension, current, parent, attempt, self.auditor):
            return repair
        nodes = tree.parse(current)
        # The model never sees what it may not change.
        fixed = tuple(node for node in nodes if node.kind in ("ANCHOR", "NEGATIVE"))
        free = tree.sentences(tuple(n for n in nodes if n not in fixed)) if tree.is_notation(current) else current
        values = {"task": task, "current": free, "verdict": parent.verdict, "note": attempt.note}
        text = await self._worded(REFINE[dimension], attempt, f"{free} {attempt.note}".strip(), **values)
        return Refinement(tree.notation((*fixed, *tree.parse(text))) if fixed else text)

    async def combine(self, task: PictureTask, what: str, how: str, attempt: Attempt) -> str:
        """Anchors and negatives are added afterwards, by code, so that no model can reword them."""
        serialize = tree.weighted if self.model.reads_weights else tree.sentences
        fixed = [tree.Node("ANCHOR", anchor) for anchor in task.anchors]
        halves = []
        for half in (what, how):
            nodes = tree.parse(half)
            fixed += [node for node in nodes if node.kind in ("ANCHOR", "NEGATIVE")]
            free = tuple(node for node in nodes if node not in fixed)
            halves.append(serialize(free) if tree.is_notation(half) or tree.has_weights(half) else half)
        joined = " ".join(filter(None, halves))
        values = {"what": halves[0], "how": halves[1], "weights": self.model.reads_weights}
        text = await self._worded(COMBINE, attempt, joined, **values)
        if not self.model.reads_weights and tree.has_weights(text):
            text = tree.sentences(tree.parse(text))
        elif self.model.reads_weights and not all(weight in text for weight in re.findall(r":\d\.\d+[)\]]", joined)):
            text = joined
        return f"{text} {serialize(tuple(dict.fromkeys(fixed)))}".strip()

    async def draw(self, task: PictureTask, prompt: str, attempt: Attempt) -> Drawing:
        run, model = self.run, self.model
        original, changes = attempt.original, await run.pool.quick(self._changes, attempt)
        edit = [original.picture, changes] if original else []
        asked = [prompt, task.size, task.references, *edit]
        key = run.journal.key("calls", attempt.path, run.seed, model.identity, *asked)
        if (entry := await run.journal.recall(key, _Painted.model_validate_json)) and (
            data := await run.store.find_blob(entry.picture)
        ):
            await run.count_replay()
            return Drawing(data)
        references = [await run.pool.slow(shown_small, await run.store.blob(blob)) for blob in task.references]
        request = ImageRequest(prompt, *task.size, tuple(references))
        read = prose.tokens(prompt) + len(references) * PICTURE_TOKENS
        if original:  # at its full size, or the edit would lose its detail
            picture = await run.pool.slow(pictures.load, await run.store.blob(original.picture))
            request = replace(request, original=ImagePart(picture.data, picture.mime_type), changes=changes)
            read += prose.tokens(changes) + picture_tokens(task.size, USUAL_TOKENS_PER_MEGAPIXEL)

        def price(reply: ImageReply) -> Spend:
            usual = picture_tokens(task.size, USUAL_TOKENS_PER_MEGAPIXEL)
            return model.spend(counted(reply.input_tokens, read), counted(reply.output_tokens, usual), pictures=1)

        async def keep(reply: ImageReply) -> Drawing:
            try:
                data = (await run.pool.slow(pictures.load, reply.data)).data
            except pictures.BrokenPicture as error:
                raise ModelError(f"the picture that came back cannot be read: {error}", "invalid") from None
            await run.journal.record(key, _Painted(picture=await run.store.put_blob(data)))
            return Drawing(data)

        worst = model.worst_case(read * 2, picture_tokens(task.size, MOST_TOKENS_PER_MEGAPIXEL), pictures=1)
        sending = Sending(worst=worst, send=partial(model.transport.paint, request), price=price)
        return await self._call(attempt.path, attempt.priority, sending, keep)

    def _changes(self, attempt: Attempt) -> str:
        if attempt.original is None:
            return ""
        asker = self.prompt_writer or self.auditor
        prompts = asker.prompts if asker else Prompts()
        return prompts.text("_edit_picture", verdict=attempt.original.verdict, note=attempt.note)

    async def finish(self, task: PictureTask, winner: Candidate, drawn: bytes) -> bytes:
        return drawn

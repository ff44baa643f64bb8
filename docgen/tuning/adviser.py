"""A model compares a better and a worse attempt, pictures included, and advises each prompt module."""

from collections.abc import Collection
from dataclasses import dataclass

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.errors import ModelError
from docgen.llm.asker import Asker, Question
from docgen.llm.prompting import Lessons
from docgen.roles.transport import ImagePart
from docgen.tuning.examples import Example
from docgen.tuning.trajectory import Rollout, as_parts


class _Rule(Reply):
    module: str = bounded(maxLength=40)
    rule: str = bounded(maxLength=400)


class _Advice(Reply):
    discussion: str = bounded("", maxLength=800)
    advice: list[_Rule] = bounded([], maxItems=6)


ADVISE = ModelCall(prompt="advise", reply=_Advice, limit=Tokens(700), usual=Tokens(400), instructions=6000)


@dataclass
class Adviser:
    asker: Asker
    _refused_pictures: bool = False

    async def advise(
        self,
        modules: Collection[str],
        program: dict[str, Lessons],
        example: Example,
        better: Rollout,
        worse: Rollout,
        name: str,
    ) -> dict[str, str]:
        model, run = self.asker.model, self.asker.run
        used = [module for module in modules if any(step.module == module for step in (*better.steps, *worse.steps))]

        if not used:
            return {}

        def read(reply: _Advice) -> dict[str, str]:
            if strangers := [piece.module for piece in reply.advice if piece.module not in used]:
                raise ValueError(f'"{strangers[0]}" is no module; the modules are: {", ".join(used)}')
            return {piece.module: " ".join(piece.rule.split()) for piece in reply.advice if piece.rule.strip()}

        def parts(with_pictures: bool) -> tuple[str | ImagePart, ...]:
            room = min(model.context // 5, 4000)
            return (
                *as_parts("better", better, room, with_pictures),
                *as_parts("worse", worse, room, with_pictures),
            )

        values = {
            "example": example,
            "modules": {module: program.get(module, Lessons()).rules for module in used},
        }
        bounds = {"module": {"enum": used}}
        while True:
            seeing = not (model.lacks_pictures or self._refused_pictures)
            if not seeing and any(step.module == "picture" for step in better.steps):
                run.warn(
                    "model",
                    f"{model.name} cannot see pictures, so its advice rests on the judge's written critique alone.",
                )
            try:
                attachments = await run.pool.slow(parts, seeing)
                return await self.asker.ask(
                    Question(ADVISE, f"advice/{name}", values, read=read, attachments=attachments, bounds=bounds)
                )
            except ModelError as error:
                if error.fault != "unsupported" or not seeing:
                    run.warn("tuning", f"One piece of advice was lost: {error}.")
                    return {}
                self._refused_pictures = True

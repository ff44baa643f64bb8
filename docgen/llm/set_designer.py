"""Scenes that a text model designs. Where it fails, the kit composes one."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from pydantic import ValidatorFunctionWrapHandler, field_validator, model_validator

from docgen.builtin.illustrator import KitIllustrator, request_of
from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.errors import CapReached, ModelError
from docgen.llm.asker import Asker, Question
from docgen.llm.painter import EXPAND_TEMPERATURE, REFINE_TEMPERATURE
from docgen.roles.pictures import Attempt, Candidate, Dimension, PictureTask, Refinement
from docgen.runs.budget import Priority
from docgen.scenes import kit, stage
from docgen.scenes.reading import read_cast
from docgen.scenes.schema import (
    FEWEST_BATCHES,
    MOST_BATCHES,
    MOST_ELEMENTS,
    Layer,
    Look,
    Setting,
    Time,
    read_layout,
)

_MOST_SCENE_TOKENS = 6000
_TRIPLE = {"minItems": 3, "maxItems": 3}


class _Element(Reply):
    element_type: Literal["cube", "sphere", "cylinder", "cone", "prop"]
    name: str = bounded(maxLength=40)
    prop: str = bounded(maxLength=30)
    position: list[float] = bounded(**_TRIPLE)
    scale: list[float] = bounded(maxItems=3)
    rotation: list[float] = bounded(maxItems=3)
    color: list[float] = bounded(maxItems=3)
    parent_path: str = bounded(maxLength=80)
    glow: bool
    airborne: bool


class _Batch(Reply):
    batch_name: str = bounded(maxLength=40)
    description: str = bounded(maxLength=200)
    layer: Layer
    relative_to: str = bounded(maxLength=40)
    elements: list[_Element] = bounded(minItems=1, maxItems=MOST_ELEMENTS)


class _Data(Reply):
    setting: Setting
    batches: list[_Batch] = bounded(minItems=FEWEST_BATCHES, maxItems=MOST_BATCHES)


class _Proposal(Reply):
    """Its fields describe the reply to the server. `read_layout` does the checking, batch by batch."""

    reasoning: str = bounded("", maxLength=1200)
    data: _Data

    @model_validator(mode="before")
    @classmethod
    def _older_forms_have_no_wrapper(cls, reply: Any) -> Any:
        return reply if "data" in reply else {"data": reply, "reasoning": reply.get("reasoning")}

    @field_validator("data", mode="wrap")
    @classmethod
    def _as_it_came(cls, data: Any, _: ValidatorFunctionWrapHandler) -> Any:
        return data

    def model_dump(self, **_: Any) -> dict[str, Any]:
        return {"reasoning": self.reasoning, "data": self.data}


class _Lighting(Reply):
    time: Time
    azimuth: float
    elevation: float
    fill: float
    light_azimuth: float
    light_elevation: float
    exposure: float
    warmth: float
    saturation: float
    haze: float


# Its size is its limit in tokens, which follows the model's context.
DESIGN_SCENE = ModelCall(
    prompt="design_scene", reply=_Proposal, limit=Tokens(0, 1), usual=Tokens(1400), instructions=2200, most_asks=2
)
LIGHT_SCENE = ModelCall(prompt="light_scene", reply=_Lighting, limit=Tokens(400), usual=Tokens(90))


@dataclass(frozen=True)
class SetDesigner(KitIllustrator):
    asker: Asker

    async def expand(self, task: PictureTask, dimension: Dimension, attempt: Attempt) -> str:
        designed = await self._design(task, dimension, attempt, EXPAND_TEMPERATURE, None)
        return designed or await super().expand(task, dimension, attempt)

    async def refine(self, task: PictureTask, dimension: Dimension, parent: Candidate, attempt: Attempt) -> Refinement:
        designed = await self._design(task, dimension, attempt, REFINE_TEMPERATURE, parent)
        return Refinement(designed) if designed else await super().refine(task, dimension, parent, attempt)

    async def _design(
        self,
        task: PictureTask,
        dimension: Dimension,
        attempt: Attempt,
        temperature: float,
        parent: Candidate | None,
    ) -> str | None:
        values: dict[str, Any] = {"task": task, "parent": parent, "note": attempt.note, "sample": attempt.sample}
        question: Question[Any, str]
        if dimension == "what":
            values["props"] = await self.run.pool.slow(_catalogue)
            limit = min(_MOST_SCENE_TOKENS, self.asker.model.context // 3)
            question = Question(DESIGN_SCENE, attempt.path, values, read=partial(_layout, task), size=limit)
        else:
            question = Question(LIGHT_SCENE, attempt.path, values, read=partial(_look, task))
        question = replace(question, call=replace(question.call, temperature=temperature), priority=attempt.priority)
        try:
            return await self.asker.ask(question)
        except ModelError as error:
            self.run.warn(
                "scene",
                f"The model gave no usable scene, so the kit of props composed one ({error}).",
                task.id,
            )
        except CapReached:
            if attempt.priority is Priority.SEARCH:
                raise
        return None


def _catalogue() -> dict[str, list[tuple[str, float]]]:
    catalogue: dict[str, list[tuple[str, float]]] = {}
    for prop in kit.props().values():
        if prop.role != "worn":
            catalogue.setdefault(prop.role, []).append((prop.name, round(float(prop.size[2]), 1)))
    return catalogue


def _layout(task: PictureTask, reply: _Proposal) -> str:
    layout = read_layout(reply.model_dump())
    built = stage.build(layout, read_cast(task.cast))
    if not built.things:
        raise ValueError(
            "no batch can be built: " + "; ".join(f"{batch.name}: {batch.error}" for batch in built.reports)
        )
    wanted = request_of(task).mentions
    if wanted and not any(
        thing.prop is m.prop or m.prop.name in f"{thing.name} {thing.batch}".lower()
        for m in wanted
        for thing in built.things
    ):
        raise ValueError(
            f"the scene shows nothing that was asked for; use these props: {', '.join(m.prop.name for m in wanted)}"
        )
    return layout.model_dump_json(exclude_defaults=True)


def _look(task: PictureTask, reply: _Lighting) -> str:
    return Look.model_validate(reply.model_dump() | {"time": request_of(task).time or reply.time}).model_dump_json()

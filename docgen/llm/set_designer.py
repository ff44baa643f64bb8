"""Scenes that a text model designs. Where it fails, the kit composes one."""

import json
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from docgen.builtin.illustrator import KitIllustrator
from docgen.builtin.scene_request import cast_of, demands_of, reading_of, request_of
from docgen.errors import CapReached, ModelError
from docgen.llm.asker import Asker, Question
from docgen.llm.painter import EXPAND_TEMPERATURE, REFINE_TEMPERATURE
from docgen.llm.scene_replies import DESIGN_SCENE, LIGHT_SCENE, Dress, Lighting, Proposal
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Attempt, Candidate, Dimension, Refinement
from docgen.runs.budget import Priority
from docgen.scenes.schema import Act, Look, read_layout

_MOST_SCENE_TOKENS = 6000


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
        values |= {"sibling": attempt.sibling, "lessons": attempt.lessons(dimension, parent=parent)}
        question: Question[Any, str]
        if dimension == "what":
            values |= await self.run.pool.slow(_catalogue, task)
            values["so_far"] = _as_reply(parent.what) if parent else ""
            limit = min(_MOST_SCENE_TOKENS, self.asker.model.context // 3)
            question = Question(
                DESIGN_SCENE, attempt.path, values, read=partial(_layout, task), is_slow_to_read=True, size=limit
            )
        else:
            values["settled"] = await self.run.pool.slow(_settled, task)
            question = Question(LIGHT_SCENE, attempt.path, values, read=partial(_look, task), is_slow_to_read=True)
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

    async def finish(self, task: PictureTask, winner: Candidate, drawn: bytes) -> bytes:
        for name, lost in task.unshown_looks.items():  # in no section's name, so that it is said once
            self.run.warn("scene", f"The kit of props cannot show all of {name}'s look: {lost}.")
        if task.unshown:
            self.run.warn("scene", f"The kit of props cannot show: {task.unshown}.", task.id)
        if task.shows and not winner.is_checked and (words := (await self.run.pool.slow(reading_of, task)).unshown):
            self.run.warn("scene", f"The kit of props may not show: {', '.join(words)}.", task.id)
        return await super().finish(task, winner, drawn)


def _catalogue(task: PictureTask) -> dict[str, Any]:
    """What was built for the document stands apart, so that all pictures share the start of their prompts."""
    from docgen.scenes import kit

    def measured(prop: kit.Prop, scale: float = 1) -> list[float]:
        return [round(float(side) * scale, 1) for side in prop.size]

    def described(prop: kit.Prop) -> str:
        width, depth, height = measured(prop)
        sides = (width, depth, height) if prop.role in ("scenery", "flat") else (width, height)
        parts = f" (has its {' and '.join(prop.includes)})" if prop.includes else ""
        return "x".join(f"{side:g}" for side in sides) + parts

    props: dict[str, list[tuple[str, float]]] = {}
    for prop in kit.props().values():
        props.setdefault(prop.role, []).append((prop.name, measured(prop)[2]))
    return {
        "worn": [name for name, _ in props.pop("worn")],
        "props": props,
        "sizes": {prop.name: described(prop) for prop in kit.props().values() if prop.role != "worn"},
        "heroes": sum(mention.count for mention in request_of(task).mentions if mention.prop.role == "character"),
        "own": {name: measured(member.prop, member.size) for name, member in cast_of(task).items()},
    }


def _as_reply(layout: str) -> str:
    """In the shape that the model is to answer in, with short numbers."""
    data = json.loads(layout, parse_float=lambda number: round(float(number), 2))
    for element in (element for batch in data["batches"] for element in batch["elements"]):
        for group, keys in (("act", Act.model_fields), ("look", Dress.model_fields)):
            if values := {key: element.pop(key) for key in keys if key in element}:
                element[group] = values
    return json.dumps({"reasoning": data.pop("reasoning", ""), "data": data}, ensure_ascii=False, separators=(",", ":"))


def _layout(task: PictureTask, reply: Proposal) -> str:
    from docgen.scenes import stage
    from docgen.scenes.crowds import spread_out

    cast, request = cast_of(task), request_of(task)
    layout = spread_out(read_layout(reply.model_dump()), cast)
    layout.weather = request.weather or layout.weather
    built = stage.build(layout, cast)
    if not built.things:
        raise ValueError(
            "no batch can be built: " + "; ".join(f"{batch.name}: {batch.error}" for batch in built.reports)
        )
    # In a prompt that no model has restated, what the kit takes for a noun may be any word of any language.
    wanted = {mention.name: mention.prop.name for mention in request.mentions} if task.shows else {}
    if wanted and all(thing.prop and thing.prop.name not in wanted.values() for thing in built.things):
        raise ValueError(f"the scene shows nothing that was asked for; use these props: {', '.join(wanted)}")
    return layout.model_dump_json(exclude_defaults=True)


def _settled(task: PictureTask) -> dict[str, str]:
    """The settings that the prompt leaves no choice in."""
    request = demands_of(task)
    return {name: value for name, value in (("time", request.time), ("shot", request.shot)) if value}


def _look(task: PictureTask, reply: Lighting) -> str:
    return Look.model_validate(reply.model_dump() | _settled(task)).model_dump_json()

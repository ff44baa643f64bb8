"""Score against pictures drawn: one shot, best of N and the beam, with the built-in illustrator and judge."""

from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, stdev

import anyio

import docgen
from docgen.brief.search import Search
from docgen.builtin.illustrator import KitIllustrator
from docgen.builtin.scene_judge import PixelJudge
from docgen.illustration.beam import BeamSearch
from docgen.pipeline.service import Service
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Candidate, SearchRecord
from docgen.runs.journal import Journal
from docgen.runs.store import MemoryStore

SEEDS, BATCH, ROUNDS = 3, 2, 2
PROMPTS = """a fox sleeps beside a campfire at night
a girl with black curls runs after a ball in the park
a boy in a green cap waves to a sailboat
a cat sits on a sofa and looks at a mouse
a penguin hugs a snowman while it snows
a farmer walks to the barn carrying a basket
a frightened knight runs away from a dragon in front of a castle
an astronaut points at a rocket
a dog jumps over a fence behind three sheep
a bear eats honey under a tree
a robot gives a boy a flower
a rabbit with a lantern looks up at an owl in a tree
a frog sits on a mushroom and watches a butterfly
a princess rides a white horse to a tower
a cook carries a cake to a table
a hedgehog reaches for an apple at sunset
a sad crab sits under an umbrella on the beach
four colleagues look at a whiteboard
a wizard reads a book beside a lantern
a surprised mouse on a table looks at a cheese
a grandmother and two children walk across a bridge
a girl in yellow boots jumps in a puddle in the rain
ein Hase winkt einem Igel vor einem Haus zu
ein Junge mit roter Mütze schläft auf einer Bank""".splitlines()


class PreviewsOnly(KitIllustrator):
    async def finish(self, task: PictureTask, winner: Candidate, drawn: bytes) -> bytes:
        return drawn


async def totals(prompt: str, seed: int, plan: Search) -> list[float]:
    run = Service(docgen.Settings(seed=seed)).new_run(Journal(MemoryStore()))
    record = SearchRecord(task=PictureTask(id="p", prompt=prompt), plan=plan, illustrator="scenes")
    await BeamSearch(record, PreviewsOnly(run), PixelJudge(run), run).search()
    return [candidate.total or 0 for candidate in record.candidates]


def both(case: tuple[str, int]) -> tuple[list[float], list[float]]:
    """The first batch of the beam is the first two samples of best-of-N: the same sampler, the same dice."""
    sampled = Search(batch_size=BATCH * (ROUNDS + 1), max_iterations=0)
    beam = Search(batch_size=BATCH, max_iterations=ROUNDS, good_enough=101)
    return anyio.run(totals, *case, sampled), anyio.run(totals, *case, beam)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(both, [(prompt, seed) for prompt in PROMPTS for seed in range(SEEDS)]))
    print(f"{len(PROMPTS)} prompts, {SEEDS} seeds. One shot: {fmean(sampled[0] for sampled, _ in results):.1f}")
    for count in range(BATCH, BATCH * (ROUNDS + 1) + 1, BATCH):
        best_of, beam = ([max(result[side][:count]) for result in results] for side in (0, 1))
        gains = [ours - theirs for ours, theirs in zip(beam, best_of, strict=True)]
        print(
            f"{count} pictures: best of N {fmean(best_of):.1f}, beam {fmean(beam):.1f}, "
            f"gain {fmean(gains):+.2f} ± {stdev(gains) / len(gains) ** 0.5:.2f} (standard error)"
        )

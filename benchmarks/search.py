"""Score against pictures drawn: one shot, best of N and the beam, with the built-in illustrator and judge."""

from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, stdev

import anyio

import docgen
from docgen.brief.search import Search
from docgen.builtin.illustrator import KitIllustrator, PixelJudge
from docgen.illustration.beam import BeamSearch
from docgen.pipeline.service import Service
from docgen.roles.pictures import Candidate, PictureTask, SearchRecord
from docgen.runs.journal import Journal
from docgen.runs.store import MemoryStore

SEEDS, BATCH, ROUNDS = 5, 2, 2
PROMPTS = """a fox by a campfire at night; two ducks on a pond; a girl with a red balloon in a park
a lighthouse and a sailboat; a cat on a sofa; a laptop and a cup on a desk; a snowman and a penguin
a tractor in front of a barn; a knight and a dragon in front of a castle; an astronaut and a rocket
three sheep and a dog behind a fence; a bear with honey in the forest; a robot and a boy with a ball
a bus and a car in town; an owl in a tree under the moon; a frog on a mushroom; a whale and a ship
a giraffe, a lion and an elephant; a cook with a cake; a hedgehog and a squirrel with an apple at sunset
a windmill and two cows; a crab under an umbrella on the beach; a team with a whiteboard; a train and a mountain
an octopus and three fish; a wizard with a book and a lantern; a unicorn and a rainbow; a mouse with cheese on a table
a tent, a pine and a deer; ein Hase und ein Igel vor einem Haus""".replace("\n", "; ").split("; ")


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

"""A scene of 100 shapes at 1024 × 768, here and in Mitsuba 3 (`pip install mitsuba`)."""

import random
import timeit

import mitsuba
import numpy as np

from benchmarks.harness import report
from docgen.scenes import stage, studio, world
from docgen.scenes.schema import Batch, Element, Layout, Scene

SIZE = (1024, 768)


def hundred_shapes() -> Scene:
    rng = random.Random(0)
    elements = [
        Element(
            element_type=("cube", "sphere", "cylinder")[number % 3],
            name=f"shape {number}",
            position=(number % 10 * 1.3 - 6, number // 10 * -1.3 + 6, 0.5),
            scale=(size := rng.uniform(0.6, 1.1), size, size),
            color=(rng.random(), rng.random(), rng.random()),
        )
        for number in range(100)
    ]
    # Built without validation, since a proposal may hold only 96 elements.
    batch = Batch.model_construct(batch_name="foreground", elements=elements)
    return Scene.model_construct(layout=Layout.model_construct(setting="town", batches=[batch]))


def as_mitsuba(scene: Scene) -> object:
    mitsuba.set_variant("scalar_rgb")
    transform, staged = mitsuba.ScalarTransform4f, stage.build(scene.layout, {})
    camera = world.surround(staged, "town", scene.look, SIZE[0] / SIZE[1]).camera
    described = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 3},
        "sensor": {
            "type": "perspective",
            "fov": 30,
            "fov_axis": "y",
            "to_world": transform().look_at(camera.eye.tolist(), (camera.eye + camera.frame[2]).tolist(), [0, 0, 1]),
            "film": {"type": "hdrfilm", "width": SIZE[0], "height": SIZE[1], "rfilter": {"type": "box"}},
        },
        "sky": {"type": "constant"},
        "sun": {"type": "directional", "direction": [0.4, -0.5, -0.7]},
        "ground": {"type": "rectangle", "to_world": transform().scale(60)},
    }
    for number, shape in enumerate(shape for thing in staged.things for shape in thing.shapes):
        matrix = np.vstack([np.column_stack([shape.axes, shape.centre]), [0, 0, 0, 1]])
        described[f"shape{number}"] = {
            "type": shape.kind,
            "to_world": transform(matrix.tolist()),
            "bsdf": {"type": "diffuse", "reflectance": {"type": "rgb", "value": list(shape.color)}},
            **({"p0": [0, 0, -1], "p1": [0, 0, 1]} if shape.kind == "cylinder" else {}),
        }
    return mitsuba.load_dict(described)


if __name__ == "__main__":
    scene = hundred_shapes()
    loaded = as_mitsuba(scene)
    ours = min(timeit.repeat(lambda: studio.draw(scene, {}, SIZE), number=1, repeat=3))
    theirs = min(timeit.repeat(lambda: mitsuba.render(loaded, spp=16), number=1, repeat=2))
    report(f"Mitsuba's {theirs:.2f} s over our {ours:.2f} s", theirs / ours, 4, at_least=True)

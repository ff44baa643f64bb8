import random
import subprocess
import sys

import pytest

import docgen
from docgen.scenes import composer, framing, studio
from docgen.scenes.checks import checks_of
from docgen.scenes.critic import judge_pixels
from docgen.scenes.reading import read
from docgen.scenes.schema import Look, Scene, read_layout
from tests.stand_in import element


def composed(prompt, seed=0):
    request, rng = read(prompt), random.Random(seed)
    return Scene(layout=composer.sample_layout(request, rng), look=framing.sample_look(request, rng))


def elements(layout):
    return {element.name: element for batch in layout.batches for element in batch.elements}


def misses(prompt, survey):
    return [check.complaint for check in checks_of(read(prompt), survey) if check.is_missed]


@pytest.mark.parametrize(
    "prompt",
    [
        "a rabbit with a lantern in her paw looks up at an owl",
        "a girl with black curls and yellow pyjamas sleeps in her bed at night",
        "a boy reaches for an apple on a tree",
        "four colleagues stand in front of a whiteboard",
        "two children ride a horse in the rain",
        "a sad bear hugs a fox",
    ],
)
def test_composed_scene_shows_all_that_was_asked(prompt):
    assert misses(prompt, studio.preview(composed(prompt), {}, 1.5)[1]) == []


@pytest.fixture(scope="module")
def waving_girl():
    return studio.preview(composed("a girl with black curls and a red coat waves to a dog beside a ball"), {}, 1.5)


@pytest.mark.parametrize(
    ("prompt", "named"),
    [
        ("a girl runs", "does not run"),
        ("a sad girl", "does not look sad"),
        ("a girl holds a ball", "does not hold the ball"),
        ("a girl waves to a ball", "is not turned to the ball"),
        ("a girl with braids", "hair style"),
        ("a girl with blond hair", "hair colour"),
        ("a girl with dark skin", "skin colour"),
        ("a girl in a blue coat", "colour of coat"),
        ("a girl in a hat", "wears no hat"),
        ("two dogs", "not 2"),
        ("a girl on a dog", "is not on the dog"),
        ("a girl in the rain", "no rain"),
        ("a girl at night", "not night"),
        ("a girl yodels", "yodels"),
        ("une fille court dans le jardin", "only English and German"),
    ],
)
def test_any_miss_is_named_and_keeps_the_total_under_85(waving_girl, prompt, named):
    picture, survey = waving_girl
    verdict = judge_pixels(picture, read(prompt), survey).model_copy(update={"aesthetic": 10})
    assert verdict.total(0.7, 0.3) < 85 and any(named in complaint for complaint in misses(prompt, survey))


def test_what_a_model_builds_under_the_prompts_word_counts():
    shapes = [
        {"element_type": "sphere", "name": name, "position": (x, 0, 0.5)}
        for x, name in enumerate(("swan_body", "turbine"))
    ]
    survey = studio.preview(Scene(layout=read_layout({"assets": shapes})), {}, 1.5)[1]
    assert misses("a swan and a turbine", survey) == []


def test_miss_is_a_warning_of_the_document():
    (warning,) = docgen.generate({"outline": [{"image": "a fox in a tartan scarf"}], "search": "draft"}).warnings
    assert "tartan scarf" in warning.message


def test_people_in_a_group_differ():
    people = [e for e in elements(composed("five people").layout).values() if e.prop in ("man", "woman")]
    assert len(people) == len({person.skin for person in people}) == 5 and len({p.prop for p in people}) == 2


def test_nobody_points_across_a_neighbour():
    for seed in range(4):
        placed = elements(composed("a cat sits on a hill with a fox, who points at the moon", seed).layout)
        assert placed["cat"].position[0] < placed["fox"].position[0] < placed["moon"].position[0]


def test_shot_suits_the_act():
    prompts = {"a cat looks up at an owl": "low", "a sad cat": "close", "a wide shot of a sad cat": "wide"}
    assert {prompt: composed(prompt).look.shot for prompt in prompts} == prompts
    assert "wide" in {composed(f"a {animal} walks").look.shot for animal in ("cat", "fox", "bear", "mouse")}


def test_mending_uncovers_what_the_critique_says_is_hidden():
    request = read("a fox and a bear")
    layout = read_layout({"assets": [element("fox"), element("bear", (-0.2, 1.2, 0))]})

    def verdict(layout):
        picture, survey = studio.preview(Scene(layout=layout, look=Look()), {}, 1.5)
        return judge_pixels(picture, request, survey)

    before = verdict(layout)
    assert (
        verdict(composer.mend_layout(layout, request, before.measures, random.Random(0))).alignment > before.alignment
    )


def test_pipeline_starts_without_numpy():
    code = "import sys, docgen.pipeline.build; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

import hashlib
import json
import random
from pathlib import Path

import anyio
import pytest
import yaml

import docgen
from docgen.llm.prompting import Lessons
from docgen.roles.transport import ImagePart
from docgen.runs.run import Step
from docgen.tuning import simba
from docgen.tuning.trajectory import Lost, Rollout, as_parts
from tests.stand_in import error, png, prose, said

EXAMPLES = [{"prompt": f"a fox, view {n}", "expected": "a clear sky", "notes": "for small children"} for n in range(6)]
RULE = "Make it luminous."


def brightness(picture):
    return picture.convert("L").getpixel((5, 5))


@pytest.fixture
def studio(server):
    """Pictures are brighter when a rule asks for it, the judge likes them so, and advice comes from pixels alone."""

    def wording(request):
        return {
            "text": f"{'luminous ' * ('luminous' in request.text)}t{request.body['temperature']} "
            "{request.find(r'view .')}"
        }

    def paint(request):
        grey = 40 + hashlib.sha256(request.text.encode()).digest()[0] // 4 + 120 * ("luminous" in request.text)
        return png((grey,) * 3)

    def advise(request):
        seen = list(map(brightness, request.pictures))
        return {"advice": [{"module": "expand_how", "rule": RULE}] * (len(seen) == 2 and seen[0] > seen[1])}

    server.on = {"expand_how": wording, "combine": wording, "paint": paint, "advise": advise}
    server.on["judge"] = lambda request: {"answers": [True, True], "aesthetic": brightness(request.pictures[0]) / 25.5}
    return server


@pytest.fixture
def tune(settings):
    def run(examples=EXAMPLES, options=None, **arguments):
        async def main():
            async with docgen.Client(settings(**options or {})) as client:
                return await client.tune(examples, **{"steps": 1, **arguments})

        return anyio.run(main)

    return run


def test_advice_request_holds_both_pictures_better_first(studio, tune):
    tune()
    request = studio.asked("advise")[0]
    better, worse = request.pictures
    assert brightness(better) > brightness(worse)
    labels = [request.parts[index - 1]["text"] for index, part in enumerate(request.parts) if "image_url" in part]
    assert labels == ["better.picture.output.picture:", "worse.picture.output.picture:"]
    assert "iVBOR" not in request.text and "a clear sky" in request.text and "for small children" in request.text
    assert "a clear sky" in studio.asked("list_checks")[0].text


def test_advice_can_name_only_modules_that_took_part(studio, tune):
    tune()
    schema = studio.asked("advise")[0].body["response_format"]["json_schema"]["schema"]
    assert set(schema["properties"]["advice"]["items"]["properties"]["module"]["enum"]) == {
        "expand_what",
        "expand_how",
        "combine",
    }


def test_held_out_score_rises_when_the_adviser_sees_the_pictures(studio, tune):
    tuned = tune()
    assert tuned.report["improved"] and tuned.report["after"] > tuned.report["before"] + 0.1
    assert tuned.modules["expand_how"].rules == (RULE,)
    advised = {request.hint for request in studio.asked("advise")}
    assert advised.isdisjoint(request.hint for request in studio.asked("judge")[-2:])


def test_with_the_pictures_withheld_there_is_no_gain_and_tune_says_so(studio, cli):
    seeing = studio.on["advise"]
    studio.on["advise"] = lambda request: (
        error(400, "image input is not supported") if request.pictures else seeing(request)
    )
    Path("examples.yaml").write_text(yaml.safe_dump(EXAMPLES))
    status, _, err = cli("tune", "examples.yaml", "-o", "house.json", "--steps", 2, "--base-url", studio.url)
    assert status == 0 and "No gain" in err and "written critique" in err
    assert json.loads(Path("house.json").read_text())["modules"] == {}
    assert "aesthetic" in studio.asked("advise")[-1].text


def test_tuned_file_is_journalled_versioned_and_used(studio, cli):
    Path("examples.yaml").write_text(yaml.safe_dump(EXAMPLES))
    arguments = ("tune", "examples.yaml", "-o", "house.json", "--steps", 1, "--base-url", studio.url)
    assert "Estimate" in cli(*arguments, "--dry-run")[1] and studio.requests == []
    assert "--max-calls" in cli(*arguments, "--max-calls", 20)[2] and len(studio.requests) <= 20
    cli(*arguments)
    first, calls = Path("house.json").read_text(), len(studio.requests)
    cli(*arguments)
    assert (Path("house.json").read_text(), len(studio.requests), json.loads(first)["format_version"]) == (
        first,
        calls,
        1,
    )
    cli("illustrate", "an owl", "--search", "draft", "--tuned", "house.json", "--base-url", studio.url)
    assert RULE in studio.asked("expand_how")[-1].text


def test_writing_prompts_are_tuned_on_text_alone(server, tune):
    def write(request):
        share = 1 if "Keep the length." in request.text else request.body.get("temperature", 0.8) / 2
        return {"text": prose(request.text, int(request.words * share))}

    server.on = {
        "write_paragraph": write,
        "advise": lambda _: {"advice": [{"module": "write_paragraph", "rule": "Keep the length."}]},
    }
    tuned = tune([f"An essay on subject {n}" for n in range(4)], target="writing")
    assert tuned.report["improved"] and tuned.report["after"] == 1
    assert "length kept" in server.asked("advise")[0].text


def test_users_own_metric_gets_the_example_and_its_failure_is_not_swallowed(studio, tune):
    seen = []
    assert not tune(
        metric=lambda example, document: seen.append((example.expected, len(document.sections))) or 0.5
    ).report["improved"]
    assert set(seen) == {("a clear sky", 1)} and studio.asked("advise") == []
    with pytest.raises(docgen.GenerationError, match="ZeroDivisionError"):
        tune(metric=lambda *_: 1 / 0)


def test_pictures_nested_anywhere_become_parts_in_order_and_scaled_down():
    red, blue = ImagePart(png((255, 0, 0), (2000, 1000))), ImagePart(png((0, 0, 255)))
    parts = as_parts(
        "better", Rollout(1, steps=[Step("m", {"a": ["before", {"b": red}]}, ("between", [[blue]]))]), 1000, True
    )
    assert [part.rpartition("\n")[2] if isinstance(part, str) else "picture" for part in parts] == [
        "better.m.input.a.0: before", "better.m.input.a.1.b:", "picture", "better.m.output.0: "
        "between", "better.m.output.1.0.0:", "picture",
    ]  # fmt: skip
    assert len(parts[2].data) < len(red.data)


@pytest.mark.anyio
async def test_optimiser_is_seeded_and_caps_rules_and_demonstrations():
    async def run(seed):
        tried = []

        async def attempt(program, example, sample, temperature):
            tried.append(lessons := program.get("m", Lessons()))
            score = (len(lessons.rules) + 3 * len(lessons.demonstrations)) / 20 + (temperature or 1) / 10
            return Rollout(score, steps=[Step("m", [f"{example} {sample}"], {})])

        async def advise(program, example, better, worse, name):
            return {"m": name}

        optimiser = simba.Simba(range(8), ["m"], attempt, advise, random.Random(seed), {})
        for number in range(40):
            await optimiser.step(number)
        await optimiser.best()
        return tried

    tried = await run(1)
    assert tried == await run(1) != await run(2) and len(tried) <= simba.most_attempts(8, 40)
    assert max(len(lessons.demonstrations) for lessons in tried) == simba.MOST_DEMONSTRATIONS
    assert max(len(lessons.rules) for lessons in tried) == simba.MOST_RULES


@pytest.mark.parametrize(
    ("call", "reply", "options", "cause"),
    [
        ("judge", said("Lovely!"), (), "no usable reply"),
        ("list_checks", error(400, "Bad request"), (), "Bad request"),
        ("judge", error(503, "Overloaded"), (), "Overloaded"),
        ("paint", error(400, "Out of ink"), (), "Out of ink"),
        ("write_paragraph", error(400, "Bad request"), ("--target", "writing"), "Bad request"),
    ],
)
def test_tuning_that_loses_its_scores_fails_with_the_cause(call, reply, options, cause, studio, cli, monkeypatch):
    monkeypatch.setattr("docgen.runs.gate._LONGEST_BACKOFF", 0)
    studio.on[call] = lambda _: reply
    Path("examples.yaml").write_text(yaml.safe_dump(EXAMPLES[:3]))
    status, _, err = cli("tune", "examples.yaml", "-o", "house.json", "--base-url", studio.url, *options)
    assert status != 0 and cause in err and "6 of 6 attempts" in err and not Path("house.json").exists()


def test_pictures_outlive_their_lost_verdicts(studio, tune, tmp_path):
    working, studio.on["judge"] = studio.on["judge"], lambda _: error(400, "Bad request")
    with pytest.raises(docgen.GenerationError, match="paid for is kept") as stop:
        tune(options={"run_folder": tmp_path})
    paid, studio.on["judge"] = stop.value.usage.pictures, working
    assert paid == 12 and tune(options={"run_folder": tmp_path}).report["improved"]
    painted = len(studio.asked("paint"))
    tune()
    assert len(studio.asked("paint")) == 2 * painted


def test_few_lost_verdicts_are_left_out_and_reported(studio, cli):
    def judge(request):
        is_lost = request.hint == studio.asked("judge")[0].hint
        return error(400, "Bad request") if is_lost else {"answers": [True, True], "aesthetic": 10}

    studio.on["judge"] = judge
    Path("examples.yaml").write_text(yaml.safe_dump(EXAMPLES))
    status, _, err = cli("tune", "examples.yaml", "-o", "house.json", "--steps", 1, "--base-url", studio.url)
    assert status == 0 and "1.000 before" in err and "3 of 14 attempts" in err and studio.asked("advise") == []


@pytest.mark.anyio
async def test_programs_are_compared_only_on_examples_that_both_have_scores_for():
    async def attempt(program, example, sample, temperature):
        return Lost("No verdict.") if program and example == 0 else Rollout(example / 10)

    optimiser = simba.Simba(range(3), ["m"], attempt, None, random.Random(0), {})
    assert await optimiser.means([{}, {"m": Lessons()}], range(3), "final") == pytest.approx([0.15, 0.15])

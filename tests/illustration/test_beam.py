import json
import random
from dataclasses import dataclass, field

import anyio
import pytest
from hypothesis import given
from hypothesis import strategies as st

import docgen
from docgen.brief.search import Search
from docgen.errors import ModelError
from docgen.illustration.beam import BeamSearch, best
from docgen.illustration.repair import payload
from docgen.pipeline.service import Service
from docgen.roles.failures import Failure
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Drawing, Refinement, SearchRecord
from docgen.runs.journal import Journal
from docgen.runs.store import MemoryStore
from tests.builders import kinds
from tests.stand_in import error, png

ROUNDS = {"batch_size": 2, "max_iterations": 2}
FOX = {"outline": [{"image": "a red fox"}], "search": ROUNDS}
GHASTLY = Failure(error_type="Anatomical Error", severity="CRITICAL", confidence=0.9)


@dataclass
class Scripted:
    """An illustrator and a judge in one. `score` maps a candidate's id to its alignment."""

    score: object
    critical: tuple = ()
    failing: tuple = ()
    drawn: list = field(default_factory=list)
    name = "painter"
    can_see = looks = True

    async def expand(self, task, dimension, attempt):
        return f"{dimension}{attempt.sample}"

    async def refine(self, task, dimension, parent, attempt):
        return Refinement(f"{getattr(parent, dimension)}+")

    async def combine(self, task, what, how, attempt):
        return f"{what} {how}"

    async def draw(self, task, prompt, attempt):
        if (id := attempt.path.rpartition("/")[2]) in self.failing:
            raise ModelError("blocked", "refused")
        self.drawn.append(id)
        return Drawing(id.encode())

    async def finish(self, task, winner, drawn):
        return drawn

    async def assess(self, task, drawing, attempt):
        id = drawing.data.decode()
        return docgen.Verdict(alignment=self.score(id), aesthetic=5, failures=[GHASTLY] * (id in self.critical))

    async def prefers_second(self, task, first, second, attempt):
        return False


def search(plan, scripted):
    async def main():
        record = SearchRecord(
            task=PictureTask(id="p", prompt="x"), plan=Search.model_validate(plan), illustrator="painter"
        )
        run = Service(docgen.Settings()).new_run(Journal(MemoryStore()))
        await BeamSearch(record, scripted, scripted, run).search()
        return record, [notice.message for notice in run.notices]

    return anyio.run(main)


def test_total_weighs_alignment_and_ten_times_the_aesthetic():
    assert docgen.Verdict(alignment=85.5, aesthetic=7.8).total(0.7, 0.3) == 83.25


@pytest.mark.parametrize(
    ("plan", "count"),
    [
        ("draft", 1),
        ("standard", 3),
        (ROUNDS, 6),
        ("thorough", 54),
        ({"batch_size": 5, "beam_width": 3}, 15),
        ({"beams": 2}, 12),
    ],
)
def test_preset_draws_its_number_of_pictures(plan, count):
    assert len(search(plan, Scripted(lambda _: 50))[0].candidates) == count


@pytest.mark.parametrize(("good", "count"), [("0.0", 1), ("1.0", 3), ("2.0", 5), ("none", 6)])
def test_standard_draws_scenes_one_at_a_time_until_one_is_good(good, count):
    scripted = Scripted(lambda id: 100 if id == good else 50)
    scripted.name = "scenes"
    assert len(search({"frugal": True, "good_enough": 85}, scripted)[0].candidates) == count


def test_standard_draws_the_second_candidate_if_the_first_fails():
    assert search("standard", Scripted(lambda _: 50, failing=("0.0",)))[0].winner_id == "0.1"


def test_odd_rounds_refine_what_and_even_rounds_how():
    record, _ = search(ROUNDS, Scripted(lambda id: 10 + 20 * float(id)))
    assert [(candidate.id, candidate.what, candidate.how) for candidate in record.lineage] == [
        ("0.1", "what1", "how1"),
        ("1.1", "what1+", "how1"),
        ("2.1", "what1+", "how1+"),
    ]


def test_rounds_can_refine_both_halves():
    assert search({"refine_both": True}, Scripted(lambda _: 50))[0].find("1.0").prompt == "what0+ how0+"


def test_parent_beats_worse_children_and_a_good_score_stops_the_search():
    assert search("standard", Scripted(lambda id: 80 if id == "0.1" else 20))[0].winner_id == "0.1"
    assert len(search({"good_enough": 80}, Scripted(lambda _: 100))[0].candidates) == 2


def test_adaptive_beam_widens_when_stuck_and_stops_when_settled():
    plan = {"adaptive": True, "batch_size": 3, "max_iterations": 6}
    stuck, _ = search(plan, Scripted(lambda id: 60 - 9 * float(id)))
    assert [
        len({candidate.parent for candidate in stuck.candidates if candidate.iteration == n}) for n in (1, 2, 3)
    ] == [1, 2, 3]
    assert search(plan, Scripted(lambda _: 50))[0].candidates[-1].iteration == 2


def test_failed_candidate_drops_out_alone():
    record, _ = search(ROUNDS, Scripted(lambda _: 50, failing=("0.0", "1.1")))
    assert len(record.candidates) == 4 and set(record.dropped) == {"0.0", "1.1"}


def test_critical_failure_cannot_win_unless_all_have_one():
    one_round = {"max_iterations": 0}
    assert search(one_round, Scripted(lambda id: 99 if id == "0.0" else 5, critical=("0.0",)))[0].winner_id == "0.1"
    record, warnings = search(one_round, Scripted(lambda id: 99 if id == "0.0" else 5, critical=("0.0", "0.1")))
    assert record.winner_id == "0.0" and "critical" in warnings[0]


@given(st.integers(), st.integers(1, 4), st.integers(1, 5), st.integers(0, 5), st.booleans())
def test_best_score_never_falls(seed, width, batch, rounds, adaptive):
    plan = {"beam_width": width, "batch_size": batch, "max_iterations": rounds, "adaptive": adaptive}
    record, _ = search(plan, Scripted(lambda id: random.Random(f"{seed}{id}").uniform(0, 100)))
    assert record.winner.total == max(candidate.total for candidate in record.candidates)
    for iteration in range(1, record.candidates[-1].iteration + 1):
        leader = best([candidate for candidate in record.candidates if candidate.iteration < iteration], 1)[0]
        assert record.find(f"{iteration}.0").parent == leader.id


def test_questions_are_made_once_from_the_original_prompt_and_failed_ones_are_the_critique(server, generate):
    server.on["judge"] = lambda _: {"answers": [True, False], "aesthetic": 6, "style_critique": "Flat light."}
    generate(FOX)
    (questions,) = server.asked("list_checks")
    assert "a red fox" in questions.text and "expand_what" not in questions.text
    assert [len(request.pictures) for request in server.asked("judge")] == [1] * 6
    assert all(
        "Is it red?" in request.text and "Is there a fox?" not in request.text
        for request in server.asked("refine_what")
    )
    assert all("Flat light." in request.text for request in server.asked("refine_how"))
    assert len({request.text for request in server.asked("expand_what")}) == 2
    assert [server.asked(name)[0].body["temperature"] for name in ("expand_what", "refine_what", "combine")] == [
        0.85,
        0.7,
        0.5,
    ]


def winner_in(folder):
    (path,) = folder.glob("pictures/*/metadata.json")
    return json.loads(path.read_text())["finalResult"]


@pytest.mark.parametrize(("answers", "winner"), [(["second", "first"], 1), (["second", "second"], 0)])
def test_close_finalists_are_compared_in_both_orders(answers, winner, server, generate, tmp_path):
    server.on["compare"] = lambda _: {"better": answers[len(server.asked("compare")) - 1]}
    generate(FOX | {"search": {"max_iterations": 0}}, run_folder=tmp_path)
    one, other = ([picture.tobytes() for picture in request.pictures] for request in server.asked("compare"))
    assert one == other[::-1] != other and winner_in(tmp_path)["candidateId"] == winner


def test_without_a_vision_model_no_score_is_made_up(server, generate, tmp_path):
    server.on["judge"] = lambda _: error(500, "image input is not supported")
    result = generate(FOX, run_folder=tmp_path)
    assert winner_in(tmp_path)["score"] is None and "No vision model" in result.warnings[0].message
    assert len(server.asked("paint")) <= 2 and len(server.asked("judge")) <= 2


def test_judges_can_be_mixed_with_a_users_own(generate, tmp_path):
    class Own:
        async def assess(self, prompt, picture):
            return docgen.Verdict(alignment=50 * (prompt == "a red fox" and picture[1:4] == b"PNG"))

    assert kinds(generate(FOX | {"search": "draft"}, judges=("vision", Own()), run_folder=tmp_path)) == set()
    assert winner_in(tmp_path)["score"] == 0.7 * 75 + 0.3 * 60


@pytest.mark.parametrize("plan", [ROUNDS, "standard"])
@pytest.mark.parametrize(
    ("syntax", "negative"), [("sentences", "Avoid extra arms."), ("weights", "[negative: extra arms]")]
)
def test_repair_feeds_the_next_round_in_the_painters_syntax(syntax, negative, plan, server, generate, tmp_path):
    report = {"error_type": "Anatomical Error", "severity": "MAJOR", "affected_segment": "six arms", "confidence": 0.6}
    server.on["expand_what"] = lambda _: {"text": "a woman with six arms holding swords"}
    server.on["judge"] = lambda _: {"answers": [True, False], "aesthetic": 5, "failures": [report]}
    painter = docgen.Endpoint(base_url=server.url, model="p", prompt_syntax=syntax)
    generate(FOX | {"search": plan}, painter=painter, run_folder=tmp_path)
    assert any(line.endswith(negative) for request in server.asked("paint") for line in request.text.splitlines())
    assert any("two arms" in request.text for request in server.asked("combine"))
    (path,) = tmp_path.glob("pictures/*/iter-*/*/corrections.md")
    assert path.parent.name.startswith("candidate-00") and payload.read(path.read_text()).items[0].confidence == 0.6


def test_cast_and_style_reach_every_picture_unchanged_and_the_first_is_the_reference(server, generate):
    server.on["paint"] = lambda request: png((0, 0, 255)) if "generations" in request.path else None
    generate(
        {
            "outline": [{"image": "Pip wakes"}, {"image": "The fox sleeps"}],
            "cast": {"Pip": "a small fox with a hat"},
            "style": "woodcut",
            "search": ROUNDS,
        }
    )
    painted = server.asked("paint")
    assert all("Pip: a small fox with a hat" in request.text and "woodcut" in request.text for request in painted)
    assert [request.path.rpartition("/")[2] for request in painted] == ["generations"] * 6 + ["edits"] * 6


@pytest.mark.parametrize(("severity", "lead"), [("MINOR", 2), ("MAJOR", 12)])
def test_clean_picture_beats_a_faulted_one_with_a_slightly_higher_total(severity, lead):
    class Faulting(Scripted):
        async def assess(self, task, drawing, attempt):
            failures = [GHASTLY.model_copy(update={"severity": severity})] * (drawing.data == b"0.0")
            return docgen.Verdict(alignment=60 + lead * len(failures), aesthetic=5, failures=failures)

    record, _ = search({"max_iterations": 1}, Faulting(None))
    assert record.winner_id == record.find("1.0").parent == "0.1" and record.find("0.0").total > record.winner.total


def test_frugal_search_revises_the_best_so_far_even_within_a_round():
    scripted = Scripted(lambda id: 10 + 20 * float(id))
    scripted.name = "drawings"
    assert [candidate.id for candidate in search("standard", scripted)[0].lineage] == [
        "0.1",
        "1.0",
        "1.1",
        "2.0",
        "2.1",
    ]


def test_painters_second_prompt_is_worded_with_the_critique_of_the_first(server, generate):
    server.on["judge"] = lambda _: {"answers": [True, False], "aesthetic": 3, "style_critique": "Too gloomy."}
    generate(FOX | {"search": "standard"})
    for call, critique in (("expand_what", "Is it red?"), ("expand_how", "Too gloomy.")):
        assert [critique in request.text for request in server.asked(call)] == [False, True]

"""A workflow's history: it stays short, and one that a release began still replays."""

import shutil

import pytest

import docgen
from tests.builders import ROOT, program, texts
from tests.stored.host import Host
from tests.temporal.servers import on_temporal, temporal_server

pytest.importorskip("temporalio", reason='the extra "temporal" is not installed')
pytestmark = [pytest.mark.temporal, pytest.mark.anyio]

IN_FLIGHT = ROOT / "tests/stored/1/temporal"


async def test_document_whose_divided_sections_pass_the_history_limit_completes(server, settings, tmp_path):
    """The server allows 51,200 events, which is here cut to a size that is quick to pass."""
    entries = [{"paragraph": f"Topic {number}", "words": 200} for number in range(6)]
    brief = {"outline": entries, "max_section_length": 20, "parallel": False}
    with temporal_server(program("temporal"), suggestContinueAsNew=60, error=200) as address:
        result = await on_temporal(brief, address, tmp_path, settings(deadline=150))
    assert result.errors == [] and len(texts(result)) == len(server.asked("write_paragraph")) == 60


async def test_history_that_the_release_began_replays():
    from temporalio.client import WorkflowHistory
    from temporalio.worker import Replayer

    from docgen.temporal.workflow import DocumentWorkflow

    history = WorkflowHistory.from_json("in-flight", (IN_FLIGHT / "history.json").read_text())
    replayed = await Replayer(workflows=[DocumentWorkflow]).replay_workflow(history, raise_on_replay_failure=False)
    assert replayed.replay_failure is None


async def test_job_that_the_release_began_is_finished_and_only_a_damaged_step_is_bought_twice(tmp_path, upgrade):
    from temporalio.testing import ActivityEnvironment

    from docgen.pipeline.service import Service
    from docgen.runs.store import FolderStore
    from docgen.temporal.activities import Activities
    from docgen.temporal.jobs import load_result
    from docgen.temporal.messages import StepTicket

    upgrade()
    store, host = FolderStore(shutil.copytree(IN_FLIGHT / "store", tmp_path / "store")), Host()
    (job,) = (store.folder / "jobs").iterdir()
    (job / "steps/topic-1.json").write_text('{"topic-1": {"elem')  # so it is taken again
    service, worker = Service(docgen.Settings(writer=host)), ActivityEnvironment()
    activities = Activities(service, await service.open_journal(store))
    for step in (0, 2, 7, 6, 8):  # two topics, the body's review, the summary and its review
        await worker.run(activities.step, StepTicket(job.name, step))
    assert await worker.run(activities.finish, job.name) == 0
    assert (host.calls, len(texts(load_result(job.name, store)))) == (4, 6)

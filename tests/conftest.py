import logging.handlers
import os

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from pydantic.fields import FieldInfo

import docgen
from docgen.cli import main
from docgen.llm import prompting
from docgen.roles.skeleton import PlannedSection, Skeleton
from docgen.roles.tasks import WritingTask
from tests.builders import program
from tests.stand_in import StandIn
from tests.tasks import send_tasks
from tests.temporal.servers import temporal_server

MOST_WORKERS = 4  # each may start LibreOffice or Chromium
_UNSET = ("SOURCE_DATE_EPOCH", "COLUMNS")

hypothesis_settings.register_profile(
    "quick", max_examples=40, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.register_profile(
    "long", hypothesis_settings.get_profile("quick"), max_examples=5000, derandomize=False
)
hypothesis_settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """The whole suite is spread over the cores, file by file. A selection would only wait for the workers to start."""
    option = config.option
    if not hasattr(option, "numprocesses") or hasattr(config, "workerinput"):
        return
    is_whole = config.args == config.getini("testpaths") and not (option.keyword or option.markexpr)
    if is_whole and option.numprocesses is None and option.dist == "no" and option.capture != "no":
        option.numprocesses, option.maxprocesses, option.dist = "auto", MOST_WORKERS, "loadfile"


def pytest_configure():
    # Containers often set it. Each of the many processes that tests start would then compile docgen anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    # Half a character in a log would stop a worker from sending its report.
    report.sections = [(name, text.encode(errors="backslashreplace").decode()) for name, text in report.sections]
    if report.skipped and os.environ.get("DOCGEN_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped here: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def no_server_from_the_environment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("OPENAI_") or name in _UNSET]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def no_bundle_of_certificates(monkeypatch):
    """Each client would read it anew, which takes a third of a small document's time."""
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)


@pytest.fixture
def small_pictures(monkeypatch):
    """Tracing a scene at its full size takes seconds."""
    monkeypatch.setattr("docgen.pipeline.inputs.Inputs.picture_size_for", lambda *_: (96, 64))
    monkeypatch.setattr("docgen.scenes.studio.PREVIEW_WIDTH", 128)


@pytest.fixture(autouse=True)
def unexpected_errors():
    """docgen goes on after an error of its own, which must not hide one here. A test that causes any clears these."""
    log, handler = logging.getLogger("docgen.unexpected"), logging.handlers.BufferingHandler(capacity=10**6)
    log.addHandler(handler)
    yield handler.buffer
    log.removeHandler(handler)
    if handler.buffer:
        raise handler.buffer[0].exc_info[1]


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def server(monkeypatch):
    send_tasks(monkeypatch.setattr)
    with StandIn() as running:
        yield running


@pytest.fixture
def settings(server):
    def make(**values):
        writer = docgen.Endpoint(base_url=server.url, model="stand-in")
        return docgen.Settings(**{"writer": writer, "retry_delay": 0.002, **values})

    return make


@pytest.fixture
def generate(settings):
    return lambda brief, formats=(), **values: docgen.generate(brief, formats=formats, settings=settings(**values))


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command in a fresh folder, and returns its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
async def client(settings):
    async with docgen.Client(settings()) as opened:
        yield opened


@pytest.fixture(scope="session")
def address():
    """Of a Temporal development server."""
    pytest.importorskip("temporalio", reason='the extra "temporal" is not installed')
    with temporal_server(program("temporal")) as running:
        yield running


@pytest.fixture
def upgrade(monkeypatch):
    """Acts as a later docgen would: every shipped prompt is reworded, and a planned section has a new field."""

    def apply():
        reworded = {
            name: text.replace("{% endblock %}", " Take care.{% endblock %}") + " Take care."
            for name, text in prompting.shipped_templates().items()
        }
        monkeypatch.setattr(prompting, "shipped_templates", lambda: reworded)
        prompting._environment.cache_clear()
        PlannedSection.model_fields["mood"] = FieldInfo(annotation=str, default="calm")
        rebuild()
        assert PlannedSection(content_type="paragraph").model_dump()["mood"] == "calm"

    def rebuild():
        for model in (PlannedSection, Skeleton, WritingTask):
            model.model_rebuild(force=True)

    yield apply
    if PlannedSection.model_fields.pop("mood", None):
        prompting._environment.cache_clear()
        rebuild()

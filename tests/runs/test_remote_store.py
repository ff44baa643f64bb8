"""Workers agree through S3's conditional writes, whose refusals s3fs reports as plain `OSError`s."""

import errno
import uuid

import pytest

from docgen.runs import store as stores

memory = pytest.importorskip("fsspec.implementations.memory", reason='the extra "temporal" is not installed')


class ClientError(Exception):
    def __init__(self, status):
        self.response = {"Error": {}, "ResponseMetadata": {"HTTPStatusCode": status}}


@pytest.fixture
def answering(monkeypatch):
    """A store whose next writes are refused with these statuses."""

    def make(*statuses):
        left, write = list(statuses), memory.MemoryFileSystem.pipe_file

        def pipe_file(*arguments, **options):
            if left:
                raise OSError(errno.EIO, "Refused") from ClientError(left.pop(0))
            write(*arguments, **options)

        monkeypatch.setattr(memory.MemoryFileSystem, "pipe_file", pipe_file)
        monkeypatch.setattr(stores, "_WAITS_AFTER_A_CONFLICT", (0, 0, 0))
        return stores.open_store(f"memory://{uuid.uuid4().hex}")

    return make


def test_conflict_is_tried_again(answering):
    store = answering(409, 409)
    assert store.create("ledger/1", b"ours") and not store.create("ledger/1", b"later")
    assert store.read("ledger/1") == b"ours"


@pytest.mark.parametrize("statuses", [(412,), (409, 412)])
def test_failed_precondition_means_that_another_worker_was_first(answering, statuses):
    assert not answering(*statuses).create("ledger/1", b"ours")


@pytest.mark.parametrize("statuses", [(403,), (409,) * 4])
def test_other_refusals_and_a_conflict_that_stays_are_errors(answering, statuses):
    with pytest.raises(OSError, match="Refused"):
        answering(*statuses).create("ledger/1", b"ours")

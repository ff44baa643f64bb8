import asyncio
import uuid

import pytest

from tests.temporal.servers import on_temporal


@pytest.fixture(params=["local", pytest.param("temporal", marks=pytest.mark.temporal)])
def generate(request, generate, settings, tmp_path):
    """Every test of this folder that makes a document runs on both drivers."""
    if request.param == "local":
        return generate
    address = request.getfixturevalue("address")

    def on_a_worker(brief, formats=(), run_folder=None, **values):
        store = run_folder or tmp_path / uuid.uuid4().hex
        return asyncio.run(on_temporal(brief, address, store, settings(**values), formats))

    return on_a_worker

"""Against llama.cpp's server with SmolLM2-135M-Instruct: a real server, and a model that rambles."""

import os
import subprocess
import time
import urllib.request

import pytest

import docgen
from tests.builders import free_port, pdf_pages, program


@pytest.fixture
def llama(tmp_path):
    model, port = os.environ.get("DOCGEN_TEST_MODEL"), free_port()
    if not model:
        pytest.skip("DOCGEN_TEST_MODEL does not name a GGUF file; .ci/smol_to_gguf.py makes one")
    # One slot, one seed and no cache, so that the same request always gets the same reply.
    options = f"-c 4096 -np 1 -fa off --seed 1 --no-cache-prompt --host 127.0.0.1 --port {port}".split()
    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen([program("llama-server"), "-m", model, *options], stderr=log) as process,
    ):
        try:
            for _ in range(240):
                try:
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=5).close()
                    break
                except OSError:
                    time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


@pytest.mark.real_model
def test_weak_model_makes_a_valid_illustrated_document_from_a_prompt(llama):
    settings = docgen.Settings(writer=docgen.Endpoint(base_url=llama, context=4096), concurrency=1, timeout=900)
    brief = {"prompt": "A 200-word story about a fox who finds a ball, with 1 illustration", "search": "draft"}
    result = docgen.generate(brief, formats="pdf", settings=settings)
    sections = docgen.Document.model_validate_json(result.document.to_json()).sections
    succeeded = [section.content_type for section in sections if not section.error]
    assert len(succeeded) >= 0.8 * len(sections), result.errors
    assert "image" in succeeded and set(succeeded) - {"image", "heading"}
    assert len(pdf_pages(result.files[0].data)) >= 2

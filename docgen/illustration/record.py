"""A search on disk: a folder per candidate, `metadata.json` and a contact sheet."""

import json
from itertools import groupby
from typing import Any

from pydantic import ValidationError

from docgen.errors import InputError
from docgen.illustration.beam import best
from docgen.illustration.contact_sheet import contact_sheet
from docgen.roles.search import Candidate, SearchRecord
from docgen.roles.verdict import Verdict
from docgen.runs.store import Store


def _folder(candidate: Candidate) -> str:
    return f"iter-{candidate.iteration:02}/candidate-{candidate.number:02}-{candidate.dimension}"


def _scores(candidate: Candidate) -> dict[str, float | None]:
    verdict = candidate.verdict or Verdict()
    return {
        "alignment": verdict.alignment,
        "aesthetic": verdict.aesthetic,
        "total": candidate.total,
    }


def _json(value: Any) -> bytes:
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode()


def save_record(record: SearchRecord, folder: str, store: Store) -> None:
    images = {}
    for candidate in record.candidates:
        subfolder, picture = _folder(candidate), store.read_blob(candidate.picture) or b""
        images[candidate.id] = f"{subfolder}/image.{'png' if picture[1:4] == b'PNG' else 'jpg'}"
        verdict = candidate.verdict.model_dump() if candidate.verdict else {}
        texts = {
            "prompt.txt": candidate.prompt,
            "what.txt": candidate.what,
            "how.txt": candidate.how,
            "corrections.md": candidate.repairs,
        }
        store.save(f"{folder}/{images[candidate.id]}", picture)
        store.save(f"{folder}/{subfolder}/score.json", _json(verdict | _scores(candidate)))
        for name, text in texts.items():
            if text or name.endswith(".txt"):
                store.save(f"{folder}/{subfolder}/{name}", text.encode())
    store.save(f"{folder}/original-prompt.txt", record.task.prompt.encode())
    store.save(f"{folder}/metadata.json", _json(_metadata(record, folder, images)))
    store.save(f"{folder}/index.html", contact_sheet(record, images).encode())
    store.save(f"{folder}/search.json", record.model_dump_json(indent=2).encode())


def load_record(folder: str, store: Store) -> SearchRecord | None:
    """None if it is missing or damaged, or has lost a picture."""
    try:
        record = SearchRecord.model_validate_json(store.read(f"{folder}/search.json") or b"")
    except ValidationError as error:
        if any(problem["loc"] == ("format_version",) for problem in error.errors()):
            raise InputError(f"{folder}/search.json was written by a newer docgen; upgrade docgen.") from None
        return None
    is_whole = record.find(record.winner_id) and all(store.read_blob(tried.picture) for tried in record.candidates)
    return record if is_whole else None


def _metadata(record: SearchRecord, folder: str, images: dict[str, str]) -> dict[str, Any]:
    def entry(candidate: Candidate) -> dict[str, Any]:
        parent = record.find(candidate.parent)
        return {
            "candidateId": candidate.number,
            "dimension": candidate.dimension,
            "parent": parent and {"iteration": parent.iteration, "candidateId": parent.number},
            "promptWhat": candidate.what,
            "promptHow": candidate.how,
            "promptCombined": candidate.prompt,
            "imagePath": f"./{images[candidate.id]}",
            "scores": _scores(candidate),
        }

    iterations = []
    for iteration, group in groupby(record.candidates, key=lambda candidate: candidate.iteration):
        candidates = list(group)
        leader = best(candidates, 1)[0]
        parent = record.find(leader.parent)
        iterations.append(
            {
                "iteration": iteration,
                "refinementDimension": leader.dimension if iteration else "expand",
                **({"parentCandidateId": parent.number} if parent else {}),
                "candidates": [entry(candidate) for candidate in candidates],
                "bestCandidateId": leader.number,
            }
        )
    winner, (above, _, session) = record.winner, folder.rpartition("/")
    return {
        "formatVersion": record.format_version,
        "sessionId": session,
        "date": above if above[:1].isdigit() else None,
        "originalPrompt": record.task.prompt,
        "beamWidth": record.plan.beam_width,
        "maxIterations": record.plan.max_iterations,
        "iterations": iterations,
        "dropped": record.dropped,
        "lineage": [{"iteration": ancestor.iteration, "candidateId": ancestor.number} for ancestor in record.lineage],
        "finalResult": {
            "iteration": winner.iteration, "candidateId": winner.number, "what": winner.what, "how": winner.how,
            "combined": winner.prompt, "path": f"./{_folder(winner)}/", "score": winner.total,
        },
    }  # fmt: skip

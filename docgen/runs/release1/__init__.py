"""Finds what release 0.1.0 left in a run folder, so that such a run resumes without a call.

That release named each record by a hash of its own prompt text and of dumps of its own classes. This package is a
frozen copy of just enough of it to work out those names. It only reads, and a damaged record counts as a missing one.

Its behaviour must never change: the folders exist already. Keep its quirks, and do not merge it with the live code
that it resembles. It also relies on `digest`, `slug`, `detect_language`, `escape`, `labels_for` and the measures in
`docgen.text.prose`; copy one of those in here before changing what it returns.
"""

from docgen.runs.release1.request import Request, UsedModel
from docgen.runs.release1.run import Found, Release1Run

__all__ = ["Found", "Release1Run", "Request", "UsedModel"]

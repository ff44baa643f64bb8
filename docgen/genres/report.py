"""Findings under headings, with numbered figures and cited sources."""

from docgen.genres.genre import Genre

REPORT = Genre(
    name="report",
    theme="report",
    purpose="an analysis, review, study or proposal of several pages",
    guidance="Open with a summary that depends on all. Let each heading state a finding, not name a topic. "
    "Put an exhibit beside the prose that discusses it, where it helps. End with what should be done.",
)

"""Running text under headings, with numbered figures and cited sources."""

from docgen.genres.genre import Genre

REPORT = Genre(name="report", theme="report")

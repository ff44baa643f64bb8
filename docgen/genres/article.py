"""A paper whose title heads its first page: a memo, an explainer, minutes, a converted Markdown file."""

from docgen.genres.genre import Genre

ARTICLE = Genre(name="article", theme="report", cover="never", has_contents=False, numbers_captions=False)

"""A paper whose title heads its first page: a memo, an explainer, minutes, a converted Markdown file."""

from docgen.genres.genre import Genre

ARTICLE = Genre(
    name="article",
    theme="report",
    purpose="a memo, explainer, minutes, handout, CV, agreement, essay or any other short paper",
    guidance="Follow the conventions of its kind. The title heads the first page, so start with the content; "
    "particulars such as a memo's To and From, or a meeting's date and attendees, come first as fields. A handout "
    "for pupils starts with fields for class and name, and ends with questions to answer on the sheet.",
    cover="never",
    has_contents=False,
    timelines_run_down=True,
    numbers_captions=False,
    heading_scale=(1.55, 1.25, 1.1, 1.0),
)

import pytest

from docgen.brief import Brief
from docgen.brief.lengths import with_lengths_from_prompt


def counts(prompt, **keys):
    return with_lengths_from_prompt(Brief(prompt=prompt, **keys)).model_dump(exclude_defaults=True, exclude={"prompt"})


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("A bedtime story with five colourful illustrations", {"illustrations": 5}),
        ("A story about the fox with a picture of his den", {"illustrations": 1}),
        ("A story, with 4 illustrations", {"illustrations": 4}),
        ("A story without pictures", {"illustrations": 0}),
        ("a 30-page report with five pictures", {"pages": 30, "illustrations": 5}),
        ("Please write a short 3 page explainer", {"pages": 3}),
        ("A one-pager on our prices", {"pages": 1}),
        ("Our prices. Keep it to one page.", {"pages": 1}),
        ("A board report of about 1,800 words on Q3", {"words": 1800}),
        ("An essay of 800-1,000 words", {"words": 1000}),
        ("About 2,000 words, no pictures", {"words": 2000, "illustrations": 0}),
        ("12 slides", {"slides": 12}),
        ("A pitch (12 slides)", {"slides": 12}),
        ("Summarise the attached 200-page contract in two pages", {"pages": 2}),
        ("Turn our 40-slide deck into a 2-page memo", {"pages": 2}),
        ("Eine Geschichte mit drei Bildern auf 12 Seiten", {"illustrations": 3, "pages": 12}),
        ("Schreibe einen 10-seitigen Bericht ohne Bilder", {"pages": 10, "illustrations": 0}),
        ("Fasse den 200-seitigen Vertrag in etwa 1.500 Wörtern zusammen", {"words": 1500}),
    ],
)
def test_count_that_describes_the_document_is_taken(prompt, expected):
    assert counts(prompt) == expected


@pytest.mark.parametrize(
    "prompt",
    [
        "Summarise the attached 200-page contract",
        "Summarise a 200-page contract",
        "Summarise this contract of 200 pages",
        "Summarise the contract (200 pages)",
        "The contract has 200 pages. Summarise it.",
        "A digest of 300 pages of sources",
        "Chapters of 500 words each",
        "Build a Docker image",
        "Create three Docker images",
        "explain an image classifier",
        "How to cheat with an image classifier",
        "Describe the three pictures",
        "A picture book about a slide",
    ],
)
def test_count_of_something_else_orders_nothing(prompt):
    assert counts(prompt) == {}


def test_keys_of_the_brief_win():
    assert counts("30 pages with five pictures", words=900, illustrations=1) == {"words": 900, "illustrations": 1}

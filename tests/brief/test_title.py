import pytest

from docgen.brief.title import title_from_prompt


@pytest.mark.parametrize(
    ("prompt", "title"),
    [
        ("A board report of about 1,800 words on Q3", "A board report on Q3"),
        ("Write a 3-page explainer on tides with two pictures", "An explainer on tides"),
        ("Please write me a story about a fox with 5 illustrations. Keep it calm.", "A story about a fox"),
        ("Write 500 words on bees", "Bees"),
        ("A pitch (12 slides) for investors", "A pitch for investors"),
        ("A one-pager on our prices", "A one-pager on our prices"),
        ("Summarise the 200-page contract in two pages", "Summarise the 200-page contract"),
        ("How 1,200 shops grew by 2.5%, and why", "How 1,200 shops grew by 2.5%"),
        ("Results for 2026, by region", "Results for 2026"),
        ("Ein Bericht mit 1.500 Wörtern über Bienen", "Ein Bericht über Bienen"),
        (
            "An article for a university magazine on which fields are gaining and losing doctorates",
            "An article for a university magazine",
        ),
        ("About 2,000 words, no pictures", ""),
        ("", ""),
    ],
)
def test_title_is_the_first_clause_without_lengths(prompt, title):
    assert title_from_prompt(prompt) == title


def test_long_title_does_not_end_within_a_number():
    assert title_from_prompt("x" * 115 + " 1,234,567") == "X" + "x" * 114
    assert title_from_prompt("年" * 117 + "1,234,567") == "年" * 117

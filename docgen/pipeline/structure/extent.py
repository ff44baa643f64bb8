"""How much work one skeleton may ask for. Entries that are each within their limits can add up to far more."""

from collections.abc import Sequence

from docgen.brief import MOST_PICTURES, MOST_SECTIONS, MOST_WORDS
from docgen.errors import GenerationError, InputError
from docgen.pipeline.inputs import Inputs
from docgen.roles.skeleton import PlannedSection

MOST_CANDIDATES, MOST_CANDIDATES_OF_A_PICTURE = 30_000, 1000


def check_extent(sections: Sequence[PlannedSection], inputs: Inputs) -> None:
    """Before long sections are divided, and anything is written or drawn."""
    brief, pictures = inputs.brief, sum(section.is_drawn for section in sections)
    candidates = inputs.search.most_pictures if pictures else 0
    further_parts = sum(max(s.words - 1, 0) // brief.max_section_length for s in sections if s.is_divisible)
    # A length that was shared out is within its own limit, whatever rounding has added.
    words = sum(entry.words or 0 for entry in brief.outline)
    for count, limit, what in (
        (pictures, MOST_PICTURES, "pictures"),
        (words, MOST_WORDS, "words"),
        (len(sections) + further_parts, MOST_SECTIONS, f"sections of up to {brief.max_section_length:,} words"),
        (candidates, MOST_CANDIDATES_OF_A_PICTURE, 'candidates for one picture, by its "search"'),
        (candidates * pictures, MOST_CANDIDATES, f'candidates for {pictures:,} pictures, by its "search"'),
    ):
        if count > limit:
            problem = f"asks for {count:,} {what}; the limit is {limit:,}."
            raise InputError(f"The outline {problem}") if brief.outline else GenerationError(f"The plan {problem}")

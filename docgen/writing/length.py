"""How long a text is, and how near that comes to what was asked."""

from docgen.roles.skeleton import Content, PlannedSection
from docgen.text import prose


def length_score(actual: int, requested: int) -> float:
    """LongWriter's score (arXiv 2408.07055): 100 for the exact length."""
    if actual >= requested:
        return max(100 * (1 - (actual / requested - 1) / 3), 0)
    return max(100 * (1 - (requested / actual - 1) / 2), 0) if actual else 0


def words_in(section: PlannedSection, content: Content) -> int:
    return prose.length(content.text) * section.content_kind.has_words + prose.length(content.notes)

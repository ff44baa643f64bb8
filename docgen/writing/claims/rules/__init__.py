"""What code alone can tell of a sentence."""

from docgen.claim import Claim
from docgen.roles.claims import Stretch
from docgen.writing.claims.sentences import as_read
from docgen.writing.facts import Evidence


def by_rules(stretch: Stretch) -> list[Claim]:
    """One claim for each sentence, in order."""
    material = stretch.material
    cells = (" | ".join(map(str, row)) for table in material.tables for row in (table.headers, *table.rows))
    texts = [*cells, *(passage.text for passage in material.passages), *material.calculations]
    evidence = Evidence(texts, material.language)
    claims = [Claim(text=as_read(sentence), section=stretch.section) for sentence in stretch.sentences]
    for claim in claims:
        if missing := evidence.unsupported(claim.text):
            claim.verdict, claim.checked_by = "unsupported", "code"
            claim.reason = f"{missing[0]} stands nowhere in the sources"
    return claims

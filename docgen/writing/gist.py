"""What the writer of a summary is shown of a text that is too long to show whole."""

import re
from collections.abc import Sequence

from docgen.document import CITATION
from docgen.text import prose

# They mean something only at the start of a line, and a gist has no lines.
_CALLOUT_MARKS = re.compile(r"^(?: *>)+ *(?:\[!\w+\] *)?", re.M)


def fair_share(sizes: Sequence[int], room: int) -> int:
    """The most that each text may take. What the short ones leave goes to the others."""
    for done, size in enumerate(sorted(sizes)):
        if size > (share := room // (len(sizes) - done)):
            return share
        room -= size
    return max(sizes, default=0)


def gist(text: str, most_tokens: int) -> str:
    """Whole sentences, in their order: the first, then those with figures, then those that open a paragraph."""
    if prose.tokens(text) <= most_tokens:
        return text
    paragraphs = [prose.sentences(line) for line in _CALLOUT_MARKS.sub("", text).splitlines() if line.strip()]
    sentences = [(sentence.strip(), place) for paragraph in paragraphs for place, sentence in enumerate(paragraph)]

    def rank(index: int) -> tuple[bool, bool, bool]:
        sentence, place = sentences[index]
        return index > 0, not re.search(r"\d", CITATION.sub("", sentence)), place > 0

    kept, room = [], most_tokens
    for index in sorted(range(len(sentences)), key=rank):
        if (size := prose.tokens(sentences[index][0])) <= room:
            room -= size
            kept.append(index)
    parts = (("" if index - 1 in (-1, *kept) else "… ") + sentences[index][0] for index in sorted(kept))
    return " ".join(parts) or prose.shortened(text, most_tokens)

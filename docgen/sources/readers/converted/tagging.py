"""anydoc reports neither raised, lowered nor hidden text, so a file has such text tagged before it is converted."""

import re
from collections.abc import Iterator
from typing import Literal

Effect = Literal["raised", "lowered", "hidden"]
# Characters of private use, which no font of symbols takes.
OPENING: dict[Effect, str] = {"raised": "\ue7f0", "lowered": "\ue7f1", "hidden": "\ue7f2"}
CLOSING = "\ue7f3"
_TAG = re.compile(f"([{''.join(OPENING.values())}{CLOSING}])")


def tagged(text: str, effect: Effect) -> str:
    return OPENING[effect] + text + CLOSING


def untagged(text: str) -> Iterator[tuple[str, Effect | None]]:
    effect = None
    for part in _TAG.split(text):
        if _TAG.fullmatch(part):
            effect = next((effect for effect, tag in OPENING.items() if tag == part), None)
        elif part:
            yield part, effect

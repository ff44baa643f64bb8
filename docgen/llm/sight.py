"""Finding out whether a model can see, by asking it for the colour of a tiny picture."""

import io
import re

from PIL import Image

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.errors import ModelError
from docgen.llm.asker import Asker, Question, shown_small
from docgen.roles.transport import ImagePart
from docgen.runs.budget import Priority

COLOUR = "green"
# Some servers drop a picture without a word. Their model then guesses, or says that there is none.
_UNSEEN = re.compile(
    r"\b(red|blue|yellow|orange|purple|pink|brown|black|white|gr[ae]y|unknown|no|not|none|cannot|unable|n/a)\b", re.I
)


class Word(Reply):
    text: str = bounded(maxLength=40)


TRY_VISION = ModelCall(prompt="try_vision", reply=Word, limit=Tokens(100), usual=Tokens(10), most_asks=2)


def swatch() -> ImagePart:
    Image.new("RGB", (64, 64), COLOUR).save(picture := io.BytesIO(), "PNG")
    return shown_small(picture.getvalue())


async def why_blind(asker: Asker) -> str:
    """Empty unless the model shows that it cannot see. A fault that says nothing of its sight is raised."""
    shown = (await asker.run.pool.slow(swatch),)
    question = Question(
        TRY_VISION, "sight", {}, read=lambda reply: reply.text, attachments=shown, priority=Priority.SEARCH
    )
    try:
        seen = await asker.ask(question)
    except ModelError as error:
        if error.fault not in ("unsupported", "invalid"):
            raise
        return str(error.__cause__ or "")  # without a cause the picture was taken, and only the reply was unusable
    is_wrong = COLOUR not in seen.lower() and _UNSEEN.search(seen)
    return f'it took a {COLOUR} picture for "{seen[:40]}"' if is_wrong else ""

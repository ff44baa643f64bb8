"""Choosing which sentences of an arranged text get a picture."""

from docgen.builtin.allotting import shares
from docgen.roles.skeleton import Plan, PlannedSection
from docgen.sources.library import Library
from docgen.text import inline, prose


def illustrated(sections: list[PlannedSection], count: int, plan: Plan, library: Library) -> list[PlannedSection]:
    """The text is cut into equal stretches, and each is pictured by its most drawable sentence."""
    from docgen.scenes.reading import read, read_cast

    passages = [id for section in sections if section.content_type == "paragraph" for id in section.passages]
    paragraphs = [section.passages for section in sections if section.content_type == "paragraph"]
    if len(paragraphs) >= count:  # whole sections, so that a picture opens a chapter
        stretches = [[id for ids in share for id in ids] for share in shares(paragraphs, count)]
    else:
        stretches = [share for share in shares(passages, count) if share]
    cast = read_cast(plan.cast) if count else {}

    def drawable(sentence: str) -> float:
        request = read(sentence, cast)
        things = sum(2 if mention.prop.role == "character" else 1 for mention in request.mentions[:4])
        return (
            things
            + 0.5 * bool(request.named_setting)
            - 0.7 * len(request.unknown)
            - ('"' in sentence or "“" in sentence)
        )

    prompts = {}
    for stretch in stretches:
        sentences = [
            sentence.strip()
            for id in stretch
            for sentence in prose.sentences(inline.plain(inline.parse(library.by_id[id].text)))
        ]
        prompts[stretch[0]] = max(sentences, key=drawable)
    result = []
    for section in sections:
        starts = [n for n, id in enumerate(section.passages) if n == 0 or id in prompts]
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            ids = section.passages[start:end]
            result += [PlannedSection(content_type="image", image_prompt=prompts[ids[0]])] if ids[0] in prompts else []
            result.append(
                section.model_copy(
                    update={"passages": ids, "words": sum(prose.length(library.by_id[id].text) for id in ids)}
                )
            )
        result += [] if starts else [section]
    return result

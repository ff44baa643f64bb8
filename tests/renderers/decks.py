"""Planned decks, and random content for them."""

import random

from docgen.document import Document
from docgen.renderers.book.compose import compose
from docgen.renderers.deck import plan_deck
from docgen.renderers.deck.model import Group, Table, Text
from docgen.renderers.job import RenderJob
from docgen.renderers.layout.drawing import Box
from docgen.renderers.themes import derive
from docgen.text.inline import plain
from tests.builders import chart, document, heading, image, paragraph, section, table
from tests.stand_in import png

SCENE = png(size=(1200, 800))


def planned(*sections, theme="report", **metadata):
    """The deck and its warnings."""
    source = Document.model_validate(document(*sections, **{"genre": "deck", **metadata}))
    [(book, job)] = compose(source, RenderJob(derive(theme, {})))
    return plan_deck(book, job), job.warnings


def slides_of(*sections, **options):
    """After the cover."""
    return planned(*sections, **options)[0].slides[1:]


def sized_texts(slide):
    """Each text that it shows, with its size and the name of its item."""
    for item in slide.items:
        if isinstance(item, Table):
            yield from ((plain(cell), item.size, "Table") for row in item.rows for cell in row.cells)
        if isinstance(item, Group):
            passages = (one for part in item.drawing.parts if isinstance(part, Box) for one in part.text)
            yield from ((plain(one.spans), one.size, item.name) for one in passages)
        for text in [item] if isinstance(item, Text) else getattr(item, "texts", ()):
            yield from ((plain(line.spans), line.size, text.name) for line in text.lines)


def shown(slide):
    return "\n".join(text for text, _, _ in sized_texts(slide))


def points(*items):
    return section("bullet_list", items=list(items))


def cards(count, text="A few words.", icon="wind"):
    return section("cards", items=[{"title": f"Card {n}", "text": text, "icon": icon} for n in range(count)])


def figures(count):
    return section("key_figures", items=[{"value": f"{n + 7}%", "label": "Share"} for n in range(count)])


def steps(*labels):
    return section("steps", items=[{"label": label, "title": "Do it", "text": "With care."} for label in labels])


def scene(**keys):
    return image(SCENE) | {"image_prompt": "A field"} | keys


class RandomContent:
    """Each word is unique, so that a test can look for all of them."""

    def __init__(self, seed):
        self.random, self.words = random.Random(seed), []

    def text(self, *lengths):
        count = self.random.choice(lengths)
        new = [f"{self.random.choice(['a', 'Way', 'north', 'Logistik'])}{len(self.words) + n}x" for n in range(count)]
        self.words += new
        return " ".join(word + "." * (self.random.random() < 0.1) for word in new)

    def several(self, make, most=9):
        return [make() for _ in range(self.random.randint(1, most))]

    def table(self):
        width, length = self.random.randint(1, 9), self.random.choice([1, 1, 3, 12])
        rows = self.several(lambda: [self.text(1, length), *range(1000, 999 + width)], self.random.choice([3, 30]))
        return table([self.text(1, 2) for _ in range(width)], rows, self.text(0, 5), highlight=[rows[0][0]])

    def block(self):
        text, several, choice = self.text, self.several, self.random.choice
        icon, label = choice(["leaf", None]), choice(["", "May 2027"])
        makers = [
            lambda: paragraph(text(1, 8, 30, 120, 500)),
            lambda: points(*several(lambda: text(1, 4, 12, 30), 14)),
            lambda: section("numbered_list", items=several(lambda: f"**{text(1)}:** {text(3, 9)}")),
            lambda: section(
                "cards", items=several(lambda: {"title": text(1, 4), "text": text(0, 9, 40), "icon": icon})
            ),
            lambda: section("cards", items=several(lambda: {"title": text(1), "text": f"{text(3)}\n{text(9)}"}, 3)),
            lambda: section("steps", items=several(lambda: {"label": label, "title": text(1, 3), "text": text(0, 14)})),
            lambda: section(
                "key_figures", items=several(lambda: {"value": "€1.2M", "label": text(1, 6), "change": text(0, 2)})
            ),
            lambda: section("quote", text=text(4, 30, 150), attribution=text(0, 3)),
            lambda: section("callout", kind="tip", text=text(5, 60, 400)),
            lambda: section("code_block", code="\n".join(several(lambda: text(1, 12), 30))),
            lambda: section("equation", latex=r"\frac{a}{b} = \sum_i x_i"),
            lambda: section("fields", items=several(lambda: {"label": text(1), "value": text(2, 8)})),
            lambda: section("diagram", source="graph LR; A --> B; B --> C", caption=text(0, 4)),
            lambda: chart(choice(["bar", "line", "horizontal_bar"])),
            lambda: image(png(size=choice([(900, 100), (300, 300), (100, 900)])), caption=text(0, 6, 80)),
            lambda: paragraph(f"{text(4, 200)}[^{(note := len(self.words))}]\n\n[^{note}]: {text(3, 40, 200)}"),
            self.table,
            scene,
        ]
        return choice(makers)() | choice([{}, {}, {"takeaway": None}])

    def topic(self):
        blocks = [self.block() for _ in range(self.random.choice([1, 1, 1, 2, 3]))]
        said = [block | {"takeaway": self.text(3, 12, 60)} if "takeaway" in block else block for block in blocks]
        return [heading(self.text(1, 6, 12)), *said]

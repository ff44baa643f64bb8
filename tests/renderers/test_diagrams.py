"""Diagrams as drawings: nothing overlaps, every label fits, and the whole fits its surface."""

import random
from dataclasses import replace
from itertools import combinations, pairwise, product

import pytest

from docgen.renderers.book.blocks import Caption, Diagram
from docgen.renderers.layout.diagrams import draw_diagram
from docgen.renderers.layout.drawing import Box, Connector, Frame, Outline, Surface
from docgen.renderers.layout.typesetting import Typesetter
from docgen.renderers.themes import derive
from docgen.text.inline import plain

pytest.importorskip("merman")

PAGE = Surface(
    theme=derive("report", {}), typesetter=Typesetter("en", "Cascadia Mono"), size=10.5, width=460, height=620
)
SLIDE = replace(PAGE, size=18, width=860, height=370)
LOOP = """flowchart TD
A([Read the sensors]) --> B{Room too cold?}
B -- No --> W[Wait a minute]
B -- Yes --> C{Ice on the coil?}
subgraph Outdoor unit
C -- Yes --> D[Defrost]
C -- No --> E[Run the compressor]
D --> E
end
E --> W --> A"""
SEQUENCE = """sequenceDiagram
actor U as User
box Back end
participant A as API
participant D as Database
end
U->>+A: Place an order for everything in the basket
A->>A: Validate
alt in stock
A->>D: Insert
else sold out
A--xU: Conflict
end
Note over A,D: One transaction
A-->>-U: Created
Note left of U: Waits"""
GANTT = """gantt
title Launch
dateFormat YYYY-MM-DD
section Build
Walls :a, 2026-01-05, 10d
Roof :crit, b, after a, 20d
Party :milestone, after b, 0d"""
WORDS = "check the order again ship Donaudampfschifffahrt no pay 42 invoice בדיקה".split()
SHAPES = ["[%s]", "[%s]", "(%s)", "([%s])", "{%s}", "{%s}", "((%s))", "{{%s}}", "[/%s/]", "[(%s)]"]


def draw(source, surface=PAGE):
    return draw_diagram(Diagram(source, "What it shows", Caption()), surface)


def boxes(drawing):
    return [part for part in drawing.parts if isinstance(part, Box)]


def lines(drawing):
    return [part for part in drawing.parts if isinstance(part, Connector)]


def named(drawing):
    return {plain(box.text[0].spans): box for box in boxes(drawing) if box.text}


def type_size(drawing):
    return max(passage.size for box in boxes(drawing) for passage in box.text)


def overlap(one, other):
    return all(
        one[axis] + 0.01 < other[axis] + other[axis + 2] and other[axis] + 0.01 < one[axis] + one[axis + 2]
        for axis in (0, 1)
    )


def holds(outer, inner):
    return all(
        outer[axis] - 0.01 <= inner[axis] and inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2] + 0.01
        for axis in (0, 1)
    )


def stretches(line):
    return [Frame(min(x, u), min(y, v), abs(x - u), abs(y - v)) for (x, y), (u, v) in pairwise(line.points)]


def side_middle(box, side):
    x, y, width, height = box.frame
    slant = width / 10 if box.form == "parallelogram" else 0
    across = {"left": x + slant, "right": x + width - slant}.get(side, x + width / 2)
    return across, {"top": y, "bottom": y + height}.get(side, y + height / 2)


def assert_legible(drawing, surface):
    assert drawing.width <= surface.width and drawing.height <= surface.height
    whole = Frame(0, 0, drawing.width, drawing.height)
    assert all(holds(whole, box.frame) for box in boxes(drawing))
    assert all(holds(whole, stretch) for line in lines(drawing) for stretch in stretches(line))
    written = [box for box in boxes(drawing) if box.text]
    for box in written:
        assert box.text[0].size <= surface.size
        assert surface.height_of(box.text, box.frame.width - 2 * box.insets[0]) <= box.frame.height + 0.01
    for one, other in combinations(written, 2):
        is_team = one.fill and one.anchor == "top" and holds(one.frame, other.frame)
        assert is_team or not overlap(one.frame, other.frame)


def assert_well_routed(drawing):
    by_id = {box.id: box for box in boxes(drawing) if box.id}
    nodes = [box for box in by_id.values() if box.text]
    for line in lines(drawing):
        for (id, side), point in ((line.start, line.points[0]), (line.end, line.points[-1])):
            assert point == pytest.approx(side_middle(by_id[id], side))
        assert all(min(stretch.width, stretch.height) < 0.01 for stretch in stretches(line))
        solid = [node for node in nodes if node.form != "parallelogram" or node.id not in (line.start[0], line.end[0])]
        assert not any(overlap(stretch, node.frame) for stretch in stretches(line) for node in solid)
    for label in (box for box in boxes(drawing) if box.text and not box.id):
        crossing = [line for line in lines(drawing) if any(overlap(s, label.frame) for s in stretches(line))]
        is_title = label.fill is None
        assert len(crossing) <= (0 if is_title else 1)
    groups = [box for box in by_id.values() if not box.text]
    for group, other in ((group, other) for group in groups for other in by_id.values()):
        nested = holds(group.frame, other.frame) or holds(other.frame, group.frame)
        assert nested or not overlap(group.frame, other.frame)


def random_chart(seed, most_nodes=12):
    """Its source, and the names of the nodes in each group."""
    rng = random.Random(seed)

    def words(most):
        return " ".join(rng.choices(WORDS, k=rng.randint(1, most)))

    source, members, ends, opened = [f"flowchart {rng.choice(['TD', 'LR', 'BT', 'RL'])}"], {}, [], []
    for number in range(rng.randint(1, most_nodes)):
        while len(opened) < 3 and rng.random() < 0.2:
            opened.append(group := f"G{len(members)}")
            members[group] = set()
            source.append(f'subgraph {group} ["{group} {words(3)}"]')
            ends += [group] * (rng.random() < 0.4)
        source.append(f"N{number}" + rng.choice(SHAPES) % f'"N{number} {words(6)}"')
        ends.append(f"N{number}")
        for group in opened:
            members[group].add(f"N{number}")
        while opened and rng.random() < 0.35:
            source.append("end")
            opened.pop()
    source += ["end"] * len(opened)
    for _ in range(rng.randint(0, len(ends) * 3 // 2)):
        label = f'|"{words(3)}"|' if rng.random() < 0.4 else ""
        arrow = rng.choice(["-->", "-->", "-->", "-->", "-.->", "<-->", "---", "==>"])
        source.append(f"{rng.choice(ends)} {arrow}{label} {rng.choice(ends)}")
    return "\n".join(source), members


@pytest.mark.parametrize("seed", range(30))
def test_nothing_overlaps_and_every_label_fits_in_a_random_flow_chart(seed):
    source, members = random_chart(seed)
    surface = replace(SLIDE if seed % 2 else PAGE, rtl=seed % 3 == 0)
    drawing = draw(source, surface)
    assert_legible(drawing, surface)
    assert_well_routed(drawing)
    by_name = {text.split()[0]: box for text, box in named(drawing).items()}
    for group, names in members.items():
        border = drawing.parts[drawing.parts.index(by_name[group]) - 1].frame
        assert holds(border, by_name[group].frame)
        assert {name for name, box in by_name.items() if box.id and holds(border, box.frame)} == names


@pytest.mark.parametrize(
    "source",
    [
        SEQUENCE,
        GANTT,
        "sequenceDiagram\nparticipant Alone",
        "gantt\ndateFormat HH:mm\nBoil :09:00, 10m\nEat :30m",
        "gantt\ndateFormat YYYY-MM-DD\nNow :milestone, 2026-01-01, 0d",
        "stateDiagram-v2\n[*] --> A\nstate A {\n[*] --> B\n--\nC --> C: again\n}\nA --> [*]\nnote left of A: Mind",
        'classDiagram\nnamespace Zoo {\nclass Duck\n}\nAnimal <|-- Duck\nDuck : +swim()\nnote for Duck "Quacks"',
        "erDiagram\nA ||--o{ B : has\nA {\nstring name PK\n}",
        "mindmap\n  root((Heat))\n    Air\n    Ground",
        'flowchart TD\nA[" "] --> B{" "}\nsubgraph Empty\nend',
    ],
    ids=lambda source: source[:20],
)
@pytest.mark.parametrize("surface", [PAGE, replace(SLIDE, rtl=True)], ids=["page", "slide"])
def test_every_kind_is_drawn_legibly(source, surface):
    assert_legible(draw(source, surface), surface)


def test_a_usual_chart_has_full_size_type_and_lines_that_powerpoint_has_presets_for():
    drawing = draw(LOOP)
    assert type_size(drawing) == PAGE.size and drawing.alt == "What it shows"
    assert len(lines(drawing)) == 8 and all(len(line.points) <= 6 for line in lines(drawing))
    assert drawing == draw(LOOP)


def test_decisions_and_terminals_are_told_apart_and_steps_are_of_one_size():
    nodes = named(draw(LOOP))
    kinds = [nodes[name] for name in ("Read the sensors", "Room too cold?", "Defrost")]
    assert [box.form for box in kinds] == ["stadium", "diamond", "rounded"]
    assert len({box.fill for box in kinds}) == 3
    assert nodes["Defrost"].frame[2:] == pytest.approx(nodes["Run the compressor"].frame[2:])


@pytest.mark.parametrize(
    ("direction", "rtl", "way"),
    [
        ("TD", False, (0, 1)),
        ("BT", False, (0, -1)),
        ("LR", False, (1, 0)),
        ("RL", False, (-1, 0)),
        ("LR", True, (-1, 0)),
    ],
)
def test_a_chart_that_fits_runs_the_way_that_it_was_written(direction, rtl, way):
    (line,) = lines(draw(f"flowchart {direction}\nA --> B", replace(PAGE, rtl=rtl)))
    start, end = line.points
    assert tuple((to > at) - (to < at) for at, to in zip(start, end, strict=True)) == way


def test_a_tall_chart_turns_on_a_slide():
    drawing = draw(LOOP, SLIDE)
    assert drawing.width > 2 * drawing.height and type_size(drawing) > 12


def test_a_long_chain_folds_into_rows_on_a_slide():
    drawing = draw("flowchart LR\n" + " --> ".join(f"N{n}[Check the order]" for n in range(12)), SLIDE)
    assert type_size(drawing) > 15
    assert_well_routed(drawing)


def test_answers_do_not_run_together_round_a_fold():
    source = """flowchart TD
    S([Push]) --> B[Build the image] --> T[Run unit tests] --> Q{Tests pass?}
    Q -->|Yes| R[Code review] --> A{Approved?} -->|No| F[Fix the code]
    Q -->|No| F
    A -->|Yes| D[/Release notes/] --> P[(Registry)] --> E([Done])"""
    drawing = draw(source, SLIDE)
    yes, no = (line for line in lines(drawing) if line.start[0] == named(drawing)["Tests pass?"].id)
    for one, other in product(stretches(yes), stretches(no)):
        shared = [min(one[n] + one[n + 2], other[n] + other[n + 2]) - max(one[n], other[n]) for n in (0, 1)]
        assert min(shared) < -0.01 or max(shared) < 0.01
    assert type_size(drawing) > 12


def test_edges_keep_their_strokes_and_tips():
    drawing = draw("flowchart TD\nA -.-> B <--> C --- D --x E ~~~ F")
    looks = [(line.dashed, line.arrow_at_start, line.arrow_at_end) for line in lines(drawing)]
    assert looks == [(True, False, True), (False, True, True), (False, False, False), (False, False, False)]
    assert [part.name for part in drawing.parts if isinstance(part, Outline)] == ["cross"]


def test_a_label_keeps_its_breaks_and_emphasis():
    first, second = boxes(draw('flowchart TD\nA["one<br>two"] --> B["`**bold** text`"]'))
    assert plain(first.text[0].spans) == "one\ntwo"
    assert [span.text for span in second.text[0].spans if span.bold] == ["bold"]


def test_messages_follow_each_other_downwards():
    texts = named(draw(SEQUENCE))
    tops = [texts[text].frame.y for text in ("User", "Validate", "Insert", "Conflict", "One transaction", "Created")]
    assert tops == sorted(tops)


def test_bars_are_as_long_as_their_tasks_under_dates_in_the_documents_language():
    drawing = draw(GANTT, replace(PAGE, typesetter=Typesetter("de", "Cascadia Mono")))
    walls, roof = (box.frame for box in boxes(drawing) if box.form == "rounded")
    assert roof.width == pytest.approx(2 * walls.width) and roof.x == pytest.approx(walls.x + walls.width)
    assert {"Launch", "Build", "12. Jan."} <= named(drawing).keys()

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.illustration.repair import payload, tree, words
from docgen.illustration.repair.engine import remediate
from docgen.illustration.repair.tree import Node, parse
from docgen.roles.failures import ERROR_TYPES, SEVERITIES, Failure, History, Protocol

CROWDED = [
    "A wizard, a dragon, a castle, stormy night, lightning, flying, epic",
    "watercolor, a cat, a dog, a hen, a goat, in a meadow",
    "a chef, a waiter, a guest, a pianist, a parrot, cinematic",
    "oil painting, a ship sailing, a whale, a gull, a buoy, at sunset",
    "a robot and a girl and a kite and a bench in a park",
    "foggy morning, a tram, a cyclist, a baker, a pigeon, a fountain",
]
FLAT = [
    ("portrait of a knight, digital art, smooth lighting", "lighting"),
    ("3d render, a bear, thick fur", "fur"),
    ("vector art, an old door, rusty hinges", "hinges"),
    ("a violin, anime style, candlelight", "candlelight"),
    ("cinematic, a lizard, rough scales, on a rock", "scales"),
    ("sketch, a basket, woven willow, long shadows", "willow"),
]
MONSTROUS = [
    ("a woman with six arms holding swords", "two arms", "extra arms"),
    ("a horse with 5 legs", "four legs", "extra legs"),
    ("a three-headed dog in a garden", "one-headed", "extra heads"),
    ("a pianist with seven fingers", "five fingers", "extra fingers"),
    ("a boy with three eyes reading", "two eyes", "extra eyes"),
    ("a fox with two tails, watercolor", "one tail", "extra tails"),
]
DRIFTING = [
    ("a fox running through a forest, changing seasons", "a fox", "running"),
    ("a tall sailor walking along a beach, shifting weather", "a tall sailor", "walking"),
    ("a red kite flying over a field", "a red kite", "flying"),
    ("a grey cat sleeping in a kitchen, flickering light", "a grey cat", "sleeping"),
    ("a girl cycling through a city at night", "a girl", "cycling"),
    ("an old bear fishing in a river, morphing clouds", "an old bear", "fishing"),
]
LEAKING = [
    ("a red car and a blue house next to a green tree", {"car": "red", "house": "blue", "tree": "green"}),
    ("a black cat on a yellow sofa", {"cat": "black", "sofa": "yellow"}),
    ("a white very old tall stone tower behind a brown barn", {"tower": "white", "barn": "brown"}),
    ("a girl with a purple hat", {"hat": "purple"}),
    ("a green apple, an orange bowl", {"apple": "green", "bowl": "orange"}),
    ("a pink pig beside a grey donkey and a golden hen", {"pig": "pink", "donkey": "grey", "hen": "golden"}),
]
PROMPTS = [*CROWDED, *(case[0] for case in (*FLAT, *MONSTROUS, *DRIFTING, *LEAKING))]


def failure(kind, severity="CRITICAL", **more):
    return Failure(error_type=kind, severity=severity, confidence=0.7, **more)


def repaired(prompt, kind, **more):
    return remediate(parse(prompt), [failure(kind, **more)]).corrected


def contents(nodes, kind):
    return [node.content for node in nodes if node.kind == kind]


def test_twelve_error_types_map_to_the_five_protocols():
    assert "".join(error_type.protocol.name for error_type in ERROR_TYPES.values()) == "DDCCBBEAEEAA"
    assert ERROR_TYPES["Concept Blending"].protocol is Protocol.E


@pytest.mark.parametrize("prompt", CROWDED)
def test_a_orders_the_prompt_and_keeps_three_entities(prompt):
    nodes = repaired(prompt, "Semantic Overload")
    order = [["SUBJECT", "ACTION", "ENVIRONMENT", "DETAIL", "STYLE"].index(node.kind) for node in nodes]
    assert order == sorted(order) and len(contents(nodes, "SUBJECT")) == 3
    assert {node.weight for node in nodes if node.kind == "DETAIL"} == {0.3}
    assert tree.content_words(nodes) == tree.content_words(parse(prompt))


@pytest.mark.parametrize(("prompt", "suppressed"), FLAT)
def test_b_weights_what_was_suppressed_and_puts_style_last(prompt, suppressed):
    nodes = repaired(prompt, "Texture Flattening", affected_segment=suppressed, severity="MAJOR")
    assert [node.weight for node in nodes if suppressed in node.content] == [1.3]
    assert nodes[-1].kind == "STYLE"
    assert f"{suppressed}:1.3)" in tree.weighted(nodes) and not tree.has_weights(tree.sentences(nodes))


@pytest.mark.parametrize(("prompt", "positive", "negative"), MONSTROUS)
def test_c_removes_the_cause_and_names_the_symptom(prompt, positive, negative):
    nodes = repaired(prompt, "Anatomical Error")
    assert positive in nodes[0].content and contents(nodes, "NEGATIVE") == [negative]


def test_c_leaves_an_octopus_its_arms():
    assert repaired("an octopus with eight arms", "Anatomical Error") == parse("an octopus with eight arms")


@pytest.mark.parametrize(("prompt", "identity", "motion"), DRIFTING)
def test_d_anchors_the_identity_and_stills_the_rest(prompt, identity, motion):
    nodes = repaired(prompt, "Temporal Drift")
    assert (contents(nodes, "ANCHOR"), contents(nodes, "MOTION")) == ([identity], [motion])
    assert contents(nodes, "STATIC") and not contents(nodes, "ENVIRONMENT")
    assert not words.CHANGE & {word for node in nodes if node.kind != "NEGATIVE" for word in node.text.split()}


@pytest.mark.parametrize(("prompt", "colors"), LEAKING)
def test_e_binds_each_colour_to_its_noun(prompt, colors):
    nodes = repaired(prompt, "Attribute Leakage")
    assert {
        node.content: node.children[-1].content for node in nodes if node.kind == "ENTITY" and node.children
    } == colors
    assert all(f"{color} {noun}" in tree.weighted(nodes) for noun, color in colors.items())


def test_parser_reads_labels_weights_scopes_and_negatives():
    text = (
        "ANCHOR: a monk. DETAIL[0.3]: far bells. (warm dusk:1.3), ENTITY[cart]{color:red}, "
        "RELATION[monk, cart]{beside}, [negative: blur, text]"
    )
    assert (
        tree.weighted(parse(text))
        == "a monk, (far bells:0.3), (warm dusk:1.3) BREAK red cart BREAK monk beside cart [negative: blur, text]"
    )


BUSY = "a woman with six arms running in a forest, a red hen, a cow, a goat, digital art, soft light"
FIVE = [
    failure(kind)
    for kind in ("Semantic Overload", "Texture Flattening", "Anatomical Error", "Temporal Drift", "Color Bleed")
]


def test_at_most_three_protocols_a_pass_and_the_rest_is_queued():
    first = remediate(parse(BUSY), FIVE)
    assert len(first.repairs) == 3 and first.history.queued == FIVE[3:]
    next_pass = remediate(first.corrected, first.history.queued, first.history)
    assert [repair.protocol.name for repair in next_pass.repairs] == [
        "D",
        "E",
    ]


def test_critical_comes_first_major_is_retried_once_and_minor_only_logged():
    plan = remediate(
        parse(BUSY),
        [failure("Color Bleed", "MINOR"), failure("Semantic Overload", "MAJOR"), failure("Anatomical Error")],
    )
    assert [repair.protocol.name for repair in plan.repairs] == ["C", "A"]
    assert remediate(parse(BUSY), [failure("Semantic Overload", "MAJOR")], plan.history).repairs == []


def test_more_than_three_negatives_need_the_auditors_review():
    plan = remediate(parse(f"{BUSY}, {CROWDED[2]}"), [failure("Anatomical Error", suggestion="claws, fangs, horns")])
    assert plan.history.negatives == ["extra arms", "claws", "fangs"] and plan.unreviewed == ["horns"]
    approved = plan.approving(["horns", "never proposed"])
    assert contents(approved.corrected, "NEGATIVE")[3:] == ["horns"] and approved.undo() == plan.original


def test_engine_halts_after_five_passes():
    assert remediate(parse(BUSY), FIVE, History(passes=4)).repairs
    assert not remediate(parse(BUSY), FIVE, History(passes=5)).repairs


TEXT = st.sampled_from([*PROMPTS, "", "fused fingers, blur", "x | y `z` \\"]) | st.text("ab ,.:()[]|\n", max_size=20)
FAILURES = st.lists(
    st.builds(
        Failure,
        error_type=st.sampled_from(list(ERROR_TYPES)),
        severity=st.sampled_from(SEVERITIES),
        affected_segment=TEXT,
        visual_evidence=TEXT,
        suggestion=TEXT,
        confidence=st.floats(0, 1),
    ),
    max_size=6,
)
ANCHOR = Node("ANCHOR", "Pip: a tiny fox with six legs, changing hats")


@given(st.lists(TEXT, min_size=1, max_size=3), st.lists(FAILURES, min_size=1, max_size=3))
def test_anchors_hold_length_is_kept_and_every_pass_can_be_undone(prompts, passes):
    nodes, history = (ANCHOR, *parse(", ".join(prompts))), History()
    for failures in passes:
        plan = remediate(nodes, failures, history)
        before, after = tree.content_words(nodes), tree.content_words(plan.corrected)
        assert plan.undo() == nodes and plan == remediate(nodes, failures, history)
        assert all(node in plan.corrected for node in nodes if node.kind == "ANCHOR")
        assert abs(len(after) - len(before)) <= 0.2 * len(before)
        assert after - before <= words.content_words(" ".join(failure.suggestion for failure in failures))
        assert parse(tree.notation(plan.corrected)) == plan.corrected
        written = payload.of(plan)
        assert payload.read(payload.write(written)) == written
        nodes, history = plan.corrected, plan.history


@pytest.mark.parametrize("text", ["(fox:12345678)", f"STYLE[{'9' * 400}]: ink", "SUBJECT[0.00001] | fox"])
def test_extreme_weight_survives_storage(text):
    (node,) = parse(text)
    assert parse(tree.notation((node,))) == (node,)

import pytest

from docgen.builtin.scene_request import cast_of, request_of
from docgen.roles.looks import Appearance
from docgen.roles.pictures import PictureTask
from docgen.scenes.reading import read, read_cast
from docgen.scenes.shapes import rgb


def deeds(prompt):
    asked = ("pose", "face", "holds", "on", "toward", "away_from", "looks_up")
    return {
        name: {key: getattr(deed, key) for key in asked if getattr(deed, key)}
        for name, deed in read(prompt).deeds.items()
    }


@pytest.mark.parametrize(
    ("pose", "forms"),
    [
        ("walk", "walks, strolled, is wandering, crept, tiptoes, spaziert, ging, schleicht"),
        ("run", "runs, ran, is running, hurries, hurried, läuft, rannte, flitzt"),
        ("sit", "sat, is sitting, perches, sitzt, saß, setzt sich hin"),
        ("lie", "lies, lay, is lying, liegt, legt sich hin"),
        ("jump", "hopped, leapt, bounces, hüpft, sprang"),
        ("wave", "waves, is waving, winkt"),
        ("point", "points, zeigt"),
        ("reach", "stretches, streckt sich"),
    ],
)
def test_every_form_of_a_verb_gives_its_pose(pose, forms):
    for form in forms.split(", "):
        assert pose in {read(f"{fox} {form}").deed_of("fox").pose for fox in ("a fox", "ein Fuchs")}, form


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("A fox walks with a lantern in his paw", {"fox": {"pose": "walk", "holds": ["lantern"]}}),
        ("A girl waves at the waves", {"girl": {"pose": "wave"}}),
        ("A boy reads", {"boy": {"holds": ["book"], "toward": "book"}}),
        ("A sleeping cat. There is a bed.", {"cat": {"pose": "lie", "face": "asleep", "on": "bed"}}),
        ("On the log sat a sad frog", {"frog": {"pose": "sit", "face": "sad", "on": "log"}}),
        ("Holding a cat, a girl runs", {"girl": {"pose": "run", "holds": ["cat"]}}),
        ("A boy chases his hat", {"boy": {"pose": "run", "toward": "hat"}}),
        ("A girl rides on the back of a horse", {"girl": {"pose": "sit", "on": "horse"}}),
        ("A robot gives a boy a flower", {"robot": {"pose": "reach", "holds": ["flower"], "toward": "boy"}}),
        (
            "A cat looks up at an owl sitting in a tree",
            {"cat": {"toward": "owl", "looks_up": True}, "owl": {"pose": "sit", "on": "tree"}},
        ),
        (
            "A hare runs away from a fox",
            {"rabbit": {"pose": "run", "away_from": "fox"}, "fox": {"pose": "run", "toward": "rabbit"}},
        ),
        (
            "A girl sits while a boy jumps. She is afraid and he points at her.",
            {"girl": {"pose": "sit", "face": "afraid"}, "boy": {"pose": "jump", "toward": "girl"}},
        ),
        ("Two girls with braids wave at a train", {"girl": {"pose": "wave", "toward": "train"}}),
        ("A bear waves, his scarf flying", {"bear": {"pose": "wave"}}),
        ("At the top of the hill, a fox jumps", {"fox": {"pose": "jump", "on": "hill"}}),
        ("A fox carries a basket through the wood", {"fox": {"pose": "walk", "holds": ["basket"]}}),
        ("A sad bee flies to a flower", {"bee": {"face": "sad", "toward": "flower"}}),
        ("A man hugs a boy at the door", {"man": {"pose": "hug", "toward": "boy"}}),
        ("A fox sits and doesn't run", {"fox": {"pose": "sit"}}),
        ("The wind blows, and a fox sits while rain falls", {"fox": {"pose": "sit"}}),
        ("Der Igel hebt einen Apfel auf", {"hedgehog": {"holds": ["apple"]}}),
        ("Ein Junge läuft auf seine Oma zu", {"boy": {"pose": "run", "toward": "grandmother"}}),
        ("Im Wald sitzt ein Bär, der einen Ball hält", {"bear": {"pose": "sit", "holds": ["ball"]}}),
        ("Die Katze schaut zum Mond hinauf", {"cat": {"toward": "moon", "looks_up": True}}),
    ],
)
def test_who_does_what_to_whom(prompt, expected):
    assert deeds(prompt) == expected


@pytest.mark.parametrize(
    "prompt",
    [
        "Mia, a six-year-old girl with brown skin and long black curls, in her yellow pyjamas",
        "Wearing yellow pajamas, a brown-skinned girl with curly, black hair smiles",
        "In the garden, Mia (brown skin, black curls, yellow pyjamas) waves",
        "A girl whose hair is black and curly has brown skin and yellow pyjamas",
        "Mia has brown skin and black curls. She wears yellow pyjamas.",
        "Ein Mädchen mit brauner Haut und schwarzen Locken trägt einen gelben Schlafanzug",
    ],
)
def test_look_is_read_however_it_is_worded(prompt):
    request = read(prompt)
    (girl,) = request.mentions
    assert (girl.prop.name, girl.skin, girl.hair, girl.hair_color) == ("girl", rgb("9C6644"), "curly", rgb("241E20"))
    assert [(item.prop, item.color) for item in girl.wears] == [("pyjamas", rgb("F9D648"))]
    assert (girl.color, request.unknown, request.unshown, request.time) == (None, [], [], None)


@pytest.mark.parametrize(
    ("prompt", "counts"),
    [
        ("four colleagues", [4]),
        ("zwölf Kinder", [12]),
        ("a pair of ducks and 9 sheep", [2, 9]),
        ("a blue fox and a white fox", [1, 1]),
        ("Leo the lion and Mother Duck", [1, 1]),
        ("a fox in a pair of boots", [1]),
    ],
)
def test_counts(prompt, counts):
    assert [mention.count for mention in read(prompt).mentions] == counts


@pytest.mark.parametrize(
    ("prompt", "lost"),
    [
        ("a fox yodels", "yodels"),
        ("a fox in a kimono", "kimono"),
        ("a fox in a striped scarf", "striped scarf"),
        ("a fox with green eyes", "green eyes"),
        ("a black and white cat", "white cat"),
        ("a fox dances", "dances"),
        ("a fox sits and waves", "waves"),
        ("thirty foxes", "30 foxes"),
        ("40 foxes", "40 foxes"),
        ("a swan", "swan"),
        ("a fox sleeps in a tent", "in the tent"),
        ("Sam runs", "Sam"),
        ("a fox falls", "falls"),
        ("a girl lies on her tummy", "lying on the tummy"),
        ("ein Fuchs zieht einen Schlitten", "zieht"),
        pytest.param("a fox and " * 3000, "all after", id="endless"),
        ("a girl sits on her mother's lap", "girl on the woman"),
        ("ein Fuchs jongliert", "jongliert"),
    ],
)
def test_nothing_is_dropped_in_silence(prompt, lost):
    request = read(prompt)
    assert any(words.startswith(lost) for words in (*request.unknown, *request.unshown))


def test_body_parts_and_words_of_manner_are_no_loss():
    request = read("The brave little fox walks very slowly along the edge of the pond, a basket on her arm")
    assert (request.unknown, request.unshown, request.deeds["fox"].holds) == ([], [], ["basket"])


def test_weather_shot_and_other_languages():
    assert (read("a close-up of a fox in the rain").shot, read("a fox in the rain").weather) == ("close", "rain")
    assert read("Es schneit auf einen Fuchs").weather == "snow" and read("a fox in the snow").weather is None
    assert read("Une petite fille court dans le jardin").is_foreign and not read("a fox and a platypus").is_foreign


def test_look_given_as_data_wins_and_a_page_may_add_a_garment():
    task = PictureTask(
        id="p",
        prompt="Mia, in a green scarf and blue boots, waves",
        cast={"Mia": "a girl with red hair and a pink scarf"},
        looks={
            "Mia": Appearance(
                prop="girl", hair="bun", hair_color="000000", wears=[{"prop": "scarf", "color": "FF0000"}]
            )
        },
    )
    mia = cast_of(task)["Mia"]
    assert (mia.hair, mia.hair_color) == ("bun", (0, 0, 0))
    assert [(item.prop, item.color) for item in mia.wears] == [("scarf", (1, 0, 0)), ("boots", rgb("3F7FD0"))]


def test_what_a_description_loses_is_reported_and_an_unknown_animal_is_no_child():
    cast = {"Pip": "a platypus with a red scarf", "Bo": "a bear in a tartan hat"}
    request = request_of(PictureTask(id="p", prompt="Pip meets Bo", cast=cast))
    assert list(read_cast(cast)) == ["Bo"] and [mention.name for mention in request.mentions] == ["Bo"]
    assert (request.unknown, request.unshown) == (["Pip"], ["tartan hat"])


@pytest.mark.parametrize(
    ("prompt", "name", "expected"),
    [
        ("A penguin is holding on to a balloon", "penguin", {"holds": ["balloon"]}),
        ("On the school steps sits a boy", "boy", {"pose": "sit", "on": "steps"}),
        ("With her hair flying, a girl rides a pony", "girl", {"pose": "sit", "on": "horse"}),
        ("The farmer, a woman in a hat, holds a bucket", "woman", {"holds": ["bucket"]}),
        ("Draw a postwoman waving", "woman", {"pose": "wave"}),
        ("Der Kater mit Fell und weißen Pfoten liegt auf der Bank", "cat", {"pose": "lie", "on": "bench"}),
        ("A man dozes in his armchair", "man", {"pose": "sit", "face": "asleep", "on": "armchair"}),
        ("A bear carries a basket of apples home", "bear", {"pose": "walk", "holds": ["basket"], "toward": "house"}),
        ("A girl in star-patterned pyjamas hugs her teddy", "girl", {"pose": "hug", "holds": ["teddy"]}),
    ],
)
def test_everyday_turns_of_phrase(prompt, name, expected):
    assert deeds(prompt)[name] == expected


def test_what_is_reached_up_for_stands_high():
    assert ("honey", "on", "shelf") in read("A boy stands on tiptoe, reaching for the biscuit tin").relations


def test_fruit_that_is_reached_for_hangs_in_its_tree():
    assert ("apple", "on", "tree") in read("Ein Junge streckt sich nach einem Apfel am Baum").relations


def test_a_look_may_stand_between_commas():
    (man,) = read("Grandpa, bald and white-bearded, waves").mentions
    assert (man.hair, [item.prop for item in man.wears]) == ("bald", ["beard"])


def test_a_fish_does_not_put_a_cat_under_water():
    assert (read("A cat looks at a fish").setting, read("A fish").setting) == ("meadow", "underwater")

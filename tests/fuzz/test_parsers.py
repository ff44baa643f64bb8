"""Whatever a parser is given, it refuses with a reason or gives what the next step can use."""

import csv
import io
import json
import math
from contextlib import suppress
from datetime import datetime

import pytest
from lxml import etree
from pydantic import BaseModel

import docgen
from docgen.document import without_surrogates
from docgen.formulas.filling import fill
from docgen.formulas.functions import FUNCTIONS
from docgen.formulas.notation import read_table, written_table
from docgen.illustration.repair import tree
from docgen.illustration.repair.engine import remediate
from docgen.kinds import text_of
from docgen.renderers.layout.formula import formula
from docgen.renderers.office.equations import omml
from docgen.roles.failures import ERROR_TYPES, Failure
from docgen.scenes import composer, reading, stage, studio
from docgen.scenes.schema import Look, Scene, read_layout
from docgen.sources import dates, numbers, readers
from docgen.sources.grid import GridReader, RawCell
from docgen.text import inline, latex, mermaid
from docgen.writing.derived import Derived, Deriver
from docgen.writing.facts import Evidence
from tests.builders import FORMATS, document, paragraph, section, table
from tests.formulas.test_calculation import INPUTS
from tests.fuzz.inputs import damaged, figure, fuzzed, grid, mistyped, mixed
from tests.illustration.test_repair import PROMPTS
from tests.renderers.test_diagrams import LOOP, SEQUENCE
from tests.renderers.test_maths import FORMULAS, PIECES

LANGUAGES = ("en", "de", "fr", "ar", "hi", "zh")
MARKDOWN = [
    *"* ** _ ~~ ` $ $$ \\( \\) \\[ \\] [ ] ( ) ! # : a word 1 $5 $x^2$".split(),
    *"[^1] [^a] [@s1p1] [1] <br> <!-- --> &amp; &#0; &#xd83d;".split(),
    *"[](#a) [x](#a!B2) ![a](b.png) ![]() [a](https://a.example/%) www.a.example <a@b.example> {#a}".split(),
    *["\n", "\n\n", " ", "\n    ", "\n# ", "\n###### ", "\n> ", "\n> [!NOTE]\n> ", "\n- ", "\n  - ", "\n- [x] "],
    *["\n1. ", "\n0) ", "\n[^1]: ", "\n[^a]:", "\n```\n", "\n```math\n", "\n```mermaid\n", "\n$$\n", "\n---\n"],
    *["\n| a | b |\n|:-|-:|\n", "\n||\n|-|\n", " | ", "\n===\n", "\n[a]: #b\n", "---\ntitle: "],
]
DIAGRAMS = [
    LOOP,
    SEQUENCE,
    "stateDiagram-v2\n[*] --> A\nstate A {\nB --> C: go\n}\nA --> [*]\nnote right of A: hm",
    'classDiagram\nclass A {\n+int n\n+run()\n}\nA "1" <|-- "*" B : has',
    "erDiagram\nA ||--o{ B : has\nA {\nint id PK\n}",
    "gantt\ndateFormat YYYY-MM-DD\nsection S\nOne :a, 2025-01-01, 3d\nTwo :after a, 2w\nEnd :milestone, 2025-03-01, 0d",
    "mindmap\n  root((A))\n    B\n      C\n    D",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def some_format(dice):
    """Mostly a quick one."""
    return dice.choice(FORMATS if dice.random() < 0.2 else ("txt", "md"))


@fuzzed
def test_any_markdown_is_read_and_rendered(folder, dice):
    text, format = mixed(dice, MARKDOWN, 25), some_format(dice)
    line = inline.one_line(text)
    assert inline.plain(inline.parse(inline.escape(line))) == line
    assert docgen.render(document(paragraph(text), format_version=dice.choice([1, 2])), format)
    (path := folder / "any.md").write_bytes(text.encode())
    with suppress(docgen.InputError):
        assert docgen.render(path, format)
    assert_not_called_damaged("any.md", text.encode())


def assert_not_called_damaged(name, data):
    """That is what becomes of an exception that a reader did not mean to raise."""
    try:
        readers.extract(name, data)
    except docgen.InputError as error:
        if error.__cause__:
            raise error.__cause__ from None


@fuzzed
def test_any_text_is_a_finite_number_a_real_date_or_neither(dice):
    texts, language = [figure(dice) for _ in range(dice.randint(1, 3))], dice.choice(LANGUAGES)
    for text in texts:
        number = numbers.number_from_text(text, numbers.decimal_mark(texts) or ".")
        assert number is None or (math.isfinite(number.value) and numbers.shown(*number))
        assert not numbers.is_figure(text) or any(map(str.isdigit, text))
    with suppress(dates.AmbiguousDates):
        assert all(map(datetime.fromisoformat, dates.iso_dates(dice.choice(["Date", "When"]), texts).values()))
    sentence = f"It was {texts[0]}."
    missing = Evidence([sentence], language).unsupported(sentence)
    assert not missing or ("." in texts[0] and "," in texts[0])  # then two figures may disagree on the decimal mark
    kind = dice.choice(["", "number", "date", "percent", "currency"])
    column = table(["A"], [[text] for text in texts], columnTypes=[kind])
    assert docgen.render(document(column, language=language), some_format(dice))


@fuzzed
def test_any_grid_gives_rectangular_tables_of_its_own_rows(dice):
    rows = grid(dice)
    cells = [[RawCell(value, is_bold=dice.random() < 0.1, indent=dice.random() < 0.1) for value in row] for row in rows]
    hidden = {"hidden_rows": {dice.randint(1, 40)}, "hidden_columns": {dice.randint(0, 20)}}
    for found in GridReader("any.xlsx", "Sheet", dice.choice(".,"), **hidden).tables(cells):
        assert all(len(row.values) == len(found.headers) and 1 <= row.number <= len(rows) for row in found.rows)
        assert all(math.isfinite(value) for row in found.rows for value in row.values if isinstance(value, float))
    csv.writer(written := io.StringIO(), delimiter=dice.choice(",;\t")).writerows(rows)
    assert_not_called_damaged("any.csv", written.getvalue().encode())


@fuzzed
def test_any_prompt_is_a_tree_that_can_be_stored_repaired_and_said(dice):
    pieces = (
        "( ) [ ] { } , . : 1.3 0 1234567 AND BREAK [negative: ENTITY[ RELATION[ ]{ SUBJECT: STYLE[2]: (fox:1.2)".split()
    )
    pieces += [" ", " a red fox ", " running ", " in a forest", "\nSUBJECT | ", "\n  ACTION[2] | ", "\nRELATION | "]
    text = dice.choice([mixed(dice, pieces).lstrip(), damaged(dice, dice.choice(PROMPTS), pieces)])
    nodes = tree.parse(text)
    assert tree.parse(tree.notation(nodes)) == nodes
    failure = Failure(
        error_type=dice.choice(list(ERROR_TYPES)),
        severity="critical",
        affected_segment=text[dice.randint(0, len(text)) :],
        visual_evidence=mixed(dice, pieces, 3),
        suggestion=mixed(dice, pieces, 3),
        confidence=1,
    )
    plan = remediate(nodes, [failure])
    assert plan.undo() == nodes
    assert isinstance(tree.sentences(plan.corrected) + tree.weighted(plan.corrected), str)


@fuzzed
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_scene_is_refused_or_drawn(dice):
    words = "a two 3 0 no without and on under in beside red tiny fox foxes hat boat sea tree house moon night , ."
    request = reading.read(mixed(dice, words.split(), glue=" "))
    layout = composer.sample_layout(request, dice).model_dump(mode="json")
    for batch in layout["batches"]:
        if dice.random() < 0.3:
            batch["relative_to"] = dice.choice(layout["batches"])["batch_name"]
            batch["elements"][0] |= {
                "element_type": dice.choice(["cube", "sphere", "cylinder", "cone", "prop"]),
                "parent_path": f"/World/{dice.choice(batch['elements'])['name']}",
                **{key: dice.choices([0, 0, 1, -200, 90, 200], k=3) for key in ("position", "scale", "rotation")},
            }
    proposal = without_surrogates(mistyped(dice, mistyped(dice, layout)))  # as every reply is
    try:
        scene = Scene(layout=read_layout({"data": proposal}), look=Look(fill=dice.random(), azimuth=dice.gauss(0, 30)))
    except ValueError:
        return
    assert Scene.model_validate_json(scene.model_dump_json()) == scene
    assert stage.build(scene.layout, {}).reports
    assert studio.draw(scene, {}, (24, 16)).startswith(b"\x89PNG")


@fuzzed
def test_any_latex_is_refused_or_typeset(dice):
    source = dice.choice([mixed(dice, PIECES, glue=" "), damaged(dice, dice.choice(FORMULAS), PIECES)])
    display = dice.random() < 0.5
    try:
        latex.check(source)
    except ValueError:
        assert latex.as_text(source) == source
        return
    etree.fromstring(latex.mathml(source, display))
    etree.fromstring(etree.tostring(omml(source, display)))
    assert isinstance(latex.as_text(source), str)
    assert math.isfinite(formula(source, display).width)


@fuzzed
def test_any_mermaid_is_refused_or_drawn(dice):
    lines = dice.choice(DIAGRAMS).split("\n")
    for _ in range(dice.randint(0, 3)):
        lines.insert(dice.randint(1, len(lines)), dice.choice(lines[1:]))
        del lines[dice.randrange(1, len(lines))]
    source = damaged(dice, "\n".join(lines), [*'A B C 9 0 --> "" ` ** <br> #9; #55357; &lt; end'.split(), "\n", " "])
    try:
        mermaid.check(source)
    except ValueError:
        return
    assert "".join(mermaid.describe(source)).encode()
    assert docgen.render(document(section("diagram", source=source)), dice.choice(FORMATS))


def calculation(dice, depth=0):
    operands = 'A2 B2 B3 A2:B3 $A$1 B:B inputs!B2 inputs!B5 inputs!B6 inputs!B2:B7 0 1 -1 2.5 1e308 50% "" "a" TRUE'
    if depth > 2 or dice.random() < 0.4:
        return dice.choice(operands.split())
    arguments = [calculation(dice, depth + 1) for _ in range(dice.randint(0, 4))]
    if dice.random() < 0.3:
        return dice.choice("+-*/^&=<").join(arguments)
    return f"{dice.choice(FUNCTIONS)}({','.join(arguments)})"


@fuzzed
def test_any_table_of_formulas_is_refused_or_calculated(dice):
    def cell():
        format = dice.choice(["", "", "", " {EUR 2}", " {date}", " {percent 1}", " {number compact}"])
        text = figure(dice) if dice.random() < 0.3 else f"={calculation(dice)}"
        return (damaged(dice, text, "(),:!$'") if dice.random() < 0.2 else text) + format

    try:
        own = read_table(["1:", "A", "B"], [["2:", cell(), cell()], ["3-4:", cell(), cell()]], "")
    except ValueError:
        return
    filled = fill([("own", [own]), ("inputs", [INPUTS])], dice.choice(LANGUAGES)).elements[0]
    assert text_of(filled) and written_table(filled[0])
    json.dumps(filled[0].model_dump(), allow_nan=False)
    assert docgen.render(document(section("table", **own.model_dump())), dice.choice(["xlsx", some_format(dice)]))


class Reply(BaseModel):
    text: str


@fuzzed
def test_any_calculation_in_braces_is_refused_or_replaced_by_its_result(dice):
    operands = "0 1 7 480 0.125 3.1 1,200 12% 1e9 999999999999999 (2-2) (1/3)".split()
    sum_ = dice.choice([" + ", " - ", " * ", " / ", "^", " × "]).join(dice.choices(operands, k=dice.randint(1, 4)))
    format = dice.choice(["", " | 0", " | EUR 2", " | percent 1", " | compact", " | USD compact", " | number 99"])
    text, language = damaged(dice, f"It is ${{{{{sum_}{format}}}}} m", "()-.|9"), dice.choice(LANGUAGES)
    deriver = Deriver(language, list)
    try:
        filled = deriver.filled(Reply(text=text)).text
    except ValueError as error:
        assert "cannot be read" in str(error)
        return
    assert (filled != text) == bool(deriver.calculations)
    assert isinstance(Derived(deriver.calculations, Evidence([text], language), language).unsupported(filled), list)


@fuzzed
def test_any_sentence_is_composed_and_checked(dice):
    words = (
        "a two 40 the her his she it they who whose Mia Pip 's is and while , . ( no not with on in at to from of "
        "under over up red dark curly haired hair paw back hat boots girl children horse owl bee tree bed pond moon "
        "window book apple runs hugs holds rides reads sleeps looks reaches sitting flies sad der auf hebt zu Fuchs xyz"
    )
    cast = reading.read_cast({"Pip": mixed(dice, words.split(), glue=" ")})
    request = reading.read(mixed(dice, words.split(), glue=" "), cast)
    layout = composer.sample_layout(request, dice)
    names = {element.name for batch in layout.batches for element in batch.elements}
    assert all({*e.holds, e.on, e.toward} - {None} <= names for batch in layout.batches for e in batch.elements)
    assert [report.error for report in stage.build(layout, cast).reports if report.error] == []

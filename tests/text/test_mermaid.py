"""Reading Mermaid: what is refused, and what a diagram says."""

import subprocess
import sys

import pytest

from docgen.text import mermaid

pytest.importorskip("merman")


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (
            "flowchart TD\nA{Room too cold?} -- No --> B[Wait a minute]\nB <--> C\nB ~~~ D\nsubgraph Unit\nC\nend",
            ["Room too cold? → Wait a minute (No)", "Wait a minute ↔ C", "D", "Unit: C"],
        ),
        ("---\ntitle: Pump\n---\ngraph LR\nA --- B", ["Pump", "A — B"]),
        ("stateDiagram-v2\n[*] --> Idle\nIdle --> [*]: off", ["● → Idle", "Idle → ◉ (off)"]),
        (
            'sequenceDiagram\nautonumber\nactor U as User\nloop daily\nU->>API: "Ask"\nend\nNote over API: Busy',
            ["[loop] daily", "User → API: 1. Ask", "[end]", "API: Busy"],
        ),
        (
            "gantt\ndateFormat YYYY-MM-DD\nsection Build\nWalls :a, 2026-01-05, 5d\nRoof :milestone, after a, 0d",
            ["Walls (Build): 2026-01-05 – 2026-01-09", "Roof (Build): 2026-01-10"],
        ),
        ("classDiagram\nAnimal <|-- Duck\nDuck : +swim()", ["Animal ← Duck", "Duck: +swim()"]),
        ("erDiagram\nCUSTOMER ||--o{ ORDER : places", ["CUSTOMER 1 — 0..* ORDER (places)"]),
        ("mindmap\n  root((Heat))\n    Air", ["Heat — Air"]),
    ],
)
def test_each_kind_is_described_in_plain_lines(source, lines):
    assert mermaid.describe(source) == lines


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ('"one<br/>two"', "one two"),
        ('"#quot;a#quot; &amp; b #9829; x < y"', '"a" & b ♥ x < y'),
        ('"`**bold** and [link](https://example.com)`"', "bold and link"),
        ("\"<b>big</b> <img src='secret.png'> fa:fa-car <a href='x'>car</a>\"", "big car"),
        ('"2 * 3 * 4 costs $5"', "2 * 3 * 4 costs $5"),
        ('"List<Order>"', "List<Order>"),
        ('"bell#7;"', "bell"),
    ],
)
def test_a_label_is_read_as_text(label, text):
    assert mermaid.describe(f"flowchart TD\nA[{label}]") == [text]


def test_settings_styles_and_links_change_nothing():
    dressed = (
        '%%{init: {"theme": "dark", "themeCSS": "@import url(x)"}}%%\nflowchart TD\n%% a comment\nA:::hot --> B\n'
        'classDef hot fill:#f00\nstyle B fill:#0f0\nclick A "file:///secret"\nlinkStyle 0 stroke:red'
    )
    assert mermaid.read(dressed) == mermaid.read("flowchart TD\nA --> B")


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("%%{init: {}}%%\nflowchart TD\nA[Größe] --> B\nB[f(x)] --> C", r"line 4 \(B\[f\(x\)\] --> C\): .*quote it"),
        ("sequenceDiagram\nA->>B hello", "line 2"),
        ("", "must start with one of: flowchart"),
        ('pie\n"a": 1', 'starts with "pie"'),
        ("flowchart TD", "no nodes"),
        ("gantt\ndateFormat YYYY-MM-DD\nWalls :2026-02-01, 2026-01-01", '"Walls" ends before it starts'),
        ("flowchart TD\n" + "A --> B\n" * 3000, "20,000 characters"),
        ("flowchart TD\n" + "\n".join(f"N{n}" for n in range(61)), "61 nodes, and the limit is 60"),
        ("flowchart TD\n" + "A --> B\n" * 101, "101 edges"),
        ("flowchart TD\n" + "A & " * 2000 + "A --> " + "B & " * 2000 + "B", "limit of 200"),
        ("gantt\nexcludes weekends\nWait :2026-01-01, 900000d", "10,000 days"),
        ("flowchart TD\n" + "".join(f"subgraph G{n}\n" for n in range(5)) + "A\n" + "end\n" * 5, "5 levels"),
        ("sequenceDiagram\n" + "loop x\n" * 5 + "A->>B: x\n" + "end\n" * 5, "5 levels"),
        ("sequenceDiagram\n" + "".join(f"participant P{n}\n" for n in range(13)), "13 participants"),
        (f"flowchart TD\nA[{'word ' * 100}]", "400 characters"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_drawn_is_refused_with_the_cause(source, error):
    with pytest.raises(ValueError, match=error):
        mermaid.check(source)


def test_without_merman_the_refusal_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "merman", None)
    with pytest.raises(ValueError, match="merman, which is not installed"):
        mermaid.check("flowchart TD\nNever --> Cached")


def test_merman_is_imported_only_for_a_diagram():
    code = "import sys, docgen.text.mermaid; sys.exit('merman' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("space", ["\xa0", "\u2003", "\u3000", "\x1b "])
def test_any_space_parts_the_attributes_of_an_entity(space, capfd):
    plain = "erDiagram\nOrder {\nint id PK\n}"
    assert mermaid.describe(plain.replace(" ", space)) == mermaid.describe(plain)
    assert capfd.readouterr().err == ""

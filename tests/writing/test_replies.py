import pytest

import docgen
from tests.builders import outline, texts
from tests.stand_in import prose, said

CLAUSES = [
    f"The Buyer shall pay the Seller an instalment of €{amount} by bank transfer no later than the last day of {month}."
    for amount, month in (("1,000", "March"), ("2,500", "June"), ("2,500", "September"), ("4,000", "December"))
]


@pytest.mark.parametrize(
    "text",
    [
        "We propose 4 May. Let me know if the date does not suit you.",
        "Here is the story of a little fox. He lived in a wood.",
        "I can’t help thinking of that summer.",
        " ".join(CLAUSES),
        "Dear Ms Okafor,",
        "It ends. Good night,\nlittle moon",
        "| Part | Size |\n|---|---|\n| {a_1} | [b^2] |\n\n> [!TIP]\n> Measure $x_1$ twice.",
        "กระต่ายน้อย หลับ",
    ],
)
@pytest.mark.parametrize("length", [{}, {"words": 20}], ids=["free", "with a length"])
def test_every_sentence_of_an_accepted_reply_stays(text, length, server, generate):
    server.on["*"] = lambda _: {"text": text}
    assert texts(generate(outline(1, **length))) == [text]


def test_sections_that_differ_in_a_figure_are_no_repeats(server, generate):
    server.on["*"] = lambda request: {"text": CLAUSES[int(request.hint[-1])]}
    result = generate(outline(4))
    assert (texts(result), result.warnings, len(server.requests)) == (CLAUSES, [], 4)


def test_heading_that_a_writer_repeats_is_not_printed_twice(server, generate):
    server.on["*"] = lambda _: {"text": "## The tide\nIt rose."}
    assert texts(generate({"outline": [{"heading": "The Tide"}, {"paragraph": "How"}]})) == ["It rose."]


@pytest.mark.parametrize(
    "reply",
    [said('{"text": "It began. Then hal', "length"), {"text": f"{prose(0, 10)} " * 9}, said("", refusal="No.")],
    ids=["cut off", "loop", "refused"],
)
def test_unusable_reply_is_asked_for_again_and_then_fails_with_its_cause(reply, server, generate):
    server.on["*"] = lambda _: reply if len(server.requests) == 1 else {"text": "Whole."}
    assert texts(generate(outline(1))) == ["Whole."]
    server.on["*"] = lambda _: reply
    (failure,) = generate(outline(1)).errors
    assert any(cause in failure.message for cause in ("cut off", "over and over", "refused"))


def test_picture_book_keeps_its_refrain(server, generate):
    page = "Hush now, little rabbit, the moon will be back before long. " * 4 + "The owl blinked."
    server.on["*"] = lambda _: {"text": page}
    assert texts(generate(outline(2, theme="storybook"))) == [page, page]


def test_long_table_gets_the_room_that_the_context_has(server, generate):
    rows = [[f"Part {n}", "In stock"] for n in range(300)]
    table = {"headers": ["Part", "State"], "rows": rows}
    server.on["*"] = lambda request: table if request.body["max_tokens"] > 4000 else said("{", "length")
    writer = docgen.Endpoint(base_url=server.url, model="stand-in", context=128_000)
    assert generate({"outline": [{"table": "Parts"}]}, writer=writer).document.sections[0].elements[0].rows == rows
    assert "maxItems" not in str(server.requests[0].body)


def test_larger_context_is_shown_more_of_the_sources(server, generate, tmp_path):
    (source := tmp_path / "notes.txt").write_text("\n\n".join(f"Topic {prose(n, 100)}" for n in range(300)))
    for context in (32_000, 200_000):
        generate(outline(1, sources=[source]), writer=docgen.Endpoint(base_url=server.url, model="m", context=context))
    small, large = server.asked("write_paragraph")
    assert len(large.text) > 1.5 * len(small.text)


@pytest.mark.parametrize(("format", "asked"), [("pptx", True), ("txt", False)])
def test_slide_points_are_asked_for_only_for_slides(format, asked, server, generate):
    generate(outline(1), [format])
    assert ("slide_points" in str(server.requests[0].body)) == asked


def test_writer_sees_the_exhibit_beside_it_and_can_refer_to_it(server, generate):
    server.on["write_paragraph"] = lambda request: {"text": f"See [](#{request.find(r'equation #(.+?):')})."}
    result = generate({"outline": [{"paragraph": "Speed"}, {"equation": "Its law", "id": "law"}]}, ["txt"])
    assert r"\frac{s}{t}" in server.asked("write_paragraph")[0].text
    assert "See Equation 1." in result.files[0].data.decode()

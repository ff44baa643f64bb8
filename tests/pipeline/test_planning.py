import docx
import pytest

import docgen
from docgen.renderers.themes import PURPOSES
from tests.builders import kinds, pdf_pages, text_of, texts
from tests.stand_in import planned, prose

REQUEST = "Invoice 41 from Ada Ltd (ada@example.org, IBAN DE89 3704 0044 0532 0130 00) to Bo AB: 2 days at €600"
INVOICE = [
    planned(
        "fields", "Parties", text="# From\nAda Ltd\nada@example.org\n\n# To\nBo AB\n\n# Details\nDate | 2026-05-04"
    ),
    planned("table", "Items", id="s1", text="1: | Item | Days | Rate | Amount {EUR 2}\n2: | Advice | 2 | 600 | =B2*C2"),
    planned("fields", "Totals", text="Total | [](#s1!D2)"),
    planned("paragraph", "Terms", text="Pay to DE89370400440532013000."),
]


def plan(*sections, genre="article", asked=None, **more):
    return lambda _: {"genre": genre, "asked": asked or {}, "title": "T", "sections": list(sections), **more}


def elements(result, kind):
    return [e for section in result.document.sections if section.content_type == kind for e in section.elements]


@pytest.mark.usefixtures("small_pictures")
def test_planner_is_told_the_formats_genres_blocks_and_what_can_be_drawn(server, generate):
    generate({"prompt": "A budget for a wedding"}, ["xlsx"], painter="scenes")
    told = server.asked("plan")[0].text
    assert all(
        word in told for word in ("xlsx", "workbook", "invoice", "key_figures", "hedgehog", "buttons", "glad meeting")
    )
    assert "Most sections are paragraphs" not in told and "minLength" not in str(server.requests[0].body)


@pytest.mark.parametrize(
    "prompt", ["Summarise the attached 200-page contract", "A guide with 3 images to build in Docker"]
)
def test_size_is_what_the_planner_reads_and_not_what_a_pattern_finds(prompt, server, generate):
    server.on["plan"] = plan(planned("paragraph", "Gist", words=90))
    result = generate({"prompt": prompt})
    assert (result.document.metadata.pages, elements(result, "image"), result.usage.calls) == (None, [], 2)


def test_keys_of_the_brief_win_over_the_planner(server, generate):
    server.on["plan"] = plan(planned("paragraph", "All"), asked={"pages": 9, "pictures": 2}, subtitle="S", author="A")
    metadata = generate(
        {"prompt": "Notes", "genre": "report", "words": 100, "illustrations": 0, "author": "Me"}
    ).document.metadata
    assert (metadata.genre, metadata.pages, metadata.author, metadata.subtitle, metadata.date) == (
        "report",
        None,
        "Me",
        "S",
        None,
    )


def test_long_document_that_the_planner_finds_in_the_request_is_planned_in_chapters(server, generate):
    server.on["plan"] = plan(genre="report", asked={"words": 5000})
    result = generate({"prompt": "Five thousand words on bees"})
    assert len(server.asked("plan_sections")) == 2 and "length" not in kinds(result)
    assert sum(len(text.split()) for text in texts(result)) == pytest.approx(5000, rel=0.05)


def test_three_pages_may_have_many_sections(server, generate):
    pairs = ([planned("heading", f"Item {n}"), planned("paragraph", f"On {n}", words=60)] for n in range(12))
    server.on["plan"] = plan(*(section for pair in pairs for section in pair))
    assert len(generate({"prompt": "Minutes", "pages": 3}).document.sections) == 24
    assert (
        server.requests[0].body["response_format"]["json_schema"]["schema"]["properties"]["sections"]["maxItems"] >= 24
    )


def test_invoice_written_outright_takes_one_call_and_has_no_furniture(server, generate):
    server.on["plan"] = plan(*INVOICE, genre="invoice")
    result = generate({"prompt": REQUEST}, ["pdf"])
    (page,) = pdf_pages(result.files[0].data)
    assert (
        (result.usage.calls, result.warnings) == (1, []) and "Table 1" not in page and "DE89370400440532013000" in page
    )
    assert [(group.title, len(group.items)) for group in elements(result, "fields")] == [
        ("From", 2),
        ("To", 1),
        ("Details", 1),
        ("", 1),
    ]
    assert "Advice 2 600 €1,200.00" in page and "Total €1,200.00" in page


def test_invoice_that_is_only_planned_is_written_in_one_more_call(server, generate):
    server.on["plan"] = plan(
        *(section | {"id": f"s{n}", "text": ""} for n, section in enumerate(INVOICE)), genre="invoice"
    )
    written = [{"id": f"s{n}", "text": section["text"]} for n, section in enumerate(INVOICE)]
    server.on["write_together"] = lambda _: {"sections": written}
    result = generate({"prompt": REQUEST})
    assert (result.usage.calls, texts(result)) == (2, ["Pay to DE89370400440532013000."])


@pytest.mark.parametrize("format", ["txt", "html", "pdf", "docx"])
def test_fact_that_was_not_given_is_a_visible_blank_and_a_warning(format, server, generate):
    server.on["plan"] = plan(planned("paragraph", "", text="Pay [[amount]], and run `x[[1]]`."), genre="letter")
    result = generate({"prompt": "A reminder"}, [format])
    assert "Pay [amount], and run x[[1]]." in text_of(result.files[0].data, format)
    assert [(warning.kind, "amount" in warning.message) for warning in result.warnings] == [("blank", True)]


@pytest.mark.parametrize(
    "identifier", ["GB29 NWBK 6016 1331 9268 19", "(555) 123-4567", "31926819", "https://example.com/41"]
)
def test_invented_identifier_is_blanked_unless_an_example_is_asked_for(identifier, server, generate):
    terms = planned("paragraph", "", text=f"By 2027-01-15 14:30 pay Rp 15000000 to {identifier}.")
    server.on["plan"] = plan(terms, genre="invoice")
    result = generate({"prompt": REQUEST})
    assert (
        texts(result) == [r"By 2027-01-15 14:30 pay Rp 15000000 to **\[…\]**."]
        and identifier in result.warnings[0].message
    )
    server.on["plan"] = plan(terms, genre="invoice", may_invent=True)
    assert texts(generate({"prompt": "An example invoice"})) == [terms["text"]]


def test_what_the_planner_wrote_is_checked_like_any_text(server, generate, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Rent goes up to 45 a year.")
    sections = [planned("paragraph", "", text=text) for text in ("It is 45. [@s1p1]", "It was 38.", r"Or $\frac{a}{$.")]
    server.on["plan"] = plan(*sections, names_sources=False)
    server.on["write_paragraph"] = lambda request: {
        "text": "Mended." if "cannot be drawn" in request.text else "Corrected."
    }
    result = generate({"prompt": "Minutes", "sources": [notes]})
    assert (texts(result), result.warnings, result.document.metadata.sources) == (
        ["It is 45.", "Corrected.", "Mended."],
        [],
        [],
    )


@pytest.mark.parametrize(
    ("kind", "text", "first"),
    [
        ("numbered_list", "1. Mix\n2. Bake", {"items": ["Mix", "Bake"]}),
        ("bullet_list", "- Tea\n  - green\n- Milk", {"items": ["Tea\n  - green", "Milk"]}),
        ("callout", "tip | Stir.", {"kind": "tip", "text": "Stir."}),
        ("table", "A | B\n--|--\n- | -\n1 | 2", {"headers": ["A", "B"], "rows": [["-", "-"], ["1", "2"]]}),
        ("callout", "warning | Hot\nUse gloves.", {"kind": "warning", "title": "Hot", "text": "Use gloves."}),
        ("key_figures", "Value | Label\n--|--\n42% | Share", {"items": [{"value": "42%", "label": "Share"}]}),
        ("steps", "Sow | Thinly | May", {"items": [{"title": "Sow", "text": "Thinly", "label": "May"}]}),
        ("fields", "Signature | ____", {"items": [{"label": "Signature", "value": "____"}]}),
        ("equation", "$$a | b$$", {"latex": "a | b"}),
        (
            "table",
            "# Sizes\nA | B\n-|-\n1 | x \\| y",
            {"caption": "Sizes", "headers": ["A", "B"], "rows": [["1", "x | y"]]},
        ),
    ],
)
def test_block_can_be_written_outright(kind, text, first, server, generate):
    server.on["plan"] = plan(planned(kind, "", text=text))
    result = generate({"prompt": "A handout"})
    assert (result.usage.calls, elements(result, kind)[0].model_dump(exclude_defaults=True)) == (1, first)


@pytest.mark.parametrize(("pictures", "ids"), [(-1, ["cover", "one"]), (2, ["cover", "one"]), (1, ["one"])])
def test_story_is_a_picture_book_with_a_cover_where_the_count_allows(pictures, ids, server, generate):
    images = [planned("image", "A caption", id=id, image_prompt=f"a fox, {id}") for id in ("cover", "one")]
    server.on["plan"] = plan(
        *images, planned("paragraph", "", text="Night fell."), genre="picture_book", asked={"pictures": pictures}
    )
    result = generate({"prompt": "Something to read to my daughter", "search": "draft"})
    assert [section.id for section in result.document.sections if section.content_type == "image"] == ids
    assert result.document.metadata.theme == "storybook" and not any(
        image.caption for image in elements(result, "image")
    )
    assert server.asked("paint")[0].body["size"] == "1792x1344"


@pytest.mark.parametrize(("theme", "genre"), [("storybook", "picture_book"), ("minimal", "letter")])
def test_only_a_theme_of_picture_pages_settles_the_genre(theme, genre, server, generate):
    server.on["plan"] = plan(planned("paragraph", "All"), genre="letter")
    assert generate({"prompt": "To a fox", "theme": theme}).document.metadata.genre == genre


@pytest.mark.parametrize(
    ("stated", "reply", "theme"),
    [
        ({}, {"theme": "midnight"}, "midnight"),
        ({}, {}, "report"),
        ({}, {"theme": "neon"}, "report"),
        ({}, {"theme": "storybook"}, "report"),
        ({}, {"theme": "poster", "genre": "picture_book"}, "storybook"),
        ({"theme": "minimal"}, {"theme": "midnight"}, "minimal"),
    ],
)
def test_planner_chooses_the_theme_that_the_brief_leaves_open(stated, reply, theme, server, generate):
    server.on["plan"] = plan(planned("paragraph", "All"), **reply)
    assert generate({"prompt": "On our product", "illustrations": 0, **stated}).document.metadata.theme == theme
    assert (PURPOSES["midnight"] in server.asked("plan")[0].text) == (not stated)


def test_template_leaves_the_planner_no_choice_of_theme(server, generate, tmp_path):
    docx.Document().save(template := tmp_path / "house.docx")
    server.on["plan"] = plan(planned("paragraph", "All"), theme="midnight")
    assert generate({"prompt": "On our product", "templates": [str(template)]}).document.metadata.theme == "report"


def test_plan_of_headings_alone_fails_clearly(server, generate):
    server.on["plan"] = plan(planned("heading", "Only this"))
    with pytest.raises(docgen.GenerationError, match=r"could not be planned.*besides headings"):
        generate({"prompt": "An essay"})


def test_body_that_runs_over_its_pages_is_shortened_once(server, generate):
    server.on["plan"] = plan(*(planned("paragraph", f"Part {n}", words=150) for n in range(3)), asked={"pages": 1})
    server.on["write_paragraph"] = lambda r: None if r.is_follow_up else {"text": prose(r.hint, 200)}
    result = generate({"prompt": "A one-pager"}, ["pdf"])
    assert (len(pdf_pages(result.files[0].data)), result.warnings) == (1, [])
    server.on["write_paragraph"] = lambda r: {"text": prose(r.hint, 400)}
    result = generate({"prompt": "A one-pager"}, ["pdf"])
    assert [warning.kind for warning in result.warnings] == ["length"] and result.usage.calls == 1 + 3 + 3


def test_body_that_is_pages_short_gets_more_depth_once(server, generate):
    server.on["plan"] = plan(*(planned("paragraph", f"Part {n}", words=300) for n in range(8)), asked={"pages": 6})
    server.on["write_paragraph"] = lambda r: None if r.is_follow_up else {"text": prose(r.hint, 240)}
    result = generate({"prompt": "Six pages"}, ["pdf"])
    rewrites = [request.words for request in server.asked("write_paragraph") if request.is_follow_up]
    assert (len(pdf_pages(result.files[0].data)), result.warnings) == (6, [])
    assert 0 < len(rewrites) <= 8 and max(rewrites) == 360


def test_references_within_a_chapter_follow_its_ids(server, generate):
    table = planned("table", "Costs", id="t", text="| Item | Cost |\n|---|---|\n| Rent | 5 |\n| Gas | 3 |")
    chart = planned("chart", "Costs", id="c", text="# Costs\nbar | t!A2:A3\nCost | t!B2:B3")
    text = planned("paragraph", "Lead", text="See [](#t) and [](#c). Rent is [](#t!B2), isn't it!")
    server.on["plan_sections"] = lambda r: {"sections": [text, table, chart]} if r.hint == "Chapter 1" else None
    result = generate({"prompt": "A long report", "words": 8000})
    assert "See [](#c2-t) and [](#c2-c). Rent is [5](#c2-t!B2), isn’t it!" in texts(result)
    assert server.asked("write_calculations") == []


def test_warning_names_the_heading_above_a_planned_section(server, generate):
    server.on["plan"] = plan(planned("heading", "Next steps"), planned("paragraph", "", id="p", text="Call [[name]]."))
    (warning,) = generate({"prompt": "A note"}).warnings
    assert (warning.section, str(warning)) == ("p", 'p, under "Next steps": Fill in before you send it: name.')


@pytest.mark.parametrize(("pages", "warned"), [(1, set()), (3, {"length"})])
def test_text_that_has_no_more_to_say_is_not_padded(pages, warned, server, generate):
    server.on["plan"] = plan(planned("paragraph", "All", words=80), asked={"pages": pages})
    server.on["write_paragraph"] = lambda r: {"text": prose(r.hint, 80)}
    result = generate({"prompt": "A note"})
    assert ({len(text.split()) for text in texts(result)}, kinds(result)) == ({80}, warned)
    assert any(request.is_follow_up for request in server.requests) == bool(warned)


def test_particular_that_the_brief_gives_anywhere_is_not_blanked(server, generate):
    server.on["write_paragraph"] = lambda _: {"text": "Write to [me](mailto:ada@example.org), or pay 31926819."}
    entries = [{"paragraph": {"text": "Account 31926819"}}, {"paragraph": "How to pay"}]
    assert generate({"genre": "invoice", "author": "ada@example.org", "outline": entries}).warnings == []


def test_blank_warns_in_a_heading_and_after_a_rewrite(server, generate):
    body = planned("paragraph", "", text=f"{prose(0, 700)} Pay [[amount]].")
    server.on["plan"] = plan(planned("heading", "For [[name]]"), body, asked={"pages": 1})
    server.on["write_paragraph"] = lambda request: {"text": rf"{prose(0, 400)} Pay **\[amount\]**."}
    result = generate({"prompt": "An offer"})
    assert elements(result, "heading")[0].text == "For [name]" and result.usage.calls == 2
    assert [warning.message.split()[-1] for warning in result.warnings] == ["name.", "amount."]


def test_story_with_a_refrain_on_every_page_is_planned(server, generate):
    refrain = "Run, run, as fast as you can! You cannot catch me, for I am the gingerbread man!"
    pages = [planned("paragraph", "", text=f"He met a {beast}. {refrain}") for beast in ("cow", "pig", "hen", "fox")]
    server.on["plan"] = plan(*pages, genre="picture_book")
    assert texts(generate({"prompt": "A tale"})) == [page["text"] for page in pages]


@pytest.mark.parametrize("asked", [{"pages": 1}, {"words": 300}])
def test_what_the_planner_wrote_too_long_is_shortened(asked, server, generate):
    server.on["plan"] = plan(*(planned("paragraph", "", text=prose(n, 60)) for n in range(10)), asked=asked)
    assert generate({"prompt": "A note"}).warnings == []

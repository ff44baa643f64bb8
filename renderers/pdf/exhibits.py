"""Pictures, charts, diagrams, equations, code and panels as strips."""

from dataclasses import replace

from docgen.renderers.book.blocks import Caption, Chart, Code, Diagram, Equation, Figure, Panel, Steps
from docgen.renderers.book.exhibits import undrawn_diagram
from docgen.renderers.layout.drawing import Frame, Surface
from docgen.renderers.layout.highlight import highlighted
from docgen.renderers.layout.typesetting import FORMULA_SCALE, Type
from docgen.renderers.pdf import drawings, tables
from docgen.renderers.pdf.column import Column
from docgen.renderers.pdf.marks import (
    OVERLAP,
    Graphic,
    Mark,
    PictureMark,
    Shifted,
    Strip,
    Stroke,
    Tag,
    TextMark,
    box,
    keep_together,
    stack_height,
    stacked,
)
from docgen.renderers.themes.colors import WHITE
from docgen.text.inline import literal, one_line, plain, uncited

_MOST_PICTURE_SHRINK = 0.3
_MOST_UNBROKEN_STEPS = 6
_TALLEST_UNBROKEN_STEPS = 0.7  # of the page
_MOST_DIAGRAM_SHRINK = 0.2
_MOST_CHART_SHRINK = 0.15
_SMALLEST_CODE = 0.82  # of its usual size, to keep long lines whole
_LONGEST_UNBROKEN_CODE = 8  # lines
_SMALLEST_LEGIBLE = 5  # points
_MOST_VALUES_IN_ALT = 40


def figure_tag(column: Column, block: Figure) -> Tag:
    if not block.picture:
        return Tag("Figure", column.parent, column.book.placeholder_text(block))
    return Tag("Figure", column.parent, block.alt or plain(uncited(block.caption.spans)) or column.book.labels.figure)


def placeholder(column: Column, block: Figure, height: float) -> Strip:
    colors, width = column.theme.colors, column.width
    words = literal(column.book.placeholder_text(block)[:400])
    label = stacked(column.text(words, column.small, colors.muted, None, left=20, width=width - 40, align="center"))
    height = max(height, label.height + 20)
    ground = box(0, 0, width, height, colors.tint)
    outline = Stroke([*ground.points, ground.points[0]], colors.rule, 0.75)
    marks: list[Mark] = [ground, outline, Shifted(0, (height - label.height) / 2, label.marks)]
    return Strip(height, [Graphic(figure_tag(column, block), Frame(0, 0, width, height), marks)])


def figure(column: Column, block: Figure) -> list[Strip]:
    column = column.within("Div")
    if not block.picture:
        return _captioned(column, placeholder(column, block, 80), block.caption)
    width, height = block.picture.fit(column.width, column.height * 0.6, least_dpi=72)
    graphic = PictureMark((column.width - width) / 2, 0, width, height, block.picture).as_graphic(
        figure_tag(column, block)
    )
    if column.theme.is_dark:  # what is transparent was drawn for a light page
        graphic = graphic._replace(marks=[box(0.5, 0.5, width - 1, height - 1, WHITE), *graphic.marks])
    return _captioned(column, Strip(height, [graphic], most_shrink=height * _MOST_PICTURE_SHRINK), block.caption)


def chart(column: Column, block: Chart) -> list[Strip]:
    from docgen.renderers.layout.charts import draw_chart

    surface = replace(_surface(column, column.height * 0.85), size=column.small.size * 0.94)
    drawing = draw_chart(block, surface)
    if drawing.height > column.height * 0.9:
        column.job.warn("chart", f'The chart "{block.description}" is too tall for a page, and is shown as a table.')
        return tables.table(column, replace(column.book.table_of(block), caption=block.caption))
    column = column.within("Div")
    tag = Tag("Figure", column.parent, chart_alt(block, _MOST_VALUES_IN_ALT) or column.book.labels.figure)
    graphic = Graphic(tag, Frame(0, 0, column.width, drawing.height), drawings.marks_of(drawing, column))
    visual = Strip(drawing.height, [graphic], most_shrink=drawing.height * _MOST_CHART_SHRINK)
    return _captioned(column, visual, block.caption)


def chart_alt(block: Chart, most_values: int) -> str:
    """With its figures, if they are few enough to listen to."""
    if len(block.categories) * len(block.series) > most_values:
        return block.description
    series = (
        f"{one.name}: ".lstrip(": ") + ", ".join(f"{row[0].text} {row[index].text}" for row in block.data.rows)
        for index, one in enumerate(block.series, 1)
    )
    return ". ".join(filter(None, (block.description, *series)))


def diagram(column: Column, block: Diagram) -> list[Strip]:
    from docgen.renderers.layout.diagrams import draw_diagram

    try:
        drawing = draw_diagram(block, _surface(column, column.height * 0.8))
    except ValueError as error:
        column = column.within("Div")
        strips = code(column, undrawn_diagram(block.source, block.alt, error, column.job))
        strips[0].anchor, strips[-1].keep_with_next = block.caption.anchor, bool(block.caption)
        return strips + column.caption(block.caption, "center")
    column = column.within("Div")
    tag = Tag("Figure", column.parent, block.alt or drawing.alt or column.book.labels.figure)
    frame = Frame((column.width - drawing.width) / 2, 0, drawing.width, drawing.height)
    graphic = Graphic(tag, frame, drawings.marks_of(drawing, column))
    visual = Strip(drawing.height, [graphic], most_shrink=drawing.height * _MOST_DIAGRAM_SHRINK)
    return _captioned(column, visual, block.caption)


def panel(column: Column, block: Panel) -> list[Strip]:
    """None, if its text is too long for the shapes that hold it."""
    from docgen.renderers.layout.panels import draw_panel

    try:
        pieces = draw_panel(block, _surface(column, column.height * 0.85))
    except ValueError:
        return []
    column = column.within("Div")
    strips = [
        Strip(piece.height, drawings.marks_of(piece, column), column.size * (0.6 if index else 1.3))
        for index, piece in enumerate(pieces)
    ]
    is_short = isinstance(block, Steps) and len(block.items) <= _MOST_UNBROKEN_STEPS
    if is_short and stack_height(strips) <= column.height * _TALLEST_UNBROKEN_STEPS:
        keep_together(strips)
    return strips


def equation(column: Column, block: Equation) -> list[Strip]:
    from docgen.renderers.layout.formula import formula

    size, color = column.size * FORMULA_SCALE, column.theme.colors.text
    try:
        drawn = formula(block.latex, True)
    except ValueError:
        column.typesetter.undrawn_formulas[block.latex] = None
        strips = code(column, Code(block.latex, ""))
        strips[0].anchor = block.anchor
        return strips
    whole = column.tag("P")
    number = literal(f"({block.number})" if block.number else "")
    (label,) = column.typesetter.lines(number, column.body, column.width)
    beside = label.width + column.size if block.number else 0
    depth = max(drawn.ascent + drawn.descent, 1)
    size = min(size, (column.width - beside) / max(drawn.width, 1), column.height * 0.85 / depth)
    if size < _SMALLEST_LEGIBLE:
        start = one_line(block.latex)[:40]
        column.job.warn("maths", f'The equation "{start}" is too large to read in the PDF. Break it into lines.')
    width = drawn.width * size
    margin = min((column.width - width) / 2, column.width - beside - width)
    x = column.width - width - margin if column.book.rtl else margin
    baseline = max(drawn.ascent * size, column.size * 0.8)
    line = column.typesetter.formula_line(block.latex, drawn, column.body._replace(size=size))
    marks: list[Mark] = [TextMark(x, baseline, line, color, False, whole)]
    if block.number:
        marks.append(
            TextMark(0 if column.book.rtl else column.width - label.width, baseline, label, color, False, whole)
        )
    height = baseline + max(drawn.descent * size, column.size * 0.25)
    return [Strip(height, marks, column.size * 0.9, anchor=block.anchor)]


def code(column: Column, block: Code) -> list[Strip]:
    colors, pad = column.theme.colors, column.small.size
    text, family, size = block.text.expandtabs(4), column.theme.fonts.code.pdf, column.small.size * 0.95
    longest = column.typesetter.width(max(text.split("\n"), key=len)[:200], family)
    fitting = (column.width - 2 * pad) / max(longest, 1) - 0.01
    type = Type(family, min(size, max(fitting, size * _SMALLEST_CODE)))
    spans = tuple(span for span in highlighted(Code(text, block.language), colors) if span.text)
    lines = column.text(
        spans, type, colors.text, Tag("Code", column.tag("P")),
        left=pad, width=column.width - 2 * pad, align="left", rtl=False,
    )  # fmt: skip
    strips = [Strip(pad * 0.7, space_before=column.size, keep_with_next=True), *lines, Strip(pad * 0.7)]
    keep_together(strips if len(lines) <= _LONGEST_UNBROKEN_CODE else strips[-2:])
    ground = colors.paper if column.is_tinted else colors.tint
    for strip in strips:
        strip.marks.insert(0, box(0, 0, column.width, strip.height + OVERLAP, ground))
    return strips


def _surface(column: Column, height: float) -> Surface:
    size = min(column.size, 14)  # a picture book's type would leave a box room for a word or two
    return Surface(
        theme=column.theme,
        typesetter=column.typesetter,
        size=size,
        width=column.width,
        height=height,
        rtl=column.book.rtl,
    )


def _captioned(column: Column, visual: Strip, caption: Caption) -> list[Strip]:
    visual.space_before, visual.keep_with_next, visual.anchor = column.size * 1.8, bool(caption), caption.anchor
    return [visual, *column.caption(caption, "center")]

"""A displayed formula, written in LaTeX."""

from collections.abc import Sequence

from docgen.document import Code, Equation, section
from docgen.kinds.kind import Draft, Kind, SectionReply, filled, writing_call
from docgen.kinds.outright import Outright
from docgen.text import latex


class _Equation(SectionReply):
    latex: str

    def as_draft(self, headings: Sequence[str]) -> Draft:
        formula = filled(latex.bare(self.latex), '"latex"')
        try:
            latex.check(formula)
        except ValueError as error:
            raise ValueError(f'"latex" cannot be typeset: {error}') from None
        return Draft([Equation(latex=formula)])


EQUATION = Kind(
    name="equation",
    purpose="one formula on a line of its own",
    element=Equation,
    lines=lambda equation: [equation.latex],
    given_by="latex",
    call=writing_call("write_equation", _Equation),
    outright=Outright("LaTeX between $$ and $$", lambda text: {"latex": text}),
    usual_words=10,
    room=35,
    has_words=False,
    is_exhibit=True,
    makes_claims=False,
    reduce=lambda equation: [section("code_block", Code(code=equation.latex, language="latex"))],
)

"""Putting a figure together again whose currency, bracket or percent sign has a cell of its own."""

from docgen.sources.grid.cells import Line, RawCell

CURRENCIES = {"$", "€", "£", "¥", "₹", "US$", "CHF", "USD", "EUR", "GBP"}
_BEFORE = {"(", *CURRENCIES, *(f"{sign}(" for sign in CURRENCIES), *(f"{sign} (" for sign in CURRENCIES)}
_AFTER = {")", "%", ")%", "%)", "€"}


def with_signs_joined(lines: list[Line]) -> list[Line]:
    for signs, step in ((_BEFORE, 1), (_AFTER, -1)):
        columns = {
            column
            for line in lines
            if not signs.isdisjoint(line.texts)
            for column, text in enumerate(line.texts)
            if text in signs
            and 0 <= column + step < len(line.texts)
            and any(map(str.isdigit, line.texts[column + step]))
        }
        for column in sorted(columns):
            pairs = ((line.texts[column], line.texts[column + step]) for line in lines)
            # A column with a header of its own, such as "Currency", stays one.
            if all(sign in signs or not sign or figure in ("", sign) for sign, figure in pairs):
                lines = [_joined(line, column, column + step) for line in lines]
    return lines


def _joined(line: Line, sign: int, figure: int) -> Line:
    if not line.texts[sign]:
        return line
    cells, texts = list(line.cells), list(line.texts)
    if texts[figure] in ("", texts[sign]):
        cells[figure], texts[figure] = cells[sign], texts[sign]
    elif isinstance(cells[figure].value, int | float) and texts[sign] in CURRENCIES:
        cells[figure] = RawCell(cells[figure].value, is_sum=cells[figure].is_sum, currency=texts[sign])
    elif any(map(str.isdigit, texts[figure])):
        texts[figure] = texts[min(sign, figure)] + texts[max(sign, figure)]
        cells[figure] = RawCell(texts[figure])
    cells[sign], texts[sign] = RawCell(), ""
    return Line(line.number, cells, texts, line.position)

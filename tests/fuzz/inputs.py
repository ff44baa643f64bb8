"""Random input that is near enough to the real thing to get deep into a parser."""

import copy
from datetime import date, datetime, time, timedelta

from hypothesis import given
from hypothesis import strategies as st

fuzzed = given(st.randoms(use_true_random=True))

ODD_TEXT = [
    *"\x00\x1b\x85\r\t\n\xa0\xad\u200b\u200d\u2028\u202e\ufeff\uffff\u0301²½٣५９İßǅא中😀\\'\"<>&%{}|",
    *["", " ", "\r\n", "nan", "inf", "1e999", "9" * 20, "9" * 400, "0." + "0" * 30 + "1", "-0"],
]
ODD_VALUES = [None, True, 0, -1, 0.5, 1e-9, 199, 1e308, 10**400, float("nan"), float("inf"), "", "x", "\ud83d", [], {}]


def mixed(dice, pieces, most=12, glue=""):
    """Some of the pieces, with an odd character now and then."""
    pools = (ODD_TEXT if dice.random() < 0.06 else pieces for _ in range(dice.randint(1, most)))
    return glue.join(map(dice.choice, pools))


def damaged(dice, text, pieces):
    """With a few stretches cut, doubled or replaced."""
    for _ in range(dice.randint(0, 3)):
        start = dice.randint(0, len(text))
        end = start + dice.choice([0, 0, 1, 2, 8])
        text = text[:start] + dice.choice(["", text[start:end] * 2, mixed(dice, pieces, 2)]) + text[end:]
    return text


def mistyped(dice, data):
    """JSON with one value, at any depth, replaced by one that does not belong there."""
    if not data or not isinstance(data, dict | list) or dice.random() < 0.1:
        value = copy.copy(dice.choice(ODD_VALUES))
        return dice.choice([value, value, [value], [value] * 3, {"text": value}])
    key = dice.choice(list(data) if isinstance(data, dict) else range(len(data)))
    changed = copy.copy(data)
    changed[key] = mistyped(dice, data[key])
    return changed


def figure(dice):
    pieces = "0 1 5 12 000 234 2024 . , ' - − + ( ) % $ € EUR CHF e+9 E-99 * ¹ k m bn / : Jan May pm".split()
    examples = ["1,234.50", "(1.234,5 €)", "12.5%", "31/12/2024", "2024-02-29", "3 Jan 2025 9:05 pm", "45000", "1 234"]
    return dice.choice([mixed(dice, [*pieces, " "], 6), damaged(dice, dice.choice(examples), pieces)])


def grid(dice):
    """One to three tables with titles, totals and gaps, in which a few cells are anything at all."""
    labels = ["Total", "Subtotal", "North", "South", "of which", "Date", "2023", "2024", "Q1", "Note: x", "$", "%", ")"]
    stored = [None, True, 1e308, -0.0, 10**20, date(1, 1, 1), datetime(2024, 1, 2, 3), time(9), timedelta(2), "#N/A"]
    makers = [
        lambda: dice.choice(labels),
        lambda: dice.randint(0, 4),
        lambda: f"{dice.uniform(-2000, 2000):,.2f}",
        lambda: f"{dice.randint(1, 28)}/{dice.randint(1, 13)}/2024",
        lambda: figure(dice),
        lambda: dice.choice(stored),
        lambda: "",
    ]
    rows = []
    for _ in range(dice.randint(1, 3)):
        columns = [makers[0], *dice.choices(makers, [2, 6, 3, 1, 1, 1, 2], k=dice.randint(0, 5))]
        rows += [dice.choices([*labels, ""], k=dice.choice([0, 1, len(columns)])) for _ in range(dice.randint(0, 3))]
        for _ in range(dice.randint(0, 9)):
            rows.append([(dice.choice(makers) if dice.random() < 0.1 else make)() for make in columns])
    return rows

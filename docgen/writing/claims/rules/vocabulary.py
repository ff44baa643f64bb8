"""The words that the rules understand. Every other word is only compared."""

LANGUAGES = ("en", "de")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


RISE = _words(
    """rise rises rose risen rising grow grows grew grown growing growth increase increases increased increasing
    climb climbs climbed climbing jumped gained up higher more above
    steigt steigen stieg stiegen gestiegen anstieg wächst wuchs wuchsen gewachsen wachstum zuwachs zunahme erhöhte
    erhöhten erhöht kletterte kletterten höher mehr"""
)
FALL = _words(
    """fall falls fell fallen falling drop drops dropped dropping decline declines declined declining decrease
    decreases decreased decreasing shrank shrunk slipped dipped down lower less fewer below
    sinkt sinken sank sanken gesunken fällt fiel fielen gefallen rückgang zurück zurückgegangen abnahme schrumpfte
    schrumpften verringerte verringerten niedriger geringer weniger"""
)
CHANGE = _words(
    "change growth difference gap delta variance veränderung änderung wachstum differenz abstand abweichung"
)
GAIN = _words("profit profits surplus earned gewinn gewinne gewinns überschuss jahresüberschuss")
LOSS = _words("loss losses lost deficit verlust verluste verlusts verlor defizit fehlbetrag jahresfehlbetrag")
MINUS = _words("minus negative red")
TOTAL = _words("total overall altogether company group insgesamt gesamt gesamte gesamten summe unternehmen konzern")
TOGETHER = _words("together combined both zusammen gemeinsam beide")
REST = _words("other others rest remaining except excluding outside übrigen andere anderen restlichen außer")
MEAN = _words("average averaged averaging mean durchschnitt durchschnittlich durchschnittliche schnitt")
TIMES = _words("times x × mal fache fachen")
CURRENCIES = _words("eur usd chf gbp")
POINTS = _words("pp points point pts punkte")
PERCENTAGE = _words("percent pct rate share margin growth change prozent quote anteil marge wachstum veränderung")

FROM = _words("from von")
TO = _words("to auf")
BY = _words("by um")
"""Before the size of a change."""
AND = _words("and und sowie ,")
RANGE = _words("to through bis - –")
COMPARISON = _words(
    """than against compared versus vs unlike behind ahead after before since until between from
    als gegenüber verglichen vergleich hinter vor nach seit zwischen"""
)
"""What follows one of these is what the subject is held against."""
BASELINE = _words("on over above below über unter von zu")
"""The same, before a date."""
NEW_SUBJECT = _words(", ; but while whereas aber während")
BREAK = COMPARISON | AND | TO | FROM | NEW_SUBJECT | _words(": ( ) — |")
OTHER_TIME = _words(
    "earlier previous previously prior last later next ago following vorjahr vorjahres vormonat vorquartal zuvor später"
)
PRONOUN = _words(
    "it its they their this these those there which whose er sie es sein seine ihr ihre dort diese dieser deren dessen"
)

ROUGHLY = _words("about around roughly approximately nearly almost some circa ca ~ rund etwa knapp fast gut ungefähr")
LIMIT = _words(
    """than over under above below least most within exceeded exceeding exceeds passed topped beyond top < > ≤ ≥
    als über unter mindestens höchstens überstieg"""
)
"""Before a figure that is a threshold, and so need not stand in a cell."""
OR = _words("or and oder und")
OPEN_END = _words("over under above below more less fewer mehr weniger darüber darunter")
"""As in "5,000 and over"."""
REFERENCE = _words("figure fig table section chapter page p slide step no abbildung abb tabelle kapitel seite s nr")
RANK = _words("rank ranks ranking ranked place position rang platz")
SUPPOSED = _words(
    """should would could might will must if aim recommend propose expect expected assuming suppose
    sollte sollten soll sollen würde würden könnte könnten muss müssen wenn falls empfehlen erwarten"""
)
NEGATION = _words("not no never neither nor without nicht kein keine keinen nie ohne")
BEYOND_FIGURES = _words(
    """because due owing thanks caused driven largest biggest highest lowest smallest best worst strongest weakest most
    least leading led top record peak only first second third every each doubled tripled halved twice half
    weil wegen aufgrund dank größte größten höchste höchsten niedrigste niedrigsten kleinste beste besten stärkste
    stärksten schwächste meisten rekord einzige nur erstmals jede jeder verdoppelt verdoppelte halbiert hälfte"""
)
"""A cause, a rank or a proportion, which no single cell proves."""

FILLER = _words(
    """a an the of in at by for with as is are was were be been has have had having our we s that also all year years
    made make makes reached reaches totalled totaled totalling stood stands came comes amounted posted recorded
    reported generated achieved accounted just respectively or per region during euro euros dollar dollars pounds
    der die das den dem des ein eine einen einem einer eines im am an um bei beim mit für zum zur ist sind war waren
    hat haben hatte hatten wurde wurden sich wir unser unsere auch jahr jahre betrug betrugen beträgt lag lagen liegt
    belief beliefen erreichte erreichten erzielte erzielten machte machten verzeichnete ging gingen oder pro bzw"""
)
FILLER |= BREAK | BASELINE | RANGE | ROUGHLY | PRONOUN | POINTS | TIMES | MINUS | TOGETHER | CURRENCIES

SYNONYMS = (
    _words("sales revenue revenues turnover umsatz umsätze erlös erlöse"),
    GAIN | LOSS | _words("earnings ergebnis"),
    _words("cost costs expenses kosten aufwand"),
    _words("staff employees headcount employs employed mitarbeiter mitarbeitende beschäftigte beschäftigt"),
)
"""Each stands for the others in a table that does not have the word itself."""
MEASURES = frozenset().union(*SYNONYMS)
MAKE = _words("make makes made making take takes took add adds added set open opened")
"""After these, "up" is no rise."""
ANY_VALUE = _words("value amount figure wert betrag")
"""A header that leaves it to the labels to say what is measured."""
QUARTER = _words("quarter quartal quartals")
ORDINALS = {
    word: number
    for number, words in enumerate(
        (
            "first 1st 1 erste ersten",
            "second 2nd 2 zweite zweiten",
            "third 3rd 3 dritte dritten",
            "fourth 4th 4 vierte vierten",
        ),
        1,
    )
    for word in words.split()
}

"""An invoice or a quote."""

from docgen.genres.genre import Genre

INVOICE = Genre(
    name="invoice",
    theme="report",
    purpose="an invoice, quote, credit note or order",
    guidance='The title is its kind, such as "Invoice". Start with one fields section of three groups without titles: '
    "the issuer's name, address, contacts and tax number; the customer's name and address; and labelled details such "
    "as its number, its date (today's unless the request gives one), any date of delivery and the due date. "
    'Then a table with the id "items" and numbered rows, in which every line\'s amount is a formula. Its '
    "last rows hold only a label in the first column and a formula in the last: subtotal, any discount or tax with "
    "its rate in the label, and the total with a bold label; after a deposit, its net part and its tax are taken off "
    "that, and last comes what is still due. Then the terms and how to pay, which quote the last cell.",
    is_sent=True,
    cites=False,
    cover="never",
    has_contents=False,
    has_running_heads=False,
    may_be_posted=True,
    has_totals=True,
    is_calculated=True,
    numbers_captions=False,
)

genre: invoice
title: Rechnung
sections:
  - id: parties
    content_type: fields
    text: |
      # Von
      Studio Kern GmbH
      Lindenstr. 4
      50674 Köln

      # An
      Hotel Rheinblick
      Uferweg 12
      53173 Bonn

      # Angaben
      Rechnungsnummer | 2026-118
      Datum | 29.12.2026
      Fällig am | 12.01.2027
      USt-IdNr. | [[USt-IdNr.]]
  - id: items
    content_type: table
    text: |
      1: | Leistung | Menge | Einheit | Einzelpreis {EUR 2} | Betrag {EUR 2}
      2: | Webdesign | 23.5 | Std. | 94.5 | =B2*D2
      3: | Fototage | 3 | Tage | 780 | =B3*D3
      4: | Flyer | 1250 | Stück | 0.137 {EUR 3} | =B4*D4
      5: | Zwischensumme | | | | =SUM(E2:E4)
      6: | Rabatt 5 % | | | | =-E5*5%
      7: | Nettobetrag | | | | =E5+E6
      8: | Umsatzsteuer 19 % | | | | =E7*19%
      9: | Rechnungsbetrag | | | | =E7+E8
      10: | Anzahlung | | | | -1000
      11: | Zu zahlen | | | | =E9+E10
  - id: terms
    content_type: paragraph
    text: |
      Bitte überweisen Sie [](#items!E11) bis zum 12.01.2027 unter Angabe der Rechnungsnummer auf das Konto [[IBAN]].

      Vielen Dank für Ihren Auftrag.

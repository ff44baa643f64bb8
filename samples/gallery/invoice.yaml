prompt: 'Rechnung Nr. 2026-114 vom 14.12.2026 von Tischlerei Brandt GmbH, Hafenstraße 8, 24103 Kiel (USt-IdNr. DE298765432,
  IBAN DE02 1203 0000 0000 2020 51) an Frau Dr. Miriam Seidel, Lindenweg 3, 24105 Kiel: Einbauschrank Eiche 3.480 €, 14
  Stunden Montage zu 68 €, Anfahrt 45 €, alles netto, 19 % USt., geliefert am 10.12.2026, Anzahlung von 1.500 € brutto
  erhalten, zahlbar in 14 Tagen.'

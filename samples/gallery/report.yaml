prompt: 'Erstelle einen vierseitigen Bericht für die Praxisleitung: Wo entstehen unsere Wartezeiten, und was sollten wir
  ändern?'
sources:
- sources/besuche.csv
- sources/teambesprechung.md

max_section_length: 200
prompt: A 700-word report on the town's year, with one picture
search: draft
sources:
- notes.md
- sales.csv

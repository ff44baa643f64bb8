pages: 5
parallel: false
prompt: Ein Handbuch über die Stadt und ihren Hafen
sources:
- notes.md

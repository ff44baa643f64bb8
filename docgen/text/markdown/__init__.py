"""The one Markdown parser, for users' files, models' replies and the paragraphs of the document JSON."""

"""From a document to files: `book/` makes it ready, and one module or package writes each format."""

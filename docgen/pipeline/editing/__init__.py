"""Edits of a finished document: what the model is shown, and how each is carried out."""

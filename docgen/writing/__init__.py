"""Holding a writer to its length, its sources and the rest of the document."""

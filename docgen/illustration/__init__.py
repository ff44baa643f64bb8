"""Searching for a picture: the beam, its judges, prompt repair and the record of a search."""

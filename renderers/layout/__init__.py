"""Fonts, lines, columns and drawings, for the formats that are measured here."""

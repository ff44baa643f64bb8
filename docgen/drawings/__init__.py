"""Flat vector art that a text model writes as SVG: cleaned, painted in the theme, and measured."""

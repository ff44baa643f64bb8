"""Formulas in tables: what they may say, what they come to, and the charts and text that show their cells."""

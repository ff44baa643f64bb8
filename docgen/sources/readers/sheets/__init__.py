"""Spreadsheets: each reader hands over a grid of cells."""

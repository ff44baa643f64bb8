"""Slides, planned once as plain data for every format that shows them."""

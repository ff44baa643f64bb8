"""Finding the tables in a grid of cells, as people lay them out."""

from docgen.sources.grid.cells import MOST_CELLS, TOO_MANY_CELLS, RawCell, column_letter
from docgen.sources.grid.reader import GridReader

__all__ = ["MOST_CELLS", "TOO_MANY_CELLS", "GridReader", "RawCell", "column_letter"]

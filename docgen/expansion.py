"""How many cells a table may have for those that are written out. A few short rows under a long one make millions."""

from collections.abc import Sequence

CELLS_PER_WRITTEN = 50
FREE_CELLS_OF_A_TABLE = 2500


def check_padding(lengths: Sequence[int], name: str) -> None:
    """Takes the length of each row, and raises `ValueError`."""
    written, cells = sum(length or 1 for length in lengths), len(lengths) * max(lengths)
    if cells > FREE_CELLS_OF_A_TABLE + written * CELLS_PER_WRITTEN:
        raise ValueError(
            f"{name} is too ragged: filling up its short rows would make {cells:,} cells of {written:,}, "
            f"past the limit of {FREE_CELLS_OF_A_TABLE:,} and {CELLS_PER_WRITTEN} for each that is given"
        )

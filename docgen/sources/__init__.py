"""Reading sources once, finding the passages that a section needs, and computing tables from them."""

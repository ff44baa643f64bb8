"""From a brief to files. `build.py` tells the whole story."""

"""The structure generator."""

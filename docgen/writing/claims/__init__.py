"""Checking sentences against the sources: by rules where those can tell, and else by a model."""

"""The planning prompts of release 0.1.0. Their text is part of each key, down to the white space."""

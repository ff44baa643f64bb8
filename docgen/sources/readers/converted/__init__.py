"""The older formats, which anydoc converts."""

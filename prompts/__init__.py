"""Jinja templates, one per model call. A name that starts with an underscore is a shared part."""

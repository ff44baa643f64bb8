"""The content generator."""

"""Deterministic, reversible repairs of a prompt, from the failures that an auditor reports."""

"""SIMBA for docgen's own prompts."""

"""The briefs that `docgen init` copies, each with a folder of its sources."""

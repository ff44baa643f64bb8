"""The roles played without a model. They arrange what the sources say and invent nothing."""

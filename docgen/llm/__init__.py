"""The roles as models play them. Only this package knows the prompts and the two transports."""

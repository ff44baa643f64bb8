"""Icons, by name."""


def find_icon(name: str) -> str | None:
    """The name of the icon that is meant."""
    return name or None

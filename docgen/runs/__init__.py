"""What a run needs besides its roles: storage, a journal, limits, a budget and events."""

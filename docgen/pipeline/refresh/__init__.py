"""The same document on new data. `steps.refresh` shows the whole of it."""

"""Questions of the sources' tables, answered by code."""

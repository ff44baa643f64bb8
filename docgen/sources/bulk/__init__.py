"""Long CSV files. The grid reader is shown their ends and every row that is new or odd; DuckDB loads the rest."""

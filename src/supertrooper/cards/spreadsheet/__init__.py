"""Sets of cards as CSV files, with a row for each card."""

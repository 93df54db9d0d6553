"""Playing games in worker processes."""

"""From the state to values that programs read, and back."""

"""The rules of the table: what stands on it, what that adds up to, and how cards move and fight."""

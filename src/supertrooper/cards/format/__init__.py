"""Set files: one description of the language that reads it, writes it and gives its JSON Schema."""

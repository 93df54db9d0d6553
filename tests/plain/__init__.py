"""A second engine, slow and plain, written from docs/rules.md, and the random games that hold the real one to it."""

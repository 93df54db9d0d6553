"""What abilities do: the interpreter, and the effects that it runs."""

"""Rules text in Czech."""

"""Messages, their encoding and framing, and who may say what when. No I/O."""

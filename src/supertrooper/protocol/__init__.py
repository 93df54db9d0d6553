"""Messages, their encoding and framing, who may say what when, and the replay format. No I/O."""

"""The client for programs that own their main loop. Trio runs in a thread behind it."""

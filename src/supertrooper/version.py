"""The release's number, kept apart so that any package can read it."""

VERSION = "1.1.0"

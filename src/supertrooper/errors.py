"""The root of every error that supertrooper raises on purpose."""


class SupertrooperError(Exception):
    """Something went wrong that the message explains in full: show it without a traceback."""


class InputError(SupertrooperError, ValueError):
    """The caller's input is at fault: a file, a name, an argument or a choice."""

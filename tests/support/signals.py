"""Processes that a test will interrupt."""

import signal


def heed_ctrl_c():
    """For Popen's `preexec_fn`. A background job inherits "ignore", and so would the tests' children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

"""Takes the writing of a server's log off the loop, so that a paused terminal or an unread pipe holds up no game."""

import logging
import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

_LOGGERS: Final = ("supertrooper.server", "supertrooper.web", "trio.serve_listeners")
_BACKLOG: Final = 10_000  # lines; more are dropped
_PATIENCE: Final = 2.0  # seconds for the last lines to be written


class _Diversion(logging.Filter):
    """Stops each record at its logger, and has a thread give it to whatever handlers the program has set up."""

    def __init__(self) -> None:
        super().__init__()
        self._records: queue.SimpleQueue[logging.LogRecord | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._write, name="supertrooper log", daemon=True)
        self._thread.start()

    def filter(self, record: logging.LogRecord) -> bool:
        if self._records.qsize() < _BACKLOG:
            record.msg, record.args = record.getMessage(), None  # Its arguments may change before the thread runs.
            self._records.put(record)
        return False

    def finish(self) -> None:
        self._records.put(None)
        self._thread.join(_PATIENCE)

    def _write(self) -> None:
        for record in iter(self._records.get, None):
            logging.getLogger(record.name).callHandlers(record)


@contextmanager
def logging_off_the_loop() -> Iterator[None]:
    """For as long as the block lasts, the handlers of the server's loggers are called in a thread."""
    diversion = _Diversion()
    for name in _LOGGERS:
        logging.getLogger(name).addFilter(diversion)
    try:
        yield
    finally:
        for name in _LOGGERS:
            logging.getLogger(name).removeFilter(diversion)
        diversion.finish()

"""Frames on a byte stream: a 4-byte big-endian length, then that many bytes."""

from typing import Final

from supertrooper.protocol.errors import ProtocolError

HEADER: Final = 4
MAX_SERVER_FRAME: Final = 16 * 1024 * 1024
"""What a client should accept. Most things come in pieces, but a view is never split."""


def frame(payload: bytes) -> bytes:
    """The payload behind its length."""
    return len(payload).to_bytes(HEADER, "big") + payload


class FrameReader:
    """Finds the frames in bytes, however they were split or run together."""

    __slots__ = ("_buffer", "_limit")

    def __init__(self, limit: int = MAX_SERVER_FRAME) -> None:
        self._limit = limit
        self._buffer = bytearray()

    def add(self, data: bytes) -> None:
        """Takes more bytes of the stream."""
        self._buffer += data

    def pop(self) -> bytes | None:
        """The next payload, or None if it isn't all there. One that is too long is refused at its header."""
        buffer = self._buffer
        if len(buffer) < HEADER:
            return None
        size = int.from_bytes(buffer[:HEADER], "big")
        if size > self._limit:
            raise ProtocolError("frame_too_large", f"a frame of {size} bytes is over the limit of {self._limit}")
        end = HEADER + size
        if len(buffer) < end:
            return None
        payload = bytes(buffer[HEADER:end])
        del buffer[:end]
        return payload

    def feed(self, data: bytes) -> list[bytes]:
        """Takes more bytes, and gives every payload that they complete."""
        self.add(data)
        return list(iter(self.pop, None))

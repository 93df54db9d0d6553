"""The error codes of the wire, and the exception that carries one."""

from typing import Final

from supertrooper.errors import SupertrooperError

FATAL: Final = {
    "bad_frame": "The bytes are not one msgpack or JSON map with a string `type`.",
    "frame_too_large": "The frame is longer than the limit.",
    "bad_message": "A field is missing, or has the wrong type.",
    "hello_first": "The first message was not `hello`.",
    "bad_version": "The server speaks no version as old as the client's.",
    "timeout": "No `hello`, or no whole message, came in time.",
    "rate_limit": "Too many messages came too fast.",
    "backlog": "The client does not read what it is sent.",
    "server_full": "The server has as many connections as it allows.",
    "replaced": "A newer connection has taken the seat. Do not reconnect.",
    "shutdown": "The server is stopping. Reconnect later.",
    "internal": "The server has a bug.",
}
"""The codes after which the server hangs up."""

REFUSALS: Final = {
    "unknown_type": "The server knows no message of this type.",
    "wrong_state": "The message makes no sense now, such as an answer from a spectator.",
    "bad_name": "A player's or table's name is empty, too long or not printable.",
    "bad_value": "A rule, clock, token, password or stop is out of range.",
    "bad_deck": "The deck can't be read, or the table's rules don't allow it.",
    "bad_password": "The table's password is another.",
    "no_table": "There is no such table to watch.",
    "table_exists": "Another table has this name.",
    "table_full": "The table has no room for another player or spectator.",
    "too_many_tables": "The server has as many tables, or hosted bots, as it allows.",
    "no_bot": "The server hosts no bot of this name.",
    "bad_token": "The token holds no seat.",
    "not_your_turn": "The game is not waiting for this seat.",
    "stale": "The decision named is not the pending one.",
    "bad_option": "The decision has no such option, or no step to go back to.",
    "no_replay": "The server has no such finished game.",
    "storage": "The journal can't be written or read. A game waits, with its clocks stopped, until it can.",
}
"""The codes after which the connection goes on."""


class ProtocolError(SupertrooperError):
    """The server refused something, or a peer broke the protocol.

    Attributes:
        code: The error's stable code, such as "bad_deck".
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])

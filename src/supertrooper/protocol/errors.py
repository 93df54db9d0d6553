"""The error codes of the wire, and the exception that carries one."""

from typing import Final

from supertrooper.errors import SupertrooperError

FATAL: Final = {
    "bad_frame": "The bytes are not one msgpack or JSON map with a string `type`.",
    "frame_too_large": "The frame is longer than the limit.",
    "bad_message": "A field is missing, or has the wrong type.",
    "hello_first": "The first message was not `hello`.",
    "bad_version": "The server speaks no version as old as the client's.",
    "server_password": "The server has a password, and `hello` didn't give it.",
    "timeout": "No `hello`, or no whole message, came in time.",
    "rate_limit": "Too many messages came too fast.",
    "backlog": "The client does not read what it is sent.",
    "server_full": "The server has as many connections as it allows.",
    "replaced": "A newer connection has taken the seat. Do not reconnect.",
    "kicked": "The host has removed the player. Do not reconnect.",
    "shutdown": "The server is stopping. Reconnect later.",
    "internal": "The server has a bug.",
}
"""The codes after which the server hangs up."""

REFUSALS: Final = {
    "unknown_type": "The server knows no message of this type.",
    "wrong_state": "The message makes no sense now, such as an answer from a spectator.",
    "needs_feature": "The message or the table needs a feature that `hello` didn't ask for.",
    "newer_cards": "The table's cards are in a newer format than `hello` said that the client reads.",
    "fixed_rules": "The server allows no rules or clock but its own.",
    "bad_name": "A player's or table's name is empty, too long or not printable.",
    "bad_value": "A rule, clock, token, password or stop is out of range.",
    "bad_deck": "The deck can't be read, or the table's rules don't allow it.",
    "bad_password": "The table's password is another.",
    "no_table": "There is no such table to watch or join.",
    "table_exists": "Another table has this name.",
    "table_full": "The table has no room for another player or spectator.",
    "table_reserved": "The table is for the players whom the host has named.",
    "too_many_tables": "The server, or this address, has as many tables or hosted bots as it may.",
    "no_bot": "The server hosts no bot of this name.",
    "bad_token": "The token holds no seat.",
    "not_your_turn": "The game is not waiting for this seat.",
    "stale": "The decision named is not the pending one.",
    "bad_option": "The decision has no such option, or no step to go back to.",
    "no_replay": "The server has no such finished game.",
    "replay_closed": "The game's hands are secret until its rematch, or the tournament, is over.",
    "no_tournament": "The server holds no tournament.",
    "entry_refused": "The tournament is full, or has begun.",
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

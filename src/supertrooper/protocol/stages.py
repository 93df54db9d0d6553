"""Who may say what when. This knows a connection's stage and a message's type, and nothing of any game."""

from enum import Enum
from typing import Final

from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import TYPE_NAMES
from supertrooper.protocol.errors import ProtocolError


class Stage(Enum):
    """Where a connection is. `welcome` and `left` lead to the lobby, and `seated` to a table."""

    GREETING = "before hello"
    LOBBY = "in the lobby"
    SEATED = "in a seat"
    WATCHING = "while watching"


_ANYWHERE: Final = {
    *(m.Ping, m.Pong, m.ListTables, m.GetCards, m.CheckDeck, m.ListReplays, m.GetReplay, m.Leave),
    *(m.FindSeats, m.Enter, m.Follow, m.Withdraw),
}

ALLOWED: Final[dict[Stage, set[type]]] = {
    Stage.GREETING: {m.Hello},
    Stage.LOBBY: {*_ANYWHERE, m.Hello, m.Join, m.Open, m.Rejoin, m.Watch},
    Stage.SEATED: {*_ANYWHERE, m.Choose, m.Back, m.PassUntil, m.Concede, m.Rematch},
    Stage.WATCHING: {*_ANYWHERE},
}


def check_allowed(stage: Stage, cls: type | None) -> None:
    """Raises unless a client may now send a message of this class. None stands for an unknown type."""
    if cls in ALLOWED[stage]:
        return
    if stage is Stage.GREETING:
        raise ProtocolError("hello_first", "the first message must be hello")
    if cls is None:
        raise ProtocolError("unknown_type", "the server knows no message of this type")
    raise ProtocolError("wrong_state", f"{TYPE_NAMES[cls]} can't be sent {stage.value}")

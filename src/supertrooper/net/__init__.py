"""The server and its clients."""

from supertrooper.net.client.client import Client, connect
from supertrooper.net.client.exchange import TableClosed
from supertrooper.net.client.line import ConnectionLost
from supertrooper.net.client.seat import Seat
from supertrooper.net.client.snapshot import Snapshot
from supertrooper.net.server.limits import Limits
from supertrooper.net.server.server import Server, open_server
from supertrooper.net.threaded.seat import ThreadedSeat
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import DEFAULT_PORT
from supertrooper.protocol.parts import Clock, DeckChoice, PlayerInfo, TableInfo

__all__ = [
    "DEFAULT_PORT",
    "Client",
    "Clock",
    "ConnectionLost",
    "DeckChoice",
    "Limits",
    "PlayerInfo",
    "ProtocolError",
    "Seat",
    "Server",
    "Snapshot",
    "TableClosed",
    "TableInfo",
    "ThreadedSeat",
    "connect",
    "open_server",
]

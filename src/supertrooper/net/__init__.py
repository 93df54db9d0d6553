"""The server and its clients."""

from supertrooper.actors.journal import Journal
from supertrooper.net.client.client import Client, connect
from supertrooper.net.client.exchange import TableClosed
from supertrooper.net.client.line import ConnectionLost
from supertrooper.net.client.seat import Seat
from supertrooper.net.client.snapshot import Snapshot
from supertrooper.net.server.limits import Limits
from supertrooper.net.server.news import News
from supertrooper.net.server.organizer import Organizer
from supertrooper.net.server.reserved import ServerTable
from supertrooper.net.server.server import Server, open_server
from supertrooper.net.threaded.client import ThreadedClient
from supertrooper.net.threaded.seat import ThreadedSeat
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import DEFAULT_PORT
from supertrooper.protocol.parts import Clock, DeckChoice, PlayerInfo, ReplayInfo, TableInfo
from supertrooper.protocol.tournament import Entrant, Match, Standing, TournamentInfo
from supertrooper.storage import open_journal

__all__ = [
    "DEFAULT_PORT",
    "Client",
    "Clock",
    "ConnectionLost",
    "DeckChoice",
    "Entrant",
    "Journal",
    "Limits",
    "Match",
    "News",
    "Organizer",
    "PlayerInfo",
    "ProtocolError",
    "ReplayInfo",
    "Seat",
    "Server",
    "ServerTable",
    "Snapshot",
    "Standing",
    "TableClosed",
    "TableInfo",
    "ThreadedClient",
    "ThreadedSeat",
    "TournamentInfo",
    "connect",
    "open_journal",
    "open_server",
]

"""Playing, connecting and hosting under asyncio.

Each function takes the arguments of its trio twin, and gives the same objects, whose methods asyncio can await.
Actors await asyncio things.
"""

from supertrooper import actors, net
from supertrooper.aio.twins import twin_of_function
from supertrooper.net import web

play = twin_of_function(actors.play)
connect = twin_of_function(net.connect)
open_server = twin_of_function(net.open_server)
open_web = twin_of_function(web.open_web)

__all__ = ["connect", "open_server", "open_web", "play"]

"""A bot in a form that can be sent to a worker: its name, or a pickle if it is an object."""

import io
import marshal
import sys
from functools import partial
from importlib.machinery import PathFinder
from types import CodeType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from supertrooper.ai.loading.finding import pinned
from supertrooper.ai.loading.making import BotSource, bot_name
from supertrooper.ai.loading.spec import BotError, Spec, parse_spec


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        # cloudpickle drops the name of the code's file, and with it the lines of a traceback.
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def portable(bot: BotSource) -> Spec | bytes:
    """The bot as it is now, in a form from which each game gets its own copy."""
    if isinstance(bot, str):
        return pinned(parse_spec(bot))

    # cloudpickle carries the code of scripts and notebooks, but trusts that any other module can be imported.
    name = getattr(bot.func if isinstance(bot, partial) else bot, "__module__", None) or ""
    package = name.partition(".")[0]
    carried = name in sys.modules and package != "supertrooper" and not PathFinder.find_spec(package)
    if carried:
        cloudpickle.register_pickle_by_value(sys.modules[name])
    try:
        _Pickler(file := io.BytesIO()).dump(bot)
        return file.getvalue()
    except Exception as error:
        raise BotError(
            f"bot {bot_name(bot)} can't be sent to a worker: {error}. Put it in a file, and name it as file.py:name."
        ) from error
    finally:
        if carried:
            cloudpickle.unregister_pickle_by_value(sys.modules[name])

"""Making a fresh, seeded bot from a name, a class, a function or an object."""

import copy
import importlib
import inspect
import os
import traceback
from annotationlib import Format
from collections.abc import Callable, Mapping
from functools import partial
from inspect import Parameter
from pathlib import Path
from typing import Any, cast

from supertrooper.ai.bot import Bot
from supertrooper.ai.loading.finding import find, suggestion
from supertrooper.ai.loading.spec import BotError, Spec, parse_spec, read_value
from supertrooper.errors import SupertrooperError

BotSource = str | Spec | Bot | Callable[..., Bot]
"""Whatever `load_bot` takes."""

_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
_PLAIN = {"int": ((int,), "a whole number"), "float": ((int, float), "a number"), "bool": ((bool,), "true or false")}
_NOT_THE_BOTS = ("<frozen", f"{Path(__file__).parents[2]}{os.sep}", f"{Path(importlib.__file__).parent}{os.sep}")
_THREAD_RUNNERS = ("trio", "outcome")  # the packages between us and a bot that thinks in a thread


def load_bot(bot: BotSource, *, seed: int | None = None) -> Bot:
    """Make a fresh bot.

    `bot` is "random", "greedy", "ismcts", "file.py:name", "module:name", "program,command=..." or an entry point
    in the group "supertrooper.bots", with any ",key=value" after it; or the very thing that such a name stands for.

    A function of (view, decision) is the bot. A class, or a function that returns a bot, is called. Each gets the
    parameters as keywords, and `seed` too if it has a parameter of that name. An object is copied. A file is run
    anew each time, so its globals are fresh as well.

    Raises:
        BotError: It can't be found or made.
    """
    label = bot_name(bot)
    try:
        if not isinstance(bot, str | Spec):
            return _make(bot, {}, seed, label)
        spec = parse_spec(bot) if isinstance(bot, str) else bot
        return _make(find(spec), dict(spec.parameters), seed, label)
    except BotError:
        raise
    except (Exception, SystemExit) as error:
        raise BotError(f"can't load bot {label}: {explain(error)}") from error


def bot_name(bot: BotSource) -> str:
    """What to call a bot in a table or a message."""
    if isinstance(bot, Spec):
        return bot.text
    if isinstance(bot, partial):
        return bot_name(bot.func) + "".join(f",{key}={value}" for key, value in bot.keywords.items())
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def _make(found: Any, given: Mapping[str, str], seed: int | None, label: str) -> Bot:
    inner, fixed = (found.func, found.keywords) if isinstance(found, partial) else (found, {})
    if not (inspect.isclass(inner) or inspect.isroutine(inner)):
        if given:
            raise BotError(f"bot {label} is a ready-made object, so it takes no parameters. Name its class instead.")
        return _checked(_copied(found), label)

    # An annotation may name what its file imports only for a type checker.
    parameters = list(inspect.signature(found, annotation_format=Format.FORWARDREF).parameters.values())
    answers = not inspect.isclass(inner) and _takes_view_and_decision(parameters)
    if answers:
        parameters = [each for at, each in enumerate(parameters) if at >= 2 or each.kind not in _POSITIONAL]
    named = {each.name: each for each in parameters if each.kind in _NAMED}
    takes_any = any(each.kind is Parameter.VAR_KEYWORD for each in parameters)

    keywords: dict[str, object] = {"seed": seed} if "seed" in named and "seed" not in fixed and seed is not None else {}
    for key, text in given.items():
        if key not in named and not takes_any:
            hint = suggestion(key, named) or f" It takes {', '.join(named) or 'none'}."
            raise BotError(f'bot {label} has no parameter "{key}".{hint}')
        keywords[key] = _value(text, named[key], label) if key in named else read_value(text)
    for key, each in named.items():
        if each.default is each.empty and keywords.setdefault(key, None) is None and key not in ("seed", *given):
            either = "" if inspect.isclass(inner) else "take (view, decision), or "
            raise BotError(f"bot {label} must {either}be given its parameter: {label},{key}=...")

    if answers:
        return partial(found, **keywords) if keywords else cast(Bot, _copied(found))
    return _checked(found(**keywords), label)


def _takes_view_and_decision(parameters: list[Parameter]) -> bool:
    """Tell a bot from a function that makes one."""
    needed = sum(each.kind in _POSITIONAL and each.default is each.empty for each in parameters)
    return needed >= 2 or any(each.kind is Parameter.VAR_POSITIONAL for each in parameters)


def _value(text: str, parameter: Parameter, label: str) -> object:
    """Read a parameter, holding it to the plain types that its annotation or its default calls for."""
    if parameter.annotation is not parameter.empty:
        hint = parameter.annotation
        types = set((hint if isinstance(hint, str) else inspect.formatannotation(hint)).split(" | "))
    else:
        # A default of 1 may well stand for any number.
        types = {"float" if type(parameter.default) is int else type(parameter.default).__name__}
    wanted = types - {"None"}
    if wanted == {"str"}:
        return text
    value = read_value(text)
    for name, (accepted, words) in _PLAIN.items():
        if wanted == {name} and type(value) not in accepted and not (value is None and "None" in types):
            raise BotError(f'bot {label}: {parameter.name} must be {words}, not "{text}"')
    return value


def _copied(found: object) -> object:
    try:
        return copy.deepcopy(found)
    except TypeError, copy.Error:  # it holds a lock, a file or the like, which its games have to share
        return found


def _checked(bot: object, label: str) -> Bot:
    if not callable(bot) and not callable(getattr(bot, "decide", None)):
        raise BotError(
            f"{label} is not a bot, but gives a {type(bot).__name__}. "
            "A bot is a callable that takes (view, decision), or an Actor."
        )
    return cast(Bot, bot)


def explain(error: BaseException) -> str:
    """One line: where in the bot's own code, and what."""
    if isinstance(error, SupertrooperError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: {type(error).__name__}: {error.msg}"
    frames = [
        f"{frame.filename}:{frame.lineno}: "
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(_NOT_THE_BOTS) and Path(frame.filename).parent.name not in _THREAD_RUNNERS
    ]
    return f"{frames[0] if frames else ''}{type(error).__name__}: {error}"

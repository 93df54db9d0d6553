"""The public surface as plain data. Run this file to add what is new to the record; it never drops anything."""

import inspect
import json
from functools import cached_property
from importlib import import_module
from pathlib import Path

import attrs
import typer

from supertrooper.cli import app

RECORD = Path(__file__).parent.parent / "compat" / "surface.json"

MODULES = [
    "supertrooper",
    "supertrooper.model",
    "supertrooper.engine",
    "supertrooper.cards",
    "supertrooper.cards.selectors",
    "supertrooper.cards.effects",
    "supertrooper.cards.text",
    "supertrooper.net",
    "supertrooper.net.web",
    "supertrooper.replays",
    "supertrooper.ai",
    "supertrooper.ai.learning.features_v0",
    "supertrooper.ai.learning.supertrooper_v0",
    "supertrooper.ai.learning.features_v1",
    "supertrooper.ai.learning.supertrooper_v1",
    "supertrooper.aio",
    "supertrooper.arena",
    "supertrooper.tournaments",
    "supertrooper.testing",
]


# The library makes these and hands them out, so their constructors are no part of the promise. Nor are errors'.
HANDED_OUT = {"Client", "Seat", "Server", "ThreadedSeat", "Replay", "ServerTable", "Journal"}
# Other layers call these, with arguments that are private.
INTERNAL = {"Journal", "Replay.from_moves", "Server.serve"}


def exports(module):
    values = {name: getattr(import_module(module), name) for name in import_module(module).__all__}
    return {name: value.__wrapped__ if hasattr(value, "cache_info") else value for name, value in values.items()}


def members(cls):
    """The public methods and properties that our own code gives a class."""
    found = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith("supertrooper"):
            for name, value in vars(base).items():
                value = getattr(value, "__func__", value)
                if (
                    not name.startswith("_")
                    and not {cls.__name__, f"{cls.__name__}.{name}"} & INTERNAL
                    and (inspect.isfunction(value) or isinstance(value, property | cached_property))
                ):
                    found[name] = value
    return found


def is_made_by_users(cls):
    return cls.__name__ not in HANDED_OUT and not issubclass(cls, BaseException)


def _call(function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name not in ("self", "cls")]
    return {
        "async": inspect.iscoroutinefunction(function),
        "positional": [each.name for each in parameters if each.kind < each.KEYWORD_ONLY],
        "required": [each.name for each in parameters if each.default is each.empty and "VAR" not in each.kind.name],
        "names": [each.name for each in parameters],
    }


def _python():
    for module in MODULES:
        for name, value in exports(module).items():
            path = f"{module}.{name}"
            is_call = inspect.isfunction(value) or (inspect.isclass(value) and is_made_by_users(value))
            yield path, _call(value) if is_call else {}
            if inspect.isclass(value):
                for base in value.__mro__[1:-1] if issubclass(value, BaseException) else ():
                    yield f"{path} is a {base.__name__}", {}
                for field in attrs.fields(value) if attrs.has(value) else ():
                    if not field.name.startswith("_"):
                        yield f"{path}.{field.name}", {}
                for member, each in members(value).items():
                    yield f"{path}.{member}", _call(each) if inspect.isfunction(each) else {}


def _commands(command, path):
    arguments = [each.name for each in command.params if each.param_type_name == "argument"]
    required = [each.name for each in command.params if each.required]
    yield path, {"positional": arguments, "required": required}
    for each in command.params:
        if each.param_type_name == "option":
            for flag in (*each.opts, *each.secondary_opts):
                yield f"{path} {flag}", {"takes_value": not each.is_flag, "repeats": each.multiple}
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{path} {name}")


def describe():
    return dict([*_python(), *_commands(typer.main.get_command(app), "$ supertrooper")])


def breaks(old, new):
    """What in `new` would stop a program that was written against `old`."""
    for path, was in old.items():
        now = new.get(path)
        if now is None:
            yield f"{path} is gone"
            continue
        positional = was.get("positional", [])
        if now.get("positional", [])[: len(positional)] != positional:
            yield f"{path} has other positional arguments"
        for name in set(was.get("names", [])) - set(now.get("names", [])):
            yield f"{path} has lost the argument {name}"
        for name in set(now.get("required", [])) - set(was.get("required", [])):
            yield f"{path} now requires {name}"
        if was.get("async") != now.get("async") or was.get("takes_value") != now.get("takes_value"):
            yield f"{path} is called another way"
        if was.get("repeats") and not now.get("repeats"):
            yield f"{path} can't be repeated any more"


def recorded():
    return json.loads(RECORD.read_text(encoding="utf-8")) if RECORD.exists() else {}


if __name__ == "__main__":
    surface = describe()
    if faults := list(breaks(recorded(), surface)):
        raise SystemExit("\n".join(faults))
    lines = (f"  {json.dumps(path)}: {json.dumps(entry)}" for path, entry in sorted(surface.items()))
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

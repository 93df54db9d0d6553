"""Ways to break the engine on purpose, to show that the model would notice. They work on the pure build alone."""

import ast
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType

import supertrooper.engine

ENGINE = Path(supertrooper.engine.__file__).parent

# Each kind of wrong result that release 1.0 gave: the file, today's text, and text that brings the fault back.
OLD_FAULTS = {
    "a name finds only one member of a pair": ("board/query.py", "if unit.is_or_joins(id):", "if unit.id == id:"),
    "a pair gets a bonus twice": (
        "board/layers.py",
        "not (unit.partner and effect.stamp in [each.stamp for each in found])",
        "True",
    ),
    "a pair leaves twice": (
        "board/moves.py",
        "triggers.fire(state, codes.LEAVES, way.unit)",
        "[triggers.fire(state, codes.LEAVES, each) for each in names.members(state, way.unit)]",
    ),
    "a pair returns the wrong card": (
        "board/triggers.py",
        "(source.id,) if ability.subject.which == codes.SELF else _ids(subject)",
        "(subject.id,)",
    ),
    "a borrowed link is for ever": ("board/derived.py", "            unlink(state, unit)", "            pass"),
    "a link joins bystanders": ("effects/card_effects.py", "effect.to is not None and units", "effect.to is not None"),
    "control lags along a chain": ("board/control.py", "reversed(state.special)", "state.special"),
    "an immunity undoes itself": ("board/traits.py", " & ~change.granted:", " | effect.stopped_by & change.granted:"),
    "a resolving effect reads printed stats": (
        "effects/lasting_effects.py",
        "    effect = layers.make_lasting(state, scope,",
        "    printed = scope.copy(); printed.reads = codes.PRINTED_STATS; effect = layers.make_lasting(state, printed,",
    ),
    "a number in a price's filter reads 0": ("board/plays.py", "effect.numbers[place + 1]", "0"),
    "a dead target still exists": ("board/query.py", "not isinstance(term, terms.Exists)", "True"),
    "a dead attacker reads 0": (
        "play/flow.py",
        "asked = _go_on_with_combat(",
        "state.gone = (); asked = _go_on_with_combat(",
    ),
    "a lost target's controller is you": ("play/queue.py", "[0][0] else codes.NOBODY", "[0][0] else item.owner"),
    "a card with a host never fizzles": (
        "play/queue.py",
        "not any(scope.targets):",
        "not any(scope.targets) and not named.host:",
    ),
    "together is one part after another": (
        "effects/together.py",
        "        plan.add(part)",
        "        alone = _Plan(state, scope); alone.add(part); alone.carry_out(False)",
    ),
    "a copy is no event": ("board/query.py", "not piece.shows_card and (", "piece.what != codes.CARD and ("),
    "a copy ignores its condition": ("play/flow.py", "item.what == codes.COPY and not", "False and not"),
    "a withdrawn defender is replaced": (
        "effects/combat_effects.py",
        "and current.defender:",
        "and current.tactic != codes.DIRECT:",
    ),
    "the enemy is not the new defender": (
        "board/triggers.py",
        "codes.WHOEVER_DEFENDS if happening == codes.ATTACKS else other.id",
        "other.id",
    ),
    "a war zone is not tested again": ("board/prey.py", "if zone is not None and not", "if False and not"),
    "chosen gear misses its arrival": ("board/gear.py", "triggers.fire_own_arrival(state, piece)", "pass"),
}


def old_faults():
    """By name, a file and its source with that fault."""
    for name, (file, right, wrong) in OLD_FAULTS.items():
        source = (ENGINE / file).read_text(encoding="utf-8")
        assert source.count(right) == 1, f"{file} has changed: say anew how to bring back {name!r}"
        yield name, (file, source.replace(right, wrong))


def dropped_refreshes():
    """By name, a file and its source less one call to `derived`: a refresh, or a notice that something changed."""
    for path in sorted(ENGINE.rglob("*.py")):
        file, source = path.relative_to(ENGINE).as_posix(), path.read_text(encoding="utf-8")
        for function in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)):
            statements = [node for node in ast.walk(function) if isinstance(node, ast.Expr)]
            calls = [node for node in statements if ast.unparse(node).startswith("derived.")]
            calls = [node for node in calls if node.value.func.attr != "unlink"]
            for number, call in enumerate(sorted(calls, key=lambda node: node.lineno), 1):
                lines = source.splitlines()
                lines[call.lineno - 1 : call.end_lineno] = [" " * call.col_offset + "pass"]
                yield f"{file} {function.name} {number}", (file, "\n".join(lines))


@cache
def compiled(file, source):
    return [each for each in compile(source, file, "exec").co_consts if isinstance(each, CodeType)]


@contextmanager
def broken(file, source):
    """The engine, with this module's functions as `source` has them."""
    module = import_module("supertrooper.engine." + file.removesuffix(".py").replace("/", "."))
    functions = {code: getattr(module, code.co_name, None) for code in compiled(file, source)}
    saved = {function: function.__code__ for function in functions.values() if isinstance(function, FunctionType)}
    for code, function in functions.items():
        if function in saved:
            function.__code__ = code
    try:
        yield
    finally:
        for function, code in saved.items():
            function.__code__ = code

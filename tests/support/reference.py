"""Writes docs/reference.md from the docstrings of the public names: `python -m support.reference`, in tests/."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import attrs
from support.surface import MODULES, exports, is_made_by_users, members

ROOT = Path(__file__).parent.parent.parent
PAGE = ROOT / "docs" / "reference.md"
HEAD = """# Reference

Every public name, made from the source's docstrings. Anything that is not here is private; see
[compatibility](compatibility.md). The examples assume `import supertrooper as st`. Values are immutable, and are
constructed with keyword arguments.
"""


def prose(docstring):
    """A docstring as Markdown: the entries under "Args:" or "Attributes:" become a list."""
    lines, listing = [], False
    for line in inspect.cleandoc(docstring or "").splitlines():
        if line in ("Args:", "Attributes:", "Raises:"):
            listing = True
            lines += [line, ""]
        elif listing and (entry := re.fullmatch(r"    ([\w*]+(?:, [\w*]+)*): (.*)", line)):
            lines.append(f"- `{entry[1]}`: {entry[2]}")
        elif listing and line.startswith("    "):
            lines.append("  " + line.strip())
        else:
            listing = False
            lines.append(line)
    return "\n".join(lines)


def signature(name, function):
    words, starred = [], False
    for each in inspect.signature(function).parameters.values():
        if each.name in ("self", "cls"):
            continue
        if each.kind is each.KEYWORD_ONLY and not starred:
            words.append("*")
        starred = each.kind >= each.VAR_POSITIONAL
        plain = isinstance(each.default, int | float | str | None) or each.default == ()
        default = "" if each.default is each.empty else f"={each.default!r}" if plain else "=..."
        words.append({each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "") + each.name + default)
    return f"{'await ' if inspect.iscoroutinefunction(function) else ''}{name}({', '.join(words)})"


def constant(name):
    """The docstring that follows a constant's assignment."""
    for source in sorted((ROOT / "src").rglob("*.py")):
        if found := re.search(
            rf'^{name}\b[^\n]* = (?:[^\n]*|[^\n]*\n(?: [^\n]*\n)+\S)\n"""(.*?)"""',
            source.read_text(encoding="utf-8"),
            re.M | re.S,
        ):
            return found[1]
    return None


def entry(name, value):
    is_class = inspect.isclass(value)
    docstring = value.__doc__ if is_class or inspect.isfunction(value) else constant(name)
    assert docstring, f"{name} has no docstring"
    parts = [f"### {name}"]
    fields_say_it = attrs.has(value) and "Attributes:" in docstring
    if is_class and issubclass(value, BaseException):
        parts.append(f"A kind of `{value.__mro__[1].__name__}`.")
    elif inspect.isfunction(value) or (is_class and is_made_by_users(value) and not fields_say_it):
        parts.append(f"`{signature(name, value)}`")
    parts.append(prose(docstring))
    listed = []
    for member, each in members(value).items() if is_class else ():
        assert inspect.getdoc(getattr(value, member)), f"{name}.{member} has no docstring"
        if not each.__doc__:
            continue  # as the library that it extends documents it
        owner = f"{name}." if inspect.ismethod(getattr(value, member)) else ""
        call = signature(owner + member, each) if inspect.isfunction(each) else member
        listed.append(f"- **`{call}`**: " + re.sub(r"\n(?=.)", "\n  ", prose(each.__doc__)))
    return "\n\n".join([*parts, "\n".join(listed)]).rstrip()


def render():
    sections, seen = [HEAD.rstrip()], {}
    for module in MODULES:
        sections.append(f"## {module}\n\n{inspect.getdoc(import_module(module)).partition(chr(10) * 2)[0]}")
        own = exports(module)
        if again := [name for name, value in own.items() if name in seen and seen[name] is value]:
            sections.append("It also exports " + ", ".join(f"[{name}](#{name.lower()})" for name in again) + ".")
        sections += [entry(name, value) for name, value in own.items() if name not in again]
        seen |= own
    return "\n\n".join(sections) + "\n"


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")

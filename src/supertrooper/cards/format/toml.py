"""TOML as the checker needs it: a syntax fault for every card that has one, and the line of any value."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, Final

import tomli  # not tomllib, which reads TOML 1.1 only from Python 3.15 on

from supertrooper.cards import limits
from supertrooper.cards.faults import CardError, Fault
from supertrooper.cards.format.reading import Path

_KEY: Final = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_ENDLESS_KEY: Final = re.compile(rf"(?:\.[ \t]*+{_KEY}[ \t]*+){{40}}")  # tomli is quadratic in these
_CARD: Final = r"(?m)^(?=[ \t]*\[\[[ \t]*card[ \t]*\]\])"
_TOKEN: Final = r'''(?s)\#[^\n]*|"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\]|\\.)*+"|'[^']*+'|[\w+:-]+|[^ \t]'''


def parse(text: str, name: str) -> tuple[dict[str, Any], str, list[Fault]]:
    """The document, its text and its syntax faults. Cards with such faults are blanked, to check the others."""
    if found := _ENDLESS_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise CardError([Fault(file=name, line=line, cause=_TOO_DEEP, suggestion="Make it simpler.")])
    if text.count("[[card]]") > limits.MAX_CARDS:
        cause = f"it has more than {limits.MAX_CARDS:,} cards"
        raise CardError([Fault(file=name, cause=cause, suggestion="Split it into several sets.")])
    whole = _parse(text, name, 0)
    if not isinstance(whole, Fault):
        return whole, text, []
    faults, kept, lines = [], [], 0
    for at, part in enumerate(re.split(_CARD, text)):
        outcome = _parse(part, name, lines)
        lines += part.count("\n")
        if isinstance(outcome, Fault):
            faults.append(outcome)
        kept.append("\n" * part.count("\n") if at and isinstance(outcome, Fault) else part)
        if len(faults) == limits.MAX_FAULTS:
            raise CardError(faults)
    rest = _parse("".join(kept), name, 0)
    if isinstance(rest, Fault):
        raise CardError(faults or [whole])
    return rest, "".join(kept), faults


_TOO_DEEP: Final = f"this is nested more than {limits.MAX_DEPTH} levels deep"


def _parse(text: str, name: str, lines_before: int) -> dict[str, Any] | Fault:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        reason, _, place = str(error).rpartition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else text.rstrip().count("\n") + 1
        cause = f"this is not valid TOML ({reason[:1].lower()}{reason[1:100]})"
        suggestion = _advice(reason, text.split("\n")[line - 1])
    except RecursionError:
        line, cause, suggestion = _line_with(text, r"[\[{]"), _TOO_DEEP, "Make it simpler."
    except ValueError:
        line, cause, suggestion = _line_with(text, r"\d"), "a number is far too long", "Shorten it."
    card = re.match(r"""\s*\[\[\s*card\s*\]\][^\[]*?\n[ \t]*id *= *["']([\w-]+)["']""", text[:2000])
    return Fault(
        file=name, line=lines_before + line, card=card[1] if card else None, cause=cause, suggestion=suggestion
    )


def _line_with(text: str, pattern: str) -> int:
    counts = [len(re.findall(pattern, line)) for line in text.split("\n")]
    return counts.index(max(counts)) + 1


def _advice(reason: str, line: str) -> str:
    line = line[:1000]
    bare = re.sub(r'"[^"]*"', '""', line).partition("#")[0]
    if re.search("[„“”‘’]", bare):
        return 'Use plain quotes ("), not typographic ones.'
    if re.search("[\xa0\u2000-\u200b\ufeff]", bare):
        return "The line has a special or invisible space: type it again."
    if line.startswith("```"):
        return "Take out the ``` lines that were copied with the cards."
    if "twice" in reason or "overwrite" in reason or "Duplicate" in reason:
        return "A key may stand only once. Begin each card with [[card]], and each ability with [[card.ability]]."
    if bare.count('"') % 2:
        return 'Close the text with a quote (").'
    if word := re.search(r"[=\[]\s*(?!true\b|false\b)([^\W\d][\w -]*?)\s*(?:[,}\]]|$)", bare.lstrip("[ ")):
        return f"Write {word[1].lower()}." if word[1] in ("True", "False") else f'Put text in quotes: "{word[1]}".'
    if "array" in reason or "inline" in reason:
        return "Put a comma between entries, and close each [ and {. The slip may be on an earlier line."
    if "\\" in line:
        return "Write / or \\\\ in place of \\."
    return 'Write each line as key = value, such as name = "Diver" or fight = 3.'


class Lines:
    """The line of every key and list entry in valid TOML, which tomli doesn't keep."""

    def __init__(self, text: str) -> None:
        self._lines: dict[Path, int] = {(): 1}
        self._tokens = self._scan(text)
        self._token, self._line = "\n", 1
        self._document()

    def of(self, path: Path) -> int:
        """The line of the value at `path`, or of the nearest one around it."""
        while path not in self._lines:
            path = path[:-1]
        return self._lines[path]

    @staticmethod
    def _scan(text: str) -> Iterator[tuple[str, int]]:
        ends = [found.start() for found in re.finditer("\n", text)]
        for found in re.finditer(_TOKEN, text):
            if not found[0].startswith("#"):
                yield found[0], bisect_left(ends, found.start()) + 1

    def _take(self) -> str:
        taken = self._token
        self._token, self._line = next(self._tokens, ("", self._line))
        return taken

    def _skip(self, *tokens: str) -> None:
        while self._token in tokens:
            self._take()

    def _document(self) -> None:
        table: Path = ()
        last: dict[Path, int] = {}  # of each list of tables, its latest entry
        self._skip("\n")
        while self._token:
            if self._token == "[":
                self._take()
                is_list = self._token == "["
                self._skip("[")
                table, keys = (), self._keys()
                for at, key in enumerate(keys, 1):
                    table = (*table, key)
                    self._lines.setdefault(table, self._line)
                    if is_list and at == len(keys):
                        last[table] = last.get(table, -1) + 1
                    if table in last:
                        table = (*table, last[table])
                self._lines[table] = self._line
            else:
                self._pair(table)
            self._skip("]", "\n")

    def _keys(self) -> list[str]:
        keys = []
        while self._token not in ("=", "]", ""):
            if (token := self._take()) != ".":
                keys.append(tomli.loads(f"key = {token}")["key"] if token[0] in "\"'" else token)
        return keys

    def _pair(self, path: Path) -> None:
        for key in self._keys():
            path = (*path, key)
            self._lines.setdefault(path, self._line)
        self._take()
        self._value(path)

    def _value(self, path: Path) -> None:
        opening = self._take()
        if opening not in ("[", "{"):
            while self._token not in (",", "]", "}", "\n", ""):
                self._take()
            return
        at = 0
        self._skip("\n")
        while self._token not in ("]", "}", ""):
            if opening == "{":
                self._pair(path)
            else:
                self._lines[(*path, at)] = self._line
                self._value((*path, at))
                at += 1
            self._skip(",", "\n")
        self._take()

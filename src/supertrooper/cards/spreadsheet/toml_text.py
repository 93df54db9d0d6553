"""Writing a set's document, or a part of one, the way people write it by hand."""

import json
import re
from typing import Any


def inline(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        return f"{{ {pairs(value)} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(value, ensure_ascii=False)


def pairs(table: dict[str, Any], between: str = ", ") -> str:
    """A table's keys and values, with no braces."""
    return between.join(f"{_key(key)} = {inline(value)}" for key, value in table.items())


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else inline(key)


def plainly(value: Any, set_id: str) -> Any:
    """A part of a document with one value in place of a list of one, and its own set's cards by their short ids."""
    if isinstance(value, list):
        entries = [plainly(each, set_id) for each in value]
        return entries[0] if len(entries) == 1 else entries
    if not isinstance(value, dict):
        return value
    if isinstance(ids := value.get("card"), list):
        value = value | {"card": [id.removeprefix(f"{set_id}:") for id in ids]}
    return {key: each if key == "meta" else plainly(each, set_id) for key, each in value.items()}


def set_file(document: dict[str, Any]) -> str:
    """The text of a set file."""
    set_id, sections = document["id"], ("affiliations", "tags", "abilities", "card")
    blocks = [pairs({key: value for key, value in document.items() if key not in sections}, "\n")]
    blocks += [f"[{key}]\n" + pairs(document[key], "\n") for key in sections[:2] if key in document]
    for id, ability in document.get("abilities", {}).items():
        blocks.append(f"[abilities.{id}]\n" + pairs(plainly(ability, set_id), "\n"))
    for card in document["card"]:
        printed = {key: value for key, value in card.items() if key != "ability"}
        blocks.append("[[card]]\n" + pairs(plainly(printed, set_id), "\n"))
        blocks += ["[[card.ability]]\n" + pairs(plainly(each, set_id), "\n") for each in card.get("ability", ())]
    return "\n\n".join(blocks) + "\n"

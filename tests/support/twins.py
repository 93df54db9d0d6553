"""Near twins of a card: every table that one small edit makes of it, for finding two that read the same."""

import copy
from collections import defaultdict

STATS = ("fight", "shoot", "defence")


def nodes(value):
    """Every table and list inside a value."""
    if isinstance(value, dict | list):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from nodes(each)


class Editor:
    """Edits cards with the keys and values that it has seen on other cards."""

    def __init__(self, cards, random):
        self.random = random
        self.values, self.neighbours = defaultdict(list), defaultdict(list)
        for table in (node for card in cards for node in nodes(card) if isinstance(node, dict)):
            for key, value in table.items():
                self.values[key].append(value)
                self.neighbours[key] += table

    def twin(self, card):
        """The card after one edit. It may well fail the check."""
        card = copy.deepcopy(card)
        node = self.random.choice([node for node in nodes(card) if node])
        if isinstance(node, list):
            self.edit_list(node)
        elif self.random.random() < 0.15:
            self.reshape(node)
        else:
            self.edit_table(node)
        return copy.deepcopy(card)

    def edit_list(self, entries):
        at = self.random.randrange(len(entries))
        entry = entries.pop(at)
        for _ in range(self.random.choice([0, 1, 1, 2])):
            entries.insert(self.random.randint(0, len(entries)), entry)

    def edit_table(self, table):
        key, edit = self.random.choice(list(table)), self.random.randrange(4)
        if edit == 0:
            del table[key]
            return
        if edit == 1:
            key = self.random.choice(self.neighbours[key] or [key])
        if self.values[key]:
            table[key] = self.random.choice(self.values[key])

    def reshape(self, table):
        """Say much the same in another way, which is where texts are likeliest to meet."""
        bonuses = {stat: table[stat] for stat in STATS if stat in table}
        if "when" in table and "if" in table and "do" in table:
            table["do"] = [{"if": table.pop("if"), "then": table["do"]}]
        elif "ability" in table and bonuses and table["type"] != "warrior":
            for stat in bonuses:
                del table[stat]
            table["ability"].insert(0, {"when": "always", "do": [{"add_stats": "host", **bonuses}]})
        elif key := next((key for key in ("do", "then", "may", "together") if isinstance(table.get(key), list)), None):
            at = self.random.randrange(len(table[key]))
            table[key][at:] = [{self.random.choice(["together", "may"]): table[key][at:]}]
        elif inner := next((each for each in table.values() if isinstance(each, dict) and each), None):
            key = self.random.choice(list(inner))
            table[key] = inner.pop(key)

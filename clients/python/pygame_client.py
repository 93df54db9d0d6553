"""A window with a start screen, undo and save: pip install pygame; python clients/python/pygame_client.py

`poll` never blocks, so the window stays alive while the bot thinks. For a server, get the seat from ThreadedClient.
"""

from functools import partial
from pathlib import Path

import pygame

import supertrooper as st
from supertrooper.cards import DECKS
from supertrooper.model import CardView

SAVE = Path("pygame.replay")
FELT, CARD, BUTTON, INK, WOUND = "#14281d", "#2f4b3a", "#3d5a99", "#f2efe6", "#8c2f2f"


class Window:
    def __init__(self) -> None:
        pygame.init()
        pygame.display.set_caption("Super Trooper")
        self.surface, self.font = pygame.display.set_mode((1280, 720)), pygame.font.Font(None, 22)
        self.buttons = {}  # by label, where each is and what it does
        self.seat: st.ThreadedSeat | None = None  # None on the start screen
        self.now, self.log = None, []

    def start(self, deck: str | None) -> None:
        """A new game with this deck, or with None the saved one."""
        if deck is None:
            self.seat = st.ThreadedSeat.local("greedy", game=st.load_replay(SAVE).game_at())
        else:
            self.seat = st.ThreadedSeat.local("greedy", [st.load_deck(deck), st.load_deck("canasta")], first=0)

    def stop(self) -> None:
        if self.seat:
            self.seat.close()
        self.seat = self.now = None

    def choose(self, option: st.Option) -> None:
        self.seat.choose(option)
        self.now = None  # until the table answers, so that a double click makes one move

    def undo(self) -> None:
        try:
            self.seat.undo()
            self.now = None
        except st.IllegalChoice as error:
            self.log.append(f"Can't undo: {error}.")

    def save(self) -> None:
        self.seat.save(SAVE)
        self.log.append(f"Saved in {SAVE}.")

    def update(self) -> None:
        while self.seat:
            before = self.seat.latest
            if (now := self.seat.poll()) is None:
                break
            if before is None or now.game != before.game:  # An undo tells the game again from its start.
                self.log = []
            self.log += filter(None, (event.describe(now.view.cards, names=now.names) for event in now.events))
            self.now = now
            if now.decision and now.decision.kind == "priority" and len(now.decision.options) == 1:
                self.choose(now.decision.options[0])  # no click where all that you can do is pass

    def draw(self) -> None:
        self.surface.fill(FELT)
        self.buttons = {}
        if self.seat is None:
            self.write("Super Trooper: pick a deck", 500, 160)
            starts = {f"Play {deck}": deck for deck in DECKS}
            if SAVE.exists():
                starts["Go on with the saved game"] = None
            for row, (label, deck) in enumerate(starts.items()):
                self.button(label, (500, 200 + 40 * row, 280, 32), partial(self.start, deck))
        elif self.seat.latest and (view := self.seat.latest.view):
            self.draw_table(view, self.seat.latest.names)
        pygame.display.flip()

    def draw_table(self, view: st.View, names: tuple[str, ...]) -> None:
        for side, y in zip(view.players[::-1], (10, 130), strict=True):
            self.write(f"{names[side.seat]}: {side.reputation}/{view.rules.goal}, {side.credits} credits", 10, y)
            self.cards(side.battle, view, y + 24)
        self.write(f"Turn {view.turn}, {view.actions} actions left. Your hand:", 10, 250)
        self.cards(view.players[0].hand, view, 274)
        for row, line in enumerate(self.log[-30:]):
            self.write(line[:56], 880, 56 + 21 * row)
        for column, (label, action) in enumerate({"Undo": self.undo, "Save": self.save, "Menu": self.stop}.items()):
            self.button(label, (880 + 130 * column, 10, 120, 32), action)
        if view.result:
            self.write(view.result.describe(names=names), 10, 380)
        elif self.now and (decision := self.now.decision):
            self.write(decision.describe(view), 10, 380)
            for at, option in enumerate(decision.options):
                place = (10 + 430 * (at % 2), 406 + 26 * (at // 2), 420, 23)
                self.button(option.describe(view), place, partial(self.choose, option))

    def cards(self, cards: tuple[CardView, ...], view: st.View, y: int) -> None:
        step = min(122, 854 // max(len(cards), 1))
        for at, card in enumerate(cards):
            face, box = view.cards[card.card], pygame.Rect(10 + step * at, y, step - 6, 84)
            pygame.draw.rect(self.surface, WOUND if card.wounded else CARD, box, border_radius=6)
            stats = card.stats or face
            numbers = f"F{stats.fight} S{stats.shoot} D{stats.defence} V{stats.value}"
            for row, line in enumerate([*face.title().split(" ", 1), numbers if face.type == "warrior" else face.type]):
                self.write(line, box.x + 6, y + 8 + 24 * row)

    def write(self, text: str, x: int, y: int) -> None:
        self.surface.blit(self.font.render(text, True, INK), (x, y))

    def button(self, label: str, place: tuple[int, int, int, int], action) -> None:
        box = pygame.draw.rect(self.surface, BUTTON, place, border_radius=4)
        self.write(label[:56], box.x + 8, box.centery - 7)
        self.buttons[label] = (box, action)

    def frame(self) -> bool:
        """Handles the mouse and the table's news, and draws. False once the window has been closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
                hit, self.buttons = [act for box, act in self.buttons.values() if box.collidepoint(event.pos)], {}
                for action in hit:
                    action()
        self.update()
        self.draw()
        return True


if __name__ == "__main__":
    window, clock = Window(), pygame.time.Clock()
    while window.frame():
        clock.tick(60)
    window.stop()

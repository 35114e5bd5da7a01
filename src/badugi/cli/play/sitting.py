"""One sitting at the table: the words, the turns and the result of each hand."""

from __future__ import annotations

import shlex
from collections.abc import Iterable
from functools import partial

from rich.text import Text

from ...errors import BadugiError, count_of, printable
from ...game import practice
from ...game._record import record_of
from ...game.arguments import plain_text
from ...game.hand import Game
from ...game.table import Table
from ...histories._phh.archive import Archive
from ...histories._phh.writer import hand_text
from .answers import read_action, read_discards
from .pictures import choices, in_order, own_lines, result_lines, table_lines
from .screen import Quit, Screen


class Sitting:
    def __init__(
        self, table: Table, file: Archive, file_name: str, screen: Screen, computer: str | None
    ) -> None:
        self._table = table
        self._file = file
        self._file_name = file_name
        self._screen = screen
        self._print = screen.out.print
        self._computer = computer
        self._shared = sum(name != computer for name in table.stacks) > 1
        self._saved = 0

    def play(self, hands: int | None) -> None:
        """Play until one player has all the chips, enough hands are played, or someone leaves."""
        screen, table = self._screen, self._table
        self._print('Fixed-limit Badugi. Type "quit" to leave.')
        if self._shared and screen.has_keyboard and not screen.can_clear:
            self._print("This output cannot be cleared, so everyone will see all the cards.")
        try:
            while True:
                self._play_hand()
                if len(table.stacks) == 1 or table.hands_played == hands:
                    break
                screen.wait('Enter for the next hand, or "quit":')
        except Quit:
            pass
        finally:
            self._say_goodbye()

    def _play_hand(self) -> None:
        table = self._table
        names = list(table.stacks)
        deal = table.next_deal()
        self._print(f"\nHand {table.hands_played + 1}", style="bold")
        self._print(f"Context: {deal.context}")
        self._print(f"The dealer's commitment, to keep:\n{deal.commitment.hex()}")
        self._print("Type some fresh words, and the dealer cannot have chosen the deck.")
        words = ["" if name == self._computer else self._ask_words(name) for name in names]
        game = table.start(deal.deck(words))
        self._print("The players' commitments:")
        for name, commitment in zip(names, game.commitments[1:], strict=True):
            self._print(f"{commitment.hex()} {printable(name)}")
        number = table.hands_played + 1
        try:
            with self._screen.private():
                self._take_turns(game, names, number)
                saved_as = self._file.add(record_of(game), words)  # before the terminal can fail
        except (Quit, KeyboardInterrupt):
            if game.phase != "over":
                self._print("The hand in play is void.")
            raise
        except (BadugiError, OSError):
            if game.phase == "over":
                text = hand_text(record_of(game), words=words)
                self._print(f"This hand may not be saved:\n\n{text}")
            raise
        table.finish(game)
        self._saved += 1
        self._print()
        self._print(*table_lines(game.view(0), number), *result_lines(game), sep="\n")
        for name in names:
            if name not in table.stacks:
                self._print(f"{printable(name)} has no chips left, and leaves the table.")
        self._print(f"Saved with its proof, as hand {saved_as} of {printable(self._file_name)}.")

    def _ask_words(self, name: str) -> str:
        prompt = f"{printable(name)}, your words (or just Enter):"
        return self._screen.ask(prompt, partial(plain_text, name="That"))

    def _take_turns(self, game: Game, names: list[str], number: int) -> None:
        screen = self._screen
        looking = None
        while (seat := game.actor) is not None:
            view = game.view(seat)
            if names[seat] == self._computer:
                if view.phase == "drawing":
                    game.draw(practice.choose_discards(view))
                else:
                    game.act(practice.choose_action(view))
                continue
            if self._shared and looking != seat:
                self._show(table_lines(view, number))
                name = printable(names[seat])
                screen.wait(f"{name}'s turn. When only {name} is looking, Enter:", guarded=True)
                looking = seat
            self._show(table_lines(view, number), own_lines(view, names[seat]))
            if view.phase == "betting":
                game.act(screen.ask(choices(view), partial(read_action, legal=view.legal_actions)))
                continue
            prompt = 'Discard by card or by place (such as "3 4"), or "pat":'
            discards = screen.ask(prompt, partial(read_discards, held=in_order(view.cards)))
            game.draw(discards)
            if discards and self._shared and game.actor not in (seat, None):
                view = game.view(seat)
                self._show(table_lines(view, number), own_lines(view, names[seat]))
                screen.wait("Enter to hide your cards:")

    def _show(self, *pictures: Iterable[Text]) -> None:
        self._screen.clear()
        for picture in pictures:
            self._print(*picture, sep="\n")

    def _say_goodbye(self) -> None:
        stacks = self._table.stacks
        self._print()
        if len(stacks) == 1:
            self._print(f"{printable(next(iter(stacks)))} has all the chips.", style="bold")
        self._print("Stacks:", ", ".join(f"{printable(n)} {chips}" for n, chips in stacks.items()))
        if self._saved:
            path = printable(shlex.quote(self._file_name))
            self._print(f"{count_of(self._saved, 'hand')} saved. To check: badugi verify {path}")

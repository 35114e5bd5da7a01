"""A sitting at one terminal: the words, the turns and the result of each hand."""

import shlex
import subprocess
import sys
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from functools import partial
from itertools import chain

from rich.console import RenderableType
from rich.text import Text

from ..._sitting.sitting import Sitting
from ...bots.seating import Move, NoMove, Opponent, make_move, passive_move
from ...errors import BadugiError, count_of, printable
from ...game.arguments import plain_text
from ...game.hand import Game
from ...game.record import hand_record
from ...game.view import View
from ...hands import in_order
from ...histories.archive import Archive
from ...histories.phh_writer import hand_text
from ..terminal import say
from ._hints import Hints
from .answers import read_action, read_discards
from .pictures import choices, own_lines, result_lines, table_lines
from .screen import Quit, Screen

_PASSIVE_VERBS: dict[Move, str] = {"check": "checks", "fold": "folds", (): "stands pat"}


class Turns:
    def __init__(
        self,
        sitting: Sitting,
        opponents: Mapping[str, Opponent],
        file_name: str,
        hinting: bool = False,
    ) -> None:
        self._sitting = sitting
        self._opponents = opponents
        self._people = [name for name in sitting.stacks if name not in opponents]
        self._faults: list[Text] = []  # of the bots, in this hand
        self._first_faults: dict[str, str] = {}  # of each bot, in full
        self._file = Archive(file_name, sitting.table_name)
        self._file_name = file_name
        self._coach = Hints() if hinting else None
        self._hints: list[RenderableType] = []  # on this hand's moves
        self._screen = Screen()
        self._print = self._screen.out.print
        self._shared = len(self._people) > 1

    def play(self, hands: int | None) -> None:
        """Play until no person has a game left, enough hands are played, or someone leaves."""
        screen, sitting = self._screen, self._sitting
        self._print('Fixed-limit Badugi. Type "quit" to leave.')
        if self._shared and screen.has_keyboard and not screen.can_clear:
            self._print("This output cannot be cleared, so everyone will see all the cards.")
        try:
            while True:
                self._play_hand()
                if sitting.hands_played == hands or not self._can_go_on():
                    break
                screen.wait('Enter for the next hand, or "quit":')
        except Quit:
            pass
        finally:
            self._say_goodbye()

    def _can_go_on(self) -> bool:
        names = self._sitting.line_up()
        if len(names) == 1 or set(names).isdisjoint(self._people):
            return False
        for name, opponent in self._opponents.items():
            needed = opponent.fewest_seats
            if name in names and len(names) < needed:
                self._print(f"{name} is for {needed} players, and {len(names)} are left.")
                return False
        return True

    def _play_hand(self) -> None:
        sitting = self._sitting
        names, deal, number = sitting.line_up(), sitting.next_deal(), sitting.hands_played + 1
        self._print(f"\nHand {number}", style="bold")
        self._print(f"Context: {deal.context}")
        self._print(f"The dealer's commitment, to keep:\n{deal.commitment.hex()}")
        self._print("Type some fresh words, and the dealer cannot have chosen the deck.")
        words = ["" if name in self._opponents else self._ask_words(name) for name in names]
        game = sitting.start(names, deal.deck_from_words(words))
        self._print("The players' commitments:")
        for name, commitment in zip(names, game.commitments[1:], strict=True):
            self._print(f"{commitment.hex()} {printable(name)}")
        hero = None if self._shared else names.index(self._people[0])
        try:
            with self._screen.private():
                self._take_turns(game, names, number)
                record = hand_record(game)
                saved_as = self._file.add(record, words, hero)  # before the terminal can fail
        except (BadugiError, OSError):
            if game.phase == "over":
                text = hand_text(hand_record(game), words=words)
                self._print(f"This hand may not be saved:\n\n{text}")
            raise
        finally:
            if game.phase != "over":
                self._print("The hand in play is void.")
        sitting.finish(names, game)
        self._print()
        self._print(*table_lines(game.view(0), number), *self._faults, sep="\n")
        self._print(*result_lines(record), sep="\n")
        if self._hints:
            self._print("\nYour moves, and what they cost:", *self._hints, "", sep="\n")
        for name in names:
            if not sitting.stacks[name]:
                self._print(f"{printable(name)} has no chips left, and leaves the table.")
        self._print(f"Saved with its proof, as hand {saved_as} of {printable(self._file_name)}.")

    def _ask_words(self, name: str) -> str:
        prompt = f"{printable(name)}, your words (or just Enter):"
        return self._screen.ask(prompt, partial(plain_text, name="That"))

    def _take_turns(self, game: Game, names: list[str], number: int) -> None:
        screen = self._screen
        looking = None
        self._hints, self._faults = [], []
        while (seat := game.actor) is not None:
            view = game.view(seat)
            if opponent := self._opponents.get(names[seat]):
                if screen.can_clear:  # a bot may be slow, and no player's cards should wait on it
                    self._show(table_lines(view, number), [f"{opponent.name} is thinking..."])
                make_move(game, self._move_of(opponent, view))
                continue
            if self._shared and looking != seat:
                self._show(table_lines(view, number))
                name = printable(names[seat])
                screen.wait(f"{name}'s turn. When only {name} is looking, Enter:", guarded=True)
                looking = seat
            last_hint = [*self._hints[-1:], ""] if self._hints else []
            faults = [*self._faults, Text()] if self._faults else []
            self._show(last_hint, table_lines(view, number), faults, own_lines(view, names[seat]))
            move = self._ask_move(view)
            if self._coach:  # first, so that Ctrl-C here cannot leave a finished hand unsaved
                self._hints.append(self._coach.after(view, move))
            make_move(game, move)
            has_new_cards = view.phase == "drawing" and bool(move)
            if has_new_cards and self._shared and game.actor not in (seat, None):
                view = game.view(seat)
                self._show(table_lines(view, number), own_lines(view, names[seat]))
                screen.wait("Enter to hide your cards:")

    def _ask_move(self, view: View) -> Move:
        ask = self._screen.ask
        if view.phase == "betting":
            return ask(choices(view), partial(read_action, legal=view.legal_actions))
        prompt = 'Discard by card or by place (such as "3 4"), or "pat":'
        return tuple(ask(prompt, partial(read_discards, held=in_order(view.cards))))

    def _move_of(self, opponent: Opponent, view: View) -> Move:
        try:
            with redirect_stdout(sys.stderr):  # the screen is wiped, and this can go to a file
                return opponent.choose(view)
        except NoMove as fault:
            self._first_faults.setdefault(opponent.name, fault.details)
            move = passive_move(view)
            told = Text(f"{printable(str(fault))}, so it {_PASSIVE_VERBS[move]}.", style="yellow")
            if told not in self._faults:
                self._faults.append(told)
            return move

    def _show(self, *pictures: Iterable[RenderableType]) -> None:
        self._screen.clear()
        self._print(*chain(*pictures), sep="\n")

    def _say_goodbye(self) -> None:
        stacks = {name: self._sitting.stacks[name] for name in self._sitting.line_up()}
        self._print()
        if len(stacks) == 1:
            self._print(f"{printable(next(iter(stacks)))} has all the chips.", style="bold")
        self._print("Stacks:", ", ".join(f"{printable(n)} {chips}" for n, chips in stacks.items()))
        if self._coach:
            self._print(self._coach.score())
        if saved := self._sitting.hands_played:
            path = printable(_for_the_shell(self._file_name))
            self._print(f"{count_of(saved, 'hand')} saved. To check: badugi verify {path}")
        for name, details in self._first_faults.items():
            say(f"the first fault of {name}:\n{details}")


def _for_the_shell(word: str) -> str:
    return subprocess.list2cmdline([word]) if sys.platform == "win32" else shlex.quote(word)

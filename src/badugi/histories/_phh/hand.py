"""Checks the hands of a PHH file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from operator import add

from ...cards import names_of
from ...errors import count_of, quote
from ...game.betting import MOST_SEATS, Betting
from ...game.dealing import HAND_SIZE, Dealer
from ...game.fairness import SCHEME, Proof, key_of
from ...game.pots import Pot, pot_name, pots_of, share
from ..known_cards import Written, read_cards
from ..money import Money
from ..replay import Replay
from ..report import Fault, Findings, Report, Unreadable
from . import proof
from .fields import UNKNOWN_STACK, Fields
from .sections import sections

LOOKS_LIKE = re.compile(r"""\s*["']?(?:variant|starting_stacks|actions)["']?\s*=""")
_HALF_HIDDEN = re.compile(r"(?:..)*?(?:[^?]\?|\?[^?])")
_NO_CAP = 10**6
_PLAYERS = {f"p{seat + 1}": seat for seat in range(MOST_SEATS)}
_ROUNDING = Fraction(1, 10**6)


def check_hands(lines: Iterable[str]) -> Iterator[Report | Unreadable | None]:
    """A report for each Badugi hand, and None for each hand of another game."""
    for position, section in enumerate(sections(lines), 1):
        number = section.number or position
        try:
            fields = Fields(section)
            variant = fields.text("variant")
            _check_is_one_hand(fields, variant)
        except Fault as fault:
            yield Unreadable(number, fault.line or section.line, fault.message)
        else:
            yield _Hand(fields).check(number) if variant == "FB" else None


def _check_is_one_hand(fields: Fields, variant: str) -> None:
    """Refuse what would let a Badugi hand go by unchecked."""
    if variant != "FB" and fields.values.get("_deal_scheme") == SCHEME:
        raise fields.fault("variant", f"is {quote(variant)}, but the deal's proof is of Badugi")
    tables = list(fields.values.items())
    for name, value in tables:
        if isinstance(value, dict):
            if "variant" in value and "actions" in value:
                cause = f"the table {quote(name)} holds a hand: head each with a number, as in [2]"
                raise Fault(cause, fields.last_line)
            tables += [(f"{name}.{key}"[:100], inner) for key, inner in value.items()]


class _Hand:
    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.found = Findings(fields.line_of("variant"))
        self.proof: Proof | None = None
        self.words: tuple[str, ...] = ()
        self.dealer: Dealer | None = None  # set while the cards agree with a sound proof
        self.proven = False
        self.hidden_show: int | None = None  # the line of an `sm` whose cards are not given
        self.discard_lines: set[int] = set()

    def check(self, number: int) -> Report:
        try:
            self._set_table()
            self._read_proof()
            self._play()
            self._check_results()
        except Fault as fault:
            if self.dealer:  # the proof vouches for the earlier lines, but not for the discards
                fault.against &= self.discard_lines
            self.found.add(fault.message, fault.line, fault.against)
        hand = self.fields.values.get("hand")
        if not isinstance(hand, str) and not (type(hand) is int and hand.bit_length() < 128):
            hand = number
        context, commitments, _ = self.proof or (None, (), ())
        problems = tuple(self.found.problems)
        return Report(hand, problems, self.proven, context, commitments, self.words)

    def _set_table(self) -> None:
        fields = self.fields
        stacks = fields.amounts("starting_stacks")
        seats = self.seats = len(stacks)
        if not 2 <= seats <= MOST_SEATS or not all(stacks):
            raise fields.fault("starting_stacks", f"must hold 2 to {MOST_SEATS} stacks above 0")
        antes = fields.amounts("antes", seats)
        blinds = fields.amounts("blinds_or_straddles", seats, signed=True)
        small_bet, big_bet = fields.amount("small_bet"), fields.amount("big_bet")
        self.results = {
            key: fields.amounts(key, seats)
            for key in ("finishing_stacks", "winnings")
            if key in fields.values
        }
        cap = fields.values.get("_cap", _NO_CAP)  # PHH itself has no field for it
        if type(cap) is not int or cap < 1:
            raise fields.fault("_cap", "must be a whole number, 1 or more")
        names = fields.texts("players", seats) if "players" in fields.values else [""] * seats

        self.money = Money(fields.places)
        self.starting_stacks = stacks
        units = self.money.units
        betting = Betting(list(map(units, stacks)), (units(small_bet), units(big_bet)), cap)
        order = [1, 0] if seats == 2 else list(range(seats))  # heads-up, PHH lists the button first
        trimmed = fields.values.get("ante_trimming_status") is True
        for seat, ante in zip(order, antes, strict=True):
            (betting.post if trimmed else betting.post_dead)(seat, units(ante))
        betting.collect()
        for seat, blind in zip(order, blinds, strict=True):
            betting.post(seat, abs(units(blind)))  # a negative blind is a newcomer's post
        level = max(map(abs, blinds))
        last = max(range(seats), key=lambda place: (blinds[place], place))
        betting.start(units(level), order[last] if level else -1, bet_count=int(level > 0))
        names = [name or f"p{seat + 1}" for seat, name in enumerate(names)]
        self.replay = Replay(names, betting, self.money)
        self.owed = [HAND_SIZE] * seats

    def _read_proof(self) -> None:
        if not any(key in self.fields.values for key in proof.FIELDS):
            return
        try:
            self.proof, self.words = proof.read_proof(self.fields, self.seats)
        except Fault as fault:
            self.found.add(fault.message, fault.line, fault.against)
            return
        proof.check_commitments(self.proof, self.fields, self.found)
        if not self.found.problems:
            proof.check_words(self.proof, self.words, self.fields, self.found)
            self.dealer = Dealer(self.seats, key_of(self.proof.context, self.proof.seeds))
            self.due = [list(hand) for hand in self.dealer.hands]
            for seat, hand in enumerate(self.due):
                self.replay.cards.deal(seat, Written(hand, HAND_SIZE), self.found.line)

    def _play(self) -> None:
        proof_is_sound = not self.found.problems
        for item, action in enumerate(self.fields.texts("actions")):
            self.found.line = self.fields.line_of("actions", item)
            words = action.partition("#")[0].split()
            if self.dealer and words and _HALF_HIDDEN.match(words[-1].replace("10", "T")):
                raise Fault("a card is half hidden, so it cannot be checked against the proof")
            match words:
                case ["d", "dh", player, cards]:
                    self._deal(self._seat(player), read_cards(cards))
                case [player, "sd", *cards] if len(cards) <= 1:
                    self._draw(self._seat(player), read_cards(*cards) if cards else Written((), 0))
                case [player, *move]:
                    self._move(self._seat(player), move, action)
        self._expect_no_cards_owed("the hand is cut off")
        if self.hidden_show and len(self.replay.mucked) > 1 and not self.replay.shown:
            raise Fault("every hand shown is hidden, so the winner is unknown", self.hidden_show)
        self.awards = [(pot, self.replay.winners(pot)) for pot in pots_of(self.replay.betting)]
        for place, (pot, winners) in enumerate(self.awards):
            name = pot_name(place, len(self.awards))
            for seat, message in self.replay.mucked_winners(pot, name, winners[0]):
                self.found.add(message, self.replay.mucked[seat])
        self.proven = proof_is_sound and self.dealer is not None

    def _seat(self, player: str) -> int:
        seat = _PLAYERS.get(player, MOST_SEATS)
        if seat >= self.seats:
            raise Fault(f"{quote(player)} is not a player: they are p1 to p{self.seats}")
        return seat

    def _deal(self, seat: int, cards: Written) -> None:
        name, owed = self.replay.names[seat], self.owed[seat]
        if cards.size > owed:
            raise Fault(f"{name} is dealt {count_of(cards.size, 'card')}, but is owed {owed}")
        self.owed[seat] -= cards.size
        if not self.dealer:
            self.replay.cards.deal(seat, cards, self.found.line)
        elif set(cards.known) <= set(self.due[seat]):
            self.due[seat] = [card for card in self.due[seat] if card not in cards.known]
        else:
            dealt, due = names_of(cards.known), names_of(self.due[seat])
            raise Fault(f"{name} is dealt {dealt}, but the proof deals {due}")

    def _draw(self, seat: int, discards: Written) -> None:
        if self.owed[seat]:
            self._expect_no_cards_owed(f"{self.replay.names[seat]} draws")
        if self.dealer and len(discards.known) < discards.size:
            raise Fault("the discards are hidden, so the deal cannot be checked against the proof")
        self.discard_lines.add(self.found.line)
        self.replay.draw(seat, discards, self.found.line)
        self.owed[seat] = discards.size
        if self.dealer:
            self.due[seat] = self.dealer.draw(seat, discards.known)
            self.replay.cards.deal(seat, Written(self.due[seat], discards.size), self.found.line)

    def _move(self, seat: int, move: list[str], action: str) -> None:
        replay = self.replay
        self._expect_no_cards_owed(f"{quote(action)} comes too soon")
        match move:
            case ["f"]:
                replay.fold(seat)
                if self.dealer:
                    self.dealer.fold(seat)
            case ["cc"]:
                if not replay.betting.takes_idle_turn(seat):
                    replay.expect_turn(seat, "betting", "checks or calls")
                    replay.betting.call()
            case ["cbr", amount]:
                replay.bet(seat, self.money.read(amount))
            case ["sm", *shown] if len(shown) <= 1:
                cards = Written((), 0)
                if shown == ["-"]:
                    cards = Written(replay.cards.hand(seat) or (), HAND_SIZE)
                elif shown:
                    cards = read_cards(*shown)
                replay.show(seat, cards, self.found.line)
                if len(cards.known) < HAND_SIZE:  # only a whole hand can win
                    replay.muck(seat, self.found.line)
                    self.hidden_show = self.found.line if shown else self.hidden_show
            case _:
                raise Fault(f"{quote(action)} is not an action of Badugi")

    def _expect_no_cards_owed(self, event: str) -> None:
        for name, owed in zip(self.replay.names, self.owed, strict=True):
            if owed:
                raise Fault(f"{event}: {name} is still owed {count_of(owed, 'card')}")

    def _check_results(self) -> None:
        """Hold `finishing_stacks` and `winnings` to the replay.

        Where amounts have decimals, PHH does not say what the smallest chip is. So a pot may be
        shared in the last decimal place, in whole chips, or exactly.
        """
        scale = 10**self.money.places
        chips = (1, scale, None) if self.money.places else (1,)
        ways = [_winnings(self.awards, self.seats, chip) for chip in chips]
        for key, stated in self.results.items():
            kept = self.replay.betting.stacks if key == "finishing_stacks" else [0] * self.seats
            misses = [self._misses(stated, map(add, kept, won)) for won in ways]
            for seat in misses[0] if all(misses) else ():
                gives = f"{key} gives {self.replay.names[seat]} {self.fields.values[key][seat]}"
                right = self.money.text(kept[seat] + int(ways[0][seat]))
                line = self.fields.line_of(key, seat)
                self.found.add(f"{gives}, but by the replay it is {right}", line)

    def _misses(self, stated: list[Fraction], due: Iterable[Fraction]) -> list[int]:
        return [
            seat
            for seat, units in enumerate(due)
            if abs(stated[seat] - units / 10**self.money.places) > _ROUNDING
            and not stated[seat] == self.starting_stacks[seat] == UNKNOWN_STACK
        ]


def _winnings(awards: list[tuple[Pot, list[int]]], seats: int, chip: int | None) -> list[Fraction]:
    """What each seat wins, if pots are shared in chips of one size, or exactly."""
    won = [Fraction(0)] * seats
    for pot, winners in awards:
        if chip is None or pot.amount % chip:
            for seat in winners:
                won[seat] += Fraction(pot.amount, len(winners))
        else:
            for seat, chips in share(pot.amount // chip, winners).items():
                won[seat] += chips * chip
    return won

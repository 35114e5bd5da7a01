"""Checks the hands of a PHH file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from ..cards import names_of
from ..errors import count_of, quote
from ..game.betting import MOST_SEATS, Betting
from ..game.dealing import HAND_SIZE, Dealer
from ..game.fairness import SCHEME
from ..game.pots import Pot, pot_name, pots_of, share
from . import proof
from .known_cards import Written, read_cards
from .money import Money
from .phh_fields import UNKNOWN_STACK, Fields
from .phh_sections import Section, sections
from .replay import Replay
from .report import Fault, Problem, Report, Unreadable

LOOKS_LIKE = re.compile(r"""\s*["']?(?:variant|starting_stacks|actions)["']?\s*=""")
_HALF_HIDDEN = re.compile(r"(?:..)*?(?:[^?]\?|\?[^?])")
_NO_CAP = 10**6
_PLAYERS = {f"p{seat + 1}": seat for seat in range(MOST_SEATS)}
_ROUNDING = Fraction(1, 10**6)


def check_hands(lines: Iterable[str]) -> Iterator[Report | Unreadable | None]:
    """A report for each Badugi hand, and None for each hand of another game."""
    for position, section in enumerate(sections(lines), 1):
        number = hand_number(section) or position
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


def hand_number(section: Section) -> int | None:
    """The number in a section's heading."""
    return int(section.name) if section.name and re.fullmatch("[0-9]{1,18}", section.name) else None


class _Hand:
    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.line = fields.line_of("variant")
        self.problems: list[Problem] = []
        self.proof: proof.Proof | None = None
        self.dealer: Dealer | None = None  # set while the cards agree with a sound proof
        self.proven = False
        self.hidden_show: int | None = None  # the line of an `sm` whose cards are not given
        self.discard_lines: set[int] = set()
        self.muck_lines: dict[int, int] = {}

    def check(self, number: int) -> Report:
        try:
            self._set_table()
            self._read_proof()
            self._play()
            self._check_results()
        except Fault as fault:
            if self.dealer:  # the proof vouches for the earlier lines, but not for the discards
                fault.against = [line for line in fault.against if line in self.discard_lines]
            self.problems += fault.problems(self.line)
        hand = self.fields.values.get("hand")
        if not isinstance(hand, str) and not (type(hand) is int and hand.bit_length() < 128):
            hand = number
        if not (found := self.proof):
            return Report(hand, tuple(self.problems))
        return Report(
            hand, tuple(self.problems), self.proven, found.context, found.commitments, found.words
        )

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
        units = self._units
        betting = Betting(list(map(units, stacks)), units(small_bet), units(big_bet), cap)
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

    def _units(self, amount: Fraction) -> int:
        return int(amount * 10**self.money.places)

    def _read_proof(self) -> None:
        if not any(key in self.fields.values for key in proof.FIELDS):
            return
        try:
            self.proof = proof.Proof(self.fields, self.seats)
        except Fault as fault:
            self.problems += fault.problems(self.line)
            return
        self.problems += self.proof.broken_commitments()
        if not self.problems:
            self.problems += self.proof.wrong_words()
            self.dealer = self.proof.dealer()
            self.due = [list(hand) for hand in self.dealer.hands]
            for seat, hand in enumerate(self.due):
                self.replay.cards.deal(seat, Written(hand, HAND_SIZE), self.line)

    def _play(self) -> None:
        proof_is_sound = not self.problems
        for item, action in enumerate(self.fields.texts("actions")):
            self.line = self.fields.line_of("actions", item)
            words = action.partition("#")[0].split()
            if self.dealer and words and _HALF_HIDDEN.match(words[-1].replace("10", "T")):
                raise Fault("a card is half hidden, so it cannot be checked against the proof")
            match words:
                case []:
                    pass
                case ["d", "dh", player, cards]:
                    self._deal(self._seat(player), read_cards(cards))
                case [player, "sd", *cards] if len(cards) <= 1:
                    self._draw(self._seat(player), read_cards(*cards) if cards else Written((), 0))
                case [player, *move]:
                    self._move(self._seat(player), move, action)
        self._expect_no_cards_owed("the hand is cut off")
        if self.hidden_show and len(self.replay.mucked) > 1 and not self.replay.shown:
            raise Fault(
                "all the hands shown are hidden, so the winner is unknown", self.hidden_show
            )
        self.awards = [(pot, self.replay.winners(pot)) for pot in pots_of(self.replay.betting)]
        for place, (pot, winners) in enumerate(self.awards):
            name = pot_name(place, len(self.awards))
            for seat, message in self.replay.mucked_winners(pot, name, winners[0]):
                self.problems.append(Problem(self.muck_lines[seat], message))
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
            self.replay.cards.deal(seat, cards, self.line)
        elif set(cards.known) <= set(self.due[seat]):
            self.due[seat] = [card for card in self.due[seat] if card not in cards.known]
        else:
            raise Fault(
                f"{name} is dealt {names_of(cards.known)}, "
                f"but the proof deals {names_of(self.due[seat])}"
            )

    def _draw(self, seat: int, discards: Written) -> None:
        if self.owed[seat]:
            self._expect_no_cards_owed(f"{self.replay.names[seat]} draws")
        if self.dealer and len(discards.known) < discards.size:
            raise Fault("the discards are hidden, so the deal cannot be checked against the proof")
        self.discard_lines.add(self.line)
        self.replay.draw(seat, discards, self.line)
        self.owed[seat] = discards.size
        if self.dealer:
            self.due[seat] = self.dealer.draw(seat, discards.known)
            self.replay.cards.deal(seat, Written(self.due[seat], discards.size), self.line)

    def _move(self, seat: int, move: list[str], action: str) -> None:
        replay = self.replay
        self._expect_no_cards_owed(f"{quote(action)} comes too soon")
        match move:
            case ["f"]:
                replay.fold(seat)
                if self.dealer:
                    self.dealer.fold(seat)
            case ["cc"]:
                if not replay.takes_idle_turn(seat):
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
                replay.show(seat, cards, self.line)
                if len(cards.known) < HAND_SIZE:  # only a whole hand can win
                    replay.muck(seat)
                    self.muck_lines[seat] = self.line
                    self.hidden_show = self.line if shown else self.hidden_show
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
            base = self.replay.betting.stacks if key == "finishing_stacks" else [0] * self.seats
            misses = [
                [
                    seat
                    for seat, amount in enumerate(stated)
                    if abs(amount - (base[seat] + won[seat]) / scale) > _ROUNDING
                    and not amount == self.starting_stacks[seat] == UNKNOWN_STACK
                ]
                for won in ways
            ]
            for seat in misses[0] if all(misses) else ():
                self._wrong_amount(key, seat, base[seat] + int(ways[0][seat]))

    def _wrong_amount(self, key: str, seat: int, right: int) -> None:
        message = (
            f"{key} gives {self.replay.names[seat]} {self.fields.values[key][seat]}, "
            f"but by the replay it is {self.money.text(right)}"
        )
        self.problems.append(Problem(self.fields.line_of(key, seat), message))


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

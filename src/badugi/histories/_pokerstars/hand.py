"""Replays the hands of a PokerStars file, up to each one's summary."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...errors import quote
from ...game.betting import MOST_SEATS, Betting, HouseRules, blind_seats
from ...game.dealing import HAND_SIZE
from ..known_cards import Written, read_cards
from ..replay import Replay, shown_name
from ..report import Fault, Findings, Report, Unreadable
from .results import Results
from .text import SUMMARY, HandText, Heading, Line, read_heading, split_hands

_CAP = 4
_RULES = HouseRules(matches_short_blind=True, raises_to_multiples=True)
_ALL_IN = "( and is all-in)?"
# By the first word after a player's name.
_MOVES = {
    pattern.partition(" ")[0].partition("(")[0]: re.compile(pattern)
    for pattern in (
        rf"posts (small blind|big blind|small & big blinds|the ante) (\S+){_ALL_IN}",
        r"folds(?: \[(.*)\])?",
        r"checks",
        rf"calls (\S+){_ALL_IN}",
        rf"bets (\S+){_ALL_IN}",
        rf"raises (\S+) to (\S+){_ALL_IN}",
        r"discards ([1-4]) cards?(?: \[(.*)\])?",
        r"stands pat(?: on \[(.*)\])?",
        r"shows \[(.*?)\](?: \((.*)\))?",
        r"mucks hand",
        r"doesn't show hand",
    )
}
_ANY_MOVE = re.compile(rf"(.+): (?:{'|'.join(_MOVES)})\b")
_NEWS = re.compile(
    r"Dealt to (?P<dealt>.+?) \[([^][]*)\](?: \[([^][]*)\])?"
    r"|Uncalled bet \((\S+)\) returned to (?P<returned>.+)"
    r"|(?P<collected>.+) collected (\S+) from (pot|main pot|side pot(?:-[1-9])?)"
    r"|(?P<cashed>.+) cashed out the hand for (\S+)(?: \| .*)?"
)
_NOT_DEALT_IN = (": sits out", ": is sitting out", " will be allowed to play after the button")
_DEAL = "*** DEALING HANDS ***"
_DRAWS = {f"*** {word} DRAW ***": n for n, word in enumerate(("FIRST", "SECOND", "THIRD"), 1)}


class _Event(NamedTuple):
    line: int
    kind: str  # a move's first word, a group of _NEWS, "section" or "unknown"
    name: str  # the player's, or else the whole line
    details: tuple[str, ...]


def check_hands(lines: Iterable[str]) -> Iterator[Report | Unreadable | None]:
    """A report for each hand of limit Badugi, and None for each hand of another game."""
    for text in split_hands(lines):
        yield _Hand(text).check() if isinstance(text, HandText) else text


def _events(lines: list[Line], names: list[str]) -> Iterator[_Event]:
    """The lines that matter to the hand. Chat, and who comes and goes, do not."""
    prefixes = [f"{name}: " for name in names]
    # "a: folds has timed out" is no move, if that is a player's name.
    names_like_moves = tuple(f"{name} " for name in names if ": " in name)
    verbs = ("collected", "cashed out")
    payments = ("Uncalled bet", *(f"{name} {verb} " for name in names for verb in verbs))
    for line, text in lines:
        if event := _move(line, text, prefixes):
            yield event
        elif text.endswith('"') and ' said, "' in text:
            continue
        elif text.startswith("*** ") and text.endswith(" ***"):
            yield _Event(line, "section", text, ())
        elif found := _NEWS.fullmatch(text):
            kind, name = next((kind, name) for kind, name in found.groupdict().items() if name)
            details = [part for part in found.groups() if part is not None]
            details.remove(name)
            yield _Event(line, kind, name, tuple(details))
        elif text.startswith(names_like_moves) or text.endswith(_NOT_DEALT_IN):
            continue
        elif (found := _ANY_MOVE.match(text)) and found[1] not in names:
            raise Fault(f"{shown_name(found[1])} has no seat at this table", line)
        elif found or text.startswith(payments):
            raise Fault(f"{quote(text)} cannot be read", line)
        elif text.startswith(tuple(prefixes)):
            yield _Event(line, "unknown", text, ())


def _move(line: int, text: str, prefixes: list[str]) -> _Event | None:
    for prefix in prefixes:
        if text.startswith(prefix):
            kind = text[len(prefix) :].partition(" ")[0]
            if kind in _MOVES and (found := _MOVES[kind].fullmatch(text, len(prefix))):
                return _Event(line, kind, prefix[:-2], found.groups(""))
    return None


class _Hand:
    def __init__(self, text: HandText) -> None:
        self.text = text
        self.found = Findings(text.lines[-1][0])
        self.unknown: _Event | None = None  # the line before this one, if it meant nothing

    def check(self) -> Report:
        try:
            self._play()
        except Fault as fault:
            if self.unknown:
                self.found.add(f"{quote(self.unknown.name)} cannot be read", self.unknown.line)
            self.found.add(fault.message, fault.line, fault.against)
        return Report(self.text.number, tuple(self.found.problems))

    def _play(self) -> None:
        lines = self.text.lines
        texts = [text for _, text in lines]
        if SUMMARY not in texts:
            raise Fault("the hand is cut off: it has no summary")
        end = texts.index(SUMMARY)
        heading = read_heading(lines, self.found)
        body = lines[2 + len(heading.seats) : end]
        events = list(_events(body, [seat.name for seat in heading.seats]))
        if "Hand cancelled" in texts and _DEAL not in texts:
            self._check_cancelled(events, heading)
            return
        self.found.line = lines[1][0]
        self._seat_players(heading, events, set(texts))
        for event in events:
            self.found.line = event.line
            if event.kind == "unknown":
                self.unknown = event
                continue
            if event.kind == "section":
                self._section(event.name)
            elif event.name not in self.seats:
                raise Fault(f"{shown_name(event.name)} is not in this hand")
            elif self.dealt and event.kind == "posts":
                raise Fault("this line comes after the deal")
            elif not self.dealt and event.kind != "posts":
                raise Fault("this line comes before the deal")
            else:
                self._apply(self.seats[event.name], event.kind, event.details)
            self.unknown = None
        self.found.line = lines[end][0]
        if not self.dealt or self.betting.phase != "over":
            waiting = self.replay.next_move() if self.dealt else "no cards were dealt"
            raise Fault(f"the summary comes too soon: {waiting}")
        self.results.check(lines[end:], self.seats)

    def _check_cancelled(self, events: list[_Event], heading: Heading) -> None:
        """Nothing happens in a cancelled hand, but that posted chips go back."""
        posted = 0
        for event in events:
            self.found.line = event.line
            if event.kind == "posts":
                posted += heading.money.read(event.details[1])
            elif event.kind in ("returned", "collected"):
                posted -= heading.money.read(event.details[0])
                if posted < 0:
                    raise Fault("more is paid back than was posted")
            elif event.kind not in ("unknown", "folds", "doesn't"):
                raise Fault("the hand is cancelled, but play goes on")

    def _seat_players(self, heading: Heading, events: list[_Event], texts: set[str]) -> None:
        active = {event.name for event in events}
        seats = [
            seat
            for seat in heading.seats
            if seat.name in active
            or not (seat.away or any(seat.name + remark in texts for remark in _NOT_DEALT_IN))
        ]
        if not 2 <= len(seats) <= MOST_SEATS or not all(seat.stack for seat in seats):
            raise Fault(f"a hand needs 2 to {MOST_SEATS} players with chips")
        self.seats = {seat.name: place for place, seat in enumerate(seats)}
        self.seat_lines = [seat.line for seat in seats]
        self.money = heading.money
        self.big_blind = heading.bets[0]
        self.big_blind_seat: int | None = None
        self.small_blinds: dict[int, int] = {}  # line and seat, before the big blind
        self.dealt = False
        stacks = [seat.stack for seat in seats]
        self.betting = Betting(stacks, heading.bets, _CAP, _RULES)
        self.antes_open = True
        self.replay = Replay(list(self.seats), self.betting, self.money)
        self.results = Results(self.replay, self.found)

    def _section(self, title: str) -> None:
        betting = self.betting
        if title == _DEAL and not self.dealt:
            self._deal()
        elif title not in _DRAWS and title != "*** SHOW DOWN ***":
            raise Fault(f"{quote(title)} does not belong here")
        elif not self.dealt:
            raise Fault("this line comes before the deal")
        elif betting.phase != ("drawing" if title in _DRAWS else "over"):
            raise Fault(f"{title.strip('* ').lower()} is announced, but {self.replay.next_move()}")
        elif _DRAWS.get(title, betting.round) != betting.round:
            raise Fault(f"this is draw {betting.round}, not draw {_DRAWS[title]}")

    def _deal(self) -> None:
        self._close_antes()
        after = self.big_blind_seat
        if after is None:
            after = blind_seats(len(self.seats))[1]
            if self.betting.stacks[after]:  # or else the ante took all
                raise Fault("nobody has posted the big blind")
        self.dealt = True
        self.betting.start(self.big_blind, after)
        for seat in self.seats.values():
            self.replay.cards.deal(seat, Written((), HAND_SIZE), self.found.line)

    def _close_antes(self) -> None:
        if self.antes_open:
            self.antes_open = False
            self.betting.collect()

    def _apply(self, seat: int, kind: str, details: tuple[str, ...]) -> None:
        replay, line, read = self.replay, self.found.line, self.money.read
        match kind, *details:
            case "posts", what, amount, all_in:
                self._post(seat, what, read(amount), bool(all_in))
            case "folds", cards:
                replay.reveal(seat, cards, line)
                replay.fold(seat)
                self.results.folded(seat)
            case ("checks",):
                if not self.betting.takes_idle_turn(seat):
                    self._call(seat, "checks", 0, False)
            case "calls", amount, all_in:
                self._call(seat, f"calls {amount}", read(amount), bool(all_in))
            case "bets", amount, all_in:
                self._bet(seat, "bets", read(amount), read(amount), bool(all_in))
            case "raises", by, to, all_in:
                self._bet(seat, "raises", read(by), read(to), bool(all_in))
            case "discards", count, cards:
                discards = read_cards(cards) if cards else Written((), int(count))
                if discards.size != int(count):
                    raise Fault(f"the line says {count}, but lists {discards.size}")
                replay.draw(seat, discards, line)
                replay.cards.deal(seat, Written((), discards.size), line)
            case "stands", cards:
                replay.draw(seat, Written((), 0), line)
                replay.reveal(seat, cards, line)
            case "dealt", *groups:
                replay.reveal(seat, " ".join(groups), line)
            case "shows", cards, description:
                replay.show(seat, read_cards(cards), line)
                self.results.described(seat, description)
            case (("mucks" | "doesn't"),):
                replay.muck(seat, line)
            case "returned", amount:
                self.results.returns.append((seat, read(amount), line))
            case "collected", amount, pot:
                self.results.collected(seat, read(amount), pot)
            case "cashed", amount:
                self.results.cashes_out(seat, read(amount))

    def _post(self, seat: int, what: str, amount: int, all_in: bool) -> None:
        betting, big = self.betting, self.big_blind
        if what != "the ante":
            self._close_antes()
        stack = betting.stacks[seat]
        posts = f"{self.replay.names[seat]} posts {self.money.text(amount)}"
        if amount > stack or (all_in and amount < stack):
            cause = f"{posts}{' all in' * all_in}, but has {self.money.text(stack)}"
            raise Fault(cause, against=[self.seat_lines[seat]])
        if what == "big blind":
            fits = amount == min(big, stack)
        elif what == "small & big blinds":
            fits = amount <= 2 * big and (amount > big or amount == stack)
        else:
            fits = 0 < amount <= big or what == "the ante"
        if not fits or (betting.bets[seat] and what != "the ante"):
            raise Fault(f"{posts}, which does not fit a big blind of {self.money.text(big)}")
        if what != "big blind":
            self.results.posts[self.found.line] = seat
        elif self.big_blind_seat is None:
            self.big_blind_seat = seat
            self._check_small_blind((seat - 1) % len(self.seats))
        live = min(amount, big) if what == "small & big blinds" else amount
        if what == "small blind" and self.big_blind_seat is None:
            self.small_blinds[self.found.line] = seat
        elif what == "small blind" or (what == "the ante" and not self.antes_open):
            live = 0  # a missed small blind is dead, and so is an ante that only the big blind pays
        betting.post(seat, live)
        betting.post_dead(seat, amount - live)

    def _check_small_blind(self, due: int) -> None:
        for line, seat in self.small_blinds.items():
            if seat != due:
                names = self.replay.names
                cause = f"{names[seat]} posts the small blind, but it is {names[due]}'s"
                raise Fault(cause, line, against=[self.found.line])

    def _call(self, seat: int, verb: str, amount: int, all_in: bool) -> None:
        betting = self.betting
        self.replay.expect_turn(seat, "betting", verb)
        if not betting.may_call(amount):
            owed = self.money.text(betting.to_call())
            posts = [line for line, poster in self.results.posts.items() if poster == seat]
            raise Fault(
                f"{self.replay.names[seat]} {verb}, but has {owed} to call",
                against=() if betting.round else posts,
            )
        self._expect_all_in(seat, betting.stacks[seat] - amount, all_in)
        betting.call(amount)

    def _bet(self, seat: int, verb: str, by: int, to: int, all_in: bool) -> None:
        betting, name = self.betting, self.replay.names[seat]
        levels = betting.level, betting.highest_live_bet()
        left = betting.stacks[seat] + betting.bets[seat] - to
        self.replay.bet(seat, to)
        if to - by not in levels:
            raise Fault(
                f"{name} {verb} {self.money.text(by)}, but the bet goes "
                f"from {self.money.text(levels[0])} to {self.money.text(to)}"
            )
        self._expect_all_in(seat, left, all_in)

    def _expect_all_in(self, seat: int, left: int, all_in: bool) -> None:
        if all_in != (left == 0):
            raise Fault(
                f"{self.replay.names[seat]} has {self.money.text(left)} left, "
                f"but is {'said' if all_in else 'not said'} to be all in",
                against=[self.seat_lines[seat]],
            )

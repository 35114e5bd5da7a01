"""Cuts PokerStars' text into hands, and reads the stakes and the seats at the top of each."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...errors import quote
from ...game.betting import MOST_SEATS
from ..money import Money
from ..report import LONGEST_HAND, TOO_LONG, Fault, Findings, Unreadable

SUMMARY = "*** SUMMARY ***"
_HEADER = re.compile(r"PokerStars (?:[A-Za-z]+ ){0,2}(?:Game|Hand) #([0-9]{1,30}):")
_TABLE = re.compile(r"Table '.*' [0-9]+-max\b")
SEAT_LINE = re.compile("Seat [0-9]+: ")
_WITHIN_A_HAND = re.compile(rf"\*\*\* [A-Z]|{SEAT_LINE.pattern}")
_BUTTON = re.compile(r"Seat #([0-9]{1,2}) is the button$")
_SEAT = re.compile(r"Seat ([0-9]{1,2}): (.+) \((\S+) in chips(?:, [^()]*)?\)(.*)")
_STAKES = re.compile(r"[( ]([^\s(/]{1,30})/([^\s)/]{1,30})(?: [A-Z]{2,4})?\)")
_GAME = re.compile(r"\bBadugi (?:Fixed )?Limit\b")
_LONGEST_LINE = 1000

LOOKS_LIKE = re.compile(rf"\s*(?:{_HEADER.pattern}|{_WITHIN_A_HAND.pattern})")

Line = tuple[int, str]


class HandText(NamedTuple):
    number: int
    lines: list[Line]  # without the empty ones; the first is the header


class Seat(NamedTuple):
    line: int
    number: int
    name: str
    stack: int
    away: bool  # listed, but not dealt in unless the hand shows otherwise


class Heading(NamedTuple):
    money: Money
    bets: tuple[int, int]  # the small one and the big one
    seats: list[Seat]  # from the left of the button round to the button


def split_hands(lines: Iterable[str]) -> Iterator[HandText | Unreadable | None]:
    """Each hand of limit Badugi, and None for each hand of another game."""
    hand: HandText | None = None
    size = 0
    started = in_summary = False
    number, line = 0, ""
    for at, text in enumerate(lines, 1):
        # Files that were joined keep their byte order marks, and web pages give hard spaces.
        if not (text := text.lstrip("\ufeff").replace("\xa0", " ").strip()):
            continue
        number, line = at, text
        header = _HEADER.match(line) if line[0] == "P" else None
        stray_table = _TABLE.match(line) and not (hand and len(hand.lines) == 1)
        headless = stray_table or (not started and _WITHIN_A_HAND.match(line))
        if header or headless:
            if hand:
                yield _of_badugi(hand)
            hand = HandText(int(header[1]), []) if header else None
            size, started, in_summary = 0, True, False
            if not header:
                yield Unreadable(None, number, 'this hand has no "PokerStars Hand #" line above it')
        if hand and (not in_summary or "Seat".startswith(line[:4]) or "Total".startswith(line[:5])):
            in_summary = in_summary or line == SUMMARY
            size += len(line)
            if size > LONGEST_HAND:
                raise Fault(TOO_LONG, hand.lines[0][0] if hand.lines else at)
            hand.lines.append((number, line[:_LONGEST_LINE]))  # only chat is ever that long
    if hand:
        yield _of_badugi(hand)
    if in_summary and re.fullmatch(r"PokerStars(?: (?!Tou)[A-Za-z]+){0,3}(?: #[0-9]*)?", line):
        yield Unreadable(None, number, "the file is cut off in the first line of a hand")


def _of_badugi(hand: HandText) -> HandText | Unreadable | None:
    line, header = hand.lines[0]
    if _game_in(header):
        return hand
    if len(hand.lines) == 1:
        return Unreadable(hand.number, line, "the hand is cut off in its first line")
    return None


def _game_in(header: str) -> re.Match[str] | None:
    return _GAME.search(header, header.rfind("}") + 1)  # a home game's {club} may have any name


def read_heading(lines: list[Line], found: Findings) -> Heading:
    """What the lines before the deal say about the table."""
    found.line, header = lines[0]
    game = _game_in(header)
    stakes = game and _STAKES.search(header, game.end())
    if not stakes:
        raise Fault("the first line gives no stakes, such as ($0.25/$0.50)")
    money = Money.like(stakes[1])
    small_bet, big_bet = money.read(stakes[1]), money.read(stakes[2])
    if not 0 < small_bet <= big_bet:
        raise Fault("the stakes must be a small bet and a big bet")
    found.line, table = lines[1]
    if not (button := _BUTTON.search(table)):
        raise Fault("the second line does not say which seat is the button")
    seats: list[Seat] = []
    for found.line, line in lines[2:]:
        if not SEAT_LINE.match(line) or (seats and "in chips" not in line):
            break
        seats.append(_read_seat(found.line, line, money, "Tournament #" in header, seats))
    seats.sort(key=lambda seat: (seat.number <= int(button[1]), seat.number))
    return Heading(money, (small_bet, big_bet), seats)


def _read_seat(at: int, line: str, money: Money, tournament: bool, earlier: list[Seat]) -> Seat:
    if not (found := _SEAT.fullmatch(line)):
        raise Fault(f"{quote(line)} does not give a name and a stack")
    number, name, stack, remark = found.groups()
    if any(name == seat.name or int(number) == seat.number for seat in earlier):
        raise Fault("this seat or this player is listed twice")
    if len(earlier) > MOST_SEATS + 1:
        raise Fault("there are too many seats")
    # In a tournament, those who sit out are dealt in, and pay their blinds.
    away = "out of hand" in remark or ("sitting out" in remark and not tournament)
    chips = money.read(stack)
    return Seat(at, int(number), name.strip(), chips, away or not chips)

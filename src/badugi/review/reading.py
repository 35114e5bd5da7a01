"""Finds one player's hands in some histories, and counts the hands that must be left out."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple, cast
from unicodedata import normalize

from .._files.text import TextFile
from ..errors import BadugiError, quote
from ..histories import Record
from ..histories.report import Skipped
from ..histories.verifying import check_files

# Why a hand is left out, and how to say so after "3 hands".
LEFT_OUT = {
    "faults": "with faults",
    "unread": "cut off or unread",
    "repeats": "repeated",
    "unfinished": "unfinished or with no known result",
    "other_games": "of other games",
    "not_dealt_in": "without this player",
}
_MOST_NAMES_LISTED = 30
_STEPS_IN_A_FILE = 1000
_UNNAMED_HERO = "Hero"


class Played(NamedTuple):
    """A sound hand that has payoffs, and the player's seat in it."""

    record: Record
    file: str
    dead_posts: dict[int, Decimal]  # by place in the actions: the part that counts as no bet
    winners: tuple[int, ...]
    seat: int = 0


class Reading(NamedTuple):
    player: str
    hands: list[Played]  # in the order of play, if all have a time
    left_out: dict[str, int]  # with the keys of LEFT_OUT


def read_hands(
    files: Sequence[TextFile],
    player: str | None,
    progress: Callable[[int, int], object] | None = None,
) -> Reading:
    """The hands of `player`, or else of the hero."""
    left_out = dict.fromkeys(LEFT_OUT, 0)
    names: Counter[str] = Counter()
    heroes: Counter[str] = Counter()
    sound = []
    repeats = []
    places = {file: place for place, file in enumerate(files)}
    for file, checked in check_files(files):
        if progress:
            files_read = places[file] + (file.done / file.size if file.size else 0)
            progress(int(files_read * _STEPS_IN_A_FILE), len(files) * _STEPS_IN_A_FILE)
        if isinstance(checked, Skipped):
            left_out["other_games"] += 1
            continue
        record = checked.record()
        names.update(record.names)
        if record.hero is not None:
            heroes[record.names[record.hero]] += 1
        if not record.report.ok:
            left_out["faults" if record.names else "unread"] += 1
        elif checked.is_repeat:
            left_out["repeats"] += 1
            repeats.append(record)
        elif record.payoffs is None:
            left_out["unfinished"] += 1
        else:
            sound.append(Played(record, file.name, checked.dead_posts(), checked.winners()))

    if player is None and len(heroes) > 1 and all(map(_is_unnamed, sound)):
        # PHH's players need no names, and then the hero is p1 in one hand and p2 in the next.
        player, seats = _UNNAMED_HERO, [hand.record.hero for hand in sound]
    else:
        player = _the_hero(heroes, names) if player is None else _as_written(player, names)
        seats = [_seat_of(player, hand) for hand in sound]
    seated = zip(sound, seats, strict=True)
    hands = [hand._replace(seat=seat) for hand, seat in seated if seat is not None]
    left_out["not_dealt_in"] = len(sound) - len(hands)
    if repeats:
        hands = _with_own_cards(hands, repeats)
    if all(hand.record.time for hand in hands):
        hands.sort(key=lambda hand: cast(datetime, hand.record.time))
    return Reading(player, hands, left_out)


def _with_own_cards(hands: list[Played], repeats: list[Record]) -> list[Played]:
    """An opponent's copy of a hand hides the player's cards, which a repeat of it may show."""
    places: dict[Hashable, list[int]] = {}
    for place, hand in enumerate(hands):
        places.setdefault(_play_of(hand.record), []).append(place)
    hands = hands.copy()
    for copy in repeats:
        alike = places.get(_play_of(copy), [])
        if len(alike) != 1:  # of two hands that went alike, it could repeat either
            continue
        hand = hands[alike[0]]
        assert copy.dealt
        assert hand.record.dealt
        if len(copy.dealt[hand.seat]) > len(hand.record.dealt[hand.seat]):
            record = replace(hand.record, dealt=copy.dealt, draws=copy.draws, cards=copy.cards)
            hands[alike[0]] = hand._replace(record=record)
    return hands


def _play_of(record: Record) -> Hashable:
    """What the copies of a hand share. Their times may be in different zones."""
    return record.hand, record.names, record.starting_stacks, record.actions


def _is_unnamed(hand: Played) -> bool:
    return all(name == f"p{seat + 1}" for seat, name in enumerate(hand.record.names))


def _the_hero(heroes: Counter[str], names: Counter[str]) -> str:
    if len(heroes) == 1:
        return next(iter(heroes))
    if heroes:
        cause = f"these are the histories of several players: {_listed(heroes)}"
        raise BadugiError(f"{cause}. Choose one with --player.")
    cause = "the history does not say whose it is, so choose a player with --player"
    raise BadugiError(f"{cause}. {_players_found(names)}")


def _as_written(player: str, names: Counter[str]) -> str:
    """The name as the history has it. It may be typed in another case, or Unicode form."""
    if player in names:
        return player
    for plain in (_composed, _caseless):
        alike = [name for name in names if plain(name) == plain(player)]
        if len(alike) == 1:
            return alike[0]
    raise BadugiError(f"no hand has a player named {quote(player)}. {_players_found(names)}")


def _composed(name: str) -> str:
    return normalize("NFC", name)


def _caseless(name: str) -> str:
    return normalize("NFKC", name).casefold()


def _seat_of(player: str, hand: Played) -> int | None:
    names = hand.record.names
    if names.count(player) > 1:
        number = quote(str(hand.record.hand))
        raise BadugiError(f"{hand.file}: hand {number} has two players named {quote(player)}")
    return names.index(player) if player in names else None


def _players_found(names: Counter[str]) -> str:
    if not names:
        return 'No hand could be read as far as its players: "badugi verify" says why.'
    return f"The players are {_listed(names)}."


def _listed(names: Counter[str]) -> str:
    """Those with the most hands come first."""
    listed = ", ".join(quote(name) for name, _ in names.most_common(_MOST_NAMES_LISTED))
    others = len(names) - _MOST_NAMES_LISTED
    return f"{listed}, and {others:,} more" if others > 0 else listed

"""Writes a finished game as PHH, the TOML-based Poker Hand History format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ..cards import NAMES
from ..errors import BadugiError
from ..game.fairness import SCHEME
from ..game.hand import Game


def dumps(game: Game) -> str:
    """A finished hand as PHH text, with the proof of its deal if it had a FairDeck.

    The text shows every card, folded hands too.
    """
    return hand_text(game)


def hand_text(game: Game, number: int | None = None, words: Sequence[str] | None = None) -> str:
    if not isinstance(game, Game):
        raise TypeError(f"dumps takes a Game, not {type(game).__name__}")
    if game.phase != "over":
        raise BadugiError("the hand is not over, and its history would give away the cards")
    stakes = game._stakes
    seats = len(game.stacks)
    fields = {
        "variant": '"FB"',
        "hand": number,
        "players": None if game._names is None else _row(map(_string, game._names)),
        "ante_trimming_status": "true",
        "antes": [stakes.ante] * seats,
        "blinds_or_straddles": [stakes.small_blind, stakes.big_blind] + [0] * (seats - 2),
        "small_bet": stakes.small_bet,
        "big_bet": stakes.big_bet,
        "_cap": stakes.cap,
        "starting_stacks": list(game._starting_stacks),
        "finishing_stacks": list(game.stacks),
    }
    if deck := game._deck:
        fields["_deal_scheme"] = _string(SCHEME)
        fields["_deal_context"] = _string(deck._context)
        fields["_deal_commitments"] = _column(digest.hex() for digest in deck._commitments)
        fields["_deal_seeds"] = _column(seed.hex() for seed in deck._seeds)
        fields["_deal_words"] = None if words is None else _column(words)
    # Last, so that a text that is cut off anywhere cannot pass for a whole hand.
    fields["actions"] = _column(_actions(game))
    return "".join(f"{key} = {value}\n" for key, value in fields.items() if value is not None)


def _actions(game: Game) -> Iterator[str]:
    for seat, cards in enumerate(game._dealt):
        yield f"d dh p{seat + 1} {_cards(cards)}"
    draws = iter(game._draws)
    for _, turns in groupby(game._log, key=lambda entry: entry[0]):
        deals = []
        for _, seat, kind, amount in turns:
            player = f"p{seat + 1}"
            if kind == "draw":
                discards, drawn = next(draws)
                yield f"{player} sd {_cards(discards)}".rstrip()
                if drawn:
                    deals.append(f"d dh {player} {_cards(drawn)}")
                continue
            yield from deals
            deals.clear()
            if kind in ("bet", "raise"):
                yield f"{player} cbr {amount}"
            elif kind not in ("ante", "blind"):
                yield f"{player} {'f' if kind == 'fold' else 'cc'}"
        yield from deals
    for seat, hand in game._shown.items():
        yield f"p{seat + 1} sm {_cards(hand.cards)}"


def _cards(cards: Iterable[int]) -> str:
    return "".join([NAMES[card] for card in cards])


def _row(values: Iterable[str]) -> str:
    return f"[{', '.join(values)}]"


def _column(texts: Iterable[str]) -> str:
    """One string to a line, so that the line of a fault says which one is meant."""
    return "[\n" + "".join([f"  {_string(text)},\n" for text in texts]) + "]"


def _string(text: str) -> str:
    """A TOML string that is one printable line, whatever the text holds."""
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    if not text.isprintable():
        text = "".join([c if c.isprintable() else _escape(ord(c)) for c in text])
    return f'"{text}"'


def _escape(code: int) -> str:
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"

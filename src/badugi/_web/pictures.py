"""What the browsers see of a hand, as plain data. Each function takes only what it may show."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from .._sitting.message import Message
from .._sitting.shuffle import Shuffle
from .._sitting.telling import move, stage, verdicts
from ..cards import NAMES, Card
from ..game.betting import MOST_SEATS
from ..game.record import HandRecord
from ..game.view import Action, View
from ..hands import evaluate, in_order
from .wording import english, isolated

Picture = dict[str, Any]


def of_shuffle(shuffle: Shuffle, number: int) -> Picture:
    return {
        "number": number,
        "context": shuffle.context,
        "names": shuffle.names,
        "phase": "seed" if shuffle.wants_seeds else "commit",
        "commitments": [digest and digest.hex() for digest in shuffle.commitments],
        "awaited": shuffle.awaited,
    }


def of_play(view: View) -> Picture:
    """The public part of any seat's view."""
    # Beside each seat stands its last move of this round, or its fold. The move that ended the
    # round before stays too, until the next is made.
    shown = [a for a in view.actions if a.round == view.round or a.kind == "fold"]
    last = {action.seat: action for action in [*shown, *view.actions[-1:]]}
    said = [_said(last[seat]) if seat in last else (None, "") for seat in range(len(view.stacks))]
    now = stage(view)
    return {
        "phase": view.phase,
        "stage": english(now),
        "stage_message": now,
        "round": view.round,
        "actor": view.actor,
        "pot": view.pot,
        "stacks": view.stacks,
        "bets": view.bets,
        "last": [text for _, text in said],
        "last_messages": [message for message, _ in said],
        # All that decides where the cards go, in order.
        "moves": [[a.seat, a.kind, a.amount] for a in view.actions if a.kind in ("fold", "draw")],
    }


def of_own(view: View) -> Picture:
    """The private part of a seat's view."""
    amounts = {"call": view.to_call, "bet": view.raise_to, "raise": view.raise_to}
    return {
        "holding": _holding(view.cards) if view.cards else None,
        "discards": _names(view.discards),
        "drawn": _names(view.draws[-1][1] if view.draws else ()),
        "choices": {action: amounts.get(action) for action in view.legal_actions},
    }


def of_result(record: HandRecord) -> Picture:
    """Who won and why, and all that is needed to deal the hand again."""
    assert record.proof
    assert record.names
    told = list(verdicts(record, record.names))
    return {
        "shown": {seat: _holding(hand.cards) for seat, hand in record.showdown.items()},
        "verdicts": [
            (english(verdict, isolated), [english(reason, isolated) for reason in reasons])
            for verdict, reasons in told
        ],
        "verdict_messages": told,
        "winners": [seat for award in record.awards for seat in award.shares],  # main pot first
        "payoffs": record.payoffs,
        "seeds": [seed.hex() for seed in record.proof.seeds],
        "discards": [_names(thrown) for thrown, _ in record.draws],
    }


@lru_cache(maxsize=1024)  # a move stands beside its seat for many turns
def _said(action: Action) -> tuple[Message, str]:
    return move(action), english(move(action))


@lru_cache(maxsize=2 * MOST_SEATS)  # and a holding stays until the next draw
def _holding(cards: tuple[Card, ...]) -> Picture:
    hand = evaluate(in_order(cards))
    return {"cards": _names(hand.cards), "playing": _names(hand.playing), "label": hand.label}


def _names(cards: Iterable[int]) -> list[str]:
    return [NAMES[card] for card in cards]

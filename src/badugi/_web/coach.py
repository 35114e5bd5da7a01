"""Hints and scores. Each move is priced beside the game, which never waits for it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from .._sitting import hints
from .._sitting.message import Message, all_of, cards, label, message
from .._sitting.telling import stage
from ..bots.seating import Move
from ..game.view import View
from ..review import prices
from .background import in_background
from .seats import Player, Seats

_LOG = logging.getLogger(__name__)


class Coach:
    """It puts each hint in its player's own log, and then calls `publish`."""

    def __init__(self, seats: Seats, publish: Callable[[], None]) -> None:
        self.scores: dict[str, hints.Score] = defaultdict(hints.Score)  # by name
        self._seats = seats
        self._publish = publish
        self._one_at_a_time = asyncio.Lock()  # which also keeps the hints in order
        self._tasks: set[asyncio.Task[None]] = set()  # the loop's own references are weak

    def note(self, player: Player, view: View, move: Move) -> None:
        """The view is the one in which the move was made."""
        task = asyncio.create_task(self._give_hint(player, view, move))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _give_hint(self, player: Player, view: View, move: Move) -> None:
        try:
            async with self._one_at_a_time:
                price = await in_background(partial(hints.hint, view, move))
        except Exception as error:  # whose message may name cards
            _LOG.warning("A move could not be priced: %s", type(error).__name__)
            price = prices.Price(prices.decision_at(view, move))
        self.scores[player.name].add(price)
        if self._seats.players.get(player.name) is player:  # and not another, under that name
            kind = "mistake" if price.mistake else "hint"
            self._seats.log.tell_only(player.name, kind, _hint(view, price))
            player.score = score_message(self.scores[player.name])
            self._publish()


def score_message(score: hints.Score) -> Message | None:
    """There is none until a move has been priced."""
    if score.percent is None:
        return None
    percent, moves = label(f"{score.percent}%"), message("score.moves", count=score.priced)
    if not score.mistakes:
        return message("score.clean", percent=percent, moves=moves)
    mistakes = message("score.mistakes", count=score.mistakes)
    lost = message("hint.big_blinds", amount=label(f"{score.lost:.2f}"))
    return message(
        "score.with_mistakes", percent=percent, mistakes=mistakes, moves=moves, lost=lost
    )


def _hint(view: View, price: prices.Price) -> Message:
    verdict = _verdict(price)
    small_print = [message(f"hint.note.{note}") for note in price.notes]
    if price.against:
        ranges = all_of(f'"{text}"' for _, text in price.against)
        small_print.append(message("hint.by_odds", ranges=ranges))
    for sentence in small_print:
        verdict = message("hint.then", first=verdict, second=sentence)
    held, played = cards(price.decision.cards), _named(price.decision.played)
    return message("hint.line", stage=stage(view), cards=held, move=played, verdict=verdict)


def _verdict(price: prices.Price) -> Message:
    if price.best is None:
        return message("hint.unpriced")
    if hints.verdict(price) == "best":
        return message("hint.best")
    if price.by == "solver":
        gain = message("hint.big_blinds", amount=label(f"{price.loss:.2f} ± {price.error:.2f}"))
    else:
        gain = message("hint.of_the_pot", share=label(f"{price.loss:.1%} ± {price.error:.1%}"))
    key = "hint.mistake" if price.mistake else "hint.close"
    return message(key, move=_named(price.best), gain=gain)


def _named(move: prices.Move) -> Message:
    if move.kind != "draw":
        return message(f"hint.move.{move.kind}")
    return message("hint.throw", cards=cards(move.discard)) if move.cards else message("hint.pat")

"""A hand as messages: its stage, each move, and who wins each pot and why."""

from collections.abc import Iterator, Sequence

from ..game.record import HandRecord
from ..game.view import Action, View
from ..hands import Hand
from .message import Message, all_of, label, message

_ROUNDS = ("stage.before_draws", "stage.after_first", "stage.after_second", "stage.last_round")
_DRAWS = ("", "stage.first_draw", "stage.second_draw", "stage.third_draw")
_MOVES = {
    "ante": "move.ante",
    "blind": "move.blind",
    "fold": "move.fold",
    "check": "move.check",
    "call": "move.call",
    "bet": "move.bet",
    "raise": "move.raise",
}
_CARDS = ("", "why.one", "why.two", "why.three", "why.four")
_PLACES = ("why.highest", "why.second_highest", "why.third_highest", "why.lowest")


def stage(view: View) -> Message:
    return message((_DRAWS if view.phase == "drawing" else _ROUNDS)[view.round])


def move(action: Action) -> Message:
    if action.kind == "draw":
        return message("move.draw", count=action.amount) if action.amount else message("move.pat")
    if action.kind in ("fold", "check"):
        return message(_MOVES[action.kind])
    return message(_MOVES[action.kind], amount=action.amount)


def verdicts(record: HandRecord, names: Sequence[str]) -> Iterator[tuple[Message, list[Message]]]:
    """For each pot: who wins it, and why each other hand loses."""
    shown = record.showdown
    for place, award in enumerate(record.awards):
        winner = next(iter(award.shares))
        pot = _pot(place, len(record.awards), award.amount)
        if len(award.seats) == 1:
            key = "win.alone_in_pot" if shown else "win.alone"
            yield message(key, name=names[winner], pot=pot), []
            continue
        best = shown[winner]
        losers = [seat for seat in award.seats if seat not in award.shares]
        reasons = [_reason(best, shown[seat], names[seat]) for seat in losers]
        if len(award.shares) == 1:
            verdict = message("win.shown", name=names[winner], pot=pot, hand=label(best.label))
        else:
            verdict = message(
                "win.tie",
                names=all_of(names[seat] for seat in award.shares),
                hand=label(best.label),
                pot=pot,
                shares=all_of(award.shares.values()),
            )
        yield verdict, reasons


def _pot(place: int, pots: int, amount: int) -> Message:
    if place == 0:
        return message("pot.only" if pots == 1 else "pot.main", amount=amount)
    if pots == 2:
        return message("pot.side", amount=amount)
    return message("pot.numbered", number=place, amount=amount)


def _reason(winner: Hand, loser: Hand, name: str) -> Message:
    """Why the winner beats the hand of the player `name`."""
    if winner.size != loser.size:
        more, fewer = message(_CARDS[winner.size]), message(_CARDS[loser.size])
        why = message("why.more_cards", more=more, fewer=fewer)
    else:
        ours, theirs = winner.label.split("-"), loser.label.split("-")
        place = next(place for place in range(winner.size) if ours[place] != theirs[place])
        low, high = label(ours[place]), label(theirs[place])
        why = message("why.lower_card", card=message(_PLACES[place]), low=low, high=high)
    won, lost = label(winner.label), label(loser.label)
    return message("why.beats", winner=won, name=name, loser=lost, why=why)

"""What the players see: the table, their own cards, and how a hand ended."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ...cards import Card
from ...errors import count_of, printable
from ...game.betting import blind_seats
from ...game.hand import Game
from ...game.pots import pot_name
from ...game.view import Action, View
from ...hands import LOW_TO_HIGH, evaluate, why_it_wins
from ..hand_view import hand_text
from ..terminal import cards_text

_WIDEST_NAME = 20
_ROUNDS = ("before the draws", "after the first draw", "after the second draw", "last round")
_DRAWS = ("", "first draw", "second draw", "third draw")
_VERBS = {
    "ante": "antes {}",
    "blind": "posts {}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {}",
    "bet": "bets {}",
    "raise": "raises to {}",
}


def table_lines(view: View, number: int) -> Iterator[Text]:
    """The public part of a view: it shows no card."""
    names = [printable(name) for name in view.names or ()]
    width = min(max(map(cell_len, ["Player", *names])), _WIDEST_NAME)
    digits = max(len(str(max(view.stacks) + view.pot)), 5)
    if view.phase == "over":
        yield Text(f"Hand {number} is over", style="bold")
    else:
        stage = (_DRAWS if view.phase == "drawing" else _ROUNDS)[view.round]
        yield Text(f"Hand {number}, {stage}. Pot: {view.pot}", style="bold")
    yield Text()
    chips = f"{'Stack':>{digits}}  {'Bet':>{digits}}"
    yield Text(f"  {'Player':<{width}}      {chips}  {'Drew':<11}  Last move", style="dim")
    small, big = blind_seats(len(names))
    marks = {small: "SB", big: "BB", len(names) - 1: "BTN"}
    for seat, name in enumerate(names):
        own = [action for action in view.actions if action.seat == seat]
        drew = " ".join(f"{a.amount or 'pat':<3}" for a in own if a.kind == "draw")
        last = _move(own[-1]) if own else ""
        if not view.stacks[seat] and view.phase != "over":
            last += ", all in"
        yield Text(
            f"{'>' if seat == view.actor else ' '} {set_cell_size(name, width)} "
            f"{marks.get(seat, ''):<3}  {view.stacks[seat]:>{digits}}  "
            f"{view.bets[seat] or '':>{digits}}  {drew:<11}  {last}".rstrip(),
            style="dim" if view.folded[seat] else "bold" if seat == view.actor else "",
        )
    yield Text()


def _move(action: Action) -> str:
    if action.kind != "draw":
        return _VERBS[action.kind].format(action.amount)
    return f"draws {action.amount}" if action.amount else "stands pat"


def in_order(cards: Sequence[Card]) -> list[Card]:
    """From low to high, as they are shown and numbered."""
    return sorted(cards, key=lambda card: (LOW_TO_HIGH.index(str(card)[0]), card))


def own_lines(view: View, name: str) -> Iterator[Text]:
    """A player's cards with their places, and which of them play."""
    hand = evaluate(in_order(view.cards))
    cards = Text("   ").join(cards_text([card], dim=hand.dropped) for card in hand.cards)
    yield Text(f"{printable(name)}, your cards:")
    yield Text("  ").append(cards)
    yield Text("  1    2    3    4", style="dim")
    kind = "a badugi" if hand.size == 4 else count_of(hand.size, "card")
    plays = Text("You play ").append(hand.label, style="bold").append(f", {kind}: ")
    plays.append(cards_text(hand.playing))
    if hand.dropped:
        plays.append(". Not playing: ").append(cards_text(hand.dropped, dim=hand.dropped))
    yield plays
    if view.discards:
        yield Text("You have discarded ").append(cards_text(view.discards, dim=view.discards))
    yield Text()


def choices(view: View) -> str:
    """Such as `[f]old, [c]all 10 or [r]aise to 20?`."""
    amounts = {"call": f" {view.to_call}", "bet": f" {view.raise_to}"}
    amounts["raise"] = f" to {view.raise_to}"
    *first, last = (f"[{a[0]}]{a[1:]}{amounts.get(a, '')}" for a in view.legal_actions)
    return f"{', '.join(first)} or {last}?"


def result_lines(game: Game) -> Iterator[Text]:
    """The hands shown, who wins each pot and why, and what each player gained."""
    names = [printable(name) for name in game._names or ()]
    shown = {seat: evaluate(in_order(hand.cards)) for seat, hand in game._shown.items()}
    for seat, hand in shown.items():
        yield Text(f"{names[seat]}: ").append(hand_text(hand))
    if not shown:
        winner = names[game.view(0).folded.index(False)]
        yield Text(
            f"{winner} wins the pot of {game._betting.pot}: nobody else is left.", style="bold"
        )
    for place, (pot, shares) in enumerate(game._awards):
        winners = " and ".join(names[seat] for seat in shares)
        prize = f"{pot_name(place, len(game._awards))} of {pot.amount}"
        if len(pot.seats) == 1:
            yield Text(f"{winners} wins {prize}: nobody else is left in it.", style="bold")
            continue
        best = shown[next(iter(shares))]
        if len(shares) == 1:
            yield Text(f"{winners} wins {prize} with {best.label}.", style="bold")
        else:
            parts = " and ".join(map(str, shares.values()))
            yield Text(
                f"{winners} tie with {best.label}, and share {prize}: {parts}.", style="bold"
            )
        for seat in pot.seats:
            if seat not in shares:
                loser = f"{names[seat]}'s {shown[seat].label}"
                yield Text(
                    f"  {best.label} beats {loser}, because {why_it_wins(best, shown[seat])}."
                )
    gains = zip(names, game.payoffs or (), strict=True)
    yield Text(", ".join(f"{name} {gain:+}" for name, gain in gains if gain) or "Nobody gains.")

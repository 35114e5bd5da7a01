"""What the players see: the table, their own cards, and how a hand ended."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from ..._sitting.telling import move, stage, verdicts
from ..._web.wording import english
from ...errors import count_of, printable
from ...game.betting import blind_seats
from ...game.record import HandRecord
from ...game.view import View
from ...hands import evaluate, in_order
from ..hand_view import hand_text
from ..terminal import cards_text


def table_lines(view: View, number: int) -> Iterator[RenderableType]:
    """The public part of a view: it shows no card."""
    now = " is over" if view.phase == "over" else f", {english(stage(view))}. Pot: {view.pot}"
    yield Text(f"Hand {number}{now}\n", style="bold")
    player = Column("Player", max_width=20, no_wrap=True)
    chips = [Column(heading, justify="right", no_wrap=True) for heading in ("Stack", "Bet")]
    table = Table("", player, "", *chips, "Drew", "Last move", box=None, header_style="dim")
    small, big = blind_seats(len(view.stacks))
    marks = {small: "SB", big: "BB", len(view.stacks) - 1: "BTN"}
    for seat, name in enumerate(view.names or ()):
        own = [action for action in view.actions if action.seat == seat]
        all_in = not view.stacks[seat] and view.phase != "over"
        table.add_row(
            ">" if seat == view.actor else "",
            printable(name),
            marks.get(seat, ""),
            str(view.stacks[seat]),
            str(view.bets[seat] or ""),
            " ".join(f"{a.amount or 'pat':<3}" for a in own if a.kind == "draw"),
            (english(move(own[-1])) if own else "") + ", all in" * all_in,
            style="dim" if view.folded[seat] else "bold" if seat == view.actor else "",
        )
    yield table
    yield Text()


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


def result_lines(record: HandRecord) -> Iterator[Text]:
    """The hands shown, who wins each pot and why, and what each player gained."""
    names = [printable(name) for name in record.names or ()]
    for seat, hand in record.showdown.items():
        yield Text(f"{names[seat]}: ").append(hand_text(evaluate(in_order(hand.cards))))
    for verdict, reasons in verdicts(record, names):
        yield Text(english(verdict), style="bold")
        yield from [Text(f"  {english(reason)}") for reason in reasons]
    gains = zip(names, record.payoffs, strict=True)
    yield Text(", ".join(f"{name} {gain:+}" for name, gain in gains if gain) or "Nobody gains.")

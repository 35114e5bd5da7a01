"""`--hints`: what each of a player's moves cost, in words, and their score."""

from collections.abc import Sequence

from rich.text import Text

from ..._sitting.hints import Score, hint, verdict
from ..._sitting.telling import stage
from ..._web.wording import english
from ...cards import Card
from ...errors import count_of
from ...game.view import View
from ...review.prices import NOTES, Move, Price
from ..terminal import cards_text


class Hints:
    """The hints of one sitting."""

    def __init__(self) -> None:
        self._score = Score()

    def after(self, view: View, move: str | Sequence[Card]) -> Text:
        """The view is the one in which the move, an action or some discards, was made."""
        price = hint(view, move)
        self._score.add(price)
        when, held = english(stage(view)).capitalize(), cards_text(price.decision.cards)
        said = Text.assemble(f"{when}, with ", held, ". You: ", _named(price.decision.played))
        said = Text.assemble(said, ".\n  ", _verdict(price))
        for small_print in _small_print(price):
            said.append(f"\n  {small_print}", "dim")
        return said

    def score(self) -> Text:
        score = self._score
        if score.percent is None:
            return Text("No score: none of your moves could be priced.")
        tally = f"{count_of(score.mistakes, 'mistake')} in {count_of(score.priced, 'priced move')}"
        cost = f", which cost {score.lost:.2f} big blinds" if score.mistakes else ""
        return Text.assemble((f"Score: {score.percent}%.", "bold"), f" {tally}{cost}.")


def _verdict(price: Price) -> Text:
    if price.best is None:
        return Text("No verdict.", "dim")
    if verdict(price) == "best":
        return Text("Best.", "green")
    if price.by == "solver":
        loss = f"{price.loss:.2f} ± {price.error:.2f} big blinds"
    else:
        loss = f"{price.loss:.1%} ± {price.error:.1%} of the pot"
    better = _named(price.best), f", by {loss}."
    if price.mistake:
        return Text.assemble(("Mistake.", "red"), " Better: ", *better)
    return Text.assemble(("No clear mistake.", "green"), " Perhaps better: ", *better)


def _small_print(price: Price) -> list[str]:
    lines = [NOTES[note] for note in price.notes]
    if price.against:
        ranges = " and ".join(f'"{text}"' for _, text in price.against)
        lines.append(f"This is by showdown odds, with no betting, against {ranges}.")
    return lines


def _named(move: Move) -> Text:
    return Text.assemble("throw ", cards_text(move.discard)) if move.discard else Text(str(move))

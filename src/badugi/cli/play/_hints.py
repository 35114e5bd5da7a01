"""`--hints`: a player's move, beside what the solution does with the same cards."""

from collections.abc import Sequence

from rich.text import Text

from ..._sitting.telling import in_order, stage
from ..._web.wording import english
from ...bots.solved_play import is_solved, solved_turn
from ...cards import Card
from ...errors import BadugiError
from ...game.arguments import Stakes
from ...game.view import View
from ...hands import evaluate
from ...solver import Choice, opening_book
from ...solver.recommendation import Reason, Recommendation, recommend
from ..terminal import cards_text

_OFTEN, _SOMETIMES = 0.25, 0.05
_AS_GOOD = 0.02  # small bets: how far below the best a move may be worth, and still be good
_CAUSES = {
    Reason.DRAW_NOT_TRIED: "It did not try the draw that this hand needs",
    Reason.UNPLAYED_LINE: "It never plays this line",
    Reason.UNEXPECTED_HAND: "It seldom gets here with this hand",
}


def check_hints(heads_up_practice: bool, stakes: Stakes) -> None:
    if not heads_up_practice:
        raise BadugiError("--hints is for one player against the computer: play --practice --hints")
    if not is_solved(stakes):
        raise BadugiError(
            "--hints needs the stakes that were solved: blinds of half a small bet and a small "
            "bet, a big bet of twice that, no ante and a cap of 4. --small-bet alone keeps them"
        )


def hint(view: View, move: str | Sequence[Card]) -> Text:
    """The view is the one in which the move, an action or some discards, was made."""
    held = cards_text(in_order(view.cards))
    when = english(stage(view)).capitalize()
    said = Text.assemble(f"{when}, with ", held, ". You: ", _named(move), ".\n")
    if (node := solved_turn(view)) is None:
        return said.append("  The solution does not cover a player who runs out of chips.", "dim")
    advice = recommend(opening_book(), node.line, evaluate(view.cards))
    if advice.best is None:
        mix = [_named(_move_of(play)).append(f" {play.chance:.0%}") for play in advice.plays]
        answer = Text(", ").join(mix)
    else:
        answer = _named(_move_of(advice.best))
    said = Text.assemble(said, "  The solution: ", answer, ". ", _verdict(view, move, advice))
    if advice.reason is not None:
        meaning = "a rough guide" if advice.best is None else "the move of most value"
        said.append(f"\n  {_CAUSES[advice.reason]}, so that is {meaning}.", "dim")
    return said


def _verdict(view: View, move: str | Sequence[Card], advice: Recommendation) -> tuple[str, str]:
    """Some words, and their style."""
    made = [c for c in advice.choices if _effect(view, _move_of(c)) == _effect(view, move)]
    best = advice.best
    if best is not None and any(choice.value >= best.value - _AS_GOOD for choice in made):
        return "Good.", "green"
    if any(not choice.tried for choice in made):
        return "It did not try a draw of so many here.", "dim"
    chance = sum(choice.chance for choice in made) if best is None else 0
    if chance >= _OFTEN:
        return "Good.", "green"
    if chance >= _SOMETIMES:
        return "Now and then.", "yellow"
    return "Not its play.", "red"


def _move_of(choice: Choice) -> str | Sequence[Card]:
    return choice.action if isinstance(choice.action, str) else choice.discard


def _named(move: str | Sequence[Card]) -> Text:
    if isinstance(move, str):
        return Text(move)
    return Text.assemble("throw ", cards_text(in_order(move))) if move else Text("stand pat")


def _effect(view: View, move: str | Sequence[Card]) -> object:
    """Draws are the same move if they take as many cards, and what they keep plays alike."""
    if isinstance(move, str):
        return move
    kept = [card for card in view.cards if card not in move]
    return len(kept), kept and evaluate(kept).rank

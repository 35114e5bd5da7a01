"""What one seat may know."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias, cast

from ..cards import Card
from ..hands import Hand
from .arguments import Stakes
from .betting import Phase

ActionName: TypeAlias = Literal["fold", "check", "call", "bet", "raise", "draw"]
"""What `Game.legal_actions` lists and `Game.act` takes, for type hints."""

# Every view that a game gives has stakes, so users' type checkers need not ask about None.
_NO_STAKES = cast(Stakes, None)


@dataclass(frozen=True, slots=True)
class Action:
    """One thing that the whole table saw, as `View.actions` lists it.

    Attributes
    ----------
    round : int
        From 0 to 3. A draw has the number of the betting round that follows it.
    seat : int
        Who did it.
    kind : str
        "ante", "blind", "fold", "check", "call", "bet", "raise" or "draw".
    amount : int
        The chips posted or called, the level that a bet or raise made, or the cards drawn.

    Examples
    --------
    >>> from badugi.game import Game
    >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
    >>> game.view(0).actions[0]
    Action(round=0, seat=1, kind='blind', amount=5)
    """

    round: int
    seat: int
    kind: str
    amount: int


@dataclass(frozen=True, slots=True)
class View:
    """What one seat may know, from `Game.view`. It is a snapshot, with no link to the game.

    Attributes
    ----------
    seat : int
        The seat whose view it is.
    cards, discards : tuple of Card
        Its cards, and all that it has discarded in this hand.
    names : tuple of str, or None
        As given to the game.
    phase : {"betting", "drawing", "over"}
        The kind of turn.
    round : int
        From 0 to 3. A draw has the number of the betting round that follows it.
    actor : int or None
        The seat whose turn it is, or None when the hand is over.
    legal_actions : tuple of str
        This seat's choices: none unless it has the turn.
    to_call : int
        What a call would cost this seat, or 0 if it may not call.
    raise_to : int or None
        The level that its bet or raise would make, if it may make one.
    pot : int
        The chips in the middle, with this round's bets. It is 0 once they are paid out.
    stacks, bets : tuple of int
        Each seat's chips, and its bet in this round.
    folded : tuple of bool
        Whether each seat has folded.
    actions : tuple of Action
        All that has happened.
    payoffs : tuple of int, or None
        Each seat's gain or loss, once the hand is over.
    showdown : dict of int to Hand, or None
        The hands shown, by seat, once the hand is over. It is empty if all but one folded.
    stakes : Stakes
        The blinds and bets. It is None in a view that was built or pickled without them.
    draws : tuple
        For each of this seat's draws so far, a pair: the cards thrown and the cards received.
        It is empty in a view that was built or pickled without them. `==` leaves out `draws`
        and `stakes`.

    Examples
    --------
    >>> from badugi.game import Game
    >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
    >>> view = game.view(game.actor)
    >>> game.act(view.legal_actions[-1])
    >>> view.bets, game.view(0).bets
    ((10, 5), (10, 20))
    """

    seat: int
    cards: tuple[Card, ...]
    discards: tuple[Card, ...]
    names: tuple[str, ...] | None
    phase: Phase
    round: int
    actor: int | None
    legal_actions: tuple[ActionName, ...]
    to_call: int
    raise_to: int | None
    pot: int
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    folded: tuple[bool, ...]
    actions: tuple[Action, ...]
    payoffs: tuple[int, ...] | None
    showdown: dict[int, Hand] | None
    # Not compared, so that a view that was stored without them equals a new one of its turn.
    stakes: Stakes = field(default=_NO_STAKES, compare=False)
    draws: tuple[tuple[tuple[Card, ...], tuple[Card, ...]], ...] = field(default=(), compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Give the view as plain data, for JSON.

        Returns
        -------
        dict
            A key for each attribute. Cards are text, and so are the seats of `showdown`. Each
            shown hand has `cards`, `playing`, `label` and `rank`. `stakes` is a dict too.

        Examples
        --------
        >>> from badugi.game import Game
        >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
        >>> game.view(0).to_dict()["cards"]
        ['Ah', '2c', '9d', 'Jh']
        """
        return {each.name: _plain(getattr(self, each.name)) for each in fields(self)}


def _unpickle(view: View, values: list[Any]) -> None:
    """A pickle lists the fields in order. An old one stops short of `stakes` and `draws`."""
    View.__init__(view, *values)


# Set here, because before Python 3.11.4 `dataclass` replaces the method of a frozen class.
View.__setstate__ = _unpickle  # type: ignore[attr-defined]


def _plain(value: Any) -> Any:
    match value:
        case Card():
            return str(value)
        case Stakes():
            return value._asdict()
        case tuple():
            return [_plain(item) for item in value]
        case dict():
            return {str(seat): _plain(hand) for seat, hand in value.items()}
        case Action():
            return {name: getattr(value, name) for name in ("round", "seat", "kind", "amount")}
        case Hand():
            names = "cards", "playing", "label", "rank"
            return {name: _plain(getattr(value, name)) for name in names}
    return value

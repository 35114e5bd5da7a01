"""A bot at a `Game`: what it sees, its move, and its seat among people."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.game.tables import MOST_BETS
from ..cards import Card
from ..errors import BadugiError
from ..game.arguments import Stakes
from ..game.betting import MOST_SEATS
from ..game.hand import Game
from ..game.view import ActionName, View
from ._observing import Turn, as_arrays, discards_of
from ._simple import uniform
from ._solved import solved
from .asking import Bot, BotError, ask, bot_name

Move: TypeAlias = ActionName | tuple[Card, ...]  # an action, or the cards to throw
_MAKERS: tuple[object, ...] = solved, uniform


def observe(view: View) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """Show a turn of `Game` as `Tables` would show it.

    An observation has no chips. A player who is all in is shown to check or call at every turn,
    and a short bet or raise is shown as a full one, or past the cap as a call. A raise that the
    stacks do not allow is not legal.

    Parameters
    ----------
    view : View
        The view of the seat whose turn it is.

    Returns
    -------
    observation : numpy.ndarray of uint8
        Shape (features,): a row of `Tables.observe`, for the same seats and cap.
    legal : numpy.ndarray of bool
        Shape (19,): a row of `Tables.legal`.

    Raises
    ------
    BadugiError
        If it is not that seat's turn, or the stakes are not those of `Tables` in some chips:
        blinds of 0.5 and 1, bets of 1 and 2, no ante, and a cap of at most 100.
    TypeError
        If `view` is not a `View`.

    Examples
    --------
    >>> from badugi import bots
    >>> from badugi.game import Game
    >>> game = Game([100, 100], blinds=(5, 10), small_bet=10)
    >>> observation, legal = bots.observe(game.view(game.actor))
    >>> observation.shape, legal.nonzero()[0].tolist()
    ((523,), [0, 1, 2])
    """
    if not isinstance(view, View):
        raise TypeError(f"view must be a View, from Game.view, not {type(view).__name__}")
    if view.actor is None:
        raise BadugiError("the hand is over, so there is no turn to show")
    if view.actor != view.seat:
        raise BadugiError(f"this is the view of seat {view.seat}, and seat {view.actor} is to act")
    if view.stakes is None:
        raise BadugiError("this view has no stakes: take a new one with Game.view")
    check_stakes(view.stakes)
    turn = Turn(
        players=len(view.stacks),
        cap=view.stakes.cap,
        seat=view.seat,
        round=view.round,
        cards=view.cards,
        draws=view.draws,
        actions=view.actions,
        drawing=view.phase == "drawing",
        faces_bet="call" in view.legal_actions,
        may_raise=view.raise_to is not None,
    )
    observations, legal = as_arrays(turn)
    return observations[0], legal[0]


def play(bot: Bot, game: Game) -> None:
    """Let a bot take the actor's turn. It is given what `observe` shows, as a batch of one.

    Parameters
    ----------
    bot : Bot
        A function from observations and legal actions to actions.
    game : Game
        A hand that is not over, at stakes that `observe` takes.

    Raises
    ------
    BadugiError
        If the hand is over, a bot cannot see its stakes, the bot's attribute `players` or `cap`
        is not the game's, or the bot raises or gives no legal action. The game is then as it was.
    TypeError
        If `bot` cannot be called, or `game` is not a `Game`.

    Examples
    --------
    >>> from badugi import bots
    >>> from badugi.game import Game
    >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
    >>> while game.phase != "over":
    ...     bots.play(bots.caller, game)
    >>> sorted(game.payoffs)
    [-10, 10]
    """
    if not callable(bot):
        raise TypeError(f"bot must be a function, not {type(bot).__name__}")
    check_is_made(bot)
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, not {type(game).__name__}")
    if game.actor is None:
        raise BadugiError("the hand is over, so there is no turn to take")
    make_move(game, move_of(bot, game.view(game.actor)))


def move_of(bot: Bot, view: View) -> Move:
    """The legal move that a bot chooses, or else a `BotError`."""
    observation, legal = observe(view)
    if fault := _misfit(bot, len(view.stacks), view.stakes.cap):
        error = BotError(f"the bot {bot_name(bot)} {fault}")
        error.fault = fault
        raise error
    action = int(ask(bot, bot_name(bot), observation[None], legal[None])[0])
    if view.phase == "drawing":
        return discards_of(action, view.cards)
    return view.legal_actions[action]  # fold, check or call, bet or raise: the order of `Tables`


def make_move(game: Game, move: Move) -> None:
    if isinstance(move, str):
        game.act(move)
    else:
        game.draw(move)


def check_stakes(stakes: Stakes) -> None:
    """An observation has no chips, so a bot would take other stakes for those of `Tables`."""
    small_blind, big_blind, small_bet, big_bet, ante, cap = stakes
    if ante:
        cause = f"there is an ante of {ante}"
    elif 2 * small_blind != big_blind:
        cause = f"the small blind, {small_blind}, is not half the big blind, {big_blind}"
    elif small_bet != big_blind:
        cause = f"the small bet, {small_bet}, is not the big blind, {big_blind}"
    elif big_bet != 2 * small_bet:
        cause = f"the big bet, {big_bet}, is not twice the small bet, {small_bet}"
    elif cap > MOST_BETS:
        cause = f"the cap, {cap}, is above {MOST_BETS}"
    else:
        return
    raise BadugiError(
        f"a bot cannot see these stakes: {cause}. It knows blinds of 5 and 10 with bets of 10 "
        f"and 20, or any in that proportion, with no ante and a cap of at most {MOST_BETS}"
    )


def check_is_made(bot: Bot) -> None:
    """`caller` is a bot, so it is easy to take the two functions that make bots for bots too."""
    if any(bot is maker for maker in _MAKERS):
        raise BadugiError(f"bots.{bot_name(bot)} makes a bot. Call it: bots.{bot_name(bot)}()")


def check_table(bot: Bot, name: str, players: int | None, cap: int) -> None:
    """Refuse a table that the bot says it is not for. `players` is None where they come and go."""
    check_is_made(bot)
    if fault := _misfit(bot, players, cap):
        raise BadugiError(f"the bot {name} {fault}")


def _misfit(bot: Bot, players: int | None, cap: int) -> str | None:
    own_players, own_cap = _declared(bot, "players"), _declared(bot, "cap")
    if own_players and players and own_players != players:
        return f"is for {own_players} players, not {players}"
    if own_cap and own_cap != cap:
        return f"is for a cap of {own_cap}, not {cap}"
    return None


def _declared(bot: Bot, attribute: str) -> int | None:
    number = getattr(bot, attribute, None)
    return int(number) if isinstance(number, Integral) else None


class NoMove(BadugiError):
    """A computer player chose no move. Neither the message nor `kind` names a card."""

    kind = ""  # of the error, such as "KeyError"
    details = ""  # for the bot's author. They name its cards, so they must wait for the hand to end


@dataclass(frozen=True)
class Opponent:
    """A computer player at a table of people."""

    name: str  # at the table, with its mark
    strategy: Callable[[View], Move]
    most_seats: int = MOST_SEATS
    fewest_seats: int = 2

    @classmethod
    def of_bot(cls, name: str, bot: Bot) -> Opponent:
        if players := _declared(bot, "players"):
            return cls(name, partial(move_of, bot), min(players, MOST_SEATS), players)
        return cls(name, partial(move_of, bot))

    def choose(self, view: View) -> Move:
        """A legal move, or else `NoMove`."""
        try:
            return self.strategy(view)
        except BotError as error:
            no_move = NoMove(f"{self.name} {error.fault}")
            no_move.kind, no_move.details = type(error.__cause__ or error).__name__, str(error)
        except Exception as error:
            no_move = NoMove(f"{self.name} raised {type(error).__name__}")
            no_move.kind, no_move.details = type(error).__name__, f"{no_move}: {error}"
        raise no_move  # out here, so that no traceback shows the error that names the cards


def passive_move(view: View) -> Move:
    """What is played for a seat that chooses nothing: it costs no more chips."""
    if view.phase == "drawing":
        return ()
    return "check" if "check" in view.legal_actions else "fold"

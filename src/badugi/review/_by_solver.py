"""The price of a heads-up decision at the solved stakes: the value lost against the best move."""

from __future__ import annotations

from operator import sub
from typing import NamedTuple

from ..cards import Card, mask_of
from ..errors import BadugiError
from ..game.dealing import HAND_SIZE
from ..hands import evaluate
from ..solver import opening_book
from ..solver.book_values import BookTurn, Values
from ..solver.deck import BADUGIS, RANKS
from ..solver.node import discards
from ..solver.rules import WHOLE_HAND, Action, Line, Position
from ..solver.solution import spot_of
from ._decisions import Decision, Move, throwing
from ._price import Price

_BUTTON = 1

# The parts of the error, in big blinds. `bench/prices.py` puts them to the test.
_ERROR_BY_ROUND = (0.1, 0.2, 0.15, 0.05)  # by the draws that are over
_OF_THE_CARDS_SEEN = 0.3  # of what they change, before the last round
_OF_THE_LOSS = 0.03  # before the last round: the estimate is less sure in a large pot
_OF_THE_ROUGHNESS = 4  # times what the book's own moves lose at the turn
_ROUGH = 0.25  # for each note that calls the price rough
_NOTHING = 0.005  # a smaller gain rounds to none
_SELDOM = 0.01  # the book does not make a move that it makes less often than this


class Solved(NamedTuple):
    """Where a decision is in the opening book."""

    line: Line
    position: Position
    notes: tuple[str, ...]


class _Candidate(NamedTuple):
    """A move that the player had."""

    move: Move
    values: Values
    chance: float  # that the book makes it with a hand of this rank
    tried: bool  # whether the solver considered it


def locate(decision: Decision) -> Solved | str:
    """A decision's turn in the book, or the note that says why the book does not cover it."""
    if len(decision.starting_stacks) != 2:
        return "not_heads_up"
    spot, stakes = spot_of(opening_book()), decision.stakes
    bet = stakes.small_bet
    halves = bet / 2, bet // 2  # in whole chips, half of an odd bet is rounded down
    is_half = bool(stakes.small_blind) and stakes.small_blind in halves
    same_bets = (stakes.big_blind, stakes.big_bet, stakes.ante) == (bet, 2 * bet, 0)
    if not (is_half and same_bets and stakes.cap in (spot.cap, None)):
        return "other_stakes"
    stack = float(min(decision.starting_stacks)) / float(bet)
    if stack <= 1:  # a blind may be all in, or short
        return "all_in"
    found = _line_of(decision)
    if found is None:
        return "other_rules" if stack >= _most_to_pay(spot.start) else "all_in"
    line, here = found
    if stack < _usual_to_pay(here):
        return "all_in"
    notes = ["cap_assumed"] if stakes.cap is None else []
    if stack < _most_to_pay(here):
        notes.append("short_stacks")
    return Solved(line, here, tuple(notes))


def _line_of(decision: Decision) -> tuple[Line, Position] | None:
    """The moves so far and the turn that they lead to, if the book's rules allow them all."""
    spot, stakes = spot_of(opening_book()), decision.stakes
    blinds = {(action.seat, action.kind, action.amount) for action in decision.actions[:2]}
    if blinds != {(_BUTTON, "blind", stakes.small_blind), (0, "blind", stakes.big_blind)}:
        return None
    line: Line = ()
    here = spot.start
    try:
        for action in decision.actions[2:]:
            given = int(action.amount) if action.kind == "draw" else action.kind
            move = spot.read_action(line, here, given)
            level = (max(here.bets) + 1) * spot.bet_sizes[here.round]
            is_whole = (
                move not in ("bet", "raise") or action.amount == int(level) * stakes.small_bet
            )
            if action.seat != here.actor or not is_whole:
                return None
            line, here = (*line, move), spot.after(here, move)
        if decision.played.kind != "fold":  # the book never folds where it may check
            spot.read_action(line, here, _action_of(decision.played))
    except BadugiError:
        return None
    return (line, here) if here.actor == decision.seat else None


def _usual_to_pay(here: Position) -> float:
    """A player's part of the pot, after one more raise in this round and one bet in each later."""
    spot = spot_of(opening_book())
    level = 0 if here.drawing else min(max(here.bets) + 1, spot.cap)
    return here.stake + level * spot.bet_sizes[here.round] + sum(spot.bet_sizes[here.round + 1 :])


def _most_to_pay(here: Position) -> float:
    """A player's part of the pot, if every round from here on is capped."""
    spot = spot_of(opening_book())
    first = here.round + 1 if here.drawing else here.round
    return here.stake + spot.cap * sum(spot.bet_sizes[first:])


def has_solved_keep(decision: Decision) -> bool:
    """Whether the solver can value the move. It cannot draw to cards that do not all play."""
    kept = _kept(decision, decision.played)
    return len(kept) in (0, HAND_SIZE) or evaluate(kept).size == len(kept)


def price_by_solver(decision: Decision, solved: Solved, book: BookTurn) -> Price:
    """For a decision whose cards are all known. `book` is the first turn of the hand."""
    turn = book.after(solved.line)
    played, *others = _candidates(decision, solved, turn)
    better = [other for other in others if other.values.seen >= played.values.seen + _NOTHING]
    prices = [_beside(other, played, decision, solved, turn) for other in better or [played]]
    # A gain that is in doubt must not hide a smaller one that is clear.
    return max(prices, key=lambda price: (price.mistake, price.loss))


def _beside(
    other: _Candidate, played: _Candidate, decision: Decision, solved: Solved, turn: BookTurn
) -> Price:
    """The price of the move that was played, if `other` is taken as the best."""
    losses = Values(*map(sub, other.values, played.values))
    rough = ["unplayed_line"] if turn.unplayed else []
    if not (other.tried and played.tried):
        rough.append("untried_draw")
    notes = (*solved.notes, *rough)

    error = _error(other, played, losses, solved.position.round)
    error += _ROUGH * (len(rough) + ("short_stacks" in notes))
    error += _OF_THE_ROUGHNESS * turn.roughness * _rests_on_the_opponent(decision, other.move)
    return Price(decision, "solver", other.move, losses.seen, error, notes=notes)


def _error(other: _Candidate, played: _Candidate, losses: Values, draws_done: int) -> float:
    """The part of the error that comes from the two moves, and from what is left of the hand."""
    is_exact = draws_done == WHOLE_HAND
    from_the_cards_seen = losses.seen - losses.by_rank
    from_the_guessed_range = losses.seen - losses.straying

    error = _ERROR_BY_ROUND[draws_done] + max(0.0, from_the_guessed_range)
    if played.chance >= _SELDOM:
        # The book makes this move too. The cards seen count against it only if the opponent bluffs
        # with the very hands that the book does, so that part of the loss is never a mistake.
        error += max(0.0, from_the_cards_seen)
    elif not is_exact:
        error += _OF_THE_CARDS_SEEN * abs(from_the_cards_seen)
    if not is_exact and other is not played:
        error += _OF_THE_LOSS * losses.seen
        if other.chance < _SELDOM:
            error += _ROUGH  # its value rests on later play that the book has never had to make
    return error


def _rests_on_the_opponent(decision: Decision, better: Move) -> float:
    """From 0 to 1, how far a loss depends on how the opponent plays.

    It is wrong against anyone to fold or break the best hand, or to call at the end with the worst.
    """
    played, rank = decision.played, evaluate(decision.cards).rank
    if played.kind == "fold" or played.cards:
        return min(1.0, (rank - 1) / BADUGIS)
    if (played.kind, better.kind, decision.round) == ("call", "fold", WHOLE_HAND):
        return min(1.0, (RANKS - rank) / (RANKS - BADUGIS))
    return 1.0


def _candidates(decision: Decision, solved: Solved, turn: BookTurn) -> list[_Candidate]:
    """The move that was played, and then each of the book's."""
    hand, seen = evaluate(decision.cards), mask_of(decision.cards + decision.seen)
    by_action = {}
    for action, values in turn.values(hand, seen).items():
        move = Move(action) if isinstance(action, str) else throwing(discards(hand, action))
        values = _adjusted(decision, solved, move, values)
        chance = turn.chance(hand, action)
        by_action[action] = _Candidate(move, values, chance, action in turn.tried)

    move = decision.played
    if move.kind == "fold" and "fold" not in by_action:
        return [_Candidate(move, Values(0.0, 0.0, 0.0), 0.0, True), *by_action.values()]
    played = by_action[spot_of(opening_book()).read_action((), solved.position, _action_of(move))]
    if move.discard != played.move.discard:
        # The book keeps the lowest cards that play. Another keep is valued as a hand of its own.
        kept, usual = evaluate(_kept(decision, move)), evaluate(_kept(decision, played.move))
        values = _adjusted(decision, solved, move, turn.values(kept, seen)[move.cards])
        chance = played.chance if kept.rank == usual.rank else 0.0
        played = played._replace(values=values, chance=chance)
    return [played._replace(move=move), *by_action.values()]


def _kept(decision: Decision, move: Move) -> list[Card]:
    return [card for card in decision.cards if card not in move.discard]


def _adjusted(decision: Decision, solved: Solved, move: Move, values: Values) -> Values:
    """A move's values, with what the book's tables do not know."""
    if move.kind in ("check", "draw"):  # these are free, and the player can fold later
        return Values(*(max(value, 0.0) for value in values))
    if move.kind != "fold" and not solved.line:  # a small blind that was rounded down owes more
        owed = 0.5 - float(decision.stakes.small_blind or 0) / float(decision.stakes.big_blind)
        return Values(*(value - owed for value in values))
    return values


def _action_of(move: Move) -> Action:
    return move.cards if move.kind == "draw" else move.kind

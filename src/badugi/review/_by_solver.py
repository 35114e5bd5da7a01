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
from ..solver.node import discards
from ..solver.rules import WHOLE_HAND, Action, Line, Position
from ..solver.solution import spot_of
from ._decisions import Decision, Move, throwing
from ._price import Price

_BUTTON = 1

# The parts of the error, in big blinds. `bench/prices.py` puts them to the test.
_ERROR_BY_ROUND = (0.1, 0.2, 0.15, 0.05)  # by the draws that are over
_OF_THE_CARDS_SEEN = 0.3  # of what they change, before the last round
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
    # Whole chips cannot halve an odd bet.
    is_half = stakes.small_blind and stakes.small_blind in (bet / 2, bet // 2)
    same_bets = (stakes.big_blind, stakes.big_bet, stakes.ante) == (bet, 2 * bet, 0)
    if not (is_half and same_bets and stakes.cap in (spot.cap, None)):
        return "other_stakes"
    stack = float(min(decision.starting_stacks)) / float(bet)
    if stack <= 1:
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
    best = max(others, key=lambda other: other.values.seen)
    if best.values.seen < played.values.seen + _NOTHING:
        best = played
    losses = Values(*map(sub, best.values, played.values))
    rough = ["unplayed_line"] if turn.unplayed else []
    if not (best.tried and played.tried):
        rough.append("untried_draw")
    notes = (*solved.notes, *rough)

    is_exact = solved.position.round == WHOLE_HAND
    error = _ERROR_BY_ROUND[solved.position.round] + _OF_THE_ROUGHNESS * turn.roughness
    error += _ROUGH * (len(rough) + ("short_stacks" in notes))
    error += max(0.0, losses.seen - losses.straying)
    if played.chance >= _SELDOM:
        # The book makes this move too. What the cards seen take from it, they take only against
        # the very hands that the book bets and calls with, and other good play has others.
        error += max(0.0, losses.seen - losses.by_rank)
    elif not is_exact:
        error += _OF_THE_CARDS_SEEN * abs(losses.seen - losses.by_rank)
    if best is not played and best.chance < _SELDOM and not is_exact:
        error += _ROUGH  # its value rests on later play that the book has never had to make
    return Price(decision, "solver", best.move, losses.seen, error, notes=notes)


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
        # The book keeps the lowest cards that play. Any others that play are some other hand.
        kept, usual = (evaluate(_kept(decision, each)) for each in (move, played.move))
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

from itertools import permutations

from badugi import evaluate
from badugi._sitting.telling import verdicts
from badugi._web.wording import english
from badugi.game import Game
from badugi.game.record import hand_record
from badugi.hands import why_it_wins
from support.games import check_down


def told(stacks, *hands):
    """The verdicts on these hands, each followed by its reasons."""
    record = hand_record(check_down(Game(stacks, blinds=(5, 10), small_bet=10, seed=1)))
    shown = dict(enumerate(map(evaluate, hands)))
    awards = []
    for award in record.awards:
        best = min(shown[seat].rank for seat in award.seats)
        winners = [seat for seat in award.seats if shown[seat].rank == best]
        awards.append(award._replace(shares=dict.fromkeys(winners, award.amount // len(winners))))
    said = verdicts(record._replace(showdown=shown, awards=awards), "ABCD")
    return [english(message) for verdict, reasons in said for message in (verdict, *reasons)]


def test_each_reason_is_the_one_that_the_showdown_command_gives():
    hands = "As 2h 3d Tc, As 2h 4d Tc, As 3h 4d Tc, 2s 3h 4d Tc, As 2h 3d Kc, As 2h 3d 3c"
    hands += ", As 2h 2d 2c, As 2s 3s 4s"
    for one, other in permutations(hands.split(", "), 2):
        if evaluate(one).rank < evaluate(other).rank:
            why = why_it_wins(evaluate(one), evaluate(other))
            assert told([50, 50], one, other)[1].endswith(f", because {why}.")


def test_side_pots_and_ties_are_named():
    low, high = "As 2h 3d 4c", "As 2h 3d Kc"
    assert told([2, 6, 50, 50], low, high, high, high)[::4] == [
        "A wins the main pot of 8 with 4-3-2-A.",
        "B and C and D tie with K-3-2-A, and share side pot 1 of 12: 4 and 4 and 4.",
    ]

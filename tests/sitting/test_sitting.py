from hypothesis import given, settings
from hypothesis import strategies as st

from badugi._sitting.sitting import Sitting
from badugi.game.arguments import Stakes
from support.games import check_down, deck_with, play


def seated(**stacks):
    sitting = Sitting(Stakes(5, 10, 10, 20, 0, 4))
    for name, chips in stacks.items():
        sitting.sit(name, chips)
    return sitting


def all_fold(sitting, absent=""):
    """Play a hand that the big blind wins unopposed, and return its seats."""
    names = sitting.line_up(absent)
    game = sitting.start(names, sitting.next_deal().deck_from_words([""] * len(names)))
    sitting.finish(names, play(game, "fold " * (len(names) - 1)))
    return "".join(names)


def test_the_button_moves_and_stacks_carry_over():
    sitting = seated(a=100, b=100, c=100)
    all_fold(sitting)
    assert list(sitting.stacks.items()) == [("b", 105), ("c", 100), ("a", 95)]
    assert sitting.next_deal().context.endswith("hand 2")


def test_heads_up_the_blinds_change_places():
    sitting = seated(a=100, b=100)
    assert [all_fold(sitting) for _ in range(3)] == ["ab", "ba", "ab"]
    assert sitting.stacks == {"a": 105, "b": 95}


def test_going_heads_up_nobody_pays_the_big_blind_twice_running():
    sitting = seated(a=100, b=100, c=10)
    sitting.finish("abc", check_down(sitting.start(list("abc"), deck_with("As 2h 3d 4c"))))
    assert sitting.stacks == {"a": 120, "b": 90, "c": 0}
    assert [all_fold(sitting) for _ in range(2)] == ["ab", "ba"]


def test_an_absent_player_keeps_their_place_and_waits_there_for_the_big_blind():
    sitting = seated(a=100, b=100, c=100, d=100)
    hands = [all_fold(sitting, absent) for absent in ("", "c", "", "", "")]
    assert hands == ["abcd", "bda", "dab", "abd", "bcda"]


def test_when_the_big_blind_leaves_the_next_player_still_pays_it():
    sitting = seated(a=100, b=100, c=100, d=100)
    all_fold(sitting)
    sitting.leave("b")
    assert all_fold(sitting) == "acd"


def test_leaving_and_sitting_down_between_hands_never_earns_the_button():
    sitting = seated(a=100, b=100, x=100)
    hands = []
    for _ in range(8):
        hands.append(all_fold(sitting))
        sitting.leave("x")
        sitting.sit("x", 100)
    assert all("x" not in seats or big_blind(seats) == "x" for seats in hands[1:])


def test_from_heads_up_to_three_and_back():
    sitting = seated(a=100, b=100)
    hands = [all_fold(sitting)]
    sitting.sit("c", 100)
    hands += [all_fold(sitting, absent) for absent in ("", "", "", "b", "b")]
    assert hands == ["ab", "ba", "bca", "cab", "ca", "ac"]


def test_of_those_who_wait_only_the_one_whom_the_game_needs_comes_in_early():
    sitting = seated(a=100, b=100)
    all_fold(sitting)
    sitting.leave("a")
    sitting.sit("c", 100)
    sitting.sit("d", 100)
    assert [all_fold(sitting) for _ in range(3)] == ["bc", "cb", "cdb"]


def big_blind(seats):
    return seats[0] if len(seats) == 2 else seats[1]


class Chairs:
    """The rule as a card room keeps it: chairs in a ring, and a marker that walks round them."""

    def __init__(self):
        self.ring = []  # None is a chair that was left
        self.marker = None  # at the chair of the last big blind

    def sit(self, name):
        if self.marker is None:
            self.ring.append(name)
        else:  # the chair that the marker will come to last
            self.ring.insert(self.marker, name)
            self.marker += 1

    def leave(self, name):
        self.ring[self.ring.index(name)] = None

    def clockwise(self, names):
        """From the chair after the marker."""
        start = 0 if self.marker is None else self.marker + 1
        return [name for name in self.ring[start:] + self.ring[:start] if name in names]


EVENTS = st.tuples(
    st.sampled_from(["come or go", "return", "absence", "bust"]), st.sampled_from("abcdef")
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.integers(0, 6), st.lists(st.lists(EVENTS, max_size=3), min_size=5, max_size=25))
def test_nobody_dodges_or_skips_the_big_blind_whoever_comes_and_goes(first_comers, evening):
    sitting, chairs, absent = seated(), Chairs(), set()
    stayed, payer = None, None  # those of the last hand who have not left, and its big blind
    for events in [[("return", name) for name in "abcdef"[:first_comers]], *evening]:
        for event, name in events:
            is_seated = name in sitting.stacks
            if event == "absence":
                absent ^= {name}
            elif event == "bust" and is_seated:  # or buy in again
                sitting.stacks[name] = 0 if sitting.stacks[name] else 1000
            if event in ("come or go", "return") and is_seated:
                sitting.leave(name)
                chairs.leave(name)
                stayed = stayed and stayed - {name}
            if event == "return" or (event == "come or go" and not is_seated):
                sitting.sit(name, 1000)
                chairs.sit(name)
        ready = chairs.clockwise({n for n, chips in sitting.stacks.items() if chips} - absent)
        if len(ready) < 2:
            assert len(sitting.line_up(absent)) < 2
            continue
        seats = list(all_fold(sitting, absent))
        if stayed is None:
            assert seats == ready
        else:
            assert big_blind(seats) == next(name for name in ready if name != payer)
            assert stayed & set(ready) <= set(seats)
            if set(seats) - stayed - {big_blind(seats)}:  # someone came in without paying it
                assert len(seats) == 2
        stayed, payer = set(seats), big_blind(seats)
        chairs.marker = chairs.ring.index(payer)
        at = seats.index(payer) + 1
        assert seats[at:] + seats[:at] == chairs.clockwise(seats)


def test_the_dealer_is_bound_before_the_words_and_each_word_changes_the_deck():
    sitting = seated(a=100, b=100)
    deal = sitting.next_deal()
    words = (["", ""], ["x", ""], ["", "x"], ["", ""])
    games = [sitting.start(["a", "b"], deal.deck_from_words(each)) for each in words]
    assert {game.commitments[0] for game in games} == {deal.commitment}
    assert len({game.cards(0) + game.cards(1) for game in games}) == 3

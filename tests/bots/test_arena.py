import io
import json
import random
from types import SimpleNamespace

import numpy as np
import pytest

from badugi import BadugiError, bots, parse
from badugi.bots.arena import play_match
from badugi.bots.features import position_in_words
from support.arena import event, hello, lines, random_hand
from support.games import new_game

DEAL = (
    {"t": "hand-start", "seat": 1},
    event("deal-hole", seat=1, cards=["Kd", "2h", "As", "3d"]),
)
FACING_A_RAISE = (
    *DEAL,
    event("acted", seat=0, action={"kind": "raise", "to": 20}),
    {"t": "act", "decision": {"kind": "wager", "call": 10, "raise": {"min_to": 30}}},
)
WITH_THE_OPTION = (
    *DEAL,
    event("acted", seat=0, action={"kind": "call"}),
    {"t": "act", "decision": {"kind": "wager", "check": True, "raise": {"min_to": 20}}},
)
AT_THE_DRAW = (
    *DEAL,
    event("street-start", street=1),
    {"t": "act", "decision": {"kind": "draw"}},
)


def session(bot, *messages):
    """The actions that the bot sends after it joins, and what its author is told."""
    out, told = io.StringIO(), []
    play_match(bot, "mine", io.StringIO(lines(*messages)), out, told.append)
    joined, *answers = map(json.loads, out.getvalue().splitlines())
    assert joined == {"t": "join"}
    assert all(answer["t"] == "action" for answer in answers)
    return [answer["action"] for answer in answers], told


@pytest.mark.parametrize("cap", [1, 4])
@pytest.mark.parametrize("seats", range(2, 7))
def test_a_bot_sees_what_it_would_see_in_a_game(seats, cap):
    rng, messages, views, seen = random.Random(seats), [hello(seats, cap)], [], []
    for hand in range(3 * seats):
        stacks = [rng.choice([rng.randint(1, 60), 500]) for _ in range(seats)]
        told, turns = random_hand(new_game(*stacks, cap=cap, seed=hand), hand % seats, rng)
        messages += told
        views += turns

    def boldest(observations, legal):
        seen.append((observations[0], legal[0]))
        return [np.flatnonzero(legal)[-1]]

    actions, told = session(boldest, *messages)
    assert (len(views) > 15, told) == (True, [])
    for view, (observation, legal), action in zip(views, seen, actions, strict=True):
        assert np.array_equal(observation, bots.observe(view)[0])
        assert np.array_equal(legal, bots.observe(view)[1])
        if view.phase == "drawing":
            assert (action["kind"], set(parse(action["cards"]))) == ("discard", set(view.cards))
        elif legal[2]:
            assert action == {"kind": view.legal_actions[2], "to": view.raise_to}
        else:
            assert action == {"kind": view.legal_actions[1]}


def test_a_real_exchange_gets_the_recorded_answers(shared):
    messages = list(map(json.loads, (shared / "arena-session.jsonl").read_text().splitlines()))
    recorded = [message["action"] for message in messages if message["t"] == "action"]
    script, positions = iter(recorded), []

    def as_recorded(observations, legal):
        positions.append(position_in_words(observations[0]))
        action = next(script)
        if action["kind"] != "discard":
            return [{"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}[action["kind"]]]
        held = np.flatnonzero(observations[0, :52]).tolist()
        return [3 + sum(1 << held.index(parse(card)[0]) for card in action["cards"])]

    actions, told = session(as_recorded, *[m for m in messages if m["t"] not in ("join", "action")])
    for action in *actions, *recorded:
        action.get("cards", []).sort()
    assert (actions, told) == (recorded, [])
    assert positions[3] == (
        "seat 0 of 2, holding 2c 9h Ts Ad, to act after: "
        "call, raise, call, draw 2, draw 1, check, bet"
    )


def test_the_arenas_seat_0_is_the_button():
    """With three seats, the button acts first."""
    turns = []
    deal = (
        {"t": "hand-start", "seat": 0},
        event("deal-hole", seat=0, cards=["2c", "3c", "4c", "5c"]),
    )
    session(lambda *turn: turns.append(turn) or [1], hello(3), *deal, FACING_A_RAISE[-1])
    assert position_in_words(turns[0][0][0]) == "seat 2 of 3, holding 2c 3c 4c 5c, to act first"


def test_unknown_messages_events_and_fields_are_passed_over():
    unknown = {"t": "chat", "seat": []}, {}, {"t": [1]}, "", event("time-bank", seat="all")
    messages = [hello(mood="good"), *unknown]
    for message in FACING_A_RAISE:
        messages += [message | {"new": 1}, *unknown]
    assert session(bots.caller, *messages) == ([{"kind": "call"}], [])


def test_nothing_is_read_after_the_end_of_the_match():
    assert session(bots.caller, hello(), {"t": "match-end"}, "no JSON") == ([], [])


def test_a_bot_that_fails_checks_folds_or_stands_pat_and_plays_on():
    actions, told = session(
        lambda *_: 1 / 0, hello(), *FACING_A_RAISE, *WITH_THE_OPTION, *AT_THE_DRAW
    )
    assert actions == [{"kind": "fold"}, {"kind": "check"}, {"kind": "discard", "cards": []}]
    assert all("the bot mine raised ZeroDivisionError" in note for note in told)
    assert [note.splitlines()[-1] for note in told] == ["It folds.", "It checks.", "It stands pat."]


@pytest.mark.parametrize(
    ("thinking", "waiting", "answered"),
    [
        ([0.9, 0.9, 0.9], 0, [0, 1, 2]),
        ([1.5, 0.1, 0.9], 0, [1, 2]),
        ([1.5, 0.6, 0.1], 0, [2]),  # the second question is half a second old when it is read
        ([3.5, 0.1, 0.1, 0.1, 0.9], 0, [3, 4]),  # the arena gave up on two more meanwhile
        ([3.5, 0.9, 0.9], 5, [1, 2]),  # it was waiting for another bot
    ],
)
def test_no_answer_is_sent_once_the_arena_has_moved_on(monkeypatch, thinking, waiting, answered):
    """The deadline is a second. A turn's raise is to its own number, to tell the answers apart."""
    now, turn = 0.0, 0

    def readline(_):
        nonlocal now, turn
        message = next(messages)
        if message["t"] == "act":
            now, turn = now + waiting, message["decision"]["raise"]["min_to"]
        return lines(message)

    def slow(observations, legal):
        nonlocal now
        now += thinking[turn]
        return [2]

    script, out, told = [hello()], io.StringIO(), []
    for number in range(len(thinking)):
        decision = {"kind": "wager", "call": 10, "raise": {"min_to": number}}
        script += [*FACING_A_RAISE[:-1], {"t": "act", "decision": decision, "deadline_ms": 1000}]
    messages = iter([*script, {"t": "match-end"}])
    monkeypatch.setattr("badugi.bots.arena._clock.monotonic", lambda: now)
    play_match(slow, "mine", SimpleNamespace(readline=readline), out, told.append)
    _, *answers = map(json.loads, out.getvalue().splitlines())
    assert [answer["action"]["to"] for answer in answers] == answered
    assert bool(told) == (max(thinking) > 1)
    assert all("is late where the arena allows 1,000 ms" in note for note in told)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (hello(game_id="holdem-nl", betting={"kind": "no-limit"}), 'the game is "holdem-nl"'),
        (hello(proto=2), "version 2"),
        (hello(betting={"kind": "pot-limit"}), 'the betting is "pot-limit"'),
        (hello(cap=None), "no cap"),
        (hello(cap=255), "the cap, 255, is above 100"),
        (hello(seats=9), '"seat_count" must be from 2 to 8, and is 9'),
        (hello(stakes={"small_blind": 5, "big_blind": 10, "ante": 1}), "an ante of 1"),
        (hello(stakes={"small_blind": 5, "big_blind": 20}), "not half the big blind"),
        (hello(stakes={"small_blind": 5, "big_blind": 10, "ante": "1"}), '"ante" must be a whole'),
        (hello(stakes={"small_blind": 5}), '"big_blind" must be a whole number, and is missing'),
    ],
)
def test_a_match_that_a_bot_cannot_play_is_not_joined(message, cause):
    out = io.StringIO()
    with pytest.raises(BadugiError, match=f"line 1: .*{cause}"):
        play_match(bots.caller, "mine", io.StringIO(lines(message)), out, print)
    assert not out.getvalue()


def draw(**changes):
    return event(
        "draw-result", **{"seat": 1, "discarded": ["Kd"], "drawn": ["4c"], "count": 1} | changes
    )


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        (["{oops"], "is not a JSON object"),
        (["[1]"], "is not a JSON object"),
        (["[" * 60_000], "is not a JSON object"),
        (["x" * 70_000], "longer than the protocol's 64 KiB"),
        ([FACING_A_RAISE[-1]], 'before "hand-start"'),
        ([DEAL[0], FACING_A_RAISE[-1]], "before it has any cards"),
        ([{"t": "hand-start", "seat": 2}], '"seat" must be from 0 to 1'),
        ([DEAL[0], event("deal-hole", seat=1, cards=["As"])], "must list 4"),
        ([DEAL[0], event("deal-hole", seat=1, cards=[["As"]])], "must list cards as text"),
        ([{"t": "hand-start", "seat": [[0]]}], "must be a whole number, and is a list"),
        ([DEAL[0], event("deal-hole", seat=1, cards=["As"] * 4)], "As is there twice"),
        ([*DEAL, event("street-start", street=4)], '"street" must be from 0 to 3'),
        ([*DEAL, {"t": "act", "decision": {"kind": "bring-in"}}], 'the kind "bring-in"'),
        ([*DEAL, draw()], "draw number 1 is on street 0"),
        ([*AT_THE_DRAW, draw(discarded=["Ks"])], "does not fit the bot's cards"),
        ([*AT_THE_DRAW, draw(discarded=["Ks"], drawn=["As"])], "does not fit the bot's cards"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_message_is_refused_with_its_line(messages, cause):
    with pytest.raises(BadugiError, match=f"the arena, line {len(messages) + 1}: .*{cause}"):
        session(bots.caller, hello(), *messages)


def test_a_hand_cannot_start_before_hello():
    with pytest.raises(BadugiError, match='line 1: a hand starts before "hello"'):
        session(bots.caller, *DEAL)

"""Bots at the table in a browser."""

import sys
import threading

import pytest

from badugi import bots
from badugi.bots import practice
from badugi.bots.seating import Opponent
from support.web import PATIENCE, Automatic, Scripted, deal, in_a_loop, over, running, stacks, until


@in_a_loop
async def test_the_computer_is_marked_and_the_table_goes_on_while_it_thinks(monkeypatch):
    thinking, done = threading.Event(), threading.Event()

    def think(view):
        thinking.set()
        assert done.wait(PATIENCE)
        return "fold"

    monkeypatch.setattr(practice, "choose_action", think)
    host = running(practice=True)
    ann = Scripted(host, "Ann")
    assert [player["computer"] for player in ann.table["players"]] == [True, False]
    deal([ann])
    ann.send("act", action="raise")
    await until(thinking.is_set)
    assert "Bo" in stacks(Scripted(host, "Bo"))
    done.set()
    await over(ann)
    assert stacks(ann)["Ann"] == 510


def for_three(observations, legal):
    return bots.caller(observations, legal)


for_three.players = 3


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        (lambda *turns: 1 / 0, "could not choose a move (ZeroDivisionError)."),
        (lambda *turns: sys.exit(), "could not choose a move (SystemExit)."),
        (lambda *turns: [99], "chose an illegal action."),
        (lambda *turns: [1, 1], "gave an answer of the wrong shape."),
        (lambda *turns: ["call"], "did not answer in integers."),
        (for_three, "plays only at a table of 3."),
    ],
)
@in_a_loop
async def test_a_bot_that_fails_checks_or_stands_pat_or_else_folds(bot, told):
    host = running(bots=[Opponent.of_bot("mine (bot)", bot)])
    ann = Scripted(host, "Ann")
    deal([ann])
    for kind, fields in ("act", {"action": "call"}), ("draw", {"discards": ""}):
        assert ann.send(kind, **fields) is None
        await until(lambda: ann.you["choices"] or host.task.done())
    ann.send("act", action="bet")
    await over(ann)
    assert ann.log().count(f"mine (bot) {told}") == 4
    assert stacks(ann) == {"mine (bot)": 490, "Ann": 510}


@in_a_loop
async def test_a_bot_that_is_stuck_is_sat_out_until_it_answers():
    done = threading.Event()
    stuck = Opponent("mine (bot)", lambda view: done.wait(PATIENCE) and "call")
    ann = Scripted(running(bots=[stuck], stuck_bot_seconds=0.01), "Ann")
    deal([ann])
    ann.send("act", action="raise")
    await over(ann)
    assert "mine (bot) has gone, and is sat out.\nmine (bot) folds." in ann.log()
    assert not ann.table["can_deal"]
    assert ann.host.first_faults == {"mine (bot)": "it gave no answer in 0.01 seconds"}
    done.set()
    await until(lambda: ann.table["can_deal"])
    assert stacks(ann) == {"mine (bot)": 490, "Ann": 510}


@in_a_loop
async def test_two_bots_play_with_a_person_and_without_one_only_when_asked():
    two = [Opponent.of_bot(name, bots.caller) for name in ("one (bot)", "two (bot)")]
    ann = Automatic(running(bots=two, auto_deal=PATIENCE), "Ann")
    ann.send("deal")
    await over(ann)
    assert len(ann.hand["shown"]) == 3
    assert ann.table["deal_in"]
    ann.send("sit_out")
    assert ann.table["deal_in"] is None
    ann.send("deal")
    await over(ann)
    assert (ann.hand["number"], len(ann.hand["shown"])) == (2, 2)
    assert sum(stacks(ann).values()) == 1500


@in_a_loop
async def test_a_bot_for_two_players_leaves_one_seat():
    host = running(bots=[Opponent("solved (bot)", practice.choose_move, most_seats=2)])
    assert Scripted(host, "Ann").table["most_seats"] == 2
    assert Scripted(host).send("sit", name="Bo") == "All 2 seats are taken. You can watch."

"""`serve --hints`."""

import json
import random
import secrets
import threading

from badugi._sitting import hints
from badugi._sitting.message import message
from badugi._web.wording import english
from badugi.review.prices import NOTES, Move, Price, decision_at
from support.web import PATIENCE, Scripted, actor, deal, in_a_loop, over, running, seat, until


def hints_of(client):
    return [english(said) for said in client.lines("hint", "mistake")]


@in_a_loop
async def test_a_move_is_priced_by_the_solver_for_its_player_alone(monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", random.Random(1).randbytes)
    host = running(hints=True)
    ann, bo = players = seat(host, "Ann Bo")
    visitor = Scripted(host)
    deal(players)
    bo.send("act", action="call")
    held = " ".join(ann.you["holding"]["cards"])
    ann.send("act", action="fold")  # where a check was free
    await until(lambda: hints_of(ann))
    (said,) = ann.lines("mistake")
    assert english(said).startswith(f"Hint, before the draws, with {held}. You: fold. Mistake. ")
    assert english(ann.you["score"]).startswith("Score: 0%. 1 mistake in 1 priced move, which cost")
    assert len(hints_of(bo)) == 1
    assert "hint." not in json.dumps(visitor.heard)
    ann.connect()
    assert ann.lines("mistake") == [said]
    assert ann.you["score"]


@in_a_loop
async def test_the_table_goes_on_while_a_move_is_priced_and_a_late_hint_reaches_no_other(
    monkeypatch,
):
    priced = threading.Event()

    def slow(view, move):
        assert priced.wait(PATIENCE)
        return Price(decision_at(view, move), "solver", Move("raise"), loss=0.25, error=0.5)

    monkeypatch.setattr(hints, "hint", slow)
    host = running(hints=True)
    ann, bo = players = seat(host, "Ann Bo")
    deal(players)
    bo.send("act", action="call")
    ann.send("act", action="fold")
    await over(ann)
    bo.send("leave")
    other = Scripted(host, "Bo")
    priced.set()
    await until(lambda: hints_of(ann))
    assert hints_of(ann)[0].endswith("Perhaps better: raise, by 0.25 ± 0.50 big blinds.")
    assert english(ann.you["score"]) == "Score: 100%. No mistake in 1 priced move."
    assert (hints_of(other), other.you) == ([], {"name": "Bo"})


@in_a_loop
async def test_at_a_table_of_three_a_draw_is_priced_by_odds_and_a_bet_is_not():
    ann, *_ = players = seat(running(hints=True))
    deal(players)
    for action in "call", "call", "check":
        actor(players).send("act", action=action)
    ann.send("draw", discards=" ".join(ann.you["holding"]["cards"]))
    await until(lambda: len(hints_of(ann)) == 2)
    bet, draw = hints_of(ann)
    assert bet.endswith("You: call. No verdict. The solver covers only hands dealt to two players.")
    assert "This is by showdown odds" in draw


@in_a_loop
async def test_a_failure_to_price_gives_no_verdict_and_no_score(monkeypatch, caplog):
    monkeypatch.setattr(hints, "hint", lambda view, move: 1 / 0)
    _, bo = players = seat(running(hints=True), "Ann Bo")
    deal(players)
    bo.send("act", action="call")
    await until(lambda: hints_of(bo))
    assert hints_of(bo)[0].endswith("No verdict.")
    assert "score" not in bo.you
    assert "ZeroDivisionError" in caplog.text


def test_each_note_that_a_table_can_meet_is_a_message():
    for note in NOTES.keys() - {"hidden_cards", "hidden_discards", "cap_assumed"}:  # of histories
        assert english(message(f"hint.note.{note}")) == NOTES[note]

"""`--auto-deal`."""

import asyncio

from support.web import PATIENCE, all_fold, in_a_loop, running, seat, shuffle, until


@in_a_loop
async def test_the_first_hand_needs_a_press_and_the_next_does_not():
    ann, _ = players = seat(running(auto_deal=0.02), "Ann Bo")
    await asyncio.sleep(0.05)
    assert (ann.hand, ann.table["deal_in"]) == (None, None)
    ann.send("deal")
    shuffle(players)
    players[1].send("act", action="fold")
    await until(lambda: ann.hand["number"] == 2)
    assert ann.table["deal_in"] is None


@in_a_loop
async def test_the_count_begins_again_when_a_second_player_is_ready():
    host = running(auto_deal=PATIENCE)
    ann, bo = players = seat(host, "Ann Bo")
    await all_fold(players)
    assert 0 < ann.table["deal_in"] <= PATIENCE
    bo.send("sit_out")
    assert ann.table["deal_in"] is None
    host.clock.began -= 2 * PATIENCE
    bo.send("sit_in")
    assert ann.table["deal_in"] > 0
    assert ann.send("deal") is None


@in_a_loop
async def test_a_player_who_is_late_twice_running_is_sat_out():
    ann, _ = players = seat(running(auto_deal=PATIENCE, timer=0.01), "Ann Bo")
    ann.send("deal")
    shuffle(players)
    players[1].send("act", action="call")
    await until(lambda: ann.hand["phase"] == "over")
    warnings = [(key, values["name"]) for key, values in ann.lines("warning")]
    assert warnings[:2] == [("log.out_of_time", "Ann"), ("log.out_of_time_again", "Ann")]
    assert ann.table["deal_in"] is None

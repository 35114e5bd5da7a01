"""The life of a table, with no network between the host and its clients."""

import asyncio
import json
import threading

import pytest

from badugi._sitting.message import Refusal
from support.web import (
    PATIENCE,
    Scripted,
    actor,
    all_fold,
    deal,
    in_a_loop,
    new_host,
    over,
    running,
    seat,
    shuffle,
    stacks,
    until,
)


async def until_one_is_bust(players):
    """Two who are all in at once. Returns the loser, then the winner."""
    while all(stacks(players[0]).values()):  # again after a tie
        deal(players)
        actor(players).send("act", action="call")
        for _ in range(6):
            actor(players).send("draw", discards="")
        await over(players[0])
    return sorted(players, key=lambda player: stacks(player)[player.name])


@in_a_loop
async def test_stacks_carry_over_and_the_button_moves_while_players_come_and_go():
    host = running()
    ann, bo, cy = seat(host)
    deal([ann, bo, cy])
    di = Scripted(host, "Di")
    assert di.you == {"name": "Di"}
    assert "wait" in cy.send("leave")
    cy.send("act", action="fold")
    ann.send("act", action="fold")
    await over(ann)
    assert stacks(di) == {"Ann": 495, "Bo": 505, "Cy": 500, "Di": 500}

    bo.send("leave")
    cy.send("sit_out")
    deal([ann, di])
    assert ann.hand["names"] == ["Di", "Ann"]
    ann.send("act", action="fold")
    await over(ann)
    cy.send("sit_in")
    bo.send("sit", name="Bo")
    assert bo.you == {"name": "Bo"}
    assert ann.log().endswith("Bo sits down with 505.")
    assert stacks(ann) == {"Ann": 490, "Bo": 505, "Cy": 500, "Di": 505}


@in_a_loop
async def test_only_a_player_with_no_chips_buys_in_again():
    players = seat(running([10]), "Ann Bo")
    loser, winner = await until_one_is_bust(players)
    assert "two players with chips" in winner.send("deal")
    assert "no chips" in winner.send("buy_in")
    assert loser.send("buy_in") is None
    assert stacks(loser) == {loser.name: 10, winner.name: 20}


@in_a_loop
async def test_the_result_is_sent_only_once_the_hand_is_saved():
    saving, disk = threading.Event(), threading.Event()
    host = running(save=lambda record: (saving.set(), disk.wait(PATIENCE)))
    ann, bo = players = seat(host, "Ann Bo")
    deal(players)
    bo.send("act", action="fold")
    await until(saving.is_set)
    ann.connect()
    visitor = Scripted(host)
    assert bo.send("deal")
    for client in ann, bo, visitor:
        assert '"over"' not in json.dumps(client.heard)
        assert stacks(client) == {"Ann": 500, "Bo": 500}
    disk.set()
    await over(visitor)
    assert stacks(ann) == {"Ann": 505, "Bo": 495}


@in_a_loop
async def test_a_seat_and_its_cards_come_back_only_to_the_device_that_sat_down():
    host = running()
    ann, _ = players = seat(host, "Ann Bo")
    deal(players)
    before = {field: value for field, value in ann.you.items() if field != "lines"}
    assert before["holding"]
    host.disconnect(ann.client)
    stranger = Scripted(host, "Ann", key="0" * 32)
    assert stranger.you is None
    assert "has that name" in stranger.send("sit", name="ann")
    ann.connect()
    assert ann.you == before
    second_tab = Scripted(host, "Ann", key=ann.key)
    assert (second_tab.you, ann.dismissed) == (before, "Your seat is open in another tab.")


@in_a_loop
async def test_out_of_time_a_player_checks_or_stands_pat_or_else_folds():
    ann, bo, cy = players = seat(running(timer=0.01))
    deal(players)
    await until(lambda: "Cy folds" in ann.log())
    await over(ann)
    assert "Cy runs out of time.\nCy folds.\nAnn runs out of time.\nAnn folds." in bo.log()
    deal(players)
    ann.send("act", action="fold")
    bo.send("act", action="call")
    await over(ann)
    assert [cy.log().count(f"Cy {what}") for what in ("checks", "stands pat")] == [4, 3]


@in_a_loop
async def test_the_others_move_on_past_a_player_who_has_gone_and_then_free_the_seat():
    host = running(away_seconds=0)
    ann, bo = players = seat(host, "Ann Bo")
    deal(players)
    bo.send("act", action="call")
    assert "still has time" in bo.send("move_on")
    host.disconnect(ann.client)
    assert "Sit down" in Scripted(host).send("move_on")
    assert "wait" in bo.send("free_seat", name="Ann")
    assert bo.send("move_on") is None
    await until(lambda: bo.you["choices"])
    bo.send("draw", discards="")
    await until(lambda: bo.you["choices"])
    bo.send("act", action="bet")
    await over(bo)
    assert "Ann checks.\nFirst draw\nAnn stands pat." in bo.log()
    assert "not been away" in bo.send("free_seat", name="Bo")
    assert bo.send("free_seat", name="Ann") is None
    assert stacks(Scripted(host, "ANN")) == {"Bo": 510, "Ann": 490}
    assert "Ann sits down on another device, with the 490 kept" in bo.log()


@in_a_loop
async def test_one_who_withholds_a_seed_is_named_and_sat_out_and_all_seeds_are_new():
    ann, bo, cy = players = seat(running(shuffle_seconds=0.01))
    ann.send("deal")
    for player in players:
        player.commit()
    first = ann.hand
    ann.give_seed()
    bo.give_seed()
    await until(lambda: ann.hand["context"] != first["context"])
    assert "Cy withheld a seed, and is sat out." in ann.log()
    assert ann.hand["names"] == ["Ann", "Bo"]
    assert ann.hand["commitments"][0] != first["commitments"][0]
    late = cy.send("seed", context=first["context"], seed=cy.seeds[first["context"]].hex())
    assert late == "That shuffle is over."
    shuffle([ann, bo])
    assert cy.hand["phase"] == "betting"


@in_a_loop
async def test_a_bad_late_repeated_or_out_of_turn_message_changes_nothing():
    host = running()
    ann, bo, cy = players = seat(host)
    visitor = Scripted(host)

    def refused(client, *messages):
        before, heard = Scripted(host).table, len(bo.heard)
        for message in messages:
            text = json.dumps(message) if isinstance(message, dict) else message
            client.heard.clear()
            host.receive(client.client, text)
            assert [answer["type"] for answer in client.heard] == ["refused"], message
        assert len(bo.heard) == heard
        assert Scripted(host).table | {"patience": 0, "time_left": 0} == before | {
            "patience": 0,
            "time_left": 0,
        }

    def now(kind, **fields):
        return {"type": kind, "turn": bo.table["turn"], **fields}

    refused(ann, "", "[]", "null", "[" * 1000, b"{}", '{"type":[]}', {"type": "win"}, {})
    refused(ann, {"type": "deal"}, {"type": "deal", "turn": False}, now("act", action="fold"))
    refused(visitor, now("deal"), {"type": "leave"})
    ann.send("deal")
    context, digest = ann.hand["context"], "ab" * 32
    commitment = {"type": "commit", "context": context, "commitment": digest}
    seed = {"type": "seed", "context": context, "seed": digest}
    refused(ann, now("deal"), seed, commitment | {"commitment": "ab"}, commitment | {"context": ""})
    for player in players:
        player.commit()
    refused(ann, commitment, seed)
    for player in players:
        player.give_seed()
    refused(ann, seed | {"seed": ann.seeds[context].hex()}, now("act", action="fold"))
    call = now("act", action="call")
    refused(visitor, call)
    refused(cy, call | {"name": "Ann"}, now("act", action="check"), now("draw", discards=""))
    cy.send("act", action="call")
    refused(cy, call)
    refused(ann, call)
    ann.send("act", action="call")
    bo.send("act", action="check")
    own, other = ann.you["holding"]["cards"][0], cy.you["holding"]["cards"][0]
    refused(ann, *[now("draw", discards=bad) for bad in (other, f"{own} {own}", "\ud800", "x")])
    refused(ann, now("act", action="draw"), now("act", action=""))
    await asyncio.sleep(0)
    assert not host.task.done()


def test_a_full_table_refuses_more_but_never_a_player_who_comes_back():
    host = new_host(visitors=1)
    players = seat(host, "A B C D E F G H")
    assert "seats are taken" in Scripted(host).send("sit", name="I")
    with pytest.raises(Refusal, match="visitors"):
        Scripted(host)
    host.disconnect(players[0].client)
    players[0].connect()
    assert players[0].heard[-1]["you"] == {"name": "A"}


def waiting(client):
    return [player["name"] for player in client.table["players"] if player["waiting"]]


def leave_and_sit_again(player):
    player.send("leave")
    player.send("sit", name=player.name)


def come_back_under_another_name(player):
    player.send("leave")
    player.name = "Zed"
    player.send("sit", name=player.name)


@pytest.mark.parametrize("dodge", [leave_and_sit_again, come_back_under_another_name])
@in_a_loop
async def test_one_who_leaves_before_the_big_blind_comes_back_only_by_paying_it(dodge):
    ann, _, cy = players = seat(running())
    assert await all_fold(players) == "Ann Bo Cy"
    dodge(cy)
    assert waiting(ann) == [cy.name]
    assert [await all_fold(players) for _ in range(2)] == ["Ann Bo", f"Ann {cy.name} Bo"]


@pytest.mark.parametrize("how", ["sit out", "close the tab", "drop the shuffle"])
@in_a_loop
async def test_one_who_misses_the_big_blind_waits_until_it_comes_round(how):
    host = running()
    ann, bo, cy, di = players = seat(host, "Ann Bo Cy Di")
    assert await all_fold(players) == "Ann Bo Cy Di"
    if how == "sit out":
        cy.send("sit_out")
    elif how == "close the tab":
        host.disconnect(cy.client)
    else:
        ann.send("deal")
        for player in ann, bo, di:
            player.commit()
        host.room.drop_shuffle()
        ann.connect()
    assert await all_fold(players) == "Bo Di Ann"
    cy.connect() if how == "close the tab" else cy.send("sit_in")
    assert waiting(ann) == ["Cy"]
    hands = [await all_fold(players) for _ in range(3)]
    assert hands == ["Di Ann Bo", "Ann Bo Di", "Bo Cy Di Ann"]
    assert waiting(ann) == []


@in_a_loop
async def test_a_reload_between_hands_costs_no_wait():
    host = running()
    ann, *_ = players = seat(host)
    await all_fold(players)
    host.disconnect(ann.client)
    ann.connect()
    assert await all_fold(players) == "Bo Cy Ann"


@in_a_loop
async def test_each_log_has_its_own_cards_and_draws_in_place_also_after_a_reload():
    host = running()
    ann, bo = players = seat(host, "Ann Bo")
    deal(players)
    dealt = ann.you["holding"]["cards"]
    bo.send("act", action="call")
    ann.send("act", action="check")
    ann.send("draw", discards=" ".join(dealt[2:]))
    bo.send("draw", discards="")
    held = ann.you["holding"]["cards"]
    new = ann.you["drawn"]
    assert set(new) == set(held) - set(dealt)
    assert len(new) == 2
    assert ann.lines("own") == [
        ["own.dealt", {"cards": {"cards": dealt}}],
        ["own.drew", {"thrown": {"cards": dealt[2:]}, "cards": {"cards": held, "new": new}}],
    ]
    before = ann.lines()
    kinds = " ".join(kind for _, kind, _ in before)
    assert kinds == "note note heading own move move move move stage move own move"
    ann.connect()
    assert ann.lines() == before
    assert len(bo.lines("own")) == 1


@in_a_loop
async def test_the_next_to_sit_under_a_name_gets_neither_its_lines_nor_its_replay():
    host = running()
    ann, _ = players = seat(host, "Ann Bo")
    assert "no hand to replay" in ann.send("replay")
    assert not ann.table["can_replay"]
    await all_fold(players)
    assert ann.table["can_replay"]
    own = ann.ask("replay")
    assert (own["number"], own["replay"]["seat"]) == (1, 0)
    assert all(card in json.dumps(own) for card in ann.you["holding"]["cards"])
    ann.send("leave")
    other = Scripted(host, "Ann")
    other.connect()
    assert other.you == {"name": "Ann"}
    assert other.lines("own") == []
    assert other.ask("replay")["replay"]["seat"] is None


@in_a_loop
async def test_the_ledger_counts_each_buy_in_and_keeps_those_who_left():
    host = running([10])
    players = seat(host, "Ann Bo")
    loser, winner = await until_one_is_bust(players)
    hands = loser.hand["number"]
    winner.send("leave")
    loser.send("leave")
    loser.send("sit", name=loser.name.upper())
    Scripted(host, "Cy").send("leave")
    rows = Scripted(host).ask("ledger")["rows"]
    assert list(rows[0]) == ["name", "bought", "chips", "net", "hands", "seated"]
    assert [tuple(row.values()) for row in rows] == [
        (winner.name, 10, 20, 10, hands, False),
        (loser.name, 20, 10, -10, hands, True),
    ]
    assert loser.table["kept"] == [[winner.name, 20]]

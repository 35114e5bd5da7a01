"""No message holds a card or a seed that its reader may not know yet."""

import json
import random
import re
import secrets

import pytest

from badugi import parse
from badugi._web.pictures import of_own
from support.web import Scripted, in_a_loop, running, shuffle, until

CARDS = re.compile(r"\b(?:[2-9TJQKA][cdhs]){1,4}\b")


@pytest.mark.parametrize("seats", [2, 3, 5, 8])
@in_a_loop
async def test_each_client_hears_only_its_own_cards_until_the_hand_is_over(seats, monkeypatch):
    chance, records = random.Random(seats), []
    monkeypatch.setattr(secrets, "token_bytes", chance.randbytes)
    host = running([90, 300, 40], save=records.append)
    players = [Scripted(host, f"P{number}") for number in range(seats)]
    clients = [*players, Scripted(host)]
    for _ in range(48 // seats):
        for player in players:
            player.send("buy_in")
        assert players[0].send("deal") is None
        shuffle([player for player in players if player.name in players[0].hand["names"]])
        context, began = players[0].hand["context"], heading(players[0])
        told = []  # the client, the text, and the draws made by then
        while host.room.actor:
            client = chance.choice(clients)
            host.disconnect(client.client)
            client.connect()
            client.send("draw", discards="x")  # a refusal must give nothing away either
            client.send("ledger")
            client.send("replay")
            draws = sum(kind == "draw" for _, kind, _ in players[0].hand["moves"])
            for client in clients:
                for heard in client.heard:
                    told.append((client, json.dumps(about(context, began, heard)), draws))
                client.heard.clear()
            for seat, name in enumerate(host.room.hand["names"]):  # nobody's picture is stale
                assert host.room.own[name] == of_own(host.room.game.view(seat))
            player = next(player for player in players if player.you["choices"])
            if "draw" in (choices := list(player.you["choices"])):
                cards = chance.sample(player.you["holding"]["cards"], chance.randrange(5))
                player.send("draw", discards=" ".join(cards))
            else:
                action = chance.choice(choices + choices[1:] * 4)
                player.send("act", action=action)
        await until(lambda: players[0].hand["phase"] == "over")

        record = records[-1]
        for client, text, draws in told:
            assert cards_in(text) <= seen_by(client.name, record, draws)
            assert not any(seed.hex() in text for seed in record.proof.seeds)
        assert any("own.dealt" in text for _, text, _ in told)
        shown = {int(card) for hand in record.showdown.values() for card in hand.cards}
        for client in clients:
            replayed = cards_in(json.dumps(client.ask("replay")))
            assert replayed == seen_by(client.name, record, len(record.draws)) | shown
        assert clients[-1].hand["seeds"] == [seed.hex() for seed in record.proof.seeds]
        for client in clients:
            client.heard.clear()


def cards_in(text):
    return {int(card) for run in set(CARDS.findall(text)) for card in parse(run)}


def seen_by(name, record, draws):
    """The cards that a player has held, once so many draws have been made at the table."""
    seen = set(dict(zip(record.names, record.dealt, strict=True)).get(name, ()))
    drawers = [record.names[action.seat] for action in record.actions if action.kind == "draw"]
    for drawer, (_, drawn) in zip(drawers[:draws], record.draws, strict=False):
        if drawer == name:
            seen |= set(drawn)
    return seen


def heading(client):
    """The number of the line that begins the latest hand."""
    return max(number for number, kind, _ in client.lines() if kind == "heading")


def about(context, began, message):
    """The message without what it tells of an earlier hand, which is public by now."""
    if message["type"] == "replay" and f"hand {message['number']}" != context.split(", ")[1]:
        return None
    if message["type"] == "welcome":
        message = message | {"lines": [line for line in message["lines"] if line[0] >= began]}
    hand = message.get("ending") or message.get("table", {}).get("hand")
    if hand and hand["context"] != context and hand["phase"] == "over":
        return message | {"ending": None} if message["type"] == "welcome" else None
    return message

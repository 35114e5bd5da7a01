"""No message holds a card or a seed that its reader may not know yet."""

import json
import random
import re
import secrets

import pytest

from badugi import parse
from badugi._web.pictures import of_own
from support.web import Scripted, deal, in_a_loop, running, until

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")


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
        deal(players)
        context = players[0].hand["context"]
        told = []  # the client, the text, and the draws made by then
        while host.room.actor:
            client = chance.choice(clients)
            host.disconnect(client.client)
            client.connect()
            client.send("draw", discards="x")  # a refusal must give nothing away either
            draws = sum(kind == "draw" for _, kind, _ in players[0].hand["moves"])
            for client in clients:
                told += [(client, json.dumps(about(context, m)), draws) for m in client.heard]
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
        drawers = [record.names[a.seat] for a in record.actions if a.kind == "draw"]
        for client, text, draws in told:
            known = set(dict(zip(record.names, record.dealt, strict=True)).get(client.name, ()))
            for name, (_, drawn) in zip(drawers[:draws], record.draws, strict=False):
                known |= set(drawn) if name == client.name else set()
            assert {int(parse(card)[0]) for card in set(CARD.findall(text))} <= known
            assert not any(seed.hex() in text for seed in record.proof.seeds)
        assert any(CARD.search(text) for _, text, _ in told)
        assert clients[-1].hand["seeds"] == [seed.hex() for seed in record.proof.seeds]
        for client in clients:
            client.heard.clear()


def about(context, message):
    """The message without what it tells of an earlier hand, which is public by now."""
    hand = message.get("ending") or message.get("table", {}).get("hand")
    if hand and hand["context"] != context and hand["phase"] == "over":
        return message | {"ending": None} if message["type"] == "welcome" else None
    return message

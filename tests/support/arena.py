"""A stand-in for poker-arena: the messages that one seat would get from a hand of `Game`."""

import json

from support.games import random_moves


def hello(seats=2, cap=4, **changes):
    return {
        "t": "hello",
        "proto": 1,
        "game_id": "badugi-fl",
        "stakes": {"kind": "blinds", "small_blind": 5, "big_blind": 10, "ante": 0},
        "betting": {"kind": "fixed-limit", "raise_cap": cap},
        "seat_count": seats,
    } | changes


def event(name, **fields):
    return {"t": "event", "ev": {"event": name, **fields}}


def lines(*messages):
    return "".join(f"{m if isinstance(m, str) else json.dumps(m)}\n" for m in messages)


def decision(view):
    if view.phase == "drawing":
        return {"kind": "draw", "max_discards": 4}
    offer = {"kind": "wager", "fold": view.to_call > 0, "check": not view.to_call}
    if view.to_call:
        offer["call"] = view.to_call
    if view.raise_to:
        offer[view.legal_actions[-1]] = {"min_to": view.raise_to, "max_to": view.raise_to}
    return offer


def random_hand(game, own_seat, rng):
    """The messages, and the view at each turn of the seat. Its own answers are not heeded."""
    seats = range(len(game.stacks))
    button_first = [seats[-1], *seats[:-1]]

    def seen(seat, cards):
        return list(map(str, cards)) if seat == own_seat else []

    messages, views = [{"t": "hand-start", "seat": button_first.index(own_seat)}], []
    for seat in seats:
        cards = seen(seat, game.cards(seat))
        messages.append(event("deal-hole", seat=button_first.index(seat), cards=cards, count=4))
    street = 0
    for seat, move in random_moves(game, rng):
        view, place = game.view(seat), button_first.index(seat)
        if view.round > street:
            street = view.round
            messages.append(event("street-start", street=street))
        if seat == own_seat:
            views.append(view)
            messages.append({"t": "act", "seat": place, "decision": decision(view)})
        if isinstance(move, str):
            messages.append(event("acted", seat=place, action={"kind": move}))
            continue
        after = game.copy()
        after.draw(move)
        thrown, drawn = [seen(seat, cards) for cards in after.view(seat).draws[-1]]
        messages.append(
            event("draw-result", seat=place, discarded=thrown, drawn=drawn, count=len(move))
        )
    return messages, views

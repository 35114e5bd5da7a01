"""Reading what a browser sends."""

import json
import re
from contextlib import suppress
from typing import Any, cast

from .._sitting.message import Refusal, cards
from ..bots.seating import Move
from ..cards import DECK, read_ids
from ..errors import BadugiError
from ..game.view import ActionName, View
from ..hands import in_order

# Each type's fields. `turn` and `context` say what is answered, so a late answer does nothing.
_FIELDS: dict[str, dict[str, type]] = {
    "ping": {},
    "ledger": {},
    "replay": {},
    "sit": {"name": str},
    "leave": {},
    "sit_out": {},
    "sit_in": {},
    "buy_in": {},
    "free_seat": {"name": str},
    "deal": {"turn": int},
    "commit": {"context": str, "commitment": str},
    "seed": {"context": str, "seed": str},
    "act": {"turn": int, "action": str},
    "draw": {"turn": int, "discards": str},
    "move_on": {"turn": int},
}


def read_request(text: object) -> dict[str, Any]:
    try:
        request = json.loads(text) if isinstance(text, str) else {}
        fields = {"type": str, **_FIELDS[request["type"]]}
        if {key: type(value) for key, value in request.items()} == fields:
            return dict(request)
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise Refusal("refused.not_understood")


def read_move(request: dict[str, Any], view: View) -> Move:
    """The legal move that an "act" or a "draw" asks for. The view is the actor's."""
    drawing = view.phase == "drawing"
    if request["type"] == "draw" and drawing:
        return _read_discards(request["discards"], view)
    if request["type"] == "act" and not drawing and request["action"] in view.legal_actions:
        return cast(ActionName, request["action"])
    raise Refusal("refused.illegal_move")


def _read_discards(text: str, view: View) -> Move:
    with suppress(BadugiError):
        thrown = tuple(DECK[card] for card in read_ids(text or ()))
        if set(thrown) <= set(view.cards):
            return thrown
    raise Refusal("refused.bad_discards", cards=cards(in_order(view.cards)))


def read_digest(text: str) -> bytes:
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise Refusal("refused.bad_digest")
    return bytes.fromhex(text)

"""What a user's program can see of the package, as plain data. It runs on any version."""

import hashlib
import inspect
import json
import pickle
import re
import tomllib
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path

import numpy as np

import badugi
from badugi import histories
from badugi.game import FairDeck, Game
from support import commands

STORED = Path(__file__).parent / "stored"


def lost(old, new, place=""):
    """Where `new` differs from `old`. A key that only `new` has is no loss."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key in new:
                yield from lost(old[key], new[key], f"{place}.{key}")
            else:
                yield f"{place}.{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, f"{place}[{number}]")
    elif old != new:
        yield f"{place} was {old!r}, and is {new!r}"


def find(path):
    module, name = path.split(":")
    return getattr(import_module(module), name)


def public_names(thing):
    return [name for name in dir(thing) if not name.startswith("_")]


def facts(thing):
    """The values of every public attribute, all the way down."""
    if isinstance(thing, badugi.Card):
        return repr(thing)
    if thing is None or isinstance(thing, int | float | str):
        return thing
    if isinstance(thing, bytes):
        return thing.hex()
    if isinstance(thing, np.ndarray):
        return f"{thing.dtype} {thing.shape} {hashlib.sha256(thing.tobytes()).hexdigest()}"
    if isinstance(thing, Mapping):
        return [[key, facts(value)] for key, value in thing.items()]
    if isinstance(thing, tuple | list):
        return [facts(item) for item in thing]
    kind = type(thing)
    if kind.__module__ == "badugi.interop.pokerkit":
        return {"class": kind.__name__, "cards": repr(thing), "entry": thing.entry.index}
    values = {name: getattr(thing, name) for name in public_names(thing)}
    found = {name: facts(value) for name, value in values.items() if not callable(value)}
    found["class"] = kind.__name__
    if isinstance(thing, Sequence):
        found["items"] = facts(list(thing))
    if isinstance(thing, Exception | badugi.Hand | badugi.Range):
        found["text"] = str(thing)
    if isinstance(thing, badugi.Range):
        found["holdings"] = facts(thing.hands())
    return found


def play_on(game, moves=1000):
    """Make moves that follow from the state alone, with many discards and a few folds."""
    while game.actor is not None and moves:
        moves -= 1
        view = game.view(game.actor)
        turn = len(view.actions)
        if game.phase == "drawing":
            game.draw(view.cards[turn % 2 :])
        elif view.round == 2 and view.seat == 2:
            game.act("fold")
        else:
            game.act(view.legal_actions[-1 if turn % 3 == 0 else 1])
    return game


def facts_in_use(thing):
    """The facts. A game is also played to its end, and a deck serves a game."""
    if isinstance(thing, FairDeck):
        try:
            thing = Game([200] * 3, blinds=(5, 10), small_bet=10, deck=thing)
        except badugi.BadugiError:
            return "refused"
    if not isinstance(thing, Game):
        return facts(thing)
    found = {"game": facts(thing), "view": facts(thing.view(0))}
    found["game at the end"] = facts(play_on(thing))
    found["history"] = tomllib.loads(histories.dumps(thing))
    return found


def opened(path):
    return facts_in_use(pickle.loads(path.read_bytes()))


def arguments(function):
    """Each argument's default, and how it may be passed."""
    found = {}
    for place, given in enumerate(inspect.signature(function).parameters.values()):
        ways = found[given.name] = {}
        if given.kind is not given.KEYWORD_ONLY:
            ways["place"] = place
        if given.kind in (given.KEYWORD_ONLY, given.POSITIONAL_OR_KEYWORD):
            ways["by name"] = True
        if given.default is not given.empty:
            ways["default"] = repr(given.default)
    required = [name for name, ways in found.items() if "default" not in ways]
    return {"arguments": found, "required": required}


def interface(thing):
    """How a function is called, or a class and those of its members that are this package's."""
    if inspect.ismodule(thing):
        return {}
    if not inspect.isclass(thing):
        return arguments(thing)
    found = {"bases": {base.__name__: True for base in thing.__mro__[1:-1]}, "members": {}}
    ours = [kind for kind in thing.__mro__ if kind.__module__.startswith("badugi")]
    for name in sorted({name for kind in ours for name in vars(kind)}):
        if not name.startswith("_"):
            member = getattr(thing, name)
            found["members"][name] = arguments(member) if inspect.isroutine(member) else {}
    if not issubclass(thing, Exception):
        found["call"] = arguments(thing)
    return found


def flags(command):
    """Each flag in a command's help, and whether it takes a value."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", commands.badugi(*command.split(), "--help").out)
    found = {}
    for spellings in re.findall(r"^  (-\S+(?: \S+)*)", text, re.M):
        last = spellings.split(", ")[-1]
        found |= dict.fromkeys(re.findall(r"(?<!\S)--?[a-z][a-z-]*", spellings), " " in last)
    return found


def json_keys(words):
    """The keys in each line that a command prints with --json, and the types of their values."""

    def shape(value):
        if isinstance(value, dict):
            return {key: shape(item) for key, item in value.items()}
        if isinstance(value, list):
            return [shape(item) for item in value[:1]]
        return "number" if type(value) in (int, float) else type(value).__name__

    words = [STORED / word[1:] if word.startswith("@") else word for word in words.split("|")]
    return [shape(json.loads(line)) for line in commands.badugi(*words, "--json").out.splitlines()]


def reports(name):
    return facts(list(histories.verify(STORED / name)))


def stored_numbers():
    """Digests of the numbers that users keep in their own files."""
    hands = badugi.all_hands()
    return {
        "hands in index order": facts(hands),
        "indices": facts(badugi.index_many(hands[:, ::-1])),
        "ranks": facts(badugi.rank_many(hands)),
        "ranks with aces high": facts(badugi.rank_many(hands, ace_high=True)),
        "cards by id": " ".join(str(badugi.Card(card)) for card in range(52)),
        "a seeded deal": facts(badugi.deal_many(1000, seed=7)),
    }

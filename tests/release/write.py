"""Writes `stored/`. Run it only with the release, commit 9ee2aa9, installed:

    PYTHONPATH=tests RELEASE/bin/python -m release.write

What it wrote must never be written again by a later version, or the tests would pin nothing.
"""

import inspect
import json
import pickle
import random
import sys
from importlib import import_module

import badugi
from badugi import histories
from badugi.game import Game
from badugi.interop.pokerkit import BadugiHand, StandardBadugiHand
from release import probes
from release.probes import STORED, play_on
from support.games import new_game, random_game, seeded_deck

PACKAGES = ["", ".draws", ".game", ".histories", ".interop", ".interop.pokerkit", ".reference"]
# Not in any `__all__`, but handed to users, or named in their scripts.
OTHER_NAMES = {
    "badugi.cli.main": "main",
    "badugi.draws.results": "Advice DrawOdds Equity Option",
    "badugi.errors": "RowError",
    "badugi.game.practice": "choose_action choose_discards",
    "badugi.game.view": "Action View",
    "badugi.histories.report": "Problem Report",
}
COMMANDS = ["", "rank", "showdown", "odds", "equity", "advise", "play", "verify"]
# Words are parted by "|", and "@" marks a file in `stored/`.
JSON_RUNS = [
    "rank|As 2h 4c 4d",
    "rank|--file|@hands.txt",
    "showdown|As 2h 4c 9d|vs|3s 5h 6c 6d",
    "odds|As 2h 3d Kd|--draws|1",
    "odds|A23|--samples|100|--seed|1|--chance|8 badugi+",
    "equity|As 2h 3d Kd|vs|J badugi+|--samples|100|--seed|1",
    "advise|As 2h 3d Kc|--draws|1|--samples|100|--seed|1",
    "verify|@proven.phhs",
    "verify|@forged.phh",
]


def public_paths():
    """Each public name: the paths that lead to it, with the module that defines it last."""
    paths = {}
    places = {module: names.split() for module, names in OTHER_NAMES.items()}
    places |= {f"badugi{name}": import_module(f"badugi{name}").__all__ for name in PACKAGES}
    for module, names in places.items():
        for name in names:
            thing = probes.find(f"{module}:{name}")
            paths.setdefault(thing, []).append(f"{module}:{name}")
    for thing, known in paths.items():
        if not inspect.ismodule(thing):
            home = f"{home_of(thing)}:{thing.__name__}"
            known[:] = [path for path in known if path != home] + [home]
    return list(paths.values())


def home_of(thing):
    """Some classes give a shorter `__module__` than the one whose source defines them."""
    if inspect.isclass(thing):
        for name, module in list(sys.modules.items()):
            ours = name.startswith("badugi.") and name != "badugi._core"
            if ours and vars(module).get(thing.__name__) is thing:
                source = inspect.getsource(module)
                if any(f"\nclass {thing.__name__}{end}" in source for end in "(:"):
                    return name
    return thing.__module__


def error_of(function, *arguments):
    try:
        function(*arguments)
    except badugi.BadugiError as error:
        return error
    raise AssertionError("it was not refused")


def things():
    rng = random.Random(1)

    def game(stacks, moves, **options):
        return play_on(new_game(*stacks, deck=seeded_deck(rng, len(stacks)), **options), moves)

    used = seeded_deck(rng, 3)
    over = play_on(new_game(200, 35, 90, deck=used, ante=1, names=["Ann", "Bo", "Çé"]))
    advice = badugi.advise("As 2h 3d Kc", "8 badugi+", draws=1, samples=500, seed=1)
    [forged] = histories.verify(STORED / "forged.phh")
    return {
        "card": badugi.Card("As"),
        "hand": badugi.evaluate("As 2h 4c 4d"),
        "hand-ace-high": badugi.evaluate("As 2h 4c 9d", ace_high=True),
        "policy": badugi.Policy(keep="8", pat="9TJ"),
        "ranges": [
            badugi.Range(text)
            for text in ["random", "A23", "7 tri+", "7 tri or better", "J badugi+, A23, A24"]
        ],
        "equity-exact": badugi.equity(["As 2h 3d Kd", "4s 5h 6d 9c"], draws=1),
        "equity-sampled": badugi.equity(["A23", "J badugi+"], samples=500, seed=1),
        "draw-odds": badugi.draw_odds("As 2h 3d Kd", draws=1),
        "advice": advice,
        "option": advice[0],
        "error": error_of(badugi.evaluate, "As As"),
        "error-of-a-row": error_of(badugi.rank_many, [[0, 1, 2, 3], [0, 1, 2, 52]]),
        "error-of-a-nested-row": error_of(badugi.rank_many, [[[0, 1, 2, 3], [0, 1, 2, 2]]]),
        "error-of-an-action": error_of(over.act, "call"),
        "deck": seeded_deck(rng, 3),
        "deck-used": used,
        "game-new": new_game(100, 100),
        "game-betting": game([200, 200, 200], 2, names=["Ann", "Bo", "Cy"]),
        "game-heads-up": game([500, 500], 6, cap=3, big_bet=30),
        "game-with-side-pots": game([200, 17, 44, 300, 3], 9, ante=1),
        "game-before-a-reshuffle": game([999] * 8, 18),
        "game-after-a-reshuffle": game([999] * 8, 52),
        "game-with-a-given-deck": play_on(new_game(*[999] * 7, deck=rng.sample(range(52), 52)), 20),
        "game-over": over,
        "view": game([200, 200, 200], 11).view(1),
        "view-of-a-showdown": over.view(0),
        "action": over.view(0).actions[-1],
        "report": next(histories.verify(STORED / "proven.phhs")),
        "report-of-a-fault": forged,
        "problem": forged.problems[0],
        "pokerkit-hands": [
            BadugiHand.from_game("2c2d3d4c"),
            BadugiHand("As2h3d"),
            StandardBadugiHand.from_game("As2h3d4c"),
        ],
    }


def write_histories():
    texts = [histories.dumps(random_game(seed, deep=seed % 3 == 0)) for seed in range(6)]
    sections = [f"[{number}]\n{text}" for number, text in enumerate(texts, start=1)]
    (STORED / "proven.phhs").write_text("\n".join(sections), "utf-8")
    game = Game([100, 100], blinds=(5, 10), small_bet=10, deck=seeded_deck(random.Random(0), 2))
    text = histories.dumps(play_on(game))
    (STORED / "proven.phh").write_text(text, "utf-8")
    (STORED / "forged.phh").write_text(text.replace("a test", "a jest"), "utf-8")


def main():
    (STORED / "pickles").mkdir(parents=True)
    (STORED / "hands.txt").write_text("As 2h 4c 4d\n")
    write_histories()
    paths = public_paths()
    named = {known[-1]: probes.find(known[-1]) for known in paths}
    for name, thing in things().items():
        (STORED / "pickles" / f"{name}.pickle").write_bytes(pickle.dumps(thing))
    by_name = {path: thing for path, thing in named.items() if not inspect.ismodule(thing)}
    (STORED / "functions-and-classes.pickle").write_bytes(pickle.dumps(by_name))
    pins = {
        "pickles": {path.stem: probes.opened(path) for path in sorted(STORED.glob("pickles/*"))},
        "names": {
            known[-1]: {"paths": known, "interface": probes.interface(named[known[-1]])}
            for known in paths
        },
        "all": {f"badugi{name}": import_module(f"badugi{name}").__all__ for name in PACKAGES},
        "flags": {command: probes.flags(command) for command in COMMANDS},
        "json": {words: probes.json_keys(words) for words in JSON_RUNS},
        "reports": {path.name: probes.reports(path.name) for path in sorted(STORED.glob("*.phh*"))},
        "numbers": probes.stored_numbers(),
    }
    for name, pinned in pins.items():
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in pinned.items()]
        (STORED / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()

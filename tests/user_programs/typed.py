"""A user's program, which is checked and never run. Each line marked "wrong" must be refused."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

import badugi
from badugi.game import Game, View
from badugi.histories import Record
from badugi.typing import ActionName, Bot, Cards


class Stream:
    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


def best_of(cards: Cards) -> str:
    return badugi.evaluate(cards).label


def choose(view: View) -> ActionName:
    return "call" if view.to_call else "check"


frame = pl.DataFrame({"hand": ["As 2h 4c 9d"]})
ids = badugi.parse_many(frame)
ranks: NDArray[np.int16] = badugi.rank_many(ids, invalid=0)
ranks = badugi.rank_many(frame["hand"])
ranks = badugi.rank_many(Stream())
ranks = badugi.lowball.rank_many(badugi.deal_many(9, cards=5))
taken: int = badugi.settle(["As 2h 4c 9d", None], [10, 5])[0]

tables = badugi.game.Tables(4, players=3)
rewards, done = tables.step(tables.legal.argmax(axis=1))

game = Game([100, 100], blinds=(1, 2), small_bet=2)
game.act(game.view(1).legal_actions[0])
game.act(choose(game.view(0)))

share: float = badugi.draws.equity(["A23", badugi.Range("J badugi+")]).equity[0]
chance: float = badugi.solve(draws=0, pot=4).at("bet").advice("As 2h 4c 9d")[0].chance
records: list[Record] = list(badugi.histories.read("hands.phhs"))


def mine(observations: NDArray[np.uint8], legal: NDArray[np.bool_]) -> NDArray[np.intp]:
    first_legal: NDArray[np.intp] = legal.argmax(axis=1)
    return first_legal


players: list[Bot] = [mine, badugi.bots.caller, badugi.bots.uniform(seed=1)]
folds: float = badugi.bots.match(players, hands=100).habits[0].folds
badugi.bots.play(mine, game)

badugi.bots.match([mine, badugi.bots.uniform], hands=100)  # wrong
game.act("rasie")  # wrong
badugi.rank("As", acehigh=True)  # wrong
badugi.rank_all(ids)  # wrong
label: int = badugi.label(1)  # wrong

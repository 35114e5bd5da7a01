"""Who sits at the table, and the chips of those who have left it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice

from .._sitting.ledger import Ledger
from .._sitting.message import Message, Refusal, message
from .._sitting.sitting import Sitting
from ..bots.seating import Opponent
from ..game.betting import MOST_SEATS
from ..game.hand import Game
from .log import Log
from .names import is_a_bots, likeness, read_name
from .pictures import Picture

_MOST_KEPT_SHOWN = 8


@dataclass(slots=True)
class Player:
    name: str
    key: str  # the secret of the device that sat down
    bot: Opponent | None = None
    out: bool = False  # of the next hand
    passed: bool = False  # the others moved on, and the table plays out this hand for them
    late: bool = False  # they ran out of time at their last turn
    away_since: float | None = None
    score: Message | None = None  # with hints

    @property
    def absent(self) -> bool:
        return self.out or self.away_since is not None


class Seats:
    """Comings and goings, each of which is told to `log`.

    `buy_ins` are for the first to sit, the second, and so on. The last serves for the rest, and
    for the bots. Whoever has chips in the `ledger` sits down with those.
    """

    def __init__(
        self,
        sitting: Sitting,
        buy_ins: Sequence[int],
        ledger: Ledger,
        bots: Collection[Opponent] = (),
    ) -> None:
        self.sitting = sitting
        self.ledger = ledger
        self.log = Log()
        self.players: dict[str, Player] = {}  # in the order that they came
        self._buy_ins = buy_ins
        self._most_seats = min((bot.most_seats for bot in bots), default=MOST_SEATS)
        self._left_by: dict[str, str] = {}  # for each name that left chips, its device's key
        for bot in bots:
            self._seat(Player(bot.name, key="", bot=bot))

    def sit(self, typed: str, key: str) -> Player:
        name = read_name(typed)
        if likeness(name) in map(likeness, self.players):
            raise Refusal("refused.name_taken")
        if len(self.players) == self._most_seats:
            raise Refusal("refused.full", seats=self._most_seats)
        name = self._as_in_ledger(name)
        player = Player(name, key)
        chips = self._seat(player)
        if self._left_by.pop(name, key) == key:
            self.log.tell("note", message("log.sits_down", name=name, chips=chips))
        else:
            self.log.tell("warning", message("log.sits_down_elsewhere", name=name, chips=chips))
        return player

    def leave(self, name: str, freed: bool = False) -> None:
        """`freed` is whether the others took the seat from a player who is away."""
        player = self.players.pop(name)
        self.sitting.leave(name)
        if self.ledger.chips_of(name):
            self._left_by[name] = player.key
        self.log.forget(name)
        self.log.tell("note", message("log.seat_freed" if freed else "log.leaves", name=name))

    def buy_in(self, name: str) -> None:
        if self.sitting.stacks[name]:
            raise Refusal("refused.has_chips")
        self.sitting.stacks[name] = chips = self._buy_in(name)
        self.log.tell("note", message("log.buys_in", name=name, chips=chips))

    def sit_out_or_in(self, player: Player, out: bool) -> None:
        if player.out == out:
            raise Refusal("refused.already_so")
        player.out = out
        player.passed = player.late = False
        self.log.tell("note", message("log.sits_out" if out else "log.sits_in", name=player.name))

    def line_up(self) -> list[str]:
        return self.sitting.line_up([p.name for p in self.players.values() if p.absent])

    def is_ready(self, player: Player) -> bool:
        return not player.absent and self.sitting.stacks[player.name] > 0

    def settle(self, names: Sequence[str], game: Game) -> None:
        """Take the stacks from a finished hand. A bot that has lost its own buys in again."""
        before = [self.sitting.stacks[name] for name in names]
        self.ledger.enter(list(zip(names, before, game.stacks, strict=True)))
        self.sitting.finish(names, game)
        for name in names:
            player = self.players[name]
            player.passed = False
            if player.bot and not self.sitting.stacks[name]:
                self.buy_in(name)

    def picture(self, dealt_in: Collection[str]) -> Picture:
        """The players clockwise, from the one who came first.

        `dealt_in` are those in this hand or, between hands, in the next.
        """
        stacks = self.sitting.stacks
        ring = list(stacks)
        first = ring.index(next(iter(self.players))) if ring else 0
        clockwise = [self.players[name] for name in ring[first:] + ring[:first]]
        return {
            "players": [
                {
                    "name": player.name,
                    "stack": stacks[player.name],
                    "computer": player.bot is not None,
                    "out": player.out,
                    "away": player.away_since is not None,
                    "waiting": player.name not in dealt_in and self.is_ready(player),
                }
                for player in clockwise
            ],
            "most_seats": self._most_seats,
            "kept": self._latest_kept(),
        }

    def ledger_rows(self) -> list[Picture]:
        accounts = self.ledger.with_stacks(self.sitting.stacks)
        return [
            {"name": name, "bought": a.bought, **a._asdict(), "seated": name in self.players}
            for name, a in accounts.items()
        ]

    def _latest_kept(self) -> list[tuple[str, int]]:
        kept = (
            (name, account.chips)
            for name, account in reversed(self.ledger.accounts.items())
            if account.chips and name not in self.players and not is_a_bots(name)
        )
        return list(islice(kept, _MOST_KEPT_SHOWN))[::-1]

    def _as_in_ledger(self, name: str) -> str:
        """The ledger's spelling of a name: a phone may type "Ann" for the "ann" who has played."""
        # An older file may hold both, and then the one with chips is meant.
        alike = [known for known in self.ledger.accounts if likeness(known) == likeness(name)]
        with_chips = [known for known in alike if self.ledger.chips_of(known)]
        candidates = with_chips or alike or [name]
        return name if name in candidates else candidates[-1]

    def _seat(self, player: Player) -> int:
        self.players[player.name] = player
        chips = self.ledger.chips_of(player.name) or self._buy_in(player.name)
        self.sitting.sit(player.name, chips)
        return chips

    def _buy_in(self, name: str) -> int:
        people = [player.name for player in self.players.values() if not player.bot]
        by_arrival = dict(zip(people, self._buy_ins, strict=False))
        return by_arrival.get(name, self._buy_ins[-1])

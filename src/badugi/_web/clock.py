"""How long the table waits: for a move, for a shuffle, and for the next deal."""

from time import monotonic

from .limits import Limits
from .room import Room


class Clock:
    """`timer` is the seconds for each move, and `auto_deal` those between hands, if any."""

    def __init__(
        self, room: Room, limits: Limits, timer: float | None, auto_deal: float | None
    ) -> None:
        self.timer = timer
        self.auto_deal = auto_deal
        self._room = room
        self._limits = limits
        self._awaited = self._what_is_awaited()
        self.began = monotonic()  # of the present wait

    def follow(self) -> bool:
        """Start again if the table now waits for something else, and say whether it does."""
        awaited = self._what_is_awaited()
        if awaited == self._awaited:
            return False
        self._awaited, self.began = awaited, monotonic()
        return True

    def time_left(self) -> float | None:
        """Seconds until the table goes on by itself."""
        if self._room.game:
            allowed = self.timer
        elif self._room.shuffle:
            allowed = self._limits.shuffle_seconds
        else:
            allowed = self.auto_deal if self._will_deal() else None
        return None if allowed is None else self.began + allowed - monotonic()

    def patience(self) -> float | None:
        """Seconds until the others may move on past the actor."""
        actor = self._room.actor
        if self.timer or not actor or actor.bot:
            return None
        until = self.began + self._limits.idle_seconds
        if actor.away_since is not None:
            until = min(until, actor.away_since + self._limits.away_seconds)
        return until - monotonic()

    def picture(self) -> dict[str, float | None]:
        actor = self._room.actor
        return {
            "timer": self.timer,
            "time_left": self.time_left() if actor and not actor.bot else None,
            "patience": self.patience(),
            "deal_in": None if self._room.shuffle else self.time_left(),
        }

    def _what_is_awaited(self) -> tuple[int, bool]:
        return self._room.turn, self._will_deal()

    def _will_deal(self) -> bool:
        """The first hand waits for a press, so that all can sit down. Bots never play on alone."""
        seats = self._room.seats
        if self.auto_deal is None or not seats.sitting.hands_played or not self._room.can_deal:
            return False
        return any(seats.is_ready(player) for player in seats.players.values() if not player.bot)

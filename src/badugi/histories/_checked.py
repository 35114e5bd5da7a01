"""What a format's reader hands on for one hand, and the record that is made of it."""

from collections.abc import Callable, Iterable
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple, cast

from ..cards import DECK, Card
from ..game.betting import SEATS_IN
from ..game.view import Action
from ._record import Record, RecordedStakes
from .money import UNKNOWN_STACK
from .replay import Replay
from .report import Report


class Setting(NamedTuple):
    """The attributes of a `Record` that do not come from the replay."""

    time: datetime | None = None
    table: str | None = None
    tournament: str | None = None
    currency_code: str | None = None
    hero: int | None = None
    stakes: RecordedStakes | None = None


class Checked(NamedTuple):
    """A hand's report, and its replay if it got so far as to seat the players."""

    report: Report
    replay: Replay | None = None
    read_setting: Callable[[], Setting] = Setting  # put off, since `verify` has no use for it
    is_repeat: bool = False

    def dead_posts(self) -> dict[int, Decimal]:
        """What of an ante or a blind is matched by nobody, by its place in a record's actions."""
        assert self.replay
        return {place: self.replay.money.exact(dead) for place, dead in self.replay.dead.items()}

    def winners(self) -> tuple[int, ...]:
        """The seats that take some of a pot, even if that is less than they put in."""
        assert self.replay
        return tuple([seat for seat, won in enumerate(self.replay.won or ()) if won])

    def record(self) -> Record:
        report, replay, setting = self.report, self.replay, self.read_setting()._asdict()
        if replay is None:
            return Record(report.hand, report, **setting)
        exact = replay.money.exact
        unknown_stack = replay.money.units(UNKNOWN_STACK)

        def stack(units: int) -> Decimal:
            is_unknown = units > unknown_stack // 2  # whatever was won or lost since
            return Decimal("inf") if is_unknown else exact(units)

        payoffs = finishing_stacks = None
        if report.ok and not self.is_repeat and (ends := replay.finishing_stacks()):
            starts = replay.starting_stacks
            payoffs = tuple([exact(end - start) for start, end in zip(starts, ends, strict=True)])
            finishing_stacks = tuple(map(stack, ends))
        live = SEATS_IN[replay.betting.live]
        shown = [seat for seat in live if seat in replay.shown and len(live) > 1]
        seats, known = range(len(replay.names)), replay.cards
        return Record(
            hand=report.hand,
            report=report,
            names=replay.given_names,
            currency=replay.currency,
            starting_stacks=tuple(map(stack, replay.starting_stacks)),
            actions=tuple(
                # A game counts whole chips, and a history may have cents.
                Action(round_, seat, kind, amount if kind == "draw" else cast(int, exact(amount)))
                for round_, seat, kind, amount in replay.log
            ),
            cards=tuple([_cards(known.held(seat)) for seat in seats]),
            showdown={seat: hand for seat in shown if (hand := replay.hand(seat))},
            payoffs=payoffs,
            finishing_stacks=finishing_stacks,
            dealt=tuple([_cards(known.dealt(seat)) for seat in seats]),
            draws=tuple(
                tuple([(_cards(thrown), _cards(new)) for thrown, new in known.draws(seat)])
                for seat in seats
            ),
            **setting,
        )


def _cards(ids: Iterable[int]) -> tuple[Card, ...]:
    return tuple([DECK[card] for card in ids])

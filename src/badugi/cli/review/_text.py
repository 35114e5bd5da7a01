"""A review as lines of text: the answer first, and the small print after."""

from collections.abc import Iterator, Sequence

from ...cards import names_of
from ...errors import count_of
from ...review import HandResult, PricedDecision, Review, Total, wording

_TOTALS_IN_FULL = 3
_MISTAKES_SHOWN = 5


def lines_of(review: Review) -> Iterator[str]:
    if not review.totals:
        yield f"{review.player} has no hand that counts."
    # Each sitting of `badugi play` numbers its hands from 1.
    numbers_repeat = len({hand.hand for hand in review.hands}) < len(review.hands)
    for place, total in enumerate(review.totals):
        result = f"{wording.signed(total.net)} in {total.currency}"
        yield f"{review.player}: {result}, over {count_of(total.hands, 'hand')}"
        if place < _TOTALS_IN_FULL:
            yield from _worst(total, numbers_repeat)
    for by, heading in wording.HEADINGS.items():
        if mistakes := [each for each in review.decisions if each.by == by and each.mistake]:
            yield from ("", heading)
            yield from _mistakes(mistakes, numbers_repeat)
    for total in review.totals[:_TOTALS_IN_FULL]:
        yield from _details(total, numbers_repeat)
    notes = list(wording.small_print(review))
    if (others := len(review.totals) - _TOTALS_IN_FULL) > 0:
        notes.append(f"--html and --json have the details of {count_of(others, 'more total')}.")
    if notes:
        yield from ("", *notes)


def _worst(total: Total, with_file: bool) -> Iterator[str]:
    if total.losses:
        hand = total.losses[0]
        yield f"  Biggest loss: {wording.signed(hand.net)} in {_hand(hand, with_file)}"
    name, part = min(total.positions.items(), key=lambda item: item[1].net)
    if part.net < 0 and len(total.positions) > 1:
        hands = count_of(part.hands, "hand")
        yield f"  Worst position: {name}, {wording.signed(part.net)} over {hands}"


def _mistakes(mistakes: Sequence[PricedDecision], with_file: bool) -> Iterator[str]:
    for decision in mistakes[:_MISTAKES_SHOWN]:
        place = f"{_hand(decision, with_file)}, {wording.stage(decision)}"
        yield f"  {wording.cost(decision)}: {place}"
        held = names_of(decision.cards)
        yield f"    Held {held}. Played: {decision.played}. Best: {decision.best}."
        yield from (f"    {caveat}" for caveat in wording.caveats(decision))
    if (others := len(mistakes) - _MISTAKES_SHOWN) > 0:
        yield f"  and {others:,} more, which --html and --json list"


def _details(total: Total, with_file: bool) -> Iterator[str]:
    yield from ("", f"By position, in {total.currency}")
    rows = [["", "Hands", "Net", "bb/100", "VPIP", "PFR"]]
    for name, part in {**total.positions, "all": total}.items():
        results = f"{part.hands:,}", wording.signed(part.net), wording.win_rate(part)
        rows.append([name, *results, wording.percent(part.vpip), wording.percent(part.pfr)])
    yield from _aligned(rows, "<" + 5 * ">")
    if note := wording.note_on_win_rate(total):
        yield f"  {note}"
    yield from ("", f"Statistics, in {total.currency}")
    yield from _aligned(wording.statistics(total), "<><")
    for heading, hands in (("Biggest losses", total.losses), ("Biggest wins", total.wins)):
        if hands:
            yield from ("", f"{heading}, in {total.currency}")
            rows = [[wording.signed(h.net), _hand(h, with_file), h.position] for h in hands]
            yield from _aligned(rows, "><<")


def _hand(part: HandResult | PricedDecision, with_file: bool) -> str:
    return f"hand {part.hand} of {part.file}" if with_file else f"hand {part.hand}"


def _aligned(rows: Sequence[Sequence[str]], sides: str) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, sides, widths, strict=True)
        yield "".join(f"  {cell:{side}{width}}" for cell, side, width in cells).rstrip()

"""Telling titles and a header from a first hand that is mistyped."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from .looks import cards_in, has_prose, lists_ranks, names_a_hand, numbered_runs, seeming_cards
from .rows import Row, is_blank


def holds_cards(row: Row, per_hand: int) -> bool:
    """Whether a row has readable cards, other than names such as `c2` or `ts` in a header."""
    names = {place for run in numbered_runs(row.cells) for place in run}
    found = sum(cards_in(cell) for place, cell in enumerate(row.cells) if place not in names)
    return found >= (per_hand if any(map(names_a_hand, row.cells)) else min(2, per_hand))


def is_named(row: Row, columns: Collection[int]) -> bool:
    """Whether a row calls one of the columns a hand or a card, or numbers them."""
    numbered = {place for run in numbered_runs(row.cells) for place in run}
    if row.cells[-1] == "0" and row.filled() == 1:  # what pandas calls a column with no name
        numbered.add(len(row.cells) - 1)
    cells = [row.cell(column) for column in columns if column not in numbered]
    named = any(names_a_hand(row.cell(column)) for column in columns)
    return not cells or (named and not any(map(cards_in, cells)))


def find_header(above: Sequence[Row], body: Sequence[Row], columns: Collection[int]) -> Row | None:
    """The header, among the rows above the first readable cards."""
    # Where files were joined, the header comes again, and the rows under the first one count.
    firsts = {tuple(row.cells): row for row in reversed(above) if is_named(row, columns)}
    named = list(firsts.values())
    worded = [row for row in above if _could_be_header(row, body, columns)]
    if all(row.filled() == 1 for row in body):
        return next(iter(named + worded[::-1]), None)
    # Of equals the first, so that a later row with words for a hand is refused.
    worded.sort(key=Row.filled, reverse=True)
    wide = [row for row in named + worded if row.filled() > 1]
    return next(iter(wide + named), None)


def first_data_line(
    above: Sequence[Row], body: Sequence[Row], columns: Collection[int], header: Row | None
) -> int:
    """The line from which every row must hold a hand."""
    sure = header is not None and is_named(header, columns)
    for row in above:
        if row is header:
            return row.line + 1
        if _is_mistyped(row, columns) or not (sure or _could_be_title(row, body, columns, header)):
            return row.line
    return body[0].line if body else above[0].line


def _is_mistyped(row: Row, columns: Collection[int]) -> bool:
    hand = row.text(columns)
    return (
        lists_ranks(hand)
        or (not has_prose(hand) and any(seeming_cards(row.cell(column)) for column in columns))
        or any(seeming_cards(cell) > 1 for cell in [*row.cells, hand])
    )


def _could_be_header(row: Row, body: Sequence[Row], columns: Collection[int]) -> bool:
    worded = has_prose(row.text(columns)) and not any(is_blank(row.cell(c)) for c in columns)
    return worded and not _is_mistyped(row, columns) and not _is_like(row, body)


def _could_be_title(
    row: Row, body: Sequence[Row], columns: Collection[int], header: Row | None
) -> bool:
    hand = row.text(columns)
    if header and (row.filled() == 1 or is_blank(hand)):
        return True
    worded = has_prose(" ".join(row.cells) if is_blank(hand) else hand)
    short = row.filled() == 1 or all(len(row.cells) < len(other.cells) for other in body)
    return worded and (short or header is not None) and not _is_like(row, body)


def _is_like(row: Row, body: Sequence[Row]) -> bool:
    """Whether a row has a number where the rows of hands have one, or a cell that one has too."""
    return any(
        cell == other.cell(column) or (is_number(cell) and is_number(other.cell(column)))
        for column, cell in enumerate(row.cells)
        if not is_blank(cell)
        for other in body
    )


def is_number(cell: str) -> bool:
    """Whether a cell has digits and no letters."""
    return any(map(str.isdigit, cell)) and not any(map(str.isalpha, cell))

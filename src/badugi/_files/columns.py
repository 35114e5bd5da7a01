"""Which columns hold the hand: those that the user picks, or those that are plain to see."""

from __future__ import annotations

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ..cards import MOST_CARDS
from ..errors import RowError, printable, quote
from .headings import is_named, is_number
from .layout import describe_column
from .looks import cards_in, has_prose, name_of, names_a_hand, numbered_runs, seeming_cards
from .rows import Row, is_blank

_MOST_LISTED = 12


def card_columns(body: Sequence[Row], per_hand: int) -> dict[int, int]:
    """The columns that hold cards, each with its usual number of them."""
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for row in body:
        for column, cell in enumerate(row.cells):
            if not is_blank(cell):
                counts[column][cards_in(cell) or _mistyped_cards(cell)] += 1
    sizes = {}
    for column, seen in sorted(counts.items()):
        # One player whose initials are KC does not make a column of cards.
        if 2 * seen[1] < seen.total():
            del seen[1]
        del seen[0]
        if seen:
            usual = seen.most_common(1)[0][0]
            sizes[column] = per_hand if seen[per_hand] and usual > 1 else usual
    return sizes


def _mistyped_cards(cell: str) -> int:
    found = seeming_cards(cell)
    return found if found > 1 and not has_prose(cell) else 0


def plain_columns(
    sizes: Mapping[int, int], header: Row | None, first: Row, per_hand: int
) -> tuple[int, ...]:
    """The hand's columns, or an error that lists the candidates."""
    options = _candidates(sizes, header, first, per_hand)
    if len(options) == 1 and len(options[0]) <= per_hand:
        return options[0]
    fits = [option for option in options if sum(sizes.get(c, 1) for c in option) == per_hand]
    if len(fits) == 1 and header is not None:
        others = [column for option in options if option != fits[0] for column in option]
        named = len(fits[0]) > 1 or names_a_hand(header.cell(fits[0][0]))
        stray = [sizes.get(column) for column in others] == [1]
        if (named or stray) and not any(names_a_hand(header.cell(column)) for column in others):
            return fits[0]
    raise _unclear(options, header, first, per_hand)


def check_no_rival(
    columns: tuple[int, ...], above: Sequence[Row], body: Sequence[Row], per_hand: int
) -> None:
    """Refuse to rank some columns where a header calls another one the hand.

    That one may be empty or mistyped. If it holds only numbers, it numbers the hands.
    """
    headers = [row for row in above if row.filled() > 1 and body]
    if any(is_named(row, columns) for row in headers):
        return
    for row in headers:
        rivals = [
            (column,)
            for column, cell in enumerate(row.cells)
            if column not in columns
            and names_a_hand(cell)
            and not all(is_number(other.cell(column)) for other in body)
        ]
        if rivals:
            raise _unclear(sorted({*rivals, columns}), row, body[0], per_hand)


def _unclear(
    options: Sequence[tuple[int, ...]], header: Row | None, first: Row, per_hand: int
) -> RowError:
    lines = [_offer(option, header, first, per_hand) for option in options[:_MOST_LISTED]]
    cause = "it is not clear which column holds the hand. Pick one:"
    return RowError(first.line, "\n".join([cause, *lines]))


def _candidates(
    sizes: Mapping[int, int], header: Row | None, first: Row, per_hand: int
) -> list[tuple[int, ...]]:
    options: list[tuple[int, ...]] = [(c,) for c in sizes if sizes[c] > 1 or per_hand == 1]
    if per_hand == 1:
        return options
    runs = numbered_runs(header.cells) if header else []
    options += [tuple(run) for run in runs if {sizes[c] for c in run if c in sizes} == {1}]
    taken = {column for option in options for column in option}
    singles = [column for column in sizes if column not in taken]
    if singles and not options and len(singles) < per_hand:
        singles = _widened(singles, first, per_hand)
    step = len(singles) if len(singles) % per_hand else per_hand
    return sorted(options + [tuple(singles[at : at + step]) for at in range(0, len(singles), step)])


def _widened(singles: list[int], first: Row, per_hand: int) -> list[int]:
    """Too few columns of cards, with the neighbours in which the missing ones must be mistyped."""
    starts = range(max(singles[-1] + 1 - per_hand, 0), singles[0] + 1)
    spans = [range(at, at + per_hand) for at in starts[::-1] if at + per_hand <= len(first.cells)]
    wordy = [sum(has_prose(first.cell(column)) for column in span) for span in spans]
    return list(spans[wordy.index(min(wordy))]) if spans else singles


def _offer(option: tuple[int, ...], header: Row | None, first: Row, per_hand: int) -> str:
    example = quote(" ".join(first.cell(column).strip() for column in option), 40)
    words = ",".join(_handle(column, header) for column in option[:per_hand])
    offer = f"  --column {printable(shlex.quote(words))}"
    if len(option) <= per_hand:
        return f"{offer} for {example}"
    every = f", or --cards {len(option)} for all" if len(option) <= MOST_CARDS else ""
    return f"{offer} for the first {per_hand} of {example}{every}"


def _handle(column: int, header: Row | None) -> str:
    """What to type for a column: its name, where that picks it alone, or else its number."""
    name = header.cell(column).strip() if header else ""
    usable = 0 < len(name) <= 30 and name.isprintable() and "," not in name and name[0] != "-"
    return name if usable and _named(name, header) == [column] else str(column + 1)


def header_with(picks: Sequence[str], above: Sequence[Row]) -> Row | None:
    """The row that has the names that the user gave, if they gave any."""
    names = [word for pick in picks for word in (pick, *pick.split(",")) if not _numbers(word)]
    rows = [row for row in above if any(_named(name, row) for name in names)]
    return max(rows, key=Row.filled, default=None)


def picked_columns(picks: Sequence[str], header: Row | None, first: Row) -> tuple[int, ...]:
    """The columns that `--column` means: names, numbers from 1, or ranges of numbers."""
    columns: list[int] = []
    width = max(len(first.cells), len(header.cells) if header else 0)
    line = (header or first).line
    for pick in picks:
        for word in [pick] if _named(pick, header) else pick.split(","):
            named = _named(word, header)
            if len(named) > 1:
                numbers = " or ".join(str(column + 1) for column in named[:_MOST_LISTED])
                raise RowError(line, f"several columns are called {quote(word)}: give {numbers}")
            found = named or _numbers(word)
            if not found or found[0] < 0 or found[-1] >= width:
                known = [describe_column(c, header) for c in range(min(width, _MOST_LISTED))]
                listing = ", ".join(known) + ", ..." * (width > _MOST_LISTED)
                raise RowError(line, f"there is no column {quote(word)}, only {listing}")
            columns += found
    repeated, times = Counter(columns).most_common(1)[0]
    if times > 1:
        raise RowError(line, f"--column picks {describe_column(repeated, header)} twice")
    return tuple(columns)


def _named(word: str, header: Row | None) -> list[int]:
    cells = list(enumerate(header.cells)) if header and not is_blank(word) else []
    exact = [column for column, cell in cells if cell.strip() == word.strip()]
    if exact or _numbers(word) or not name_of(word):
        return exact
    return [column for column, cell in cells if name_of(cell) == name_of(word)]


def _numbers(word: str) -> range:
    match = re.fullmatch(r"([0-9]{1,7})(?:-([0-9]{1,7}))?", word.strip())
    return range(int(match[1]) - 1, int(match[2] or match[1])) if match else range(0)

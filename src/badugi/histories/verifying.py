"""`verify` and `read`: they tell the format of a file from its text, and replay each hand."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import TypeGuard

from .._files.source import PathOrFile
from .._files.text import TextFile
from ..errors import BadugiError, count_of
from ._checked import Checked
from ._phh import hand as phh
from ._pokerstars import hand as pokerstars
from ._pokerstars.text import LOOKS_LIKE
from ._record import Record
from .repeats import Seen
from .report import LONGEST_HAND, Fault, Problem, Report, Skipped, Unreadable

_MOST_HELD_BACK = 1000
_GUESSED = "the file is not all UTF-8. If a name looks wrong, give the encoding with --encoding"


class _OnlyOtherGames(BadugiError):
    """A file has hands, but none of limit Badugi."""


def verify(path: PathOrFile, *, encoding: str | None = None) -> Iterator[Report]:
    """Replay each hand of limit Badugi in a PHH or PokerStars file, and report on it.

    The file is read as the reports are taken. Hands of other games are skipped.

    Parameters
    ----------
    path : str, path or open file
        The history, which may be gzipped. Its text shows its format.
    encoding : str, optional
        Such as `"cp1251"`, for a file that is not Unicode. Without it such a file is read as
        Windows-1252, with a note where that may have changed a name.

    Returns
    -------
    iterator of Report
        One for each hand, and one for any other text that looks like a hand.

    Raises
    ------
    BadugiError
        As the reports are taken: if the file cannot be read, or has no Badugi hand.
    TypeError
        If `path` is neither a path nor an open file.

    Examples
    --------
    >>> import io
    >>> from badugi import histories
    >>> from badugi.game import Game
    >>> game = Game([100, 100], blinds=(5, 10), small_bet=10)
    >>> game.act("fold")
    >>> text = histories.dumps(game).replace("[105, 95]", "[105, 99]")
    >>> next(histories.verify(io.StringIO(text))).problems[0].message
    'finishing_stacks gives p2 99, but by the replay it is 95'
    """
    return (checked.report for checked in _badugi_hands([_text_file(path, encoding)]))


def read(
    file: PathOrFile | Iterable[PathOrFile], *, encoding: str | None = None
) -> Iterator[Record]:
    """Replay each hand as `verify` does, and give what happened in it as well as its report.

    Parameters
    ----------
    file : str, path or open file, or an iterable of them
        The history. Several are read as one: a hand that an earlier file had is a repeat, and a
        file of nothing but other games is skipped.
    encoding : str, optional
        As for `verify`.

    Returns
    -------
    iterator of Record
        One for each report. A repeat has a note, and no payoffs.

    Raises
    ------
    BadugiError
        As the records are taken: if a file cannot be read, or there is no Badugi hand at all.
    TypeError
        If a file is neither a path nor an open file.

    Examples
    --------
    >>> import io
    >>> from badugi import histories
    >>> from badugi.game import Game
    >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, names=["Ann", "Bo"])
    >>> game.act("fold")
    >>> record = next(histories.read(io.StringIO(histories.dumps(game))))
    >>> record.names, record.payoffs
    (('Ann', 'Bo'), (Decimal('5'), Decimal('-5')))
    """
    return map(Checked.record, _badugi_hands(text_files(file, encoding)))


def text_files(file: PathOrFile | Iterable[PathOrFile], encoding: str | None) -> Iterable[TextFile]:
    """One history, or each of several."""
    if isinstance(file, Iterable) and not isinstance(file, bytes) and not _is_file(file):
        return (_text_file(each, encoding) for each in file)
    return [_text_file(file, encoding)]


def _is_file(file: object) -> TypeGuard[PathOrFile]:
    return isinstance(file, str | os.PathLike) or hasattr(file, "read")


def _text_file(file: object, encoding: str | None) -> TextFile:
    if not _is_file(file):
        raise TypeError(f"a history is a path or an open file, not {type(file).__name__}")
    return TextFile(file, encoding)


def _badugi_hands(files: Iterable[TextFile]) -> Iterator[Checked]:
    return (hand for _, hand in check_files(files) if isinstance(hand, Checked))


def check_files(files: Iterable[TextFile]) -> Iterator[tuple[TextFile, Checked | Skipped]]:
    """Each hand of several files, read as one. Some may have nothing but other games."""
    seen, has_badugi = Seen(), False
    refusal = BadugiError("no file of hand histories was given")
    for file in files:
        try:
            yield from ((file, hand) for hand in check_file(file, seen))
            has_badugi = True
        except _OnlyOtherGames as error:
            refusal = BadugiError(str(error))
    if not has_badugi:
        raise refusal


def check_file(file: TextFile, seen: Seen) -> Iterator[Checked | Skipped]:
    """The result for each hand. `seen` holds the hands and the deals of the run so far."""
    # Unreadable text is a bad hand among Badugi hands, but alone it is a bad file.
    held_back: list[Checked] = []
    errors: list[BadugiError] = []
    has_badugi, others = False, 0
    seen.begin_file(file.name)
    try:
        for result in _check_hands(_good_lines(file, errors), seen):
            if isinstance(result, Unreadable):
                problem = Problem(result.line, result.message)
                held_back.append(Checked(Report(result.hand, (problem,))))
            elif isinstance(result, Checked):
                held_back.append(_with_note_on_encoding(result) if file.guessed else result)
            else:
                others += 1
                yield result
            has_badugi |= isinstance(result, Checked) or len(held_back) > _MOST_HELD_BACK
            if has_badugi:
                yield from held_back
                held_back.clear()
    except Fault as fault:
        raise file.error(fault.message, fault.line) from None
    if errors:
        raise errors[0]
    if held_back:
        problem = held_back[0].report.problems[0]
        raise file.error(problem.message, problem.line)
    if not has_badugi:
        cause = "there is no hand of limit Badugi"
        if not others:
            raise file.error(f"{cause}: the text is neither PHH nor from PokerStars")
        error = file.error(f"{cause}, only {count_of(others, 'hand')} of other games")
        raise _OnlyOtherGames(str(error))


def _with_note_on_encoding(checked: Checked) -> Checked:
    """Say so, if a name may be wrong because its encoding was guessed."""
    report, replay = checked.report, checked.replay
    if replay is None or "".join(replay.given_names).isascii():
        return checked
    return checked._replace(report=replace(report, notes=(*report.notes, _GUESSED)))


def _good_lines(file: TextFile, errors: list[BadugiError]) -> Iterator[str]:
    """An error is put aside, so that the hand just before it is still checked."""
    try:
        yield from file.lines()
    except BadugiError as error:
        errors.append(error)


def _check_hands(lines: Iterator[str], seen: Seen) -> Iterator[Checked | Unreadable | Skipped]:
    start = []
    size = 0
    for line in lines:
        start.append(line)
        size += len(line) + 1
        if phh.LOOKS_LIKE.match(line):
            return phh.check_hands(chain(start, lines), seen)
        if LOOKS_LIKE.match(line) or size > LONGEST_HAND:
            break
    return pokerstars.check_hands(chain(start, lines), seen)

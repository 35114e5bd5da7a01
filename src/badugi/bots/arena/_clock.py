"""Whether the arena still waits for an answer.

Answers carry no number, so the arena would take a late one for the answer to its next question.
And while a bot overruns, the arena plays on, so the questions that pile up are late already.
"""

from __future__ import annotations

import math
from time import monotonic


class ArenaClock:
    def __init__(self) -> None:
        self._due = math.inf
        self._checked = monotonic()
        self._overrun = 0.0  # seconds past `_due`, when last checked

    def start_turn(self, allowed_ms: int | None) -> None:
        """The arena may have asked as soon as it gave up on the turn before.

        Time spent since in waiting for its messages shows that the bot has caught up by so much.
        """
        now = monotonic()
        behind = max(0.0, self._overrun - (now - self._checked))
        self._due = math.inf if allowed_ms is None else now - behind + allowed_ms / 1000

    def is_late(self) -> bool:
        self._checked = monotonic()
        self._overrun = max(0.0, self._checked - self._due)
        return self._overrun > 0

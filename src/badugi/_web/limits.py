"""What a table allows its clients, and how long it waits for them."""

from typing import NamedTuple

LONGEST_NAME = 24
MOST_CHIPS = 10**12  # in a buy-in
LARGEST_STACK = 10**15  # the page counts in floats


class Limits(NamedTuple):
    message_bytes: int = 1024
    messages_a_second: float = 20
    burst: int = 60
    visitors: int = 100  # connections with no seat. A seat has one, and is never refused.
    other_connections: int = 400  # for the page's files, or from those without the secret
    unread_bytes: int = 10**6  # waiting for one client
    shuffle_seconds: float = 15  # for the commitments, and again for the seeds
    away_seconds: float = 15  # before others may move on past a player who is not connected
    idle_seconds: float = 60  # and past one who is
    computer_seconds: float = 0.8  # at least, so that people can follow its moves
    stuck_bot_seconds: float = 60  # before the table goes on without a bot that does not answer

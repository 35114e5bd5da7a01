"""What the players are told when a bot chooses no move. None of it names a card."""

from .._sitting.message import Message, message
from ..bots.asking import ILLEGAL_ACTION, NOT_INTEGERS, WRONG_SHAPE
from ..bots.seating import NoMove, Opponent

# By how the message of a NoMove ends.
_BAD_ANSWERS = {
    ILLEGAL_ACTION: "log.bot_illegal",
    WRONG_SHAPE: "log.bot_wrong_shape",
    NOT_INTEGERS: "log.bot_not_integers",
}


def bot_fault(bot: Opponent, error: NoMove, seats: int) -> Message:
    if seats < bot.fewest_seats:
        return message("log.bot_needs_players", name=bot.name, players=bot.fewest_seats)
    for ending, key in _BAD_ANSWERS.items():
        if str(error).endswith(ending):
            return message(key, name=bot.name)
    return message("log.bot_failed", name=bot.name, fault=error.kind)

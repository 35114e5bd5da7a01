"""What other houses allow. PHH names no rule book, and asks its readers to allow for that."""

from ...game.betting import SEATS_IN, Betting


def raise_sizes(betting: Betting) -> list[int]:
    """Each level that some house would let the actor bet or raise to.

    They differ after an all-in for less than a bet: some complete it, and some raise on top of it.
    Some also cut a raise down to what the others can call.
    """
    if betting.bet_count >= betting.cap:
        return []
    level, size = betting.level, betting.bet_size
    reach = {seat: betting.bets[seat] + betting.stacks[seat] for seat in SEATS_IN[betting.live]}
    own = reach.pop(betting.actor)
    full = betting.full_bet + size, level + size, (level // size + 1) * size
    sizes = {min(to, own, most) for to in full for most in (own, max(reach.values()))}
    return [to for to in sizes if to > level]

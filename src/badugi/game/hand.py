"""`Game`: one hand, from the blinds to the showdown."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from .._arguments import seed_key, whole_number
from ..cards import DECK, NAMES, Card, Cards, names_of, read_ids
from ..errors import BadugiError, quote
from ..hands import Hand, evaluate
from ..showdown import Pot, award
from ._redeal import Deal, redealt
from .arguments import read_names, read_stacks, read_stakes
from .betting import SEATS_IN, Betting, Phase, blind_seats
from .dealing import open_deck
from .fairness import FairDeck
from .pots import pots_of
from .view import Action, ActionName, View


class IllegalAction(BadugiError):
    """The rules do not allow this action now. It is a `BadugiError`, and nothing has changed.

    Examples
    --------
    >>> from badugi.game import Game
    >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
    >>> game.act("check")
    Traceback (most recent call last):
    badugi.game.IllegalAction: "check" is not legal: seat 1 may fold, call or raise
    """

    __module__ = "badugi.game"


class Game:
    """One hand of fixed-limit Badugi, in whole chips.

    Seats count from 0, and the button is last. Seat 0 posts the small blind and seat 1 the big
    one, but heads-up the button posts the small blind. A game can be pickled.

    Parameters
    ----------
    stacks : iterable of int
        The chips of each of 2 to 8 seats. Stacks and bets run from 1 to 10**18.
    blinds : (int, int)
        The small blind, which may be 0, and the big blind, which is no smaller.
    small_bet : int
        The bet in the first two rounds.
    big_bet : int, optional
        The bet in the last two: at least `small_bet`, and by default twice that.
    ante : int, default 0
        What each seat pays before the blinds.
    cap : int, default 4
        The most bets in a round. The big blind counts as one.
    names : iterable of str, optional
        A name for each seat, of at most 1,000 characters.
    deck : FairDeck or cards, optional
        By default a `FairDeck` with fresh seeds from `secrets`. For tests it can be all 52 cards,
        the top one first. Such a hand has no proof, and its reshuffles follow from that order.
    seed : int, optional
        In place of `deck`: a quicker shuffle, the same on every machine, with no proof.

    Raises
    ------
    BadugiError
        If an argument is outside these limits, or the `FairDeck` is used or is for other seats.
    TypeError
        If an amount is not a whole number.

    Examples
    --------
    >>> from badugi.game import Game
    >>> game = Game([100, 100, 100], blinds=(5, 10), small_bet=10)
    >>> game.act("fold")
    >>> game.act("fold")
    >>> game.payoffs
    (-5, 5, 0)
    """

    __module__ = "badugi.game"

    def __init__(
        self,
        stacks: Iterable[int],
        *,
        blinds: tuple[int, int],
        small_bet: int,
        big_bet: int | None = None,
        ante: int = 0,
        cap: int = 4,
        names: Iterable[str] | None = None,
        deck: FairDeck | Cards | None = None,
        seed: int | None = None,
    ) -> None:
        self._starting_stacks = read_stacks(stacks)
        seats = len(self._starting_stacks)
        stakes = self._stakes = read_stakes(blinds, small_bet, big_bet, ante, cap)
        self._names = None if names is None else read_names(names, seats)
        # Last of the checks, so that a refused game does not use up its FairDeck.
        self._deck, self._dealer = open_deck(deck, seed, seats)
        self._dealt = list(map(tuple, self._dealer.hands))
        self._draws: list[tuple[bytes, list[int]]] = []  # discards and new cards, by turn
        self._log: list[tuple[int, int, str, int]] = []  # the fields of each Action
        self._actions: tuple[Action, ...] = ()
        self._shown: dict[int, Hand] = {}
        self._awards: list[tuple[Pot, dict[int, int]]] = []  # at a showdown
        self._legal: tuple[ActionName, ...] = ()

        betting = Betting(self._starting_stacks, (stakes.small_bet, stakes.big_bet), stakes.cap)
        self._betting = betting
        if stakes.ante:
            self._log += [(0, s, "ante", betting.post(s, stakes.ante)) for s in range(seats)]
            betting.collect()
        small, big = blind_seats(seats)
        for seat, blind in (small, stakes.small_blind), (big, stakes.big_blind):
            if posted := betting.post(seat, blind):
                self._log.append((0, seat, "blind", posted))
        betting.start(stakes.big_blind, big)
        self._begin_turn()

    @property
    def phase(self) -> Phase:
        """One of "betting", "drawing" and "over"."""
        return self._betting.phase

    @property
    def actor(self) -> int | None:
        """The seat whose turn it is, or None when the hand is over."""
        return self._betting.actor if self._legal else None

    @property
    def pot(self) -> int:
        """The chips in the middle, with this round's bets. It is 0 once they are paid out."""
        return self._betting.pot if self._legal else 0

    @property
    def to_call(self) -> int:
        """The chips that a call would take from the actor's stack."""
        return self._betting.to_call() if "call" in self._legal else 0

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips that each seat has left, and when the hand is over, its winnings too."""
        return tuple(self._betting.stacks)

    @property
    def payoffs(self) -> tuple[int, ...] | None:
        """Each seat's gain or loss, or None until the hand is over."""
        if self._legal:
            return None
        return tuple(map(int.__sub__, self._betting.stacks, self._starting_stacks))

    @property
    def showdown(self) -> dict[int, Hand] | None:
        """The hands shown, by seat: none if all but one folded. None until the hand is over."""
        return None if self._legal else dict(self._shown)

    @property
    def context(self) -> str | None:
        """The FairDeck's name for this table and hand, or None if the hand has no proof."""
        return None if self._deck is None else self._deck._context

    @property
    def commitments(self) -> tuple[bytes, ...]:
        """The FairDeck's commitments, the dealer's first. A hand with no proof has none."""
        return () if self._deck is None else self._deck._commitments

    def legal_actions(self) -> tuple[ActionName, ...]:
        """List what the actor may do.

        Returns
        -------
        tuple of str
            On a turn to bet: "fold"; "check" or "call"; and "bet" or "raise" if that is legal.
            On a turn to draw, just "draw". It is empty when the hand is over.

        Examples
        --------
        >>> from badugi.game import Game
        >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
        >>> game.legal_actions()
        ('fold', 'call', 'raise')
        """
        return self._legal

    def cards(self, seat: int) -> tuple[Card, ...]:
        """Show the cards that a seat holds.

        Parameters
        ----------
        seat : int
            The seat, from 0.

        Returns
        -------
        tuple of Card
            The cards kept, then those drawn. There are none once the seat has folded.

        Raises
        ------
        BadugiError
            If there is no such seat.

        Examples
        --------
        >>> from badugi.game import Game
        >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
        >>> print(*game.cards(0))
        Ah 2c 9d Jh
        """
        hands = self._dealer.hands
        if type(seat) is not int or not 0 <= seat < len(hands):
            seat = whole_number(seat, "seat", 0, len(hands) - 1)
        return tuple([DECK[card] for card in hands[seat]])

    def view(self, seat: int) -> View:
        """Take a snapshot of what one seat may know.

        Parameters
        ----------
        seat : int
            The seat, from 0.

        Returns
        -------
        View
            The seat's cards and discards, and all that is public.

        Raises
        ------
        BadugiError
            If there is no such seat.

        Examples
        --------
        >>> from badugi.game import Game
        >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
        >>> game.view(1).to_call, game.view(1).raise_to
        (5, 20)
        """
        betting = self._betting
        seats = range(len(betting.stacks))
        seat = whole_number(seat, "seat", 0, seats[-1])
        self._actions += tuple([Action(*entry) for entry in self._log[len(self._actions) :]])
        legal = self._legal if seat == betting.actor else ()
        return View(
            seat=seat,
            cards=self.cards(seat),
            discards=tuple([DECK[card] for card in self._dealer.discards[seat]]),
            names=self._names,
            phase=betting.phase,
            round=betting.round,
            actor=self.actor,
            legal_actions=legal,
            to_call=self.to_call if legal else 0,
            raise_to=betting.raise_to() if len(legal) == 3 else None,
            pot=self.pot,
            stacks=tuple(betting.stacks),
            bets=tuple(betting.bets),
            folded=tuple([other not in SEATS_IN[betting.live] for other in seats]),
            actions=self._actions,
            payoffs=self.payoffs,
            showdown=self.showdown,
            stakes=self._stakes,
            draws=self._draws_of(seat),
        )

    def act(self, action: ActionName, *, seat: int | None = None) -> None:
        """Take the actor's turn to bet. The limit decides the amount.

        Parameters
        ----------
        action : {"fold", "check", "call", "bet", "raise"}
            One of `legal_actions()`. A turn to draw is taken with `draw`.
        seat : int, optional
            Refuse the move unless this seat has the turn.

        Raises
        ------
        IllegalAction
            If the action is not legal now, or it is not the turn of `seat`.

        Examples
        --------
        >>> from badugi.game import Game
        >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
        >>> game.act("raise", seat=1)
        >>> game.pot
        30
        """
        if seat is not None:
            self._check_turn(seat)
        if not isinstance(action, str):
            raise TypeError(f"an action is text, such as 'call', not {type(action).__name__}")
        if action not in self._legal or action == "draw":
            raise self._refusal(action)
        betting = self._betting
        round_, seat = betting.round, betting.actor
        if action == "call" or action == "check":
            amount = betting.call()
        elif action == "fold":
            amount = 0
            betting.fold(seat)
            self._dealer.fold(seat)
        else:
            amount = betting.bet()
        self._log.append((round_, seat, action, amount))
        self._begin_turn()

    def draw(self, discards: Cards = (), *, seat: int | None = None) -> None:
        """Take the actor's turn to draw.

        Parameters
        ----------
        discards : str or iterable of Card, int or str, default ()
            The cards to throw. With none, the actor stands pat.
        seat : int, optional
            Refuse the move unless this seat has the turn.

        Raises
        ------
        IllegalAction
            If it is not a turn to draw, or not that of `seat`, or a card is not in the hand.

        Examples
        --------
        >>> from badugi.game import Game
        >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
        >>> game.act("call")
        >>> game.act("check")
        >>> game.draw("Jh")
        >>> game.view(0).discards
        (Card('Jh'),)
        """
        if seat is not None:
            self._check_turn(seat)
        betting = self._betting
        if betting.phase != "drawing":
            raise self._refusal("draw")
        seat = betting.actor
        try:
            thrown = read_ids(discards)
        except BadugiError as error:
            raise self._bad_discard(str(error)) from None
        hand = self._dealer.hands[seat]
        for card in thrown:
            if card not in hand:
                raise self._bad_discard(f"{NAMES[card]} is not in the hand")
        self._draws.append((thrown, self._dealer.draw(seat, thrown)))
        self._log.append((betting.round, seat, "draw", len(thrown)))
        betting.drew()
        self._begin_turn()

    def copy(self) -> Self:
        """Copy the game, as `copy.copy` does.

        Returns
        -------
        Game
            A game that plays on by itself. It holds the same deck, so give bots `redeal` instead.

        Examples
        --------
        >>> from badugi.game import Game
        >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
        >>> game.copy().act("fold")
        >>> game.phase
        'betting'
        """
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin._betting, twin._dealer = self._betting.copy(), self._dealer.copy()
        twin._draws, twin._log, twin._awards = self._draws[:], self._log[:], self._awards[:]
        return twin

    __copy__ = copy

    def redeal(self, seat: int, seed: int | None = None) -> Self:
        """Copy the game, and deal again every card that one seat has not seen.

        Each such deal is equally likely: what the others' play says of their cards is ignored.

        Parameters
        ----------
        seat : int
            The seat from which the copy looks the same.
        seed : int, optional
            Makes the deal repeatable.

        Returns
        -------
        Game
            The copy, which has no proof.

        Raises
        ------
        BadugiError
            If there is no such seat, or the seed is negative.

        Examples
        --------
        >>> from badugi.game import Game
        >>> game = Game([100, 100], blinds=(5, 10), small_bet=10, seed=7)
        >>> world = game.redeal(0, seed=1)
        >>> world.view(0) == game.view(0), world.cards(1) == game.cards(1)
        (True, False)
        """
        seat = whole_number(seat, "seat", 0, len(self._dealt) - 1)
        deal = Deal(self._dealer, self._dealt, self._draws)
        moves = [(mover, kind) for _, mover, kind, _ in self._log]
        shown = [card for other in self._shown for card in self._dealer.hands[other]]
        twin = self.copy()
        twin._dealer, twin._dealt, twin._draws = redealt(deal, moves, seat, shown, seed_key(seed))
        twin._deck = None
        return twin

    def __repr__(self) -> str:
        turn = f", seat {self.actor} to act, pot {self.pot}" if self._legal else ""
        return f"<Game of {len(self._dealt)} seats: {self.phase}{turn}>"

    def _draws_of(self, seat: int) -> tuple[tuple[tuple[Card, ...], tuple[Card, ...]], ...]:
        drawers = [drawer for _, drawer, kind, _ in self._log if kind == "draw"]
        return tuple(
            (tuple([DECK[card] for card in thrown]), tuple([DECK[card] for card in received]))
            for drawer, (thrown, received) in zip(drawers, self._draws, strict=True)
            if drawer == seat
        )

    def _check_turn(self, seat: int) -> None:
        seat = whole_number(seat, "seat", 0, len(self._dealt) - 1)
        if self._legal and seat != self.actor:
            raise IllegalAction(f"it is the turn of seat {self.actor}, not of seat {seat}")

    def _begin_turn(self) -> None:
        betting = self._betting
        if betting.phase == "betting":
            stay: ActionName = "call" if betting.level > betting.bets[betting.actor] else "check"
            if betting.why_no_raise() or not betting.raise_can_be_called():
                self._legal = ("fold", stay)
            else:
                self._legal = ("fold", stay, "raise" if betting.level else "bet")
        elif betting.phase == "drawing":
            self._legal = ("draw",)
        else:
            self._legal = ()
            self._pay_out()

    def _pay_out(self) -> None:
        betting = self._betting
        live = SEATS_IN[betting.live]
        if len(live) == 1:
            betting.stacks[live[0]] += betting.pot
            return
        self._shown = {seat: evaluate(self._dealer.hands[seat]) for seat in live}
        ranks = {seat: hand.rank for seat, hand in self._shown.items()}
        for pot in pots_of(betting):
            shares = award(pot, [ranks])
            self._awards.append((pot, shares))
            for seat, chips in shares.items():
                betting.stacks[seat] += chips

    def _refusal(self, action: str) -> IllegalAction:
        refused = f"{quote(action)} is not legal"
        if not self._legal:
            return IllegalAction(f"{refused}: the hand is over")
        if self.phase == "drawing":
            return IllegalAction(
                f"seat {self.actor} must draw: call draw(discards), not act({quote(action)})"
            )
        if action in ("bet", "raise") and len(self._legal) == 2:
            refused += f", because {self._betting.why_no_raise() or 'nobody could call more'}"
        *first, last = self._legal
        return IllegalAction(f"{refused}: seat {self.actor} may {', '.join(first)} or {last}")

    def _bad_discard(self, cause: str) -> IllegalAction:
        seat = self._betting.actor
        held = names_of(self._dealer.hands[seat])
        return IllegalAction(f"{cause}: seat {seat} may discard any of {held}, or none")

"""The proof of a deal, as it travels in a PHH hand."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..errors import quote
from ..game.dealing import Dealer
from ..game.fairness import SCHEME, commitment_of, key_of, party_name, seed_from_words
from .phh_fields import Fields
from .report import Problem

FIELDS = ("_deal_scheme", "_deal_context", "_deal_commitments", "_deal_seeds", "_deal_words")


class Proof:
    """A hand's context, commitments and seeds, and the players' words if it has them."""

    def __init__(self, fields: Fields, seats: int) -> None:
        if (scheme := fields.text("_deal_scheme")) != SCHEME:
            raise fields.fault("_deal_scheme", f"is {quote(scheme)}, and only {SCHEME} is known")
        self._line_of = fields.line_of
        self.context = fields.text("_deal_context")
        self.commitments = _digests(fields, "_deal_commitments", seats + 1)
        self._seeds = _digests(fields, "_deal_seeds", seats + 1)
        has_words = "_deal_words" in fields.values
        self.words = tuple(fields.texts("_deal_words", seats)) if has_words else ()

    def dealer(self) -> Dealer:
        """A dealer who deals the hand again."""
        return Dealer(len(self._seeds) - 1, key_of(self.context, self._seeds))

    def broken_commitments(self) -> list[Problem]:
        """Where seeds and commitments do not match. Either one may be what was changed."""
        broken = [
            party
            for party, seed in enumerate(self._seeds)
            if commitment_of(self.context, party, seed) != self.commitments[party]
        ]
        if len(broken) == len(self._seeds):
            message = "no seed matches its commitment under this context"
            return [Problem(self._line_of("_deal_context"), message)]
        return [
            Problem(self._line_of(key, party), f"the {this} of {party_name(party)} {cause}")
            for party in broken
            for key, this, cause in (
                ("_deal_seeds", "seed", "does not match its commitment"),
                ("_deal_commitments", "commitment", "does not match its seed"),
            )
        ]

    def wrong_words(self) -> Iterator[Problem]:
        for seat, words in enumerate(self.words):
            if seed_from_words(self.context, seat + 1, words) != self._seeds[seat + 1]:
                message = f"the words {quote(words)} do not give the seed of {party_name(seat + 1)}"
                yield Problem(self._line_of("_deal_words", seat), message)


def _digests(fields: Fields, key: str, length: int) -> tuple[bytes, ...]:
    texts = fields.texts(key, length)
    for party, text in enumerate(texts):
        if not re.fullmatch("[0-9a-fA-F]{64}", text):
            raise fields.fault(key, f"must hold 64 hex digits for {party_name(party)}", party)
    return tuple(map(bytes.fromhex, texts))

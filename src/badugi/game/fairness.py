"""The scheme `badugi-v1`: commitments, the key, and shuffles that follow from the key.

Stored proofs depend on every byte here. A change needs a new scheme with a new name.
"""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from hashlib import sha256
from hmac import compare_digest

from .._arguments import whole_number
from ..errors import BadugiError
from .arguments import plain_text, short_list
from .betting import MOST_SEATS

SCHEME = "badugi-v1"
SEED_BYTES = 32

_INNER_PAD = bytes(byte ^ 0x36 for byte in range(256))
_OUTER_PAD = bytes(byte ^ 0x5C for byte in range(256))
_BYTES = [bytes([byte]) for byte in range(256)]


def _field(data: bytes) -> bytes:
    """The scheme's `H` is SHA-256 over fields in this form, each preceded by its length."""
    return len(data).to_bytes(4) + data


_COMMIT, _KEY, _WORDS = (_field(f"{SCHEME}/{use}".encode()) for use in ("commit", "key", "words"))
_PARTIES = [_field(byte) for byte in _BYTES[: MOST_SEATS + 1]]
_SEED_LENGTH = SEED_BYTES.to_bytes(4)


def commit(context: str, party: int, seed: bytes) -> bytes:
    """What a party publishes before the deal, to bind itself to a secret 32-byte seed.

    Party 0 is the dealer, and seat `s` is party `s + 1`.

    >>> commit("table 1, hand 1", 0, bytes(32)).hex()[:16]
    '8f357e08dd876056'
    """
    return commitment_of(
        plain_text(context, "the context"),
        whole_number(party, "party", 0, MOST_SEATS),
        _digest(seed, "a seed"),
    )


def commitment_of(context: str, party: int, seed: bytes) -> bytes:
    fields = _COMMIT + _field(context.encode()) + _PARTIES[party] + _SEED_LENGTH + seed
    return sha256(fields).digest()


def seed_from_words(context: str, party: int, words: str) -> bytes:
    """The seed of a player who shares a terminal with the dealer."""
    return sha256(
        _WORDS + _field(context.encode()) + _PARTIES[party] + _field(words.encode())
    ).digest()


def key_of(context: str, seeds: Iterable[bytes]) -> bytes:
    return sha256(_SEED_LENGTH.join([_KEY + _field(context.encode()), *seeds])).digest()


def shuffled(key: bytes, number: int, cards: Iterable[int]) -> list[int]:
    """The cards sorted by `HMAC-SHA256(key, bytes([number, card]))`, the top card first."""
    # HMAC by its definition (RFC 2104), so that the padded key is hashed once and not for each
    # card. The shuffle is the largest cost of a hand, and `hmac.digest` would double it.
    block = key.ljust(64, b"\0")
    new_inner = sha256(block.translate(_INNER_PAD) + _BYTES[number]).copy
    new_outer = sha256(block.translate(_OUTER_PAD)).copy

    def place(card: int) -> bytes:
        inner, outer = new_inner(), new_outer()
        inner.update(_BYTES[card])
        outer.update(inner.digest())
        return outer.digest()

    return sorted(cards, key=place)


def party_name(party: int) -> str:
    return f"party {party} ({f'seat {party - 1}' if party else 'the dealer'})"


class FairDeck:
    """A deck whose order follows from every party's seed. It serves one `Game`.

    `commitments` and `seeds` hold 32 bytes for each party: the dealer, then the seats.
    """

    __slots__ = ("_commitments", "_context", "_seeds", "_used")
    __module__ = "badugi.game"

    def __init__(self, context: str, commitments: Iterable[bytes], seeds: Iterable[bytes]) -> None:
        self._context = plain_text(context, "the context")
        self._commitments = _digests(commitments, "commitment")
        self._seeds = _digests(seeds, "seed")
        self._used = False
        if len(self._seeds) != len(self._commitments):
            raise BadugiError(
                f"there are {len(self._commitments)} commitments but {len(self._seeds)} seeds"
            )
        for party, seed in enumerate(self._seeds):
            if not compare_digest(commitment_of(context, party, seed), self._commitments[party]):
                raise BadugiError(f"the seed of {party_name(party)} does not match its commitment")

    def __repr__(self) -> str:
        return f"<FairDeck for {len(self._seeds) - 1} seats, {self._context!r}>"


def fresh_deck(seats: int) -> FairDeck:
    """A deck for which this process picks every seed, so that there is nothing to check."""
    deck = object.__new__(FairDeck)
    size = SEED_BYTES * (seats + 1)
    chance = secrets.token_bytes(size + 8)
    context = deck._context = f"hand {chance[size:].hex()}"
    deck._seeds = tuple([chance[at : at + SEED_BYTES] for at in range(0, size, SEED_BYTES)])
    deck._commitments = tuple([commitment_of(context, *party) for party in enumerate(deck._seeds)])
    deck._used = False
    return deck


def _digests(given: Iterable[bytes], noun: str) -> tuple[bytes, ...]:
    items = short_list(given, f"{noun}s", MOST_SEATS + 1)
    if not 3 <= len(items) <= MOST_SEATS + 1:
        raise BadugiError(
            f"a FairDeck needs 3 to {MOST_SEATS + 1} {noun}s: the dealer's, then one for each seat"
        )
    return tuple([_digest(item, f"{noun} {party}") for party, item in enumerate(items)])


def _digest(given: bytes, name: str) -> bytes:
    if not isinstance(given, bytes | bytearray | memoryview):
        raise TypeError(f"{name} must be bytes, not {type(given).__name__}")
    digest = bytes(given)
    if len(digest) != SEED_BYTES:
        raise BadugiError(f"{name} must be {SEED_BYTES} bytes, not {len(digest):,}")
    return digest

# The real deck of a sampled deal.
#
# Until the stub runs short, only the cards that are needed get shuffled, and `turned` holds
# running unions of them, so that a draw of any size is two loads and no loop.

cdef struct Stub:
    uint64_t deck[DECK]  # the unseen cards, a bit each, in the order that the last deal left
    uint32_t deck_size, shuffled
    uint64_t in_ranges  # cards of `deck` that were dealt to ranges, and are passed over
    uint64_t turned[DECK + 2]  # turned[n] is the union of the stub's top n cards
    int ready, taken, size


cdef struct Reshuffled:
    uint8_t cards[DECK]  # the top card is the last
    int size
    uint64_t mask
    bint ran_dry


cdef void fill_stub(Stub* stub, uint64_t unseen) noexcept nogil:
    stub.deck_size = 0
    stub.turned[0] = 0
    while unseen:
        stub.deck[stub.deck_size] = bit(lowest_bit(unseen))
        stub.deck_size += 1
        unseen &= unseen - 1


cdef inline void turn_card(Stub* stub, uint32_t offset) noexcept nogil:
    cdef uint32_t top = stub.shuffled
    cdef uint64_t card = stub.deck[top + offset]
    stub.deck[top + offset] = stub.deck[top]
    stub.deck[top] = card
    stub.shuffled = top + 1
    stub.turned[stub.ready + 1] = stub.turned[stub.ready] | card
    stub.ready += not card & stub.in_ranges


cdef inline void turn_up_to(Stub* stub, Random* random, int wanted) noexcept nogil:
    cdef uint32_t left, word, step
    while stub.ready < wanted:
        left = stub.deck_size - stub.shuffled
        if left < 4:
            turn_card(stub, below(random, left))
            continue
        word = fair_word(random, left * (left - 1) * (left - 2) * (left - 3))
        for step in range(4):
            turn_card(stub, take_digit(&word, left - step))


cdef inline uint64_t take_cards(Stub* stub, Random* random, int wanted) noexcept nogil:
    turn_up_to(stub, random, stub.taken + wanted)
    stub.taken += wanted
    return stub.turned[stub.taken] ^ stub.turned[stub.taken - wanted]


cdef uint64_t take_reshuffled(
    Reshuffled* pile, uint64_t seed, int wanted, uint64_t thrown, uint64_t stub_and_muck
) noexcept nogil:
    """The top cards that the player has not thrown, after a new shuffle if there are too few."""
    cdef uint64_t drawn = 0
    cdef int at, other
    cdef Random random
    if count_bits(pile.mask & ~thrown) < wanted:
        if count_bits(stub_and_muck & ~thrown) < wanted:
            pile.ran_dry = True  # such spots are refused beforehand; stay within the arrays
            thrown = 0
        random = spawned(seed)
        pile.mask = stub_and_muck
        pile.size = list_cards(stub_and_muck, pile.cards)
        for at in range(1, pile.size):
            other = below(&random, at + 1)
            pile.cards[at], pile.cards[other] = pile.cards[other], pile.cards[at]
    at = pile.size
    while wanted:
        at -= 1
        if not thrown & bit(pile.cards[at]):
            drawn |= bit(pile.cards[at])
            wanted -= 1
            pile.size -= 1
            for other in range(at, pile.size):
                pile.cards[other] = pile.cards[other + 1]
    pile.mask ^= drawn
    return drawn

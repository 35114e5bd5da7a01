# PokerKit's choice of the cards that play. What it might read in another way is declined.


cdef inline int strict_card(Py_UCS4 rank, Py_UCS4 suit) noexcept:
    """The id of a rank in upper case and a suit in lower case, or -1."""
    cdef unsigned high = <unsigned>rank, low = <unsigned>suit, card
    if high > 90 or not 97 <= low <= 122:
        return -1
    card = RANK_CODE[high] | SUIT_CODE[low]
    return <int>card if card < OTHER else -1


cdef int read_pokerkit_text(str text, uint8_t* cards) except -2:
    cdef Py_ssize_t at = 0, length = len(text)
    cdef int card, held = 0
    while at < length:
        if text[at] == " ":
            at += 1
            continue
        card = strict_card(text[at], text[at + 1]) if at + 1 < length else -1
        if card < 0 or held == MOST_CARDS:
            return -1
        cards[held] = <uint8_t>card
        held += 1
        at += 2
    return held


cdef int read_pokerkit_cards(tuple given, object card_type, uint8_t* cards) except -2:
    cdef int card, held = 0
    for item in given:
        if type(item) is not card_type or held == MOST_CARDS:
            return -1
        rank, suit = item.rank, item.suit
        if not (isinstance(rank, str) and isinstance(suit, str)):
            return -1
        if len(<str>rank) != 1 or len(<str>suit) != 1:
            return -1
        card = strict_card((<str>rank)[0], (<str>suit)[0])
        if card < 0:
            return -1
        cards[held] = <uint8_t>card
        held += 1
    return held


def first_best(given, tuple deck not None, bint ace_high):
    """The rank of PokerKit's text or tuple of cards, and the first best subset in their order.

    `deck` has PokerKit's card for each id. Anything but 1 to 7 distinct, known cards gives None.
    """
    cdef uint8_t cards[MOST_CARDS]
    cdef uint64_t mask = 0, subset = 0
    cdef int place, pick, held = -1
    cdef bint from_text = type(given) is str
    if len(deck) != DECK:
        raise ValueError("the deck must have 52 cards")
    if from_text:
        held = read_pokerkit_text(given, cards)
    elif type(given) is tuple:
        held = read_pokerkit_cards(given, type(deck[0]), cards)
    for place in range(held):
        mask |= bit(cards[place])
    if held < 1 or count_bits(mask) != held:
        return None
    cdef int best = rank_of(mask, held, TABLE[ace_high])
    cdef int size = cards_that_play(best)
    # With the first card as the highest bit, counting down is itertools.combinations' order.
    for pick in range((1 << held) - 1, 0, -1):
        if count_bits(pick) != size:
            continue
        subset = 0
        for place in range(held):
            subset |= <uint64_t>((pick >> (held - 1 - place)) & 1) << cards[place]
        if TABLE[ace_high][entry_of(subset)] == best:
            break
    playing = []
    for place in range(held):
        if subset & bit(cards[place]):
            playing.append(deck[cards[place]] if from_text else (<tuple>given)[place])
    return RANK_OBJECTS[best], tuple(playing)

from badugi._sitting.ledger import read_ledger


def test_buy_ins_and_results_follow_from_the_stacks():
    hands = [
        [("a", 100, 0), ("b", 100, 200)],
        [("a", 100, 130), ("b", 200, 190), ("c", 50, 30)],  # a has bought in again
        [("a", 130, 160), ("c", 30, 0)],
    ]
    ledger, doubts = read_ledger(enumerate(hands))
    assert doubts == []
    accounts = ledger.with_stacks({"a": 160, "c": 80, "d": 70})  # and now c has, and d is new
    assert [(name, a.bought, a.chips, a.net, a.hands) for name, a in accounts.items()] == [
        ("b", 100, 190, 90, 2),
        ("d", 70, 70, 0, 0),
        ("a", 200, 160, -40, 3),
        ("c", 130, 80, -50, 2),
    ]


def test_a_hand_that_is_left_out_or_does_not_follow_from_the_last_is_named():
    hand = [("a", 100, 0), ("b", 100, 200)]
    ledger, doubts = read_ledger([(1, hand), (30, "the hand is cut off"), (50, hand)])
    assert doubts == [
        "line 30: left out: the hand is cut off",
        'line 50: "b" begins with 100 chips, but last had 200. '
        "The difference counts as bought, and not as won or lost",
    ]
    assert (ledger.accounts["b"].bought, ledger.accounts["b"].net) == (0, 200)

from badugi._sitting.ledger import Ledger


def test_buy_ins_and_results_follow_from_the_stacks():
    ledger = Ledger(
        [
            [("a", 100, 0), ("b", 100, 200)],
            [("a", 100, 130), ("b", 200, 190), ("c", 50, 30)],  # a has bought in again
            [("a", 130, 160), ("c", 30, 0)],
        ]
    )
    accounts = ledger.with_stacks({"a": 160, "c": 80, "d": 70})  # and now c has, and d is new
    assert [(name, a.bought, a.chips, a.net, a.hands) for name, a in accounts.items()] == [
        ("b", 100, 190, 90, 2),
        ("d", 70, 70, 0, 0),
        ("a", 200, 160, -40, 3),
        ("c", 130, 80, -50, 2),
    ]

"""PHH hands as other programs write them: three seats, blinds of 1 and 2."""

PAT_AND_CHECK = ["p1 sd", "p2 sd", "p3 sd", "p1 cc", "p2 cc", "p3 cc"] * 3
HIDDEN = [f"d dh p{n} ????????" for n in (1, 2, 3)]
TIE = ["p1 sm 9c7d5h3s", "p2 sm 9d7h5s3c", "p3 sm 9h7s5c3d"]


def hand(*actions, **fields):
    fields = {
        "variant": "'FB'",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "small_bet": 2,
        "big_bet": 4,
        "starting_stacks": [100, 100, 100],
        "actions": [*HIDDEN, *actions],
    } | fields
    return "".join(f"{key} = {value}\n" for key, value in fields.items())


def to_showdown(*shows, **fields):
    return hand("p3 cc", "p1 cc", "p2 cc", *PAT_AND_CHECK, *shows, **fields)

"""Results and statistics that can be worked out on paper, and what is left out."""

import io
import pickle
import re
from decimal import Decimal

import pytest

from badugi import BadugiError, histories
from badugi.review import review
from support.games import check_down, deck_with, new_game, play, random_game
from support.histories import as_phhs
from support.pokerstars import HAND, rewritten


def reviewed(*texts, **options):
    return review([io.StringIO(text) for text in texts], **{"prices": False, **options})


def numbered(number, changes=()):
    return rewritten(HAND, {"#7:": f"#{number}:", **dict(changes)})


def in_chips(text, heading):
    """The hand with a chip for each cent, and with no rake."""
    text = rewritten(text, {"Rake $0.20": "Rake $0", "$4.30": "$4.50"})
    text = re.sub(r"\$([\d.]+)", lambda found: str(round(100 * float(found[1]))), text)
    return rewritten(text, {"Badugi Limit (100/200 USD)": heading})


def test_the_player_is_the_hero_unless_another_is_named(tmp_path):
    (path := tmp_path / "hand.txt").write_text(HAND, "utf-8")
    for files in (path, str(path), [path], iter([path])):
        result = review(files, prices=False)
        assert (result.player, result.totals[0].net) == ("Bo", Decimal("2.30"))
    assert review(path, player="Cy", prices=False).totals[0].net == -2


def test_each_currency_and_each_tournament_has_a_total_of_its_own():
    tournament = "Tournament #{}, $1+$0.10 USD Badugi Limit - Level I (100/200)"
    result = reviewed(
        numbered(1, {"USD": "CAD"}),
        numbered(2),
        numbered(3),
        in_chips(numbered(4), "Badugi Limit (100/200)"),
        in_chips(numbered(5), tournament.format(55)),
        in_chips(numbered(6), tournament.format(56)),
    )
    assert [(total.currency, total.hands, str(total.net)) for total in result.totals] == [
        ("USD", 2, "4.60"),
        ("CAD", 1, "2.30"),
        ("play money", 1, "250"),
        ("tournament 55", 1, "250"),
        ("tournament 56", 1, "250"),
    ]


def test_the_statistics_of_five_hands():
    names = ["Ann", "Bo", "Cy"]
    deck = deck_with("As 2h 3d 4c Ks Kh Kd Kc")  # heads-up, the first seat has the best hand

    def heads_up(script, names=names[:2]):
        return check_down(play(new_game(500, 500, names=names, deck=deck), script))

    games = [
        heads_up("fold"),  # a walk gives no turn: +5
        heads_up("raise raise call pat pat bet raise call"),  # a 3-bet, a bet and a call: +50
        heads_up("raise call pat pat check bet fold"),  # -20
        heads_up("raise call", names[1::-1]),  # on the button with the kings: -20
        play(new_game(500, 500, 500, names=names), "call fold check pat pat bet fold"),  # -5
    ]
    (total,) = reviewed(as_phhs(map(histories.dumps, games)), player="Ann").totals
    assert (total.hands, total.net, total.bb_per_100) == (5, 10, pytest.approx(20))
    assert (total.vpip, total.pfr, total.three_bet) == (3 / 4, 2 / 4, 1 / 2)
    assert (total.aggression, total.showdowns) == (1, 2)
    assert (total.went_to_showdown, total.won_at_showdown) == (2 / 3, 1 / 2)
    assert [(name, part.hands, part.net) for name, part in total.positions.items()] == [
        ("button", 1, -20),
        ("small blind", 1, -5),
        ("big blind", 3, 35),
    ]
    assert [hand.hand for hand in total.wins] == [2, 1]
    assert [hand.hand for hand in total.losses] == [3, 4, 5]


def test_a_split_pot_is_won_at_the_showdown_though_it_gains_nothing():
    game = check_down(new_game(500, 500, deck=deck_with("As 2h 3d 4c Ah 2s 3c 4d")))
    (total,) = reviewed(histories.dumps(game), player="p1").totals
    assert (total.net, total.won_at_showdown, total.wins, total.losses) == (0, 1, (), ())


def test_positions_count_back_from_the_button():
    text = histories.dumps(play(new_game(*[500] * 7), "fold " * 6))
    positions = [reviewed(text, player=f"p{n}").hands[0].position for n in range(1, 8)]
    assert positions == ["small blind", "big blind", "early", "early", "hijack", "cutoff", "button"]


def test_with_no_small_blind_the_first_seat_is_the_big_blind():
    changes = {
        "Ann: posts small blind $0.50\nBo: posts big blind $1": "Ann: posts big blind $1",
        "Cy: raises $1 to $2\nAnn": "Bo: calls $1\nCy: raises $1 to $2\nAnn",
        "pot $4.50": "pot $5",
        "$4.30": "$4.80",
    }
    text = rewritten(HAND, changes)
    positions = [reviewed(text, player=name).hands[0].position for name in ("Ann", "Bo", "Cy")]
    assert positions == ["big blind", "cutoff", "button"]


def test_the_result_is_the_sum_of_the_games_payoffs():
    games = [random_game(seed) for seed in range(40)]
    result = reviewed(as_phhs(map(histories.dumps, games)), player="p2")
    assert [hand.net for hand in result.hands] == [game.payoffs[1] for game in games]
    (total,) = result.totals
    assert total.net == sum(game.payoffs[1] for game in games)
    assert total.net == sum(part.net for part in total.positions.values())


def test_hands_come_in_the_order_of_play_whatever_the_order_of_the_files():
    result = reviewed(numbered(2), numbered(1, {"20:15:00": "19:00:00"}))
    assert [hand.hand for hand in result.hands] == [1, 2]


def test_what_does_not_count_is_left_out_and_counted():
    unfinished = histories.dumps(play(new_game(100, 100), "fold"))
    unfinished = re.sub(
        r'(finishing_stacks|_deal_\w+) = (\[.*?\]|".*?")\n|  "p2 f",\n', "", unfinished, flags=re.S
    )
    result = reviewed(
        HAND,
        HAND,
        numbered(8, {"Bo collected $4.30": "Bo collected $4.40"}),
        numbered(9)[:300] + "\n\n" + numbered(10),
        numbered(11, {"Badugi Limit": "Hold'em Limit"}),
        numbered(12, {"Bo": "Di"}),
        unfinished,
        player="Bo",
    )
    assert [(total.hands, total.net) for total in result.totals] == [(2, Decimal("4.60"))]
    causes = "faults", "unread", "repeats", "unfinished", "other_games", "not_dealt_in"
    assert result.left_out == dict.fromkeys(causes, 1)


@pytest.mark.parametrize(
    ("texts", "player", "message"),
    [
        ([HAND], "Di", 'no hand has a player named "Di". The players are "Ann", "Bo", "Cy"'),
        ([rewritten(HAND, {"Cy": "BO"})], "bo", 'The players are "Ann", "Bo", "BO"'),
        ([HAND], "", 'named ""'),
        (
            [
                rewritten(
                    HAND, {"Dealt to Bo [As 2h 4c Kc]\n": "", "Dealt to Bo [As 2h 4c] [9d]\n": ""}
                )
            ],
            None,
            'whose it is.*"Ann", "Bo", "Cy"',
        ),
        ([HAND, numbered(8, {"Bo": "Di"})], None, 'several players: "Bo", "Di"'),
        ([], None, "no file"),
        (["Dear diary"], None, "no hand of limit Badugi"),
    ],
    ids=["unknown", "two alike", "empty", "no hero", "two heroes", "no files", "no history"],
)
def test_a_refusal_names_the_cause_and_the_players(texts, player, message):
    with pytest.raises(BadugiError, match=message):
        reviewed(*texts, player=player)


def test_two_players_of_one_name_are_refused():
    text = histories.dumps(play(new_game(100, 100, names=["Ann", "Bo"]), "fold"))
    with pytest.raises(BadugiError, match='two players named "Ann"'):
        reviewed(text.replace('"Bo"', '"Ann"'), player="Ann")


@pytest.mark.parametrize("typed", ["Zo\u00eb", "ZO\u00cb", "\uff3aoe\u0308"])
def test_a_name_is_found_in_another_case_or_unicode_form(typed):
    result = reviewed(rewritten(HAND, {"Cy": "Zoe\u0308"}), player=typed)
    assert (result.player, result.totals[0].net) == ("Zoe\u0308", -2)


def test_of_two_players_copies_the_player_s_own_gives_the_cards():
    changes = {
        "Dealt to Bo [As 2h 4c Kc]": "Dealt to Cy [3s 5h 6c Jd]",
        " [Kc]\nDealt to Bo [As 2h 4c] [9d]": "",
        "20:15:00 ET": "21:15:00 AT",
    }
    copies = rewritten(HAND, changes), HAND
    for texts in (copies, copies[::-1]):
        result = reviewed(*texts, player="Bo", prices=True)
        assert (result.totals[0].net, result.left_out["repeats"]) == (Decimal("2.30"), 1)
        assert sorted(each.played for each in result.decisions) == [*["stand pat"] * 2, "throw Kc"]


def test_an_unnamed_hero_is_followed_from_seat_to_seat():
    texts = [histories.dumps(play(new_game(100, 100), "fold")) for _ in range(2)]
    result = reviewed(*(f'_hero = "p{n}"\n{text}' for n, text in enumerate(texts, 1)))
    assert (result.player, [hand.net for hand in result.hands]) == ("Hero", [5, -5])


def test_the_solver_s_prices_come_first_and_each_kind_is_ranked_by_itself():
    heads_up = new_game(500, 500, names=["Ann", "Bo"], deck=deck_with("Ks Kh Kd Kc As 2h 3d 4c"))
    play(heads_up, "fold")  # the best hand
    breaks_it = {"As 2h 4c Kc": "As 2h 4c 3d", "[Kc]": "[3d]"}
    result = reviewed(numbered(8, breaks_it), histories.dumps(heads_up), player="Bo", prices=True)
    fold, draw, *others = result.decisions
    assert (fold.by, fold.played, fold.round, fold.mistake) == ("solver", "fold", 0, True)
    assert (draw.by, draw.played, draw.best) == ("showdown odds", "throw 3d", "stand pat")
    assert (draw.hand, draw.round, draw.mistake, draw.against[0][0]) == (8, 1, True, "Cy")
    assert [(each.played, each.mistake) for each in others] == [("stand pat", False)] * 2
    assert result.unpriced == {"The solver covers only hands dealt to two players.": 4}
    assert pickle.loads(pickle.dumps(result)) == result


def test_the_real_tournament(shared):
    result = review(shared / "histories" / "pokerstars-tournament.txt", prices=False)
    (total,) = result.totals
    assert (total.hands, total.net) == (104, -1500)
    assert (total.losses[0].hand, total.losses[0].net) == (52591850446, -1800)


def test_a_repeat_in_a_real_export_counts_once(shared):
    result = review(shared / "reports" / "stars-same-hand-twice.txt", player="Bo")
    assert (result.totals[0].net, result.left_out["repeats"]) == (Decimal("2.50"), 1)

"""The page's own check of the deal: its hashes, its dealing, and dealers who cheat."""

import hashlib
import hmac
import json
import random
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from badugi.game import FairDeck, Game, commit
from support.web import PATIENCE, Automatic, new_host, serve_command, serving

expect = pytest.importorskip("playwright.sync_api").expect

MANUAL = Path(__file__).resolve().parents[3] / "docs" / "fair-dealing.md"
OTHER = "ab" * 32

HASHES = """async (texts) => {
    const { sha256, hmac } = await import("./sha256.js");
    return texts.map((text) => [[...sha256(text)], [...hmac(text.slice(0, 32), text)]]);
}"""
DEALING = """async ([context, seeds, moves]) => {
    const { commit, Dealer } = await import("./scheme.js");
    const dealer = new Dealer(context, seeds);
    const held = moves.map(([seat, thrown]) => {
        if (thrown) dealer.draw(seat, thrown); else dealer.fold(seat);
        return dealer.hands[seat].join(" ");
    });
    return [seeds.map((seed, party) => commit(context, party, seed)), held];
}"""


def test_the_pages_hashes_and_dealing_are_the_manuals_and_the_packages(device):
    chance = random.Random(1)
    with serving(new_host()) as link:
        page = device(link).page
        texts = [chance.randbytes(size) for size in [*range(200), 5000]]
        assert [
            list(map(bytes, pair)) for pair in page.evaluate(HASHES, list(map(list, texts)))
        ] == [
            [hashlib.sha256(text).digest(), hmac.digest(text[:32], text, "sha256")]
            for text in texts
        ]

        manual = MANUAL.read_text("utf-8")
        rows = re.findall(r"^(\d) is dealt (.*) and draws (.*)", manual, re.M)
        seeds = [f"{party:02x}" * 32 for party in range(9)]
        moves = [[int(seat), dealt.split()] for seat, dealt, _ in rows]
        commitments, held = page.evaluate(DEALING, ["table 1, hand 1", seeds, moves])
        assert [commitments[0], commitments[8]] == re.findall("'([0-9a-f]{64})'", manual)
        assert (len(held), held) == (8, [drawn for _, _, drawn in rows])

        for seats in [2, 5, 6, 7, 8, 8, 8] * 3:  # with folds, and up to three reshuffles
            seeds = [chance.randbytes(32) for _ in range(seats + 1)]
            digests = [commit("é 🙂", party, seed) for party, seed in enumerate(seeds)]
            deck = FairDeck("é 🙂", digests, seeds)
            game, moves, held = Game([99] * seats, blinds=(1, 2), small_bet=2, deck=deck), [], []
            while (seat := game.actor) is not None:
                if game.phase == "drawing":
                    thrown = chance.sample(game.cards(seat), chance.choice([0, 2, 3, 4, 4]))
                    game.draw(thrown)
                    moves.append([seat, list(map(str, thrown))])
                elif chance.random() < 0.1:
                    game.act("fold")
                    moves.append([seat, None])
                else:
                    game.act(game.legal_actions()[1])
                    continue
                held.append(" ".join(map(str, game.cards(seat))))
            answer = page.evaluate(DEALING, ["é 🙂", [seed.hex() for seed in seeds], moves])
            assert answer == [[digest.hex() for digest in digests], held]


def swap(cards):
    cards[0] = next(card for card in ("As", "Ah", "Ad", "Ac", "Ks") if card not in cards)


def own_card(hand, you):
    if you.get("holding"):
        swap(you["holding"]["cards"])


def shown_card(hand, you):
    if "shown" in hand:
        swap(hand["shown"]["0"]["cards"])


def seed(hand, you):
    if "seeds" in hand:
        hand["seeds"][1] = OTHER


def seed_with_its_commitment(hand, you):
    if "seeds" in hand:
        hand["seeds"][0] = OTHER
        hand["commitments"][0] = commit(hand["context"], 0, bytes.fromhex(OTHER)).hex()


def own_commitment(hand, you):
    if hand["phase"] != "commit":
        hand["commitments"][2] = OTHER


def seed_wanted_early(hand, you):
    hand["commitments"][0] = None


def instead_of_dealing(hand, you, **shuffle):
    if hand.pop("moves", None) is not None:
        hand.update(shuffle, awaited=["Ann"])
        you.update(holding=None, choices={})


def another_hand(hand, you):
    instead_of_dealing(hand, you, context="afresh", phase="commit", commitments=[OTHER, None, None])


def blame(hand, you):
    instead_of_dealing(hand, you, phase="void")


def another_hand_and_name(hand, you):
    another_hand(hand, you)
    if hand["context"] == "afresh":
        you["name"] = "Bo"


def blame_a_stranger(hand, you):
    blame(hand, you)
    if hand["phase"] == "void":
        hand["awaited"] = ["Nobody"]


def cards_during_the_shuffle(hand, you):
    if hand.pop("moves", None) is not None:
        hand["phase"] = "seed"


def no_reveal(hand, you):
    hand.pop("seeds", None)


@pytest.mark.parametrize(
    ("cheat", "why", "gives_seed", "plays"),
    [
        (own_card, "your cards are not those of the deck", True, True),
        (shown_card, "a hand shown is not from the deck", True, True),
        (seed, "the seed of Bo does not match its commitment", True, True),
        (seed_with_its_commitment, "the dealer changed a commitment", True, True),
        (no_reveal, "abandoned the hand after getting the seeds", True, True),
        (another_hand, "abandoned the hand after getting the seeds", True, False),
        (another_hand_and_name, "abandoned the hand after getting the seeds", True, False),
        (blame_a_stranger, "abandoned the hand after getting the seeds", True, False),
        (cards_during_the_shuffle, "showed cards before the shuffle was done", True, False),
        (blame, "says that the seed you sent never came", True, False),
        (own_commitment, "this device's commitment is not in it", False, False),
        (seed_wanted_early, "asked for seeds before all had committed", False, False),
    ],
)
def test_a_dealer_who_cheats_is_caught(device, cheat, why, gives_seed, plays):
    host, sent = new_host([10]), []  # both are all in at once
    Automatic(host, "Bo")
    honest_state, honest_receive = host.audience._state, host.receive

    def state(table, player, lines):
        message = json.loads(honest_state(table, player, lines))
        if player and player.name == "Ann" and message["table"]["hand"]:
            cheat(message["table"]["hand"], message["you"])
        return json.dumps(message)

    def receive(client, text):
        if client.player and client.player.name == "Ann":
            sent.append(json.loads(text)["type"])
        honest_receive(client, text)

    host.audience._state, host.receive = state, receive
    with serving(host) as link:
        ann = device(link, "Ann")
        ann.press("Deal")
        for move in ["Call", "Stand pat", "Stand pat", "Stand pat"] * plays:
            ann.press(move)
        expect(ann.status).to_have_text(re.compile(f"^Deal NOT verified: .*{why}"))
        ann.press("Sit out")  # whatever the page sent before this has come by its answer
        ann.sees("Ann sits out")
        assert ("seed" in sent) == gives_seed


# Shows a witness in seat 1 each of some hands, whose seeds and cards are true to their moves.
WITNESS = """async (steps) => {
    const { commit, Dealer } = await import("./scheme.js");
    const witness = new (await import("./witness.js")).Witness();
    const you = { name: "Ann" }, names = ["Bo", "Ann"], other = "ab".repeat(32);
    for (const step of [{ phase: "commit" }, ...steps]) {
        const seeds = [other, other, witness.memory.hand?.seed];
        const commitments = seeds.map((seed, party) => seed && commit("c", party, seed));
        const hand = { context: "c", names, awaited: names, commitments, ...step };
        if (hand.moves) {
            const dealer = new Dealer("c", seeds);
            const discards = hand.moves.filter(([, kind]) => kind !== "fold").map(([seat, , n]) => {
                const thrown = dealer.hands[seat].slice(0, n);
                dealer.draw(seat, thrown);
                return thrown;
            });
            const shown = hand.shown ?? dealer.hands.map((cards) => ({ cards }));
            Object.assign(hand, { seeds, discards, shown });
        }
        witness.observe(hand, you);
    }
    const { verdict } = witness.memory;
    const { words } = await import("./words.js");
    return verdict && (verdict.ok ? "verified" : words(...verdict.why));
}"""


def test_true_seeds_and_cards_are_not_enough(device):
    bo, ann, asked = [0, "draw", 1], [1, "draw", 0], {"phase": "seed"}

    def played(*moves, **more):
        return [asked, {"phase": "over", "moves": moves, **more}]

    honest, out_of_turn = played(*[bo, ann] * 3), "the draws were not taken in turn"
    with serving(new_host()) as link:
        page = device(link).page
        for steps, verdict in [
            (honest, "verified"),
            (played(bo, ann, [0, "fold", 0], shown={}), "verified"),
            (played(*[ann, bo] * 3), out_of_turn),
            (played(bo, *[bo, ann] * 3), out_of_turn),
            (played(*[bo, ann] * 2), out_of_turn),
            (played(*[bo, ann] * 4), out_of_turn),
            (played(*[[0, "unseen", 1], ann] * 3), out_of_turn),
            (played(bo, [1, "fold", 0], shown={}), out_of_turn),
            (played(*[bo, ann] * 3, shown={}), "a hand was not shown"),
            ([{"phase": "void"}, asked], "the dealer went on with a shuffle that it dropped"),
            ([*honest, {"phase": "over", "context": "a hand that was never followed"}], None),
        ]:
            assert page.evaluate(WITNESS, steps) == verdict, steps


def test_a_dealer_who_closes_the_table_in_a_hand_has_abandoned_it(device):
    host = new_host()
    Automatic(host, "Bo")
    with serving(host) as link:
        ann = device(link, "Ann")
        ann.press("Deal")
        ann.holding()
    ann.sees("The host has closed the table.")
    expect(ann.page.get_by_text("Your turn")).to_have_count(0)
    expect(ann.status).to_contain_text("Deal NOT verified: the dealer abandoned the hand")


def test_a_dealer_who_dies_in_a_hand_is_shown_to_have_abandoned_it(device, tmp_path):
    with serve_command(tmp_path, "--practice") as (_, link):
        ann = device(link, "Ann")
        ann.press("Deal")
        ann.press("Call")
        ann.sees(re.compile(r"Computer \(bot\) (checks|raises)"))
    expect(ann.status).to_contain_text("Deal NOT verified: the dealer got the seeds")
    with serve_command(tmp_path, "--port", urlsplit(link).port):
        ann.sees("Ask the host for the new link.")
    expect(ann.status).to_contain_text("Deal NOT verified: the dealer abandoned the hand")


class Withholder(Automatic):
    def give_seed(self):
        if self.hand["awaited"] == [self.name]:  # run the clock out, once the others' are in
            self.host.clock.began -= PATIENCE
            self.host._woken.set()


def test_after_a_seed_is_withheld_the_page_makes_a_new_one_and_raises_no_alarm(device):
    host, seeds = new_host(), []
    Automatic(host, "Bo"), Withholder(host, "Cy")
    with serving(host) as link:
        ann = device(link)
        ann.page.on("websocket", lambda socket: socket.on("framesent", seeds.append))
        ann.page.reload()
        ann.sit("Ann")
        ann.press("Deal")
        ann.sees("Cy withheld a seed")
        ann.press("Fold")
        expect(ann.status).to_have_text("Deal verified")
        ann.sees("Shuffles dropped after you gave your seed: 1.")
        expect(ann.page.locator("#faults")).to_be_empty()
    assert len(set(re.findall('"seed":"(.*?)"', "".join(seeds)))) == 2

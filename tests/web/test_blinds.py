"""What the manual promises of the blinds, judged only from what a visitor is sent."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from badugi.game.betting import MOST_SEATS
from support.web import Scripted, actor, new_host, shuffle

DODGES = ["leave", "sit again", "rename", "sit out", "sit in", "close the tab", "reconnect"]
EVENTS = st.lists(st.tuples(st.sampled_from(DODGES), st.integers(0, 4)), max_size=2)
# What happens before a hand, who stalls its shuffle, and what happens during it.
HANDS = st.tuples(EVENTS, st.none() | st.integers(0, 9), EVENTS)


def reload(person):
    person.host.disconnect(person.client)
    person.connect()


class Evening:
    def __init__(self, people):
        self.host = new_host([10_000])
        self.people = [Scripted(self.host, f"P{number}") for number in range(people)]
        self.visitor = Scripted(self.host)
        self.has_left = set()  # since the last hand was dealt

    def happen(self, events):
        for event, number in events:
            person = self.people[number % len(self.people)]
            if event in ("leave", "sit again", "rename"):
                reload(person)
                if not person.send("leave"):
                    self.has_left.add(person.name)
                    person.name += "x" * (event == "rename")
                if event != "leave":
                    person.send("sit", name=person.name)
            elif event == "close the tab":
                self.host.disconnect(person.client)
            elif event == "reconnect":
                reload(person)
            else:
                person.send(event.replace(" ", "_"))

    def ready(self):
        return {p["name"] for p in self.visitor.table["players"] if not (p["out"] or p["away"])}

    def deal(self, staller):
        """Returns those who are dealt in."""
        if staller is not None and staller < len(self.people) and (dealt_in := self._press()):
            for person in dealt_in:
                if person is not self.people[staller]:
                    person.commit()
            if self.people[staller] not in dealt_in:
                assert not any(person.give_seed() for person in dealt_in)
                return dealt_in
            self.host.room.drop_shuffle()
            reload(dealt_in[0])  # which tells everyone
        shuffle(dealt_in := self._press())
        return dealt_in

    def _press(self):
        ready = [person for person in self.people if person.name in self.ready()]
        assert self.visitor.table["can_deal"] == (len(ready) > 1)
        if len(ready) < 2:
            return []
        assert ready[0].send("deal") is None
        return [person for person in ready if person.name in self.visitor.hand["names"]]

    def all_fold(self, dealt_in):
        for person in dealt_in:
            reload(person)
        for _ in dealt_in[1:]:
            actor(dealt_in).send("act", action="fold")
        self.host.room.finish()
        reload(dealt_in[0])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(2, 5), st.lists(HANDS, min_size=8, max_size=14))
def test_no_dodge_pays_and_none_costs_another_a_turn(people, hands):
    evening, last_hand, last_payer = Evening(people), None, None
    seen_paying = {}  # by each who has been ready ever since their own big blind, or their return
    for before, staller, during in hands:
        evening.happen(before)
        if not (dealt_in := evening.deal(staller)):
            continue
        hand, ready, has_left = evening.visitor.hand, evening.ready(), evening.has_left
        names, posts = set(hand["names"]), dict(zip(hand["bets"], hand["names"], strict=True))
        small_blind, big_blind = posts[5], posts[10]

        stayed = ready if last_hand is None else (last_hand & ready) - has_left
        assert stayed <= names
        assert names - stayed <= {big_blind} or len(names) == 2
        assert big_blind != last_payer
        assert small_blind == last_payer or last_payer not in stayed
        seen_paying = {n: seen_paying.get(n, Counter()) for n in ready - has_left}
        seen_paying[big_blind] = Counter()
        for name in seen_paying.keys() - {big_blind}:
            seen_paying[name][big_blind] += 1
            assert seen_paying[name][big_blind] == 1  # nobody pays again before they have paid
            assert seen_paying[name].total() < MOST_SEATS

        last_hand, last_payer, evening.has_left = names, big_blind, set()
        evening.happen(during)
        evening.all_fold(dealt_in)

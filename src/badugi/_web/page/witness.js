// This device's part in each shuffle, and its check of the deal. It trusts nothing that it is told.

import { drawsTaken } from "./parts.js";
import { commit, Dealer, isDigest, randomHex } from "./scheme.js";

const ABANDONED = "check.abandoned";
const DRAWS = 3;
const MOST_FAULTS_KEPT = 20;

class Fault extends Error {}

// `key` and `values` are the message that says what is wrong.
function insist(holds, key, values = {}) {
  if (!holds) throw Object.assign(new Fault(key), { why: [key, values] });
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const sorted = (cards) => [...cards].sort();

// A dealer who could put the draws in another order, or add one, could choose who gets which card.
function checkOrder({ names, moves, shown }) {
  const why = "check.out_of_turn";
  let live = [...names.keys()];
  let waiting = []; // who has yet to take this draw
  let draws = 0;
  for (const [seat, kind] of moves) {
    if (kind === "fold") {
      insist(!waiting.length && live.includes(seat), why);
      live = live.filter((other) => other !== seat);
      continue;
    }
    if (!waiting.length) [waiting, draws] = [[...live], draws + 1];
    insist(kind === "draw" && seat === waiting.shift() && draws <= DRAWS, why);
  }
  insist(!waiting.length && (live.length === 1 || draws === DRAWS), why);
  insist(live.length === 1 || live.every((seat) => shown[seat]), "check.not_shown");
}

export class Witness {
  // `memory` is plain data, to be stored before anything is sent: a reload must find the seed.
  constructor(memory) {
    this.memory = memory ?? { hand: null, verdict: null, verified: 0, dropped: 0, faults: [] };
  }

  // Takes in the hand as the dealer shows it. Returns what this device owes the shuffle, if anything.
  observe(hand, you) {
    const held = this.memory.hand;
    // A seed that was given up never serves again, even under the same context.
    const again = held?.settled && hand?.phase === "commit";
    if (held?.context !== hand?.context || again) {
      this.lose();
      if (this.memory.verdict?.ok) this.memory.verdict = null;
      this.memory.hand = hand && this.begin(hand, you);
    }
    return this.memory.hand && this.guarded(() => this.follow(hand, you));
  }

  // The end of a hand that went on while this device was away.
  catchUp(ending) {
    if (ending && ending.context === this.memory.hand?.context) this.observe(ending, null);
  }

  // The hand that was followed will never be revealed.
  lose() {
    const held = this.memory.hand;
    if (held?.gaveSeed && !held.settled) this.guarded(() => insist(false, ABANDONED));
  }

  willDiscard(cards) {
    const held = this.memory.hand;
    held?.asked.push([drawsTaken(held.moves, held.seat), sorted(cards)]);
  }

  begin(hand, you) {
    // With no commitments from before the reveal, there is nothing to hold the dealer to.
    if (hand.phase === "over" || hand.phase === "void") return null;
    const seat = hand.names.indexOf(you?.name);
    return {
      context: hand.context,
      number: hand.number,
      names: hand.names,
      seat,
      seed: seat < 0 ? null : randomHex(32),
      commitments: [],
      moves: [],
      seen: [], // this seat's cards, after each number of draws
      asked: [], // the discards that it asked for
    };
  }

  guarded(check) {
    const { memory } = this;
    if (memory.hand.faulty) return null;
    try {
      return check();
    } catch (error) {
      const why = error instanceof Fault ? error.why : ["check.malformed"];
      if (memory.hand.verified) memory.verified--;
      memory.hand.faulty = memory.hand.settled = true;
      memory.verdict = { ok: false, why, number: memory.hand.number };
      memory.faults = [...memory.faults, memory.verdict].slice(-MOST_FAULTS_KEPT);
      return null;
    }
  }

  follow(hand, you) {
    const held = this.memory.hand;
    const { context, seat, seed } = held;
    const mine = seed && commit(context, seat + 1, seed);
    insist(same(hand.names, held.names), "check.changed_seats");
    insist(hand.commitments.length === held.names.length + 1, "check.commitment_missing");
    const unchanged = held.commitments.every((digest, party) => !digest || digest === hand.commitments[party]);
    insist(unchanged, "check.changed_commitment");
    held.commitments = hand.commitments;
    insist(!held.verified || hand.phase === "over", "check.after_reveal");
    insist(!held.dropped || hand.phase === "void", "check.after_drop");
    const dealt = !["commit", "seed", "void"].includes(hand.phase);
    insist(dealt || !you?.holding, "check.cards_early");
    if (hand.phase === "void") return this.drop(hand);
    if (hand.phase === "commit") {
      const wanted = mine && !hand.commitments[seat + 1];
      return wanted ? { type: "commit", context, commitment: mine } : null;
    }
    insist(held.commitments.every(isDigest), "check.seeds_early");
    insist(!mine || held.commitments[seat + 1] === mine, "check.without_commitment");
    if (hand.phase === "seed") {
      if (!mine || !hand.awaited.includes(held.names[seat])) return null;
      held.gaveSeed = true;
      this.memory.firstSeeded ??= context;
      return { type: "seed", context, seed };
    }
    insist(held.gaveSeed || !(mine || you?.holding), "check.without_seed");
    insist(same(hand.moves.slice(0, held.moves.length), held.moves), "check.changed_move");
    Object.assign(held, { moves: hand.moves, dealt });
    if (you?.holding) {
      const cards = sorted(you.holding.cards);
      const before = (held.seen[drawsTaken(hand.moves, seat)] ??= cards);
      insist(same(before, cards), "check.changed_cards");
    }
    if (hand.phase === "over") this.verify(hand);
    return null;
  }

  // The dealer says that someone kept back a seed. Only that player's device can tell if it is so.
  drop(hand) {
    const held = this.memory.hand;
    if (held.gaveSeed && !held.settled) {
      const named = hand.awaited.length && hand.awaited.every((name) => held.names.includes(name));
      insist(named && !held.dealt, ABANDONED);
      const blamed = hand.awaited.includes(held.names[held.seat]);
      insist(!blamed, "check.blamed");
      this.memory.dropped++;
    }
    held.settled = held.dropped = true;
    return null;
  }

  verify(hand) {
    const held = this.memory.hand;
    insist(hand.seeds?.length === held.commitments.length, ABANDONED);
    hand.seeds.forEach((seed, party) => {
      const matches = isDigest(seed) && commit(held.context, party, seed) === held.commitments[party];
      if (party) insist(matches, "check.wrong_seed", { name: held.names[party - 1] });
      else insist(matches, "check.wrong_dealers_seed");
    });

    checkOrder(hand);
    const dealer = new Dealer(held.context, hand.seeds);
    const own = [dealer.hands[held.seat]?.slice()]; // after each number of draws
    const discards = [...hand.discards];
    for (const [seat, kind, count] of hand.moves) {
      if (kind === "fold") {
        dealer.fold(seat);
        continue;
      }
      const thrown = discards.shift();
      const fromHand = dealer.hands[seat].filter((card) => thrown.includes(card));
      insist(thrown.length === count && fromHand.length === count, "check.wrong_draw");
      dealer.draw(seat, thrown);
      if (seat !== held.seat) continue;
      // A player who is too late stands pat.
      const asked = held.asked.some((ask) => same(ask, [own.length - 1, sorted(thrown)]));
      insist(asked || !count, "check.changed_discards");
      own.push([...dealer.hands[seat]]);
    }
    held.seen.forEach((cards, draws) => {
      insist(!cards || same(cards, sorted(own[draws])), "check.wrong_cards");
    });
    for (const [seat, { cards }] of Object.entries(hand.shown)) {
      insist(same(sorted(cards), sorted(dealer.hands[seat])), "check.wrong_hand");
    }

    if (!held.verified) this.memory.verified++;
    held.verified = held.settled = true;
    this.memory.verdict = { ok: true, number: held.number };
  }
}

// This device's part in each shuffle, and its check of the deal. It trusts nothing that it is told.

import { commit, Dealer, isDigest, randomHex } from "./scheme.js";

const ABANDONED = "the dealer abandoned the hand after getting the seeds";
const DRAWS = 3;
const MOST_FAULTS_KEPT = 20;

class Fault extends Error {}

function insist(holds, why) {
  if (!holds) throw new Fault(why);
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const sorted = (cards) => [...cards].sort();
const drawsOf = (moves, seat) => moves.filter(([s, kind]) => s === seat && kind === "draw").length;

// A dealer who could put the draws in another order, or add one, could choose who gets which card.
function checkOrder({ names, moves, shown }) {
  const why = "the draws were not taken in turn";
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
  insist(live.length === 1 || live.every((seat) => shown[seat]), "a hand was not shown");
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
    held?.asked.push([drawsOf(held.moves, held.seat), sorted(cards)]);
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
      const why = error instanceof Fault ? error.message : "the dealer's account of it is malformed";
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
    insist(same(hand.names, held.names), "the dealer changed the seats");
    insist(hand.commitments.length === held.names.length + 1, "a commitment is missing");
    insist(
      held.commitments.every((digest, party) => !digest || digest === hand.commitments[party]),
      "the dealer changed a commitment",
    );
    held.commitments = hand.commitments;
    insist(!held.verified || hand.phase === "over", "the dealer went on after revealing the deck");
    insist(!held.dropped || hand.phase === "void", "the dealer went on with a shuffle that it dropped");
    const dealt = !["commit", "seed", "void"].includes(hand.phase);
    insist(dealt || !you?.holding, "the dealer showed cards before the shuffle was done");
    if (hand.phase === "void") return this.drop(hand);
    if (hand.phase === "commit") {
      const wanted = mine && !hand.commitments[seat + 1];
      return wanted ? { type: "commit", context, commitment: mine } : null;
    }
    insist(held.commitments.every(isDigest), "the dealer asked for seeds before all had committed");
    insist(!mine || held.commitments[seat + 1] === mine, "this device's commitment is not in it");
    if (hand.phase === "seed") {
      if (!mine || !hand.awaited.includes(held.names[seat])) return null;
      held.gaveSeed = true;
      return { type: "seed", context, seed };
    }
    insist(held.gaveSeed || !(mine || you?.holding), "it was dealt without this device's seed");
    insist(same(hand.moves.slice(0, held.moves.length), held.moves), "the dealer changed a move");
    Object.assign(held, { moves: hand.moves, dealt });
    if (you?.holding) {
      const cards = sorted(you.holding.cards);
      const before = (held.seen[drawsOf(hand.moves, seat)] ??= cards);
      insist(same(before, cards), "the dealer changed your cards");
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
      insist(!blamed, "the dealer abandoned the hand, and says that the seed you sent never came");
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
      const whose = party ? `the seed of \u2068${held.names[party - 1]}\u2069` : "the dealer's seed";
      insist(matches, `${whose} does not match its commitment`);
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
      insist(thrown.length === count && fromHand.length === count, "a draw is not from the deck");
      dealer.draw(seat, thrown);
      if (seat !== held.seat) continue;
      // A player who is too late stands pat.
      const asked = held.asked.some((ask) => same(ask, [own.length - 1, sorted(thrown)]));
      insist(asked || !count, "the dealer changed your discards");
      own.push([...dealer.hands[seat]]);
    }
    held.seen.forEach((cards, draws) => {
      insist(!cards || same(cards, sorted(own[draws])), "your cards are not those of the deck");
    });
    for (const [seat, { cards }] of Object.entries(hand.shown)) {
      insist(same(sorted(cards), sorted(dealer.hands[seat])), "a hand shown is not from the deck");
    }

    if (!held.verified) this.memory.verified++;
    held.verified = held.settled = true;
    this.memory.verdict = { ok: true, number: held.number };
  }
}

// The scheme `badugi-v1`, as the manual's page on fair dealing gives it. Digests are hex text.

import { hmac, sha256 } from "./sha256.js";

const DECK = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

const utf8 = (text) => new TextEncoder().encode(text);
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (text) => text.match(/../g).map((pair) => parseInt(pair, 16));
const length = (field) => [24, 16, 8, 0].map((shift) => (field.length >>> shift) & 255);
const H = (...fields) => sha256(fields.flatMap((field) => [...length(field), ...field]));

export const isDigest = (text) => typeof text === "string" && /^[0-9a-f]{64}$/.test(text);
export const randomHex = (bytes) => toHex(crypto.getRandomValues(new Uint8Array(bytes)));

export function commit(context, party, seed) {
  return toHex(H(utf8("badugi-v1/commit"), utf8(context), [party], fromHex(seed)));
}

// Deals one hand from everyone's seeds, the dealer's first.
export class Dealer {
  constructor(context, seeds) {
    this.key = H(utf8("badugi-v1/key"), utf8(context), ...seeds.map(fromHex));
    this.shuffles = 0;
    this.stub = this.shuffled(DECK);
    this.muck = [];
    this.hands = seeds.slice(1).map(() => this.stub.splice(0, 4));
    this.thrown = this.hands.map(() => []);
  }

  shuffled(cards) {
    const number = this.shuffles++;
    const place = (card) => toHex(hmac(this.key, [number, DECK.indexOf(card)]));
    return cards.map((card) => place(card) + card).sort().map((text) => text.slice(64));
  }

  fold(seat) {
    this.muck.push(...this.hands[seat].splice(0));
  }

  draw(seat, discards) {
    this.muck.push(...discards);
    this.thrown[seat].push(...discards);
    const allowed = () => this.stub.filter((card) => !this.thrown[seat].includes(card));
    if (allowed().length < discards.length) {
      this.stub = this.shuffled([...this.stub, ...this.muck.splice(0)]);
    }
    const drawn = allowed().slice(0, discards.length);
    this.stub = this.stub.filter((card) => !drawn.includes(card));
    this.hands[seat] = [...this.hands[seat].filter((card) => !discards.includes(card)), ...drawn];
  }
}

// Cards, drawn and named. A card is text such as "Td", and a ten is T, as it is in a hand's label.

import { el, pictured } from "./parts.js";
import { VALUE_KINDS, words } from "./words.js";

const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const SIGNS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const PIPS = {
  c: "M10 1a4.4 4.4 0 0 1 3.8 6.6 4.4 4.4 0 1 1-2.7 6.1q.2 3.5 2.5 5.8H6.4q2.3-2.3 2.5-5.8a4.4 4.4 0 1 1-2.7-6.1A4.4 4.4 0 0 1 10 1z",
  d: "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10z",
  h: "M10 19C7 14.5.8 11.5.8 6.3a4.7 4.7 0 0 1 9.2-1.5 4.7 4.7 0 0 1 9.2 1.5C19.2 11.5 13 14.5 10 19z",
  s: "M10 .3c3 4.2 8.8 7 8.8 11.5a4.1 4.1 0 0 1-7.9 1.7q.2 3.7 2.7 6H6.4q2.5-2.3 2.7-6a4.1 4.1 0 0 1-7.9-1.7C1.2 7.3 7 4.5 10 .3z",
};

VALUE_KINDS.cards = (value) => {
  const row = cardRow(value.cards, { fresh: value.new });
  row.classList.add("inline");
  // Unseen, so that a line copied from the log has its suits.
  value.cards.forEach(([, suit], i) => row.children[i].append(el("span.unseen", `${SIGNS[suit]} `)));
  return row;
};

export const cardName = ([rank, suit]) => words("card.name", { rank: [`card.rank.${rank}`], suit: [`card.suit.${suit}`] });

export function pip(suit) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 20 20");
  path.setAttribute("d", PIPS[suit]);
  svg.append(path);
  return svg;
}

export const cardFace = (tag, [rank, suit]) => el(`${tag}.card.${SUITS[suit]}`, el("b", rank), pip(suit));

// Cards side by side. Any that are not `playing` are dimmed, and the `fresh` ones are marked.
export function cardRow(cards, { playing = cards, fresh = [] } = {}) {
  const faces = cards.map((card) => {
    const face = cardFace("span", card);
    face.classList.toggle("dead", !playing.includes(card));
    face.classList.toggle("fresh", fresh.includes(card));
    return face;
  });
  const names = cards.map((card) => (fresh.includes(card) ? words("card.new", { card: cardName(card) }) : cardName(card)));
  return pictured(el("span.cards", ...faces), names.join(words("card.comma")));
}

export const cardBacks = () => el("span.cards", ...[1, 2, 3, 4].map(() => el("i.back")));

// How many cards a player took at each draw.
export function drewOf(counts) {
  if (!counts.length) return null;
  const marks = counts.map((count) => (count ? el("i", String(count)) : el("i.pat", words("card.pat_mark"))));
  const spoken = counts.map((count) => count || words("card.none")).join(words("card.comma"));
  return pictured(el("span.drew", ...marks), words("card.drew", { counts: spoken }));
}

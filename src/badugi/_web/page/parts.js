// Small pieces of the page. All text goes in as text, never as markup.

const RANKS = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split(" ");
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

export const $ = (id) => document.getElementById(id);
export const chips = (amount) => amount.toLocaleString("en");
export const signed = (amount) => (amount < 0 ? "−" : "+") + chips(Math.abs(amount));
export const marked = (name) => `\u2068${name}\u2069`;
export const cardName = ([rank, suit]) => `${RANKS["A23456789TJQK".indexOf(rank)]} of ${SUITS[suit]}`;

// An element, from "tag.class.class". Children that are false or null are left out.
export function el(what, ...children) {
  const [tag, ...classes] = what.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  element.append(...children.filter(Boolean));
  return element;
}

// A sentence in which each marked name is set apart, so that its direction stays its own.
export function sentence(text) {
  return text.split(/[\u2068\u2069]/).flatMap((part, i) => (i % 2 ? el("bdi", part) : keepingLabels(part)));
}

// No line breaks within a label such as 7-5-A.
function keepingLabels(text) {
  return text.split(/(\w(?:-\w)+)/).map((part, i) => (i % 2 ? el("span.whole", part) : part));
}

// Changes the text only if it differs, so that a screen reader says it once.
export function say(element, text) {
  if (element.said !== text) element.replaceChildren(...sentence((element.said = text)));
}

export function pictured(element, label) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

export function cardFace(tag, [rank, suit]) {
  const pip = () => $("pips").content.querySelector(`.${SUITS[suit]}`).cloneNode(true);
  return el(`${tag}.card.${SUITS[suit]}`, el("b", rank === "T" ? "10" : rank), pip(), pip());
}

export function kindOf({ playing }) {
  return ["", "one card", "two cards", "three cards", "a badugi"][playing.length];
}

export const inPlay = (hand) => hand?.phase === "betting" || hand?.phase === "drawing";
export const shuffling = (hand) => hand?.phase === "commit" || hand?.phase === "seed";

// Small pieces of the page. All text goes in as text, never as markup.

// Where each of 1 to 8 players sits, clockwise from the bottom. felt.css has the grid.
export const PLACES = [
  "b",
  "b t",
  "b tl tr",
  "b l t r",
  "b l tl tr r",
  "b bl tl t tr br",
  "b bl l tl tr r br",
  "b bl l tl t tr r br",
].map((places) => places.split(" "));

export const $ = (id) => document.getElementById(id);
export const chips = (amount) => amount.toLocaleString("en");
export const signed = (amount) => (amount < 0 ? "−" : amount > 0 ? "+" : "") + chips(Math.abs(amount));
export const inPlay = (hand) => hand?.phase === "betting" || hand?.phase === "drawing";
export const shuffling = (hand) => hand?.phase === "commit" || hand?.phase === "seed";
export const hasChoices = (you) => Object.keys(you?.choices ?? {}).length > 0;
export const drawsTaken = (moves, seat) => moves.filter(([whose, kind]) => whose === seat && kind === "draw").length;

// An element, from "tag.class.class". Children that are false or null are left out.
export function el(what, ...children) {
  const [tag, ...classes] = what.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  element.append(...children.filter(Boolean));
  return element;
}

export function pictured(element, label) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

// A text too tall for its parent is set smaller, until it fits. The parent stays as it is.
export function shrinkToFit([...texts]) {
  for (const text of texts) text.style.fontSize = "";
  for (const percent of [90, 80, 70, 60, 50, 40]) {
    texts = texts.filter((text) => text.offsetHeight > text.parentNode.clientHeight);
    for (const text of texts) text.style.fontSize = `${percent}%`;
  }
}

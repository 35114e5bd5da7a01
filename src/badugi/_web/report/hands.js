// The list of every hand. Only the rows in sight exist, so its length costs nothing.

import { cardBacks, cardRow } from "../page/cards.js";
import { $, el } from "../page/parts.js";

const ROW_HEIGHT = 52; // as in report.css
const SPARE_ROWS = 6;
const ORDERS = {
  time: (a, b) => a.place - b.place,
  result: (a, b) => a.value - b.value,
  // The solver's big blinds come first, and then shares of the pot: the two cannot be compared.
  cost: (a, b) => b.losses[0] - a.losses[0] || b.losses[1] - a.losses[1],
};

export const resultOf = ({ net, value }) => el(value > 0 ? "span.gain" : value < 0 ? "span.loss" : "span.soft", net);

export function holdingRow(holding) {
  if (!holding) return cardBacks();
  return cardRow(holding[0].match(/../g), { playing: holding[1].match(/../g) });
}

export function handRow(hand, onclick) {
  const about = el("span.about", el("bdi", `Hand ${hand.number}`), el("span.soft", hand.position, hand.time && el("span.time", ` · ${hand.time}`)));
  const row = el("button.row", holdingRow(hand.holding), about, el("span.figures", resultOf(hand), hand.cost && el("span.cost", hand.cost)));
  row.onclick = onclick;
  return row;
}

export function showHands(hands, open) {
  const buttons = [...$("orders").querySelectorAll("button")];
  const rows = new Map(); // those that exist, by their place in `listed`
  let [order, direction, listed] = ["time", 1, hands];
  let filledAt = 0; // the scroll position that the rows were made for

  function list() {
    const found = hands.filter(({ number }) => number.includes($("search").value.trim()));
    listed = found.sort((a, b) => direction * ORDERS[order](a, b));
    for (const button of buttons) {
      button.setAttribute("aria-pressed", button.value === order);
      button.classList.toggle("reversed", button.value === order && direction < 0);
    }
    rows.clear();
    $("rows").replaceChildren();
    $("rows").style.height = `${listed.length * ROW_HEIGHT}px`;
    $("list").scrollTop = 0;
    fill();
  }

  // Rows that stay in sight are kept, and so is the keyboard's focus.
  function fill() {
    const { scrollTop, clientHeight } = $("list");
    // Dragging the bar replaces every row at each frame, and spare ones would never be seen.
    const spare = Math.abs(scrollTop - filledAt) > clientHeight ? 1 : SPARE_ROWS;
    filledAt = scrollTop;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - spare);
    const end = Math.min(listed.length, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + spare);
    for (const [place, row] of rows) {
      if (place >= first && place < end) continue;
      row.remove();
      rows.delete(place);
    }
    let next = null;
    for (let place = end - 1; place >= first; place--) {
      if (!rows.has(place)) {
        const row = handRow(listed[place], () => open(listed[place], listed));
        row.style.top = `${place * ROW_HEIGHT}px`;
        rows.set(place, $("rows").insertBefore(row, next));
      }
      next = rows.get(place);
    }
  }

  for (const button of buttons) {
    button.onclick = () => {
      [order, direction] = [button.value, button.value === order ? -direction : 1];
      list();
    };
  }
  $("search").oninput = list;
  $("list").onscroll = window.onresize = fill;
  list();
}

// Chips that slide from a seat to the pot, and from the pot to whoever wins it.

import { $, el, inPlay } from "./parts.js";
import { seatNamed } from "./table.js";

const SLIDE = 450; // milliseconds
const CHIPS_APART = 60;
const CHIPS_PAID = 3;
const CHIPS_WON = 7;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

// Shows how the chips went between two states of the hand. The table already shows the later one.
export function moveChips(before, hand) {
  if (lessMotion.matches || document.hidden || !inPlay(before) || before.context !== hand?.context) return;
  const over = hand.phase === "over";
  const roundEnded = over || hand.phase !== before.phase || hand.round !== before.round;
  let collected = false;
  hand.names.forEach((name, seat) => {
    const place = seatNamed(name);
    const paid = hand.stacks[seat] < before.stacks[seat] || (over && calledLast(before, hand, seat));
    if (roundEnded && (paid || before.bets[seat])) {
      slide(place?.querySelector(".foot"), $("middle"), CHIPS_PAID);
      collected = true;
    } else if (paid) {
      slide(place?.querySelector(".stack"), place?.querySelector(".bet"), 1);
    }
  });
  if (!over) return;
  const wait = collected ? SLIDE + CHIPS_PAID * CHIPS_APART : 0;
  for (const seat of new Set(hand.winners)) {
    slide($("middle"), seatNamed(hand.names[seat])?.querySelector(".stack"), CHIPS_WON, wait);
  }
}

// Once the hand is over, the stacks include the winnings, and no longer tell who called.
const calledLast = (before, hand, seat) => seat === before.actor && hand.last_messages[seat]?.[0] === "move.call";

function slide(from, to, count, wait = 0) {
  if (!from || !to) return;
  const [start, end] = [from, to].map(translationTo);
  const path = [
    { transform: start, opacity: 1 },
    { transform: end, opacity: 1, offset: 0.9 },
    { transform: end, opacity: 0 },
  ];
  for (let i = 0; i < count; i++) {
    const chip = $("felt").appendChild(el("i.chip.flying"));
    const sliding = chip.animate(path, { duration: SLIDE, delay: wait + i * CHIPS_APART, easing: "ease-in-out" });
    sliding.onfinish = () => chip.remove();
  }
}

function translationTo(element) {
  const [box, felt] = [element, $("felt")].map((each) => each.getBoundingClientRect());
  return `translate(${box.x + box.width / 2 - felt.x}px, ${box.y + box.height / 2 - felt.y}px)`;
}

// The keys that stand for the moves.

import { $ } from "./parts.js";

const BUTTONS = { f: ["fold"], c: ["check", "call"], b: ["bet", "raise"], r: ["bet", "raise"], p: ["pat"], d: ["draw", "deal"] };

// A key that types no Latin letter or digit, as on an Arabic keyboard, counts by its place.
function keyOf({ key, code }) {
  return (/^[a-z\d]$/i.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase();
}

export function pressByKey(event) {
  const busy = event.target.matches("#name") || document.querySelector("dialog[open]");
  if (busy || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = keyOf(event);
  if (/^[1-4]$/.test(key)) $("hand").children[key - 1]?.click();
  BUTTONS[key]?.map($).find((button) => !button.hidden)?.click();
}

// The check box `Check or fold`. It serves for one turn to bet, with the cards held when it was ticked.

import { $, drawsTaken, hasChoices, inPlay } from "./parts.js";

let lastHolding; // which hand, and after how many of the player's draws

// Follows each state. Returns the move to make now for the player, if there is one.
export function moveInAdvance({ table: { hand }, you }) {
  const box = $("check-or-fold");
  if (!inPlay(hand) || !you?.holding) {
    box.checked = false;
    $("in-advance").hidden = true;
    return null;
  }
  const seat = hand.names.indexOf(you.name);
  const holding = `${hand.context} ${drawsTaken(hand.moves, seat)}`;
  if (holding !== lastHolding) box.checked = false;
  lastHolding = holding;

  const allIn = !hand.stacks[seat];
  $("in-advance").hidden = allIn || hasChoices(you);
  if (!box.checked || !hasChoices(you)) return null;
  box.checked = false;
  return ["check", "fold"].find((action) => action in you.choices) ?? null; // a draw has neither
}

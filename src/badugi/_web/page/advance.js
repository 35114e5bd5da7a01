// The check box `Check or fold`. It serves for one turn to bet, with the cards held when it was ticked.

import { $, drawsTaken, hasChoices, inPlay } from "./parts.js";

let heldBefore;

// Follows each state. Returns the move to make now for the player, if there is one.
export function moveInAdvance({ table: { hand }, you }) {
  const box = $("check-or-fold");
  const seat = inPlay(hand) && you?.holding ? hand.names.indexOf(you.name) : -1;
  const held = seat < 0 ? null : `${hand.context} ${drawsTaken(hand.moves, seat)}`;
  const wanted = box.checked && held !== null && held === heldBefore;
  heldBefore = held;
  box.checked = wanted && !hasChoices(you);
  $("in-advance").hidden = seat < 0 || hasChoices(you) || !hand.stacks[seat];
  if (!wanted) return null;
  return ["check", "fold"].find((action) => action in you.choices) ?? null;
}

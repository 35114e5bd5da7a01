// The table itself: the seats around it, and the pot in the middle.

import { $, cardFace, cardName, chips, el, inPlay, kindOf, pictured, shuffling, signed } from "./parts.js";

// Where each of 1 to 8 players sits, clockwise from the bottom. The style sheet has the grid.
const PLACES = [
  "b",
  "b t",
  "b tl tr",
  "b l t r",
  "b l tl tr r",
  "b bl tl t tr br",
  "b bl l tl tr r br",
  "b bl l tl t tr r br",
].map((places) => places.split(" "));

export function showFelt({ table, you }) {
  const { players, hand } = table;
  const first = Math.max(0, players.findIndex((player) => player.name === you?.name));
  const ring = [...players.slice(first), ...players.slice(0, first)];
  const places = PLACES[ring.length - 1];
  $("seats").replaceChildren(...ring.map((player, i) => seatOf(player, places[i], hand, you)));
  $("pot").hidden = $("rounds").hidden = !inPlay(hand);
  $("pot-amount").textContent = inPlay(hand) ? chips(hand.pot) : "";
  // Whoever wins the main pot has the best hand shown.
  const best = hand?.shown?.[hand.winners[0]];
  $("best").hidden = !best;
  $("best").textContent = best?.label ?? "";
  $("stage").textContent = best ? `wins, with ${kindOf(best)}` : stageOf(table);
  $("felt").classList.toggle("shuffling", shuffling(hand));
  const step = inPlay(hand) ? 2 * hand.round - (hand.phase === "drawing") : -1;
  [...$("rounds").children].forEach((mark, i) => {
    mark.className = i < step ? "past" : i === step ? "now" : "";
  });
}

function stageOf({ hand }) {
  if (shuffling(hand)) return "Shuffling";
  if (inPlay(hand)) return hand.stage[0].toUpperCase() + hand.stage.slice(1);
  return hand?.phase === "over" ? `Hand ${hand.number} is over` : "";
}

function seatOf(player, place, hand, you) {
  const seat = hand?.moves ? hand.names.indexOf(player.name) : -1;
  const live = seat >= 0 && inPlay(hand);
  const over = seat >= 0 && !live;
  const moves = seat < 0 ? [] : hand.moves.filter(([whose]) => whose === seat);
  const folded = moves.some(([, kind]) => kind === "fold");
  const stack = live ? hand.stacks[seat] : player.stack;
  const shown = over && hand.shown[seat];
  const acting = live && hand.actor === seat;

  const plate = el(
    "div.plate",
    el("bdi.name", player.name),
    el("div.facts", el("span.stack", stack ? chips(stack) : live ? "All in" : "0"), drewOf(moves)),
    seat >= 0 && seat === hand.names.length - 1 && pictured(el("span.button", "D"), "has the button"),
    player.computer && pictured(el("span.bot", "BOT"), "the computer"),
  );
  plate.title = player.name;
  const gain = over && hand.payoffs[seat];
  const absence = player.away ? "away" : player.out && (!live || folded) && "sitting out";
  const foot = el(
    "div.foot",
    live && hand.bets[seat] > 0 && el("span.bet", el("span.unseen", "bet "), chips(hand.bets[seat])),
    shown && el("span.label", shown.label),
    gain && el(gain > 0 ? "span.gain" : "span.loss", signed(gain)),
    !shown && el("span.last", absence || (live ? lastOf(hand, seat) : "")),
    acting && el("span.unseen", "to act"),
  );
  const item = el(`li.seat.at-${place}`, cardsOf(shown, live && !folded), plate, foot);
  item.classList.toggle("you", player.name === you?.name);
  item.classList.toggle("acting", acting);
  item.classList.toggle("idle", inPlay(hand) ? !live || folded : player.away || player.out);
  item.classList.toggle("winner", over && hand.winners.includes(seat));
  return item;
}

// Beside a bet, the chips say how much.
function lastOf(hand, seat) {
  if (hand.actor === seat) return "";
  return hand.bets[seat] ? hand.last[seat].split(" ")[0] : hand.last[seat];
}

function drewOf(moves) {
  const counts = moves.filter(([, kind]) => kind === "draw").map(([, , count]) => count);
  if (!counts.length) return null;
  const marks = counts.map((count) => el(count ? "i" : "i.pat", String(count || "P")));
  return pictured(el("span.drew", ...marks), `drew ${counts.map((n) => n || "none").join(", ")}`);
}

function cardsOf(shown, faceDown) {
  if (!shown) return el("div.cards", ...(faceDown ? [1, 2, 3, 4].map(() => el("i.back")) : []));
  const faces = shown.cards.map((card) => {
    const face = cardFace("span", card);
    face.classList.toggle("dead", !shown.playing.includes(card));
    return face;
  });
  return pictured(el("div.cards", ...faces), `shows ${shown.cards.map(cardName).join(", ")}`);
}

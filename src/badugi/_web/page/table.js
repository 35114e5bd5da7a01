// The table itself: the seats around it, and the pot or the winner in the middle.

import { cardBacks, cardRow, drewOf } from "./cards.js";
import { $, chips, el, inPlay, pictured, PLACES, shrinkToFit, shuffling, signed } from "./parts.js";
import { say, sentence, words } from "./words.js";

const MOST_WITH_SIDES_FREE = 3;
// Beside a bet, the chips say how much, and the move is one word.
const WITHOUT_AMOUNT = { "move.blind": "page.posts", "move.call": "page.calls", "move.bet": "page.bets", "move.raise": "page.raises" };

export const seatNamed = (name) => [...$("seats").children].find((seat) => seat.dataset.player === name);

export function showTable({ table, you }) {
  const { players, hand } = table;
  const first = Math.max(0, players.findIndex((player) => player.name === you?.name));
  const ring = [...players.slice(first), ...players.slice(0, first)];
  const places = PLACES[ring.length - 1];
  $("felt").classList.toggle("roomy", ring.length <= MOST_WITH_SIDES_FREE);
  $("seats").replaceChildren(...ring.map((player, i) => seatOf(player, places[i], hand, you)));
  showMiddle(hand);
  fitNames();
}

export const fitNames = () => shrinkToFit($("felt").querySelectorAll(".name > *, #winner > *"));

function showMiddle(hand) {
  const over = hand?.phase === "over";
  $("pot").hidden = $("rounds").hidden = !inPlay(hand);
  $("pot-amount").textContent = inPlay(hand) ? chips(hand.pot) : "";
  // Whoever wins the main pot comes first, and has the best hand shown.
  const best = over && hand.shown[hand.winners[0]];
  $("winner").hidden = !over;
  say($("winner").firstChild, ...(over ? winnerOf(hand, best) : []));
  $("best").hidden = !best;
  $("best").textContent = best ? best.label : "";
  say($("stage"), ...stageOf(hand, best));
  $("felt").classList.toggle("shuffling", shuffling(hand));
  $("felt").classList.toggle("unplayed", !hand || hand.phase === "void");
  const step = inPlay(hand) ? 2 * hand.round - (hand.phase === "drawing") : -1;
  [...$("rounds").children].forEach((mark, i) => {
    mark.className = i < step ? "past" : i === step ? "now" : "";
  });
}

function winnerOf({ names, winners, shown }, best) {
  const seats = [...new Set(winners)].filter((seat) => !best || shown[seat]?.label === best.label);
  const all = seats.map((seat) => names[seat]);
  return all.length === 1 ? ["page.wins", { name: all[0] }] : ["page.tie", { names: { all } }];
}

function stageOf(hand, best) {
  if (best) return [`page.kind.${best.playing.length}`];
  if (shuffling(hand)) return ["page.shuffling"];
  if (inPlay(hand)) return hand.stage_message;
  return hand?.phase === "over" ? ["page.hand_over", { number: hand.number }] : ["page.badugi"];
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

  const draws = moves.filter(([, kind]) => kind === "draw").map(([, , count]) => count);
  const plate = el(
    "div.plate",
    el("div.name", el("bdi", player.name)),
    el("div.facts", live && !stack ? el("span.stack.all-in", words("page.all_in")) : el("span.stack", chips(stack)), drewOf(draws)),
    seat >= 0 && seat === hand.names.length - 1 && badge("span.button", "page.button_mark", "page.has_button"),
    player.computer && badge("span.bot", "page.bot_mark", "page.the_computer"),
  );
  plate.title = player.name;
  const gain = over && hand.payoffs[seat];
  const absence = !shown && absenceOf(player, live && !folded);
  const last = live && !acting && !absence && lastMoveOf(hand, seat);
  const foot = el(
    "div.foot",
    live && hand.bets[seat] > 0 && el("span.bet", el("span.unseen", words("page.has_bet"), " "), chips(hand.bets[seat])),
    shown && el("span.label", shown.label),
    gain && el(gain > 0 ? "span.gain" : "span.loss", signed(gain)),
    absence && el("span.last.absence", words(absence)),
    last && el("span.last", ...sentence(...last)),
    acting && el("span.unseen", words("page.to_act")),
  );
  const item = el(`li.seat.at-${place}`, cardsOf(shown, live && !folded), plate, foot);
  item.dataset.player = player.name;
  item.classList.toggle("you", player.name === you?.name);
  item.classList.toggle("acting", acting);
  item.classList.toggle("idle", inPlay(hand) ? !live || folded : Boolean(absenceOf(player, false)));
  item.classList.toggle("winner", over && hand.winners.includes(seat));
  return item;
}

const badge = (what, mark, name) => pictured(el(what, words(mark)), words(name));

function absenceOf(player, holdsCards) {
  if (player.away) return "page.away";
  if (holdsCards) return null;
  return player.out ? "page.sitting_out" : player.waiting && "page.waits_for_blind";
}

function lastMoveOf(hand, seat) {
  const move = hand.last_messages[seat];
  const word = hand.bets[seat] && WITHOUT_AMOUNT[move?.[0]];
  return word ? [word] : move;
}

function cardsOf(shown, faceDown) {
  if (!shown) return faceDown ? cardBacks() : el("span.cards");
  const row = cardRow(shown.cards, { playing: shown.playing });
  return pictured(row, words("page.shows", { cards: row.getAttribute("aria-label") }));
}

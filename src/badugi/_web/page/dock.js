// Below the table: what is asked of you, your cards, and your choices.

import { $, cardFace, cardName, chips, el, inPlay, kindOf, marked, say, shuffling } from "./parts.js";

const MOST_SEATS = 8;

$("lesson").firstElementChild.append(...["As", "2h", "3d", "4c"].map((card) => cardFace("span", card)));

export const selectedCards = () =>
  [...$("hand").querySelectorAll("[aria-pressed=true]")].map((button) => button.dataset.card);

// `waited` is the seconds since the state came, and `ready` whether a press can be sent now.
export function showDock(state, waited, ready, online) {
  const { table, you } = state;
  const { hand } = table;
  const me = table.players.find((player) => player.name === you?.name);
  const choices = you?.choices ?? {};
  const myTurn = Object.keys(choices).length > 0;
  const focused = $("dock").contains(document.activeElement) && document.activeElement;

  showCards(you, hand);
  const picked = selectedCards().length;
  const offer = (id, shown, enabled = true) => {
    $(id).hidden = !shown;
    $(id).disabled = !(ready && enabled);
  };
  for (const action of ["fold", "check", "call", "bet", "raise"]) {
    offer(action, action in choices);
    if (choices[action]) say($(action).lastChild, chips(choices[action]));
  }
  offer("pat", "draw" in choices, !picked);
  offer("draw", "draw" in choices, picked);
  say($("draw"), picked ? `Draw ${picked}` : "Draw");

  const between = !inPlay(hand) && !shuffling(hand);
  const dealtIn = !between && hand.names.includes(you?.name);
  offer("deal", me && between, table.can_deal);
  offer("buy-in", me && !me.stack && !dealtIn);
  offer("sit-in", me?.out && !myTurn);
  offer("move-on", me && !myTurn && table.patience !== null && waited >= table.patience);
  offer("sit-out", me && !me.out);
  offer("leave", me && !dealtIn);
  offer("sit", true);
  $("join").hidden = Boolean(me) || table.players.length === MOST_SEATS;
  const kept = table.kept.map(([name, stack]) => `${marked(name)} ${chips(stack)}`);
  say($("kept"), kept.length ? `Chips are kept for ${kept.join(", ")}.` : "");

  const left = table.time_left === null || !online ? null : Math.max(0, table.time_left - waited);
  $("clock").hidden = left === null;
  $("clock").textContent = `${Math.ceil(left)} s`;
  $("clock").classList.toggle("short", left <= 5);
  document.body.style.setProperty("--time-left", left === null ? 0 : left / table.timer);

  say($("prompt"), online || hand?.phase === "over" ? promptOf(state, me, choices) : "Not connected");
  showResult(hand, you);
  $("lesson").hidden = Boolean(hand?.moves) || shuffling(hand);
  say($("note"), noteOf(hand, me, you));
  $("note").hidden = !$("note").said;
  document.body.classList.toggle("my-turn", myTurn && online);
  document.body.classList.toggle("offline", !online);
  document.body.classList.toggle("seated", Boolean(me));
  document.title = myTurn && online ? "● Your turn · Badugi" : "Badugi";
  // The keyboard keeps its place when the control under it goes.
  if (focused && (focused.disabled || !focused.offsetParent)) $("prompt").focus({ preventScroll: true });
}

function promptOf({ table }, me, choices) {
  const { hand, players } = table;
  if ("draw" in choices) return "Your draw: pick the cards to throw";
  if ("call" in choices) return `Your turn: ${chips(choices.call)} to call`;
  if ("check" in choices) return "Your turn";
  if (shuffling(hand)) return `Shuffling. Waiting for ${hand.awaited.map(marked).join(", ")}…`;
  if (inPlay(hand)) {
    const actor = marked(hand.names[hand.actor]);
    return hand.phase === "drawing" ? `${actor} is drawing…` : `${actor} is to act…`;
  }
  if (hand?.phase === "over") return hand.verdicts.map(([verdict]) => verdict).join("\n");
  if (!me) return players.length === MOST_SEATS ? "The table is full. You are watching." : "Take a seat, or just watch";
  if (me.out) return "You are sitting out";
  return table.can_deal ? "Press Deal when everyone is here" : "Waiting for another player. Invite a friend!";
}

function noteOf(hand, me, you) {
  if (!me || !inPlay(hand) || you.holding) return "";
  if (hand.names.includes(me.name)) return "You have folded.";
  if (me.out) return "You are sitting out.";
  return me.stack ? "You are in from the next hand." : "You have no chips left.";
}

function showResult(hand, you) {
  const reasons = hand?.phase === "over" ? hand.verdicts.flatMap(([, why]) => why) : [];
  const own = reasons.filter((reason) => reason.includes(marked(you?.name))); // these come first
  const text = [...new Set([...own, ...reasons])].join("\n");
  $("reasons").hidden = !text;
  say($("reasons"), text);
  $("dock").classList.toggle("result", hand?.phase === "over");
}

function showCards(you, hand) {
  const holding = you?.holding;
  const group = $("hand");
  const cards = holding?.cards ?? [];
  const drawsLeft = inPlay(hand) && 3 - hand.moves.filter(([seat]) => hand.names[seat] === you?.name).length;
  $("own").hidden = !holding;
  // Buttons stay while their cards do, with their focus and whether they are picked.
  for (const button of [...group.children]) {
    if (!cards.includes(button.dataset.card) || button.context !== hand.context) button.remove();
  }
  cards.forEach((card, place) => {
    let button = group.children[place];
    if (button?.dataset.card !== card) {
      button = group.insertBefore(cardButton(card), button ?? null);
      button.context = hand.context;
    }
    const plays = holding.playing.includes(card);
    button.classList.toggle("dead", !plays);
    button.setAttribute("aria-describedby", plays ? "it-plays" : "it-does-not-play");
    button.disabled = !drawsLeft;
    if (!drawsLeft) button.setAttribute("aria-pressed", false);
  });
  if (!holding || $("plays").shown === holding.label) return;
  $("plays").shown = holding.label;
  $("plays").replaceChildren("You play ", el("b", holding.label), `, ${kindOf(holding)}`);
}

function cardButton(card) {
  const button = cardFace("button", card);
  button.dataset.card = card;
  button.setAttribute("aria-label", cardName(card));
  button.setAttribute("aria-pressed", false);
  return button;
}

// Below the table: what is asked of you, your cards, and your choices.

import { cardFace, cardName, cardRow, pip } from "./cards.js";
import { $, chips, drawsTaken, hasChoices, inPlay, pictured, shuffling } from "./parts.js";
import { say, sayEach, words } from "./words.js";

const DRAWS = 3;
const SHORT_OF_TIME = 5; // seconds

export const selectedCards = () =>
  [...$("hand").querySelectorAll("[aria-pressed=true]")].map((button) => button.dataset.card);

// After a change of language, what `setLanguage` does not reach.
export function redrawDock() {
  $("lesson-cards").replaceChildren(pictured(cardRow(["As", "2h", "3d", "4c"]), words("page.lesson_cards")));
  $("name").placeholder = words("page.your_name");
}

// `ready` is whether a press can be sent now, and `waited` the seconds since the state came.
export function showDock(state, { online, ready, waited }) {
  const { table, you } = state;
  const { hand } = table;
  const me = table.players.find((player) => player.name === you?.name);
  const myTurn = online && hasChoices(you);
  const focused = $("dock").contains(document.activeElement) && document.activeElement;

  showCards(you, hand);
  showChoices(state, me, ready, waited);
  showClocks(table, online, waited);
  showResult(hand, you);
  sayEach($("prompt"), online || hand?.phase === "over" ? promptOf(state, me) : [["page.not_connected"]]);
  const note = noteOf(hand, me, you);
  say($("note"), note).hidden = !note;
  $("lesson").hidden = Boolean(hand?.moves) || shuffling(hand);
  $("join").hidden = Boolean(me) || isFull(table);
  const kept = table.kept.map(([name, amount]) => ["page.kept_for", { name, amount }]);
  say($("kept"), kept.length ? "page.kept" : "", { players: { all: kept } });

  document.body.classList.toggle("my-turn", myTurn);
  document.body.classList.toggle("offline", !online);
  document.body.classList.toggle("seated", Boolean(me));
  document.title = words(myTurn ? "page.title_on_turn" : "page.badugi");
  // The keyboard keeps its place when the control under it goes.
  if (focused && (focused.disabled || !focused.offsetParent)) $("prompt").focus({ preventScroll: true });
}

// The latest hint stays in sight until the next hand begins. From the first, the dock keeps room for one.
export function showHint(lines) {
  for (const [, kind, message] of lines) {
    if (kind === "heading") say($("hint"));
    if (kind !== "hint" && kind !== "mistake") continue;
    say($("hint"), ...message).className = kind;
    $("hint").hidden = false;
    document.body.classList.add("hinted");
  }
}

const isFull = (table) => table.players.length === table.most_seats;

function showChoices({ table, you }, me, ready, waited) {
  const { hand } = table;
  const choices = you?.choices ?? {};
  const myTurn = hasChoices(you);
  const offer = (id, shown, enabled = true) => {
    $(id).hidden = !shown;
    $(id).disabled = !(ready && enabled);
  };
  for (const action of ["fold", "check", "call", "bet", "raise"]) offer(action, action in choices);
  if (choices.call) say($("call"), "page.call", { amount: choices.call });
  if (choices.bet) say($("bet"), "page.bet", { amount: choices.bet });
  if (choices.raise) $("raise-amount").textContent = chips(choices.raise);
  const count = selectedCards().length;
  offer("pat", "draw" in choices, !count);
  offer("draw", "draw" in choices, count);
  say($("draw"), count ? "page.draw_count" : "page.draw", { count });

  const between = !inPlay(hand) && !shuffling(hand);
  const dealtIn = !between && hand.names.includes(you?.name);
  offer("deal", me && between, table.can_deal);
  offer("buy-in", me && !me.stack && !dealtIn);
  offer("sit-in", me?.out && !myTurn);
  offer("move-on", me && !myTurn && table.patience !== null && waited >= table.patience);
  offer("sit-out", me && !me.out);
  offer("leave", me && !dealtIn);
  offer("sit", true);
}

function showClocks({ time_left, timer, deal_in }, online, waited) {
  const leftOf = (seconds) => (online && seconds !== null ? Math.max(0, seconds - waited) : null);
  const forMove = leftOf(time_left);
  const toDeal = leftOf(deal_in);
  say($("clock"), "page.seconds", { count: Math.ceil(forMove) }).hidden = forMove === null;
  $("clock").classList.toggle("short", forMove <= SHORT_OF_TIME);
  $("felt").style.setProperty("--time-left", forMove === null ? 0 : forMove / timer);
  say($("next-hand"), "page.next_hand", { count: Math.ceil(toDeal) }).hidden = toDeal === null;
}

function promptOf({ table, you }, me) {
  const { hand } = table;
  if (hand?.phase === "over") return hand.verdict_messages.map(([verdict]) => verdict);
  const choices = you?.choices ?? {};
  if ("draw" in choices) return [["page.your_draw"]];
  if ("call" in choices) return [["page.your_turn_to_call", { amount: choices.call }]];
  if ("check" in choices) return [["page.your_turn"]];
  if (shuffling(hand)) return [["page.shuffle_awaits", { names: { all: hand.awaited } }]];
  if (inPlay(hand)) return [[hand.phase === "drawing" ? "page.is_drawing" : "page.is_to_act", { name: hand.names[hand.actor] }]];
  if (!me) return [[isFull(table) ? "page.full" : "page.take_a_seat"]];
  if (me.out) return [["page.you_sit_out"]];
  return [[table.can_deal ? "page.press_deal" : "page.alone"]];
}

function noteOf(hand, me, you) {
  if (me?.waiting) return "page.you_wait_for_blind";
  if (!me || !inPlay(hand) || you.holding) return "";
  if (hand.names.includes(me.name)) return "page.you_folded";
  if (me.out) return "page.you_sit_out";
  return me.stack ? "page.in_next_hand" : "page.no_chips";
}

function showResult(hand, you) {
  const over = hand?.phase === "over";
  const reasons = over ? hand.verdict_messages.flatMap(([, why]) => why) : [];
  const own = reasons.filter(([, { name }]) => name === you?.name); // these come first
  const distinct = new Map([...own, ...reasons].map((reason) => [JSON.stringify(reason), reason]));
  sayEach($("reasons"), [...distinct.values()]);
  $("reasons").hidden = !reasons.length;
  $("dock").classList.toggle("result", over);
  $("dock").classList.toggle("showdown", over && Object.keys(hand.shown).length > 0);
}

function showCards(you, hand) {
  const holding = you?.holding;
  const group = $("hand");
  const cards = holding?.cards ?? [];
  const drawsLeft = inPlay(hand) && DRAWS - drawsTaken(hand.moves, hand.names.indexOf(you?.name));
  $("own").hidden = !holding;
  $("dock").classList.toggle("holding", Boolean(holding));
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
    const fresh = you.drawn.includes(card);
    button.classList.toggle("dead", !plays);
    button.classList.toggle("fresh", fresh);
    button.setAttribute("aria-label", cardName(card));
    button.setAttribute("aria-describedby", (plays ? "it-plays" : "it-does-not-play") + (fresh ? " it-is-new" : ""));
    Object.assign(button.dataset, { new: words("page.new"), throw: words("page.throw") });
    button.disabled = !drawsLeft;
    if (!drawsLeft) button.setAttribute("aria-pressed", false);
  });
  if (holding) say($("plays"), "page.you_play", { hand: { label: holding.label }, kind: [`page.kind.${holding.playing.length}`] });
}

function cardButton(card) {
  const button = cardFace("button", card);
  button.append(pip(card[1]));
  button.dataset.card = card;
  button.setAttribute("aria-pressed", false);
  return button;
}

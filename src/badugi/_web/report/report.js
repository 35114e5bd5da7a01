// The review's page. It shows one currency at a time, since two are never added up.

import { $, chips, el } from "../page/parts.js";
import { showReplay } from "../page/replay.js";
import { setLanguage } from "../page/words.js";
import { showGraph } from "./graph.js";
import { handRow, holdingRow, resultOf, showHands } from "./hands.js";

const MISTAKES_AT_FIRST = 6;
const MORE_MISTAKES = 24;

const review = JSON.parse($("contents").textContent);
let replayLines = null;

function showTotal(total) {
  const hands = review.hands.filter(({ currency }) => currency === total.currency);
  $("scope").replaceChildren(`${chips(total.hands)} ${total.hands === 1 ? "hand" : "hands"} · `, el("bdi", total.currency));
  $("net").replaceChildren(resultOf(total));
  // Where the blinds rose, the rate can have the other sign, and would look like a slip here.
  $("rate").textContent = total.rate[0] === total.net[0] ? `${total.rate} bb/100` : "";
  showGraph($("graph"), hands, openHand);
  $("statistics").replaceChildren(
    ...total.statistics.map(([name, value, meaning]) => el("div", el("dt", name), el("dd", el("b", value), el("span.soft", meaning)))),
  );
  $("positions").replaceChildren(
    ...total.positions.map((part) => {
      const figures = [chips(part.hands), part.vpip, part.pfr, part.rate, resultOf(part)];
      return el("tr", el("th", part.name), ...figures.map((figure) => el("td", figure)));
    }),
  );
  $("rate-note").textContent = total.rate_note;
  for (const side of ["wins", "losses"]) {
    const biggest = total[side].map((place) => review.hands[place]);
    const rows = biggest.map((hand) => handRow(hand, () => openHand(hand, biggest)));
    $(side).replaceChildren(...(rows.length ? rows : [el("p.soft", "None.")]));
  }
  $("mistakes").replaceChildren(...Object.keys(review.headings).flatMap((by) => mistakesBy(by, hands)));
  showHands(hands, openHand);
}

function mistakesBy(by, hands) {
  const mistakes = hands.flatMap((hand) => hand.mistakes.map((mistake, nth) => ({ ...mistake, hand, nth })));
  const waiting = mistakes.filter((mistake) => mistake.by === by).sort((a, b) => b.loss - a.loss);
  if (!waiting.length) return [];
  const inOrder = [...new Set(waiting.map(({ hand }) => hand))];
  const [rows, more] = [el("div.columns"), el("button.quiet")];
  const add = (count) => {
    rows.append(...waiting.splice(0, count).map((mistake) => mistakeRow(mistake, inOrder)));
    more.textContent = `Show more (${chips(waiting.length)})`;
    more.hidden = !waiting.length;
  };
  more.onclick = () => add(MORE_MISTAKES);
  add(MISTAKES_AT_FIRST);
  return el("section", el("h2", review.headings[by]), rows, more);
}

function mistakeRow({ hand, nth, holding, stage, played, best, cost }, among) {
  const about = el("span.about", el("span", `Played: ${played}`), el("span.soft", `Best: ${best}`));
  const row = el("button.row", holdingRow(holding), about, el("span.figures", el("span.loss", cost), el("span.soft", stage)));
  row.onclick = () => openHand(hand, among, nth);
  return row;
}

// The arrows go through the hands `among` which it was chosen. It may open at one of its mistakes.
function openHand(hand, among, nthMistake) {
  replayLines ??= $("replays").textContent.split("\n");
  const replay = JSON.parse(replayLines[hand.place]);
  const mistakes = Object.keys(replay.prices).filter((frame) => replay.prices[frame].verdict === "mistake");
  if (nthMistake !== undefined) replay.step = Number(mistakes[nthMistake]) + 1;
  $("hand-title").replaceChildren("Hand ", el("bdi", hand.number));
  $("hand-facts").replaceChildren(resultOf(hand), ` · ${hand.position}`, el("span.time", hand.time && ` · ${hand.time}`));
  const place = among.indexOf(hand);
  for (const [button, neighbour] of [[$("earlier"), among[place - 1]], [$("later"), among[place + 1]]]) {
    button.disabled = !neighbour;
    button.onclick = () => openHand(neighbour, among);
  }
  if (!$("hand").open) $("hand").showModal();
  showReplay($("replay"), replay);
  $("replay").querySelector(".gold").focus({ preventScroll: true });
}

setLanguage("en", JSON.parse($("messages").textContent));
review.hands.forEach((hand, place) => (hand.place = place));
$("player").firstChild.textContent = review.player;
$("notes").append(...review.notes.map((note) => el("p", note)));
$("orders").lastElementChild.hidden = !review.priced;
$("close").onclick = () => $("hand").close();
$("hand").onclick = ({ target }) => {
  if (target === $("hand")) $("hand").close(); // on the backdrop
};
$("currency").append(...review.totals.map(({ currency, net }) => el("option", `${currency}: ${net}`)));
$("currency").hidden = review.totals.length < 2;
$("currency").onchange = () => showTotal(review.totals[$("currency").selectedIndex]);
$("total").hidden = !review.totals.length;
if (review.totals.length) showTotal(review.totals[0]);
else $("notes").prepend(el("p", el("bdi", review.player), " has no hand that counts."));

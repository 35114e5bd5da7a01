// The dialogs: the rules' examples, the invitation, the ledger, and the last hand.

import { cardRow } from "./cards.js";
import { $, chips, el, signed } from "./parts.js";
import { showReplay } from "./replay.js";
import { say, sentence } from "./words.js";

// From the best to the worst: the cards, those that play, and what the hand shows.
const EXAMPLES = [
  ["As 2h 3d 4c", "As 2h 3d 4c", "rules.best"],
  ["Ac 2d 4s 9h", "Ac 2d 4s 9h", "rules.nine"],
  ["Ts Jh Qd Kc", "Ts Jh Qd Kc", "rules.worst_badugi"],
  ["As 2h 3d 7d", "As 2h 3d", "rules.same_suit"],
  ["2c 2h 5d 8s", "2c 5d 8s", "rules.same_rank"],
];

export function prepareDialogs() {
  for (const button of document.querySelectorAll("[data-opens]")) button.onclick = () => $(button.dataset.opens).showModal();
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onclick = ({ target }) => (target === dialog || target.matches(".close")) && dialog.close();
  }
  $("last-hand").onclose = () => $("last-hand-replay").replaceChildren();
  $("link").value = new URL(".", location.href).href;
  $("qr").src = `qr.svg?${new URLSearchParams({ link: $("link").value })}`;
  $("only-here").hidden = !/^(127\.|localhost$|\[::1]$)/.test(location.hostname);
  say($("only-here"), "page.only_here", { option: { label: "--host 0.0.0.0" } });
  $("copy").onclick = () => {
    $("link").select();
    // Over plain http there is no `navigator.clipboard`.
    say($("copy"), document.execCommand("copy") ? "page.copied" : "page.copy_by_hand");
  };
}

// The cards' names are in the language of the moment.
export function redrawExamples() {
  $("examples").replaceChildren(...EXAMPLES.map(exampleOf));
}

function exampleOf([cards, played, key]) {
  const playing = played.split(" ");
  const label = playing.map(([rank]) => rank).reverse().join("-");
  return el("li", cardRow(cards.split(" "), { playing }), el("p", el("span.whole", label), ...sentence(key)));
}

export function showLedger({ rows }) {
  $("ledger-rows").replaceChildren(...rows.map(ledgerRowOf));
}

function ledgerRowOf({ name, hands, bought, chips: held, net, seated }) {
  const player = el("th", el("bdi", name));
  player.scope = "row";
  const result = el(net > 0 ? "span.gain" : net < 0 ? "span.loss" : "span", signed(net));
  const cells = [...[hands, bought, held].map((number) => el("span.whole", chips(number))), result];
  return el(seated ? "tr" : "tr.gone", player, ...cells.map((cell) => el("td", cell)));
}

export function showLastHand({ number, replay }) {
  say($("last-hand-title"), "page.replay_title", { number });
  if (!$("last-hand").open) $("last-hand").showModal();
  showReplay($("last-hand-replay"), replay);
  $("last-hand-replay").querySelector("button.gold").focus(); // from where the arrow keys step
}

// Ties the page together: messages in, presses out, and what this device remembers.

import { Connection } from "./connection.js";
import { selectedCards, showDock } from "./dock.js";
import { showFelt } from "./felt.js";
import { $, say } from "./parts.js";
import { randomHex } from "./scheme.js";
import { addToLog, showSide, showVerdict } from "./side.js";
import { Witness } from "./witness.js";

const DOUBLE_TAP = 300; // the second tap must not land on the next turn's buttons
const KEYS = { f: ["fold"], c: ["check", "call"], b: ["bet", "raise"], r: ["bet", "raise"], p: ["pat"], d: ["draw", "deal"] };

// Where storage is barred or full, the page works until it is reloaded.
function store(kind, prefix) {
  const attempt = (work) => {
    try {
      return work(window[kind]);
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt((storage) => JSON.parse(storage.getItem(prefix + key))),
    set: (key, value) => attempt((storage) => storage.setItem(prefix + key, JSON.stringify(value))),
  };
}

const browser = store("localStorage", "badugi-1 ");
const device = store("localStorage", `badugi-1 ${location.pathname} `);
const tab = store("sessionStorage", `badugi-1 ${location.pathname} `);

const key = device.get("key") ?? randomHex(16);
device.set("key", key);
// A tab that had a seat insists on it. A new tab takes this device's seat only if it is free.
let insist = tab.get("name") !== null;
let name = tab.get("name") ?? device.get("name") ?? "";
let witness, witnessKey, ending, elsewhere, state, stateAt, online, asked, owed;
let pressedAt = 0;

const connection = new Connection(() => new URLSearchParams({ key, name, ...(insist && { insist }) }), {
  message: (message) => handlers[message.type]?.(message),
  lost: () => goOffline("Connection lost. Trying again…"),
  // Not remembered as a fault: it may be this device's network that is down.
  silent: () => witness && showVerdict(witness.memory, true),
  gone: () => handlers.dismissed({ why: "This table has closed. Ask the host for the new link.", closed: true }),
});

const handlers = {
  welcome(message) {
    ({ ending, elsewhere } = message);
    online = true;
    asked = owed = null;
    // A phone opens the link in a new tab each time that it is tapped or scanned.
    showBanner(elsewhere ? "Your seat is open in another tab." : "", Boolean(elsewhere));
    addToLog(message.log, true);
  },
  state(message) {
    const { table, you } = message;
    const turnCame = table.turn !== state?.table.turn && Object.keys(you?.choices ?? {}).length;
    if (turnCame && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
    [state, stateAt, asked] = [message, Date.now(), null];
    takeSeat(you?.name ?? "");
    witness.catchUp(ending);
    ending = null;
    const answer = witness.observe(table.hand, you);
    remember();
    // Each state repeats what is awaited, until the answer is in.
    if (answer && owed !== JSON.stringify(answer)) connection.send(answer);
    owed = JSON.stringify(answer);
    showFelt(state);
    showSide(state);
    addToLog(table.news);
    const warnings = table.news.filter(([kind]) => kind === "warning");
    if (warnings.length) toast(warnings.map(([, text]) => text).join(" "));
    refresh();
  },
  refused({ why }) {
    if (asked && asked !== "deal") toast(why);
    asked = null;
    refresh();
  },
  dismissed({ why, closed }) {
    connection.close();
    if (closed && witness) {
      witness.lose();
      remember();
    }
    goOffline(why, !closed);
  },
};

function takeSeat(seated) {
  if (witness && seated === name) return;
  // One witness serves under any name, or a dealer could wipe its memory by renaming the player.
  // A player whose seat was freed while they were away still checks their last hand.
  if (!witness && (seated || insist)) witnessKey = `witness ${name}`;
  witness ??= new Witness(witnessKey && device.get(witnessKey));
  if (seated) {
    device.set("name", seated);
    browser.set("name", seated);
    witnessKey = `witness ${seated}`;
    elsewhere = null;
    showBanner("");
  }
  name = seated;
  insist = Boolean(seated);
  tab.set("name", seated || null);
}

function remember() {
  if (witnessKey) device.set(witnessKey, witness.memory);
  showVerdict(witness.memory);
}

function refresh() {
  const ready = online && !asked && Date.now() - pressedAt >= DOUBLE_TAP;
  if (!state) return;
  const waited = (Date.now() - stateAt) / 1000;
  const { time_left, patience } = state.table;
  showDock(state, waited, ready, online);
  clearTimeout(refresh.timer);
  if (time_left > waited) refresh.timer = setTimeout(refresh, 250);
  else if (patience > waited) refresh.timer = setTimeout(refresh, 1000 * (patience - waited));
}

function showBanner(text, offerToConnect) {
  say($("banner-text"), text);
  $("banner").hidden = !text;
  $("again").hidden = !offerToConnect;
}

function goOffline(why, offerToConnect = false) {
  online = false;
  showBanner(why, offerToConnect);
  refresh();
}

function toast(text) {
  say($("toast"), text);
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => say($("toast"), ""), 6_000);
}

function ask(type, fields = {}) {
  asked = type;
  say($("toast"), "");
  connection.send({ type, ...fields });
  refresh();
}

function move(type, fields = {}) {
  pressedAt = Date.now();
  setTimeout(refresh, DOUBLE_TAP + 10);
  ask(type, { turn: state.table.turn, ...fields });
}

function draw() {
  const cards = selectedCards();
  witness.willDiscard(cards);
  remember();
  move("draw", { discards: cards.join(" ") });
}

for (const action of ["fold", "check", "call", "bet", "raise"]) $(action).onclick = () => move("act", { action });
for (const id of ["sit-out", "sit-in", "buy-in", "leave"]) $(id).onclick = () => ask(id.replace("-", "_"));
$("draw").onclick = $("pat").onclick = draw;
$("deal").onclick = () => move("deal");
$("move-on").onclick = () => move("move_on");
$("again").onclick = () => {
  if (elsewhere) tab.set("name", elsewhere);
  location.reload();
};
$("name").value = browser.get("name") ?? "";
$("join").onsubmit = (event) => {
  event.preventDefault();
  ask("sit", { name: $("name").value });
};
$("away").onclick = ({ target }) => {
  const button = target.closest("button");
  if (button) ask("free_seat", { name: button.dataset.name });
};
$("hand").onclick = ({ target }) => {
  const card = target.closest("button");
  card?.setAttribute("aria-pressed", card.getAttribute("aria-pressed") !== "true");
  refresh();
};

for (const button of document.querySelectorAll("[data-opens]")) button.onclick = () => $(button.dataset.opens).showModal();
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) => (target === dialog || target.matches(".close")) && dialog.close();
}
$("to-log").onclick = () => {
  $("log").focus({ preventScroll: true });
  document.querySelector("aside").scrollIntoView({ block: "end" });
};
$("link").value = new URL(".", location.href).href;
$("qr").src = `qr.svg?${new URLSearchParams({ link: $("link").value })}`;
$("only-here").hidden = !/^(127\.|localhost$|\[::1]$)/.test(location.hostname);
$("copy").onclick = () => {
  $("link").select();
  // Over plain http there is no `navigator.clipboard`.
  $("copy").textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
};

addEventListener("keydown", (event) => {
  const busy = event.target.matches("input") || document.querySelector("dialog[open]");
  if (busy || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[1-4]$/.test(event.key)) $("hand").children[event.key - 1]?.click();
  KEYS[event.key.toLowerCase()]?.map($).find((button) => !button.hidden)?.click();
});

// Ties the page together: messages in, presses out, and which seat is this tab's.

import { moveInAdvance } from "./advance.js";
import { Connection } from "./connection.js";
import { prepareDialogs, redrawExamples, showLastHand, showLedger } from "./dialogs.js";
import { redrawDock, selectedCards, showDock, showHint } from "./dock.js";
import { pressByKey } from "./keys.js";
import { offerLanguages } from "./language.js";
import { moveChips } from "./motion.js";
import { $, hasChoices } from "./parts.js";
import { randomHex } from "./scheme.js";
import { addToLog, hushLog, showSide, showVerdict } from "./side.js";
import { chime } from "./sound.js";
import { browser, device, tab } from "./storage.js";
import { fitNames, showTable } from "./table.js";
import { Witness } from "./witness.js";
import { say, sayEach, words } from "./words.js";

const DOUBLE_TAP = 300; // the second tap must not land on the controls that come next
const TICK = 250; // of the clocks
const TOAST_STAYS = 6_000;
const CHANGES_LEDGER = ["result", "note", "warning"]; // kinds of line in the log

const key = device.get("key") ?? randomHex(16);
device.set("key", key);
// A tab that had a seat insists on it. A new tab takes this device's seat only if it is free.
let insist = tab.get("name") !== null;
let name = tab.get("name") ?? device.get("name") ?? "";
let witness, witnessKey, ending, elsewhere, state, stateAt, online, silent, asked, owed;
let pressedAt = 0;

const connection = new Connection(() => new URLSearchParams({ key, name, ...(insist && { insist }) }), {
  message: (message) => handlers[message.type]?.(message),
  lost: (why) => goOffline(why),
  // Not remembered as a fault: it may be this device's network that is down.
  silent() {
    silent = true;
    if (witness) showVerdict(witness.memory, silent);
  },
  gone: () => handlers.dismissed({ message: ["page.gone"], closed: true }),
});

const handlers = {
  welcome(message) {
    ({ ending, elsewhere } = message);
    [online, silent] = [true, false];
    asked = owed = null;
    // A phone opens the link in a new tab each time that it is tapped or scanned.
    showBanner(elsewhere && ["closed.other_tab"], Boolean(elsewhere));
    addToLog(message.lines, true);
    showHint(message.lines);
    if ($("ledger").open) connection.send({ type: "ledger" });
  },
  state(message) {
    const { table, you } = message;
    const before = state?.table;
    [state, stateAt, asked] = [message, Date.now(), null];
    takeSeat(you?.name ?? "");
    witness.catchUp(ending);
    ending = null;
    const answer = witness.observe(table.hand, you);
    remember();
    // Each state repeats what is awaited, until the answer is in.
    if (answer && owed !== JSON.stringify(answer)) connection.send(answer);
    owed = JSON.stringify(answer);
    const action = moveInAdvance(state);
    if (action) ask("act", { turn: table.turn, action });
    else if (table.turn !== before?.turn && hasChoices(you)) chime();
    tell([...table.lines, ...(you?.lines ?? [])].sort(([a], [b]) => a - b));
    showSide(state);
    refresh();
    showTable(state);
    moveChips(before?.hand, table.hand);
  },
  ledger: showLedger,
  replay: showLastHand,
  refused({ message }) {
    if (asked && asked !== "deal") toast([message]);
    asked = null;
    refresh();
  },
  dismissed({ message, closed }) {
    connection.close();
    if (closed && witness) {
      witness.lose();
      remember();
    }
    goOffline(message, !closed);
  },
};

function tell(lines) {
  addToLog(lines);
  showHint(lines);
  const warnings = lines.filter(([, kind]) => kind === "warning");
  if (warnings.length) toast(warnings.map(([, , message]) => message));
  if ($("ledger").open && lines.some(([, kind]) => CHANGES_LEDGER.includes(kind))) connection.send({ type: "ledger" });
}

// After a change of language. `setLanguage` has changed what `say` said, and this draws the rest again.
function redraw() {
  document.title = words("page.badugi");
  hushLog();
  redrawExamples();
  redrawDock();
  if (!state) return;
  showVerdict(witness.memory, silent);
  refresh();
  showTable(state);
}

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
    showBanner(null);
  }
  name = seated;
  insist = Boolean(seated);
  tab.set("name", seated || null);
}

function remember() {
  if (witnessKey) device.set(witnessKey, witness.memory);
  showVerdict(witness.memory, silent);
}

function refresh() {
  if (!state) return;
  const justPressed = Date.now() - pressedAt < DOUBLE_TAP;
  const ready = online && !asked && !justPressed;
  $("check-or-fold").disabled = justPressed;
  const waited = (Date.now() - stateAt) / 1000;
  const { time_left, deal_in, patience } = state.table;
  showDock(state, { online, ready, waited });
  $("to-replay").disabled = !online;
  clearTimeout(refresh.timer);
  if (time_left > waited || deal_in > waited) refresh.timer = setTimeout(refresh, TICK);
  else if (patience > waited) refresh.timer = setTimeout(refresh, 1000 * (patience - waited));
}

function showBanner(message, offerToConnect) {
  say($("banner-text"), ...(message ?? []));
  $("banner").hidden = !message;
  $("again").hidden = !offerToConnect;
}

function goOffline(why, offerToConnect = false) {
  online = false;
  showBanner(why, offerToConnect);
  refresh();
}

function toast(messages) {
  sayEach($("toast"), messages);
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => sayEach($("toast"), []), TOAST_STAYS);
}

function ask(type, fields = {}) {
  asked = type;
  sayEach($("toast"), []);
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
  if (button) ask("free_seat", { name: button.dataset.player });
};
$("hand").onclick = ({ target }) => {
  const card = target.closest("button");
  card?.setAttribute("aria-pressed", card.getAttribute("aria-pressed") !== "true");
  refresh();
};

$("to-ledger").onclick = () => {
  connection.send({ type: "ledger" });
  $("ledger").showModal();
};
$("to-replay").onclick = () => connection.send({ type: "replay" });
$("to-log").onclick = () => {
  $("log").focus({ preventScroll: true });
  document.querySelector("aside").scrollIntoView({ block: "end" });
};
addEventListener("keydown", pressByKey);
addEventListener("resize", fitNames);

offerLanguages(redraw).then(() => {
  prepareDialogs();
  document.body.classList.remove("loading");
  connection.start();
});

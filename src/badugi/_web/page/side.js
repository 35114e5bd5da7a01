// Beside the table: the log, the score, who is away, and the verdict on the deal.

import { $, chips, el, inPlay, shuffling } from "./parts.js";
import { say, sayEach } from "./words.js";

const LOG_LINES = 200;

// A screen reader should read what is new, and not the whole log again.
export const hushLog = () => $("log").setAttribute("aria-live", "off");

export function addToLog(lines, afresh = false) {
  const log = $("lines");
  if (afresh) {
    hushLog();
    log.replaceChildren();
  } else if (lines.length) {
    $("log").setAttribute("aria-live", "polite");
  }
  log.append(...lines.map(([, kind, message]) => say(el(`p.log-${kind}`), ...message)));
  while (log.children.length > LOG_LINES) log.firstChild.remove();
}

export function showSide({ table, you }) {
  const { small_blind, big_blind, small_bet, big_bet, ante, cap } = table.stakes;
  const pair = (small, big) => ({ label: [small, big].map(chips).join("/") });
  const blinds = pair(small_blind, big_blind);
  say($("stakes"), "page.stakes", { bets: pair(small_bet, big_bet) });
  const forced = ante ? ["rules.forced_with_ante", { blinds, ante }] : ["rules.forced", { blinds }];
  say($("rule-stakes"), "rules.stakes", { forced, small_bet, big_bet, cap });
  $("to-replay").hidden = !table.can_replay;
  // The score stays when its player leaves, or the table closes.
  if (you?.score) say($("score"), ...you.score).hidden = false;
  showAway(table, you);
}

function showAway({ hand, players }, you) {
  const busy = inPlay(hand) || shuffling(hand) ? hand.names : [];
  const names = players.filter((player) => you && player.away && !busy.includes(player.name)).map((player) => player.name);
  if ($("away").shown === String(names)) return;
  $("away").shown = String(names);
  $("away").replaceChildren(
    ...names.map((name) => {
      const button = say(el("button.quiet"), "page.free_seat", { name });
      button.dataset.player = name;
      return button;
    }),
  );
}

// `silent` is whether the dealer cannot be reached.
export function showVerdict({ hand, verdict, verified, dropped, faults, firstSeeded }, silent) {
  const pending = hand?.gaveSeed && !hand.settled;
  if (pending && silent) verdict = { why: ["check.silent"], number: hand.number };
  // That the seed is in is said once, in this device's first hand. After that a small mark shows it.
  const explained = pending && hand.context === firstSeeded;
  $("seed-mark").hidden = !pending || explained || silent;
  const status = $("verdict");
  if (verdict) say(status, ...verdictMessage(verdict, hand));
  else say(status, explained ? "check.seed_is_in" : "");
  // A status takes no name from its text. A screen reader may read out each setting of the name.
  if (status.getAttribute("aria-label") !== status.textContent) status.setAttribute("aria-label", status.textContent);
  status.className = !verdict ? "" : verdict.ok ? "good" : "bad";

  // These stay beside the verdict, or a dealer could try deck after deck and show only the last.
  const doubts = [
    faults.length > (verdict?.ok === false ? 1 : 0) && ["check.earlier_failed"],
    dropped && ["check.dropped", { count: dropped }],
  ];
  sayEach($("doubts"), doubts.filter(Boolean));
  say($("tally"), "check.tally", { count: verified });
  sayEach($("faults"), faults.map(({ number, why }) => ["check.fault", { number, why }]));
  sayEach($("commitments"), hand ? commitmentsOf(hand) : [["check.no_hand"]]);
}

function verdictMessage({ ok, why, number }, hand) {
  if (ok) return ["check.verified"];
  return number === hand?.number ? ["check.failed", { why }] : ["check.failed_earlier", { why, number }];
}

function commitmentsOf({ context, names, commitments }) {
  const parties = [["check.dealer"], ...names];
  const lines = commitments.map((digest, party) => ["check.commitment", { party: parties[party] ?? "", digest: digest ?? "…" }]);
  return [["check.context", { context }], ...lines];
}

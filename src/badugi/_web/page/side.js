// Beside the table: the log, the verdict on the deal, and who is away.

import { $, chips, el, inPlay, marked, say, sentence, shuffling } from "./parts.js";

const LOG_LINES = 200;
const SILENT = "the dealer got the seeds, and cannot be reached";

export function addToLog(lines, afresh = false) {
  const log = $("lines");
  // A screen reader should read what is new, and not the whole log again.
  if (lines.length) $("log").setAttribute("aria-live", afresh ? "off" : "polite");
  if (afresh) log.replaceChildren();
  log.append(...lines.map(([kind, text]) => el(`p.log-${kind}`, ...sentence(text))));
  while (log.children.length > LOG_LINES) log.firstChild.remove();
}

export function showSide({ table, you }) {
  const { small_blind, big_blind, small_bet, big_bet, ante, cap } = table.stakes;
  const blinds = `Blinds ${chips(small_blind)}/${chips(big_blind)}${ante ? `, ante ${chips(ante)}` : ""}`;
  say($("stakes"), `${chips(small_bet)}/${chips(big_bet)} limit`);
  say(
    $("rule-stakes"),
    `${blinds}. A bet is ${chips(small_bet)} in the first two rounds and ${chips(big_bet)} in the ` +
      `last two, with at most ${cap} in a round.`,
  );
  const { hand } = table;
  const busy = inPlay(hand) || shuffling(hand) ? hand.names : [];
  const away = table.players.filter((player) => you && player.away && !busy.includes(player.name));
  const names = away.map((player) => player.name);
  if ($("away").shown === String(names)) return;
  $("away").shown = String(names);
  $("away").replaceChildren(
    ...names.map((name) => {
      const button = el("button.quiet", ...sentence(`Free ${marked(name)}'s seat`));
      button.dataset.name = name;
      return button;
    }),
  );
}

export function showVerdict({ hand, verdict, verified, dropped, faults }, silent = false) {
  const pending = hand?.gaveSeed && !hand.settled;
  if (pending && silent) verdict = { why: SILENT, number: hand.number };
  let text = pending ? "Your seed is in this shuffle" : "";
  if (verdict) text = verdict.ok ? "Deal verified" : `Deal NOT verified: ${verdict.why}`;
  const earlier = verdict && !verdict.ok && verdict.number !== hand?.number;
  say($("verdict"), earlier ? `${text} (hand ${verdict.number})` : text);
  $("verdict").setAttribute("aria-label", $("verdict").textContent);
  $("verdict").className = !verdict ? "" : verdict.ok ? "good" : "bad";

  // These stay beside the verdict, or a dealer could try deck after deck and show only the last.
  const doubts = [
    faults.length > (verdict?.ok === false ? 1 : 0) && "An earlier deal failed its check.",
    dropped && `Shuffles dropped after you gave your seed: ${dropped}.`,
  ];
  say($("doubts"), doubts.filter(Boolean).join(" "));
  say($("tally"), `Hands that this device has checked: ${verified}.`);
  say($("faults"), faults.map(({ number, why }) => `Hand ${number}: ${why}.`).join("\n"));
  const parties = ["The dealer", ...(hand?.names ?? []).map(marked)];
  const lines = (hand?.commitments ?? []).map((digest, party) => `${parties[party]}\n${digest ?? "…"}`);
  say($("commitments"), hand ? [hand.context, ...lines].join("\n\n") : "No hand yet.");
}

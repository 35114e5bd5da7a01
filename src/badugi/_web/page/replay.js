// A finished hand, move by move. `_web/replay.py` makes the data, and describes it.

import { cardBacks, cardRow, drewOf } from "./cards.js";
import { PLACES, el, pictured, shrinkToFit } from "./parts.js";
import { sentence, words } from "./words.js";

const BETTING_STAGES = ["stage.before_draws", "stage.after_first", "stage.after_second", "stage.last_round"];
const DRAW_STAGES = ["", "stage.first_draw", "stage.second_draw", "stage.third_draw"];
const STEP_BUTTONS = [
  ["replay.start", "«", "Home", -Infinity],
  ["replay.back", "‹", "ArrowLeft", -1],
  ["replay.next", "›", "ArrowRight", 1],
  ["replay.end", "»", "End", Infinity],
];

const cardsIn = (text) => text.match(/../g) ?? [];

// A step is the number of frames that have been played. One more step shows the result.
// The step is kept in `replay`, so a change of language does not lose the place.
export function showReplay(container, replay) {
  const frames = replay.frames.map(([round, seat, kind, amount, stack, bet, pot, thrown, holding]) => {
    const stage = (kind === "draw" ? DRAW_STAGES : BETTING_STAGES)[round];
    return { round, seat, kind, amount, stack, bet, pot, thrown, holding, stage };
  });
  const dealStep = frames.filter(({ kind }) => kind === "ante" || kind === "blind").length;
  const resultStep = frames.length + 1;
  const felt = el("div.felt");
  felt.classList.toggle("crowded", replay.names.length > PLACES.length);
  const caption = el("div.caption");
  caption.setAttribute("aria-live", "polite");
  const buttons = STEP_BUTTONS.map(([key, sign, , by]) => {
    const button = el(by === 1 ? "button.gold" : "button", sign);
    button.setAttribute("aria-label", (button.title = words(key)));
    button.onclick = () => goTo(replay.step + by);
    return button;
  });
  const moves = el("div.moves");
  const root = el("div.replay", felt, el("div.steps", ...buttons), caption, moves, peekBox(replay, showAll));
  root.onkeydown = (event) => {
    const by = STEP_BUTTONS.find(([, , key]) => key === event.key)?.[3];
    if (!by || event.altKey) return;
    event.preventDefault();
    goTo(replay.step + by);
  };
  container.replaceChildren(root);
  showAll();

  function showAll() {
    listMoves(moves, replay, frames, dealStep, goTo);
    goTo(replay.step ?? dealStep);
  }

  function goTo(wanted) {
    const step = (replay.step = Math.max(dealStep, Math.min(wanted, resultStep)));
    const played = frames.slice(0, step);
    const last = step > dealStep && step < resultStep ? played[step - 1] : null;
    felt.replaceChildren(...tableAfter(replay, played, last, step === resultStep));
    shrinkToFit(felt.querySelectorAll(".name > *"));
    const said = last ? [el("p", ...toldMove(replay, last))] : step === dealStep ? [el("p", words("replay.dealt"))] : toldResult(replay);
    caption.replaceChildren(...said, ...toldPrice(last && replay.prices[step - 1]));
    // A button that is really disabled would lose the focus, and with it the arrow keys.
    buttons.forEach((button, i) => button.setAttribute("aria-disabled", step === (i < 2 ? dealStep : resultStep)));
    for (const button of moves.querySelectorAll("button")) {
      button.setAttribute("aria-current", button.step === step);
      if (button.step === step) moves.scrollTop = button.offsetTop - (moves.clientHeight - button.offsetHeight) / 2;
    }
  }
}

function tableAfter(replay, played, last, isOver) {
  const { names } = replay;
  const latest = played[played.length - 1];
  const seats = names.map((_, i) => {
    const seat = ((replay.seat ?? 0) + i) % names.length;
    const item = seatAfter(replay, seat, played, isOver);
    item.classList.add(`at-${PLACES[names.length - 1]?.[i] ?? "any"}`);
    item.classList.toggle("acting", last?.seat === seat && last.kind !== "returned");
    return item;
  });
  const stage = isOver ? "replay.result" : (latest?.stage ?? BETTING_STAGES[0]);
  const pot = latest && el("p.pot", ...sentence("replay.pot", { amount: { label: latest.pot } }));
  return [el("div.middle", pot, el("p.stage", words(stage))), ...seats];
}

function seatAfter(replay, seat, played, isOver) {
  const { result } = replay;
  const own = played.filter((frame) => frame.seat === seat);
  const draws = own.filter(({ kind }) => kind === "draw");
  const latest = own[own.length - 1];
  const folded = own.some(({ kind }) => kind === "fold");
  const holdings = [replay.dealt[seat], ...draws.map(({ holding }) => holding)];
  const faceUp = seat === replay.seat || replay.peeking || (isOver && result.shown.includes(seat));
  const holding = faceUp && holdings.pop();

  let cards = folded ? el("span.cards") : cardBacks();
  if (holding) {
    const [held, playing] = holding.map(cardsIn);
    const before = latest?.kind === "draw" && !isOver && holdings.pop();
    cards = cardRow(held, { playing, fresh: before ? held.filter((card) => !cardsIn(before[0]).includes(card)) : [] });
  }
  const stack = isOver ? result.stacks[seat] : (latest?.stack ?? replay.stacks[seat]);
  const plate = el(
    "div.plate",
    el("div.name", el("bdi", replay.names[seat])),
    el("div.facts", stack ? el("span.stack.whole", stack) : el("span.stack", words("replay.all_in")), drewOf(draws.map(({ amount }) => amount))),
    seat === replay.names.length - 1 && pictured(el("span.button", words("page.button_mark")), words("replay.button")),
  );
  plate.title = replay.names[seat];
  const bet = !isOver && latest?.round === played[played.length - 1]?.round && latest?.bet;
  const payoff = isOver && result.payoffs[seat];
  const foot = el(
    "div.foot",
    bet && el("span.bet", el("span.whole", bet)),
    holding && !folded && el("span.label", holding[2]),
    payoff && el(payoff[0] === "+" ? "span.gain" : "span.loss", payoff),
  );
  const item = el("div.seat", cards, plate, foot);
  item.classList.toggle("you", seat === replay.seat);
  item.classList.toggle("idle", folded);
  item.classList.toggle("winner", isOver && result.won.some(([winner]) => winner === seat));
  return item;
}

function toldMove(replay, { seat, kind, amount, thrown }) {
  const name = replay.names[seat];
  if (kind === "returned") return sentence("replay.returned", { name, amount: { label: amount } });
  let move = [`move.${kind}`, { amount: { label: amount }, count: amount }];
  if (kind === "draw" && !amount) move = ["move.pat"];
  if (amount && cardsIn(thrown ?? "").length === amount && (seat === replay.seat || replay.peeking)) {
    move = ["replay.throws", { cards: { cards: cardsIn(thrown) } }];
  }
  return sentence("log.move", { name, move });
}

function toldResult({ names, result }) {
  return result.won.map(([seat, amount]) => el("p.won", ...sentence("replay.wins", { name: names[seat], amount: { label: amount } })));
}

function toldPrice(price) {
  if (!price) return [];
  return [el(`p.price.${price.verdict}`, price.text), ...price.notes.map((note) => el("p.small", note))];
}

function listMoves(moves, replay, frames, dealStep, goTo) {
  moves.replaceChildren();
  const add = (step, ...children) => {
    const button = moves.appendChild(el("button", ...children));
    button.step = step;
    button.tabIndex = -1; // the arrow keys go through them
    button.onclick = () => goTo(step);
    return button;
  };
  frames.forEach((frame, i) => {
    if (i < dealStep) return moves.append(el("p", ...toldMove(replay, frame)));
    if (i === dealStep || frame.stage !== frames[i - 1].stage) moves.append(el("p.stage", words(frame.stage)));
    const price = replay.prices[i];
    const mark = price?.mark && el(`span.price.${price.verdict}`, price.mark);
    add(i + 1, el("span", ...toldMove(replay, frame)), mark).classList.toggle("own", frame.seat === replay.seat);
  });
  add(frames.length + 1, el("span.won", words("replay.result")));
}

// Some histories show every card. They stay face down, as they were in play, until they are asked for.
function peekBox(replay, showAll) {
  if (!replay.dealt.some((holding, seat) => holding && seat !== replay.seat)) return null;
  const box = el("input");
  box.type = "checkbox";
  box.checked = replay.peeking;
  box.onchange = () => {
    replay.peeking = box.checked;
    showAll();
  };
  return el("label.peek", box, words("replay.peek"));
}

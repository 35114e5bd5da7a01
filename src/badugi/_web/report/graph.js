// The winnings so far, hand by hand. Pointing shows a hand, and a click opens it.

import { chips, el, pictured } from "../page/parts.js";

const MOST_STRETCHES = 300;

export function showGraph(container, hands, open) {
  const sums = [0];
  for (const { value } of hands) sums.push(sums[sums.length - 1] + value);
  const ticks = ticksAround(sums.reduce((a, b) => Math.min(a, b)), sums.reduce((a, b) => Math.max(a, b)));
  const [bottom, top] = [ticks[0], ticks[ticks.length - 1]];
  // Places are in percent of the plot, from its top left corner.
  const xOf = (count) => (100 * count) / hands.length;
  const yOf = (sum) => (100 * (top - sum)) / (top - bottom);

  const line = `M${outline(sums).map((count) => `${xOf(count).toFixed(2)} ${yOf(sums[count]).toFixed(2)}`).join("L")}`;
  // The curve is drawn twice, and each copy is cut off at zero, to give it two colours.
  const halves = [
    ["above", `inset(-4px -4px ${100 - yOf(0)}% -4px)`],
    ["below", `inset(${yOf(0)}% -4px -4px -4px)`],
  ].map(([side, clipPath]) => {
    const half = shape("svg", { class: side, viewBox: "0 0 100 100", preserveAspectRatio: "none" });
    half.append(shape("path", { class: "area", d: `${line}V${yOf(0)}z` }), shape("path", { class: "curve", d: line }));
    half.style.clipPath = clipPath;
    return half;
  });
  const rules = ticks.map((tick) => placed(el(tick ? "div.rule" : "div.rule.zero", el("span", amountOf(tick))), 0, yOf(tick)));
  const [dot, tip] = [el("i.dot"), el("p.tip")];
  const plot = pictured(el("div.plot", ...rules, ...halves, dot, tip), "A graph of the winnings so far, hand by hand");

  const countAt = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    return Math.max(1, Math.min(Math.round((hands.length * (clientX - left)) / width), hands.length));
  };
  plot.onpointermove = (event) => {
    const count = countAt(event);
    const { number, net } = hands[count - 1];
    placed(dot, xOf(count), yOf(sums[count]));
    tip.replaceChildren("Hand ", el("bdi", number), `: ${net}. So far: ${amountOf(sums[count])}`);
  };
  plot.onclick = (event) => open(hands[countAt(event) - 1], hands);
  const days = [hands[0].time || "First hand", hands[hands.length - 1].time || "Last hand"];
  container.replaceChildren(plot, el("div.ends", ...days.map((day) => el("span", day))));
}

// The places worth drawing: the two ends, and the lowest and highest of each short stretch.
function outline(sums) {
  const length = Math.ceil(sums.length / MOST_STRETCHES);
  const places = new Set([0, sums.length - 1]);
  for (let start = 0; start < sums.length; start += length) {
    const stretch = sums.slice(start, start + length);
    for (const extreme of [Math.min(...stretch), Math.max(...stretch)]) places.add(start + stretch.indexOf(extreme));
  }
  return [...places].sort((a, b) => a - b);
}

// About four round steps, from below the lowest to above the highest.
function ticksAround(lowest, highest) {
  const rough = (highest - lowest || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(lowest / step);
  const steps = Math.max(1, Math.ceil(highest / step) - first);
  return Array.from({ length: steps + 1 }, (_, i) => (first + i) * step);
}

const amountOf = (sum) => chips(Number(sum.toFixed(3)) || 0).replace("-", "−");

function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function placed(element, x, y) {
  Object.assign(element.style, { left: `${x}%`, top: `${y}%` });
  return element;
}

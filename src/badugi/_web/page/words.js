// Says messages in the page's language. A message is a key of `messages/*.json`, and its values.

import { chips, el } from "./parts.js";

const RIGHT_TO_LEFT = ["ar"];
const language = { texts: {}, plurals: null };

// How each kind of value that is an object is shown. cards.js adds `cards`.
export const VALUE_KINDS = {
  label: ({ label }) => el("span.whole", label),
  all: ({ all }) => nodesOf(all.reduce((first, second) => ["list.and", { first, second }])),
};

// Also says again whatever was said by `say`, or is marked `data-says` or `data-name` in the HTML.
export function setLanguage(code, texts) {
  Object.assign(language, { texts, plurals: new Intl.PluralRules(code) });
  document.documentElement.lang = code;
  document.documentElement.dir = RIGHT_TO_LEFT.includes(code) ? "rtl" : "ltr";
  for (const element of document.querySelectorAll("[data-says]")) {
    element.replaceChildren(...sentence(element.dataset.says, JSON.parse(element.saidValues ?? "{}")));
  }
  for (const element of document.querySelectorAll("[data-name]")) {
    element.setAttribute("aria-label", words(element.dataset.name));
  }
}

// A message as nodes. Names are set apart, so that their direction stays their own.
export function sentence(key, values = {}) {
  const entry = language.texts[key] ?? key;
  const text = typeof entry === "string" ? entry : (entry[language.plurals.select(values.count)] ?? entry.other);
  return text.split(/\{(\w+)\}/).flatMap((part, i) => (i % 2 ? nodesOf(values[part]) : part));
}

function nodesOf(value) {
  if (typeof value === "number") return value < 0 ? el("span.whole", chips(value)) : chips(value);
  if (typeof value === "string") return el("bdi", value);
  if (Array.isArray(value)) return sentence(...value);
  const kind = Object.keys(VALUE_KINDS).find((name) => name in value);
  return VALUE_KINDS[kind](value);
}

// A message as plain text, for an attribute.
export const words = (key, values) => el("span", ...sentence(key, values)).textContent;

// Changes the element only if the message differs, so that a screen reader says it once.
// With no key, it empties the element.
export function say(element, key = "", values = {}) {
  const saidValues = JSON.stringify(values);
  if (element.dataset.says !== key || element.saidValues !== saidValues) {
    element.dataset.says = key;
    element.saidValues = saidValues;
    element.replaceChildren(...sentence(key, values));
  }
  return element;
}

// A paragraph for each message.
export function sayEach(element, messages) {
  const said = JSON.stringify(messages);
  if (element.said === said) return;
  element.said = said;
  element.replaceChildren(...messages.map((message) => say(el("p"), ...message)));
}

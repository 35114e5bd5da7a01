// The list box of languages. The page follows the browser until the player picks one.

import { $ } from "./parts.js";
import { browser } from "./storage.js";
import { setLanguage } from "./words.js";

const PAUSE = 2_000; // before asking again for a file that did not come

// Every language is fetched at once, so that a change needs no network. `changed` follows each.
export async function offerLanguages(changed) {
  const codes = [...$("language").options].map((option) => option.value);
  const texts = await Promise.all(codes.map(fetchTexts));
  const use = (code) => {
    $("language").value = code;
    setLanguage(code, texts[codes.indexOf(code)]);
    changed();
  };
  const wanted = [browser.get("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  use(wanted.find((code) => codes.includes(code)) ?? codes[0]);
  $("language").onchange = () => {
    const code = $("language").value || document.documentElement.lang; // a list box can be emptied
    browser.set("language", code);
    use(code);
  };
}

async function fetchTexts(code) {
  try {
    return await (await fetch(`messages/${code}.json`)).json();
  } catch {
    await new Promise((wake) => setTimeout(wake, PAUSE));
    return fetchTexts(code);
  }
}

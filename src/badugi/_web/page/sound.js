// The chime on your turn, and the button that mutes it.

import { $ } from "./parts.js";
import { browser } from "./storage.js";

const NOTES = [659, 880]; // hertz
const NOTES_APART = 0.11; // seconds
const RINGING = 0.45;
const LOUDNESS = 0.15;

let audio;
let muted = browser.get("muted") ?? false;

export function chime() {
  if (muted) return;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
  // Notes given to audio that is asleep would ring when it wakes, at the wrong time.
  if (audio?.state !== "running") return;
  NOTES.forEach((frequency, i) => {
    const start = audio.currentTime + i * NOTES_APART;
    const [note, volume] = [audio.createOscillator(), audio.createGain()];
    note.frequency.value = frequency;
    volume.gain.setValueAtTime(LOUDNESS, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + RINGING);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + RINGING);
  });
}

// A browser lets a page make sound only after a press, and a phone that has slept wants another.
function wake() {
  if (muted || !window.AudioContext) return;
  audio ??= new AudioContext();
  return audio.resume();
}

addEventListener("click", wake);
addEventListener("keydown", wake);
$("sound").setAttribute("aria-pressed", !muted);
$("sound").onclick = () => {
  muted = !muted;
  browser.set("muted", muted);
  $("sound").setAttribute("aria-pressed", !muted);
  wake()?.then(chime);
};

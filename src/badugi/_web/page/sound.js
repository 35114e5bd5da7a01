// The chime on your turn, and the button that mutes it.

import { $ } from "./parts.js";
import { browser } from "./storage.js";

const NOTES = [659, 880]; // hertz
const NOTES_APART = 0.11; // seconds
const RINGING = 0.45;
const LOUDNESS = 0.15;
const TOO_LATE = 1_000; // milliseconds. The sound may not wake until the next press.

let audio;
let muted = browser.get("muted") ?? false;

export async function chime() {
  if (muted) return;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
  const wantedAt = Date.now();
  if (audio?.state !== "running") await wake();
  if (!audio || muted || Date.now() - wantedAt > TOO_LATE) return;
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
  chime();
};

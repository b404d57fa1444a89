// Tells the user what became of a send: on the toolbar, and in the page too when it went wrong,
// because browsers hide the toolbar icon until it is pinned.

import { tellBackground } from "../messages.ts";
import { type Outcome, tell } from "../outcome.ts";

const SHOWN_MS = 8000;
const STYLE = `position: fixed; top: 16px; right: 16px; z-index: 2147483647; max-width: 320px; padding: 10px 14px;
  border-radius: 10px; background: #30302e; color: #faf9f5; box-shadow: 0 2px 12px #0005;
  font: 13px/1.45 system-ui, sans-serif; pointer-events: none`;

let shown: HTMLElement | undefined;
let current: Outcome | undefined;
let [lastReserved, lastReported] = [0, 0];

export function report(outcome: Outcome): void {
  reserveReport()(outcome);
}

/** For an outcome that takes time to learn. It is told once, and not over anything that has happened since. */
export function reserveReport(): (outcome: Outcome) => void {
  const place = ++lastReserved;
  return (outcome) => {
    if (place <= lastReported) return;
    lastReported = place;
    show(outcome);
  };
}

/** Takes back the warning that the chat cannot be saved, if it is still on show. */
export function reportSaved(): void {
  if (current === "unsaved") show("saved");
}

function show(outcome: Outcome): void {
  current = outcome;
  tellBackground("outcome", outcome);
  shown?.remove();
  const { text, volume } = tell(outcome);
  if (volume === "loud") shown = showNote(`claude-mem: ${text}`);
}

function showNote(text: string): HTMLElement {
  const [host, note] = [document.createElement("claude-mem-note"), document.createElement("div")];
  note.role = "alert";
  note.style.cssText = STYLE;
  note.textContent = text;
  host.attachShadow({ mode: "closed" }).append(note);
  document.documentElement.append(host);
  setTimeout(() => host.remove(), SHOWN_MS);
  return host;
}

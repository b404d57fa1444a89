// Starts the engine's host: an offscreen document in Chrome, whose service worker cannot start workers,
// and this very page in Firefox.

import { EngineClient } from "../engine/client.ts";
import { hostEngine } from "../engine/host.ts";
import { saveEngineTrouble } from "../health.ts";
import { showHealth } from "./toolbar.ts";

declare const IS_FIREFOX: boolean;

/** Firefox ends an event page and its worker after 30 s without a call to the browser, busy or not. */
const KEEP_ALIVE_MS = 20_000;

export const engine = new EngineClient(wakeEngine);

let starting: Promise<void> | undefined;

export function wakeEngine(): Promise<void> {
  return (starting ??= IS_FIREFOX ? hostHere() : openOffscreen().finally(() => (starting = undefined)));
}

export async function reportTrouble(trouble: string | null): Promise<void> {
  await saveEngineTrouble(trouble);
  await showHealth();
}

async function openOffscreen(): Promise<void> {
  if (await chrome.offscreen.hasDocument()) return;
  const justification = "Runs the worker that searches the stored memories.";
  // A document that was closed while it loaded is opened again by the next wake.
  await chrome.offscreen
    .createDocument({ url: "offscreen.html", reasons: ["WORKERS"], justification })
    .catch(() => undefined);
}

function hostHere(): Promise<void> {
  void navigator.storage.persist();
  const keepAlive = setInterval(() => void chrome.runtime.getPlatformInfo(), KEEP_ALIVE_MS);
  hostEngine({
    trouble: (trouble) => void reportTrouble(trouble),
    ended: () => {
      clearInterval(keepAlive);
      starting = undefined;
    },
  });
  return Promise.resolve();
}

// Runs beside the page, where its scripts cannot reach. It vouches for what the user really did,
// and relays between the page hook and the background.

import { tellBackground } from "../messages.ts";
import { onNewChatPage } from "../site.ts";
import { Drafts } from "./drafts.ts";
import { watchFetches } from "./fetches.ts";
import { Gestures } from "./gestures.ts";
import { watchForMissedSend } from "./missed-send.ts";
import { Relay } from "./relay.ts";

declare global {
  var claudeMemIsAlive: (() => boolean) | undefined;
}

function start(): void {
  const life = new AbortController();
  const runtime: { id?: string } = chrome.runtime;
  // Chrome leaves this script running, cut off, when the extension is updated or disabled.
  globalThis.claudeMemIsAlive = () => {
    if (runtime.id === undefined) life.abort();
    return !life.signal.aborted;
  };

  const relay = new Relay(life.signal);
  const drafts = new Drafts(relay);
  const gestures = new Gestures(life.signal, {
    focused: () => tellBackground("wake", { warm: true }),
    typed: (editor) => drafts.changed(editor),
    submitted: (submission) => watchForMissedSend(submission, relay, life.signal),
  });
  watchFetches({ relay, drafts, gestures, isAlive: globalThis.claudeMemIsAlive, signal: life.signal });
  if (onNewChatPage()) tellBackground("wake", { warm: true });
}

if (!globalThis.claudeMemIsAlive?.()) start();

// How the page hook and the tab script talk. DOM events are synchronous, and their string details cross
// Firefox's wall between the two worlds. Page scripts can read and forge all of it.

import type { PageRequest } from "../generated/types/PageRequest.ts";

export interface BridgeEvents {
  /** Is a hook installed already? */
  hooked: null;
  /** A fetch of interest starts. Is anyone listening? */
  begin: { id: number };
  /** It may be a send. Should it wait for a verdict? */
  hold: { id: number };
  request: { id: number; request: PageRequest };
  /** From the tab script: the body to send instead, if any. */
  verdict: { id: number; body: string | null };
  /** A held request has gone out. */
  released: { id: number; how: "rewritten" | "untouched" | "late" };
  response: { id: number; status: number };
  chunk: { id: number; bytes: string };
  end: { id: number };
}

// A hook outlives an update of the extension, so a change to the events above needs a new number here.
const PREFIX = "claude-mem-1:";

/** Returns whether a listener answered yes. */
export function emit<Name extends keyof BridgeEvents>(name: Name, detail: BridgeEvents[Name]): boolean {
  return !window.dispatchEvent(new CustomEvent(PREFIX + name, { detail: JSON.stringify(detail), cancelable: true }));
}

/** The listener answers yes by returning true. */
export function listen<Name extends keyof BridgeEvents>(
  name: Name,
  listener: (detail: BridgeEvents[Name]) => unknown,
  signal?: AbortSignal,
): void {
  const handle = (event: Event): void => {
    const detail = JSON.parse((event as CustomEvent<string>).detail) as BridgeEvents[Name];
    if (listener(detail) === true) event.preventDefault();
  };
  window.addEventListener(PREFIX + name, handle, signal ? { signal } : {});
}

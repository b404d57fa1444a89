// The timer lives in the page, so that a send is released even if the rest of the extension is gone.

import { listen } from "../bridge.ts";

/** Leaves room under the promised 1.5 s for a busy page. */
const LONGEST_HOLD_MS = 1350;

export const LATE = Symbol("late");

/** The body to send instead, or null to send the page's own. */
export type Verdict = string | null | typeof LATE;

export function awaitVerdict(id: number, aborted: AbortSignal): Promise<Verdict> {
  const done = new AbortController();
  return new Promise<Verdict>((resolve) => {
    setTimeout(resolve, aborted.aborted ? 0 : LONGEST_HOLD_MS, LATE);
    aborted.addEventListener("abort", () => resolve(null), { signal: done.signal });
    listen("verdict", (verdict) => verdict.id === id && resolve(verdict.body), done.signal);
  }).finally(() => done.abort());
}

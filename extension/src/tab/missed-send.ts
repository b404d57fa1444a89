// Notices a message that left without the hook seeing a send: the site has changed, or uses a fetch that is not ours.

import { onOtherProduct } from "../site.ts";
import { type Submission, composer, textOf } from "./gestures.ts";
import type { Relay } from "./relay.ts";
import { report } from "./report.ts";

/** Long enough for a site that creates the chat before it sends. */
const GRACE_MS = 2500;
const RECOGNISABLE_CHARS = 40;

let timer: number | undefined;

export function watchForMissedSend(submission: Submission, relay: Relay, signal: AbortSignal): void {
  const { editor, text, byKey } = submission;
  // Cancelling an edit looks just like saving it: the box goes, and its text shows in the chat.
  if (onOtherProduct() || !editor.isContentEditable || (!byKey && editor !== composer())) return;
  const opening = (text.trim().split("\n")[0] ?? "").slice(0, RECOGNISABLE_CHARS).trim();
  const timesShown = (): number => document.body.innerText.split(opening).length - 1;
  const shownBefore = timesShown();
  // Much can empty the editor, but only a send moves its text into the chat.
  const hasMoved = (): boolean =>
    !(editor.isConnected && textOf(editor).includes(opening)) && timesShown() >= shownBefore;

  const check = async (): Promise<void> => {
    await relay.flush();
    if (!signal.aborted && !submission.spent && !submission.givenUp && hasMoved()) report("unrecognised");
  };
  // An earlier click on some other button must not be taken for this send.
  clearTimeout(timer);
  // A relay that cannot save tells the user itself.
  timer = window.setTimeout(() => void check().catch(() => undefined), GRACE_MS);
}

// Notices a message that left without the hook seeing a send: the site has changed, or uses a fetch that is not ours.

import { onOtherProduct } from "../site.ts";
import { type Submission, textOf } from "./gestures.ts";
import type { Relay } from "./relay.ts";
import { report } from "./report.ts";

/** Long enough for a site that creates the chat before it sends. */
const GRACE_MS = 2500;
const RECOGNISABLE_CHARS = 40;

let timer: number | undefined;

export function watchForMissedSend(submission: Submission, relay: Relay, signal: AbortSignal): void {
  if (onOtherProduct() || !submission.editor.isContentEditable) return;
  const check = async (): Promise<void> => {
    await relay.flush();
    if (!signal.aborted && !submission.spent && hasLeft(submission)) report("unrecognised");
  };
  // An earlier click on some other button must not be taken for this send.
  clearTimeout(timer);
  // A relay that cannot save tells the user itself.
  timer = window.setTimeout(() => void check().catch(() => undefined), GRACE_MS);
}

/** Any button may empty the editor, so after a click the text must also have turned up in the page. */
function hasLeft({ editor, text, byKey }: Submission): boolean {
  const opening = (text.trim().split("\n")[0] ?? "").slice(0, RECOGNISABLE_CHARS);
  if (editor.isConnected && textOf(editor).includes(opening)) return false;
  return byKey || document.body.innerText.includes(opening);
}

// What became of a tab's last send, in the words that the user is told.

import type { SiteNotice } from "../generated/types/SiteNotice.ts";

/** A number is how many memories went along. */
export type Outcome = number | SiteNotice | "late" | "failed" | "unsaved" | "saved";

export interface Telling {
  text: string;
  /** Quiet is the toolbar's tooltip alone. Marked adds a badge, and loud a note in the page. */
  volume: "quiet" | "marked" | "loud";
}

const WITHOUT = "Your last message went without memory";

const TELLINGS: Record<Exclude<Outcome, number>, Telling> = {
  incognito: { text: "This chat is incognito, or may be: nothing is remembered or added.", volume: "quiet" },
  unverified: { text: `${WITHOUT}: it was not seen being typed and sent.`, volume: "marked" },
  unreadable: { text: "A reply or chat could not be read. What you send is still remembered.", volume: "marked" },
  unrecognised: {
    text: `${WITHOUT}: the send was not recognised. Reload the page. If it keeps happening, claude.ai has changed and claude-mem needs an update.`,
    volume: "loud",
  },
  refused: { text: "claude.ai refused the message with memories. Sent again, it goes without memory.", volume: "loud" },
  late: { text: `${WITHOUT}: the memories were not ready in time.`, volume: "loud" },
  failed: { text: `${WITHOUT}: the memories could not be reached.`, volume: "loud" },
  unsaved: {
    text: "This chat cannot be saved, so messages go without memory. Is the disk full? Keep the tab open and it will be saved once there is room.",
    volume: "loud",
  },
  saved: { text: "This chat has been saved.", volume: "quiet" },
};

export function isWarning(text: string): boolean {
  return Object.values(TELLINGS).some((telling) => telling.text === text && telling.volume !== "quiet");
}

export function tell(outcome: Outcome): Telling {
  if (typeof outcome !== "number") return TELLINGS[outcome];
  const count = outcome === 0 ? "No memory" : outcome === 1 ? "1 memory" : `${outcome} memories`;
  return { text: `${count} went with your last message.`, volume: "quiet" };
}

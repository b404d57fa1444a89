// What stands in the extension's way, for the toolbar and the popup to show.

import { countSetAside } from "./inbox.ts";
import { ORIGIN } from "./site.ts";

export const SITE_ACCESS = { origins: [`${ORIGIN}/*`] };

export interface Problem {
  kind: "access" | "engine" | "aside";
  text: string;
}

export function saveEngineTrouble(trouble: string | null): Promise<void> {
  return chrome.storage.session.set({ trouble });
}

export async function findProblems(): Promise<Problem[]> {
  const [hasAccess, { trouble }, aside] = await Promise.all([
    chrome.permissions.contains(SITE_ACCESS),
    chrome.storage.session.get<{ trouble: string | null }>({ trouble: null }),
    countSetAside().catch(() => 0),
  ]);
  const problems: Problem[] = [];
  if (!hasAccess) problems.push({ kind: "access", text: "claude-mem has no access to claude.ai, so it does nothing." });
  if (trouble) problems.push({ kind: "engine", text: `Memory has stopped: ${trouble}` });
  const turns = aside === 1 ? "1 turn" : `${aside} turns`;
  if (aside > 0)
    problems.push({
      kind: "aside",
      text: `${turns} could not be processed and ${aside === 1 ? "was" : "were"} set aside.`,
    });
  return problems;
}

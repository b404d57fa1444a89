// The toolbar icon's tooltip. It is also where a tab's warning is kept, since the browser clears it with the page.

import { isWarning } from "./outcome.ts";

const NAME = "claude-mem";

export function tooltip(text: string | null): string {
  return text ? `${NAME}: ${text}` : NAME;
}

export async function tabWarning(tabId: number): Promise<string | null> {
  const text = (await chrome.action.getTitle({ tabId })).replace(`${NAME}: `, "");
  return isWarning(text) ? text : null;
}

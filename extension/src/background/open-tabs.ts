// Chrome puts content scripts only into pages that load after an install or update.

import { SITE_ACCESS } from "../health.ts";

export async function joinOpenTabs(): Promise<void> {
  const tabs = await chrome.tabs.query({ url: SITE_ACCESS.origins });
  // A tab that is closing or asleep gets the scripts when it next loads.
  await Promise.allSettled(tabs.flatMap(({ id }) => (id === undefined ? [] : [join(id)])));
}

async function join(tabId: number): Promise<void> {
  await chrome.scripting.executeScript({ target: { tabId }, files: ["tab.js"], injectImmediately: true });
  await chrome.scripting.executeScript({
    target: { tabId },
    files: ["hook.js"],
    injectImmediately: true,
    world: "MAIN",
  });
}

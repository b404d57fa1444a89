// Runs the site crate on a tab's traffic. Its wasm is here because a page's CSP can forbid wasm in the tab.

import init, * as site from "../../generated/site/claude_mem_site.js";
import type { Reading } from "../../generated/types/Reading.ts";
import type { RecallRequest } from "../../generated/types/RecallRequest.ts";
import { addToInbox } from "../inbox.ts";
import type { Input, Output } from "../messages.ts";
import { type Settings, readSettings, saveSettings } from "../settings.ts";
import { engine } from "./engine.ts";

let loading: Promise<unknown> | undefined;

async function ready(): Promise<Settings> {
  const [settings] = await Promise.all([readSettings(), (loading ??= init({ module_or_path: "/site.wasm" }))]);
  return settings;
}

export async function takeTraffic({ state, traffic }: Input<"traffic">, inFront: boolean): Promise<Output<"traffic">> {
  const settings = await ready();
  let reading: Reading;
  try {
    reading = site.read(state, traffic, settings.paused) as Reading;
  } catch {
    // Traffic that cannot even be passed in is given up on, or the tab would offer it for ever.
    return { state, sends: [], notice: "unreadable" };
  }
  if (reading.entries.length > 0) {
    await addToInbox(reading.entries);
    void engine.announceInbox();
  }
  // A tab in the background keeps its timeline open, which is not the user turning to its organisation.
  if (reading.org && reading.org !== settings.org && (inFront || !settings.org))
    await saveSettings({ org: reading.org });
  return { state: reading.state, sends: reading.sends, notice: reading.notice };
}

export async function hasMemoriesFor({ state, draft }: Input<"draft">): Promise<boolean> {
  const { paused } = await ready();
  const recall = paused ? null : (site.draft(state, draft) as RecallRequest | null);
  return recall !== null && (await engine.ask("recall", recall)) !== null;
}

export async function rewriteSend({ recall, request }: Input<"rewrite">): Promise<Output<"rewrite">> {
  const [block] = await Promise.all([engine.ask("recall", recall), ready()]);
  return block && { body: site.rewrite(request, block), receipt: block.receipt };
}

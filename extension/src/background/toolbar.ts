// The toolbar icon's badge and tooltip: for one tab its last send, and for the rest the extension's health.

import { findProblems } from "../health.ts";
import { type Outcome, tell } from "../outcome.ts";
import { readSettings } from "../settings.ts";

const WARNING = "#b5401f";
const MUTED = "#6b6a66";

export async function showOutcome(tabId: number | undefined, outcome: Outcome): Promise<void> {
  if (tabId === undefined) return;
  const { text, volume } = tell(outcome);
  const health = await describeHealth();
  const title = volume === "quiet" ? (health.title ?? text) : text;
  await Promise.all([
    chrome.action.setTitle({ tabId, title: `claude-mem: ${title}` }),
    // Null, which the type definitions lack, lets the tab show the badge that all others have.
    chrome.action.setBadgeText({ tabId, text: (volume === "quiet" ? null : "!") as string }),
  ]);
}

export async function showHealth(): Promise<void> {
  const { badge, title } = await describeHealth();
  await Promise.all([
    chrome.action.setTitle({ title: title ? `claude-mem: ${title}` : "claude-mem" }),
    chrome.action.setBadgeText({ text: badge }),
    chrome.action.setBadgeBackgroundColor({ color: badge === "off" ? MUTED : WARNING }),
  ]);
}

async function describeHealth(): Promise<{ badge: string; title: string | null }> {
  const [[problem], { paused }] = await Promise.all([findProblems(), readSettings()]);
  if (problem) return { badge: "!", title: problem.text };
  return paused ? { badge: "off", title: "Paused. Nothing is remembered or added." } : { badge: "", title: null };
}

// The toolbar icon's badge and tooltip: for one tab its last send, and for the rest the extension's health.

import { findProblems } from "../health.ts";
import { type Outcome, tell } from "../outcome.ts";
import { readSettings } from "../settings.ts";
import { tabWarning, tooltip } from "../tooltip.ts";

const WARNING = "#b5401f";
const MUTED = "#6b6a66";

let drawn: Promise<unknown> = Promise.resolve();

/** Each drawing reads before it writes, so without turns an older one could finish last. */
function inTurn(draw: () => Promise<unknown>): Promise<unknown> {
  return (drawn = drawn.then(draw, draw));
}

export function showOutcome(tabId: number, outcome: Outcome): Promise<unknown> {
  return inTurn(async () => {
    const { text, volume } = tell(outcome);
    const title = volume === "quiet" ? ((await describeHealth()).title ?? text) : text;
    await Promise.all([
      chrome.action.setTitle({ tabId, title: tooltip(title) }),
      // Null, which the type definitions lack, lets the tab show the badge that all others have.
      chrome.action.setBadgeText({ tabId, text: (volume === "quiet" ? null : "!") as string }),
    ]);
  });
}

export function showHealth(): Promise<unknown> {
  return inTurn(async () => {
    const [health, titleBefore] = await Promise.all([describeHealth(), chrome.action.getTitle({})]);
    const title = tooltip(health.title);
    if (title !== titleBefore) await replaceTabTitles(title);
    await Promise.all([
      chrome.action.setTitle({ title }),
      chrome.action.setBadgeText({ text: health.badge }),
      chrome.action.setBadgeBackgroundColor({ color: health.badge === "off" ? MUTED : WARNING }),
    ]);
  });
}

/** A tab that has sent something has a tooltip of its own, which would hide the new one. */
async function replaceTabTitles(title: string): Promise<void> {
  const replace = async (tabId: number): Promise<void> => {
    if (!(await tabWarning(tabId))) await chrome.action.setTitle({ tabId, title });
  };
  const tabs = await chrome.tabs.query({});
  await Promise.allSettled(tabs.flatMap(({ id }) => (id === undefined ? [] : [replace(id)])));
}

async function describeHealth(): Promise<{ badge: string; title: string | null }> {
  const [[problem], { paused }] = await Promise.all([findProblems(), readSettings()]);
  if (problem) return { badge: "!", title: problem.text };
  return paused ? { badge: "off", title: "Paused. Nothing is remembered or added." } : { badge: "", title: null };
}

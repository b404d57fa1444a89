// What is wrong or switched off, each with the way to put it right.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Problem, SITE_ACCESS, findProblems } from "../health.ts";
import { settleSetAside } from "../inbox.ts";
import { callBackground } from "../messages.ts";
import { engine } from "./engine.ts";

export function Notices({ paused, failure }: { paused: boolean; failure: string | null }): JSX.Element {
  const [problems, setProblems] = useState<Problem[]>([]);
  const [tabWarning, setTabWarning] = useState<string | null>(null);
  const check = (): void => void findProblems().then(setProblems);
  useEffect(() => {
    check();
    void activeTabWarning().then(setTabWarning);
    chrome.storage.session.onChanged.addListener(check);
    return () => chrome.storage.session.onChanged.removeListener(check);
  }, []);

  async function settle(choice: "retry" | "discard"): Promise<void> {
    await settleSetAside(choice);
    await Promise.all([callBackground("trouble", null), engine.announceInbox()]);
  }

  const remedies: Record<Problem["kind"], Record<string, () => Promise<unknown>>> = {
    access: { "Allow access": () => chrome.permissions.request(SITE_ACCESS) },
    engine: { "Try again": () => engine.announceInbox() },
    aside: { "Try again": () => settle("retry"), Discard: () => settle("discard") },
  };

  return (
    <>
      {paused && <p class="notice">Paused. Nothing is remembered, and messages go out as you type them.</p>}
      {problems.map(({ kind, text }) => (
        <p class="notice warning" role="alert" key={kind}>
          {text}{" "}
          {Object.entries(remedies[kind]).map(([name, remedy]) => (
            <button onClick={() => void remedy().then(check)}>{name}</button>
          ))}
        </p>
      ))}
      {[tabWarning, failure].filter(Boolean).map((text) => (
        <p class="notice warning" role="alert">
          {text}
        </p>
      ))}
    </>
  );
}

/** The toolbar's tooltip, if this tab has a badge of its own. */
async function activeTabWarning(): Promise<string | null> {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (tab?.id === undefined) return null;
  const [badge, title, commonTitle] = await Promise.all([
    chrome.action.getBadgeText({ tabId: tab.id }),
    chrome.action.getTitle({ tabId: tab.id }),
    chrome.action.getTitle({}),
  ]);
  return badge === "!" && title !== commonTitle ? title.replace(/^claude-mem: /, "") : null;
}

// What is wrong or switched off, each with the way to put it right.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Problem, SITE_ACCESS, findProblems } from "../health.ts";
import { settleSetAside } from "../inbox.ts";
import { callBackground } from "../messages.ts";
import { tabWarning } from "../tooltip.ts";
import { engine } from "./engine.ts";

interface NoticesProps {
  paused: boolean;
  failure: string | null;
  onRetry(this: void): void;
}

export function Notices({ paused, failure, onRetry }: NoticesProps): JSX.Element {
  const [problems, setProblems] = useState<Problem[]>([]);
  const [warning, setWarning] = useState<string | null>(null);
  const check = (): void => void findProblems().then(setProblems);
  useEffect(() => {
    check();
    void activeTabWarning().then(setWarning);
    chrome.storage.session.onChanged.addListener(check);
    return () => chrome.storage.session.onChanged.removeListener(check);
  }, []);

  async function settle(choice: "retry" | "discard"): Promise<void> {
    await settleSetAside(choice);
    await Promise.all([callBackground("trouble", null), engine.announceInbox()]);
  }

  function restart(): Promise<unknown> {
    onRetry();
    return engine.announceInbox();
  }

  const remedies: Record<Problem["kind"], Record<string, () => Promise<unknown>>> = {
    access: { "Allow access": () => chrome.permissions.request(SITE_ACCESS) },
    engine: { "Try again": restart },
    aside: { "Try again": () => settle("retry"), Discard: () => settle("discard") },
  };

  // A failure would only repeat why the engine has stopped.
  const isStopped = problems.some(({ kind }) => kind === "engine");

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
      {[warning, !isStopped && failure].filter(Boolean).map((text) => (
        <p class="notice warning" role="alert">
          {text}
        </p>
      ))}
    </>
  );
}

async function activeTabWarning(): Promise<string | null> {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  return tab?.id === undefined ? null : tabWarning(tab.id);
}

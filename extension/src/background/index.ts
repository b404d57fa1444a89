// Chrome's service worker and Firefox's event page. Listeners are added at the top level, so that they wake it.

import { type Input, type Method, type Output, type Reply, describeError } from "../messages.ts";
import { ORIGIN } from "../site.ts";
import { engine, reportTrouble, wakeEngine } from "./engine.ts";
import { joinOpenTabs } from "./open-tabs.ts";
import { hasMemoriesFor, rewriteSend, takeTraffic } from "./site.ts";
import { showHealth, showOutcome } from "./toolbar.ts";

type Sender = chrome.runtime.MessageSender;

const handlers: { [Name in Method]: (input: Input<Name>, sender: Sender) => Promise<Output<Name>> } = {
  traffic: (input, { tab }) => takeTraffic(input, tab?.active ?? false),
  draft: hasMemoriesFor,
  rewrite: rewriteSend,
  outcome: async (outcome, { tab }) => (tab?.id === undefined ? null : showOutcome(tab.id, outcome).then(() => null)),
  wake: ({ warm }) => (warm ? engine.warm() : wakeEngine()).then(() => null),
  trouble: (trouble) => reportTrouble(trouble).then(() => null),
};

function handle<Name extends Method>(name: Name, input: Input<Name>, sender: Sender): Promise<Reply<Name>> {
  return handlers[name](input, sender).then(
    (output) => ({ output }),
    (error: unknown) => ({ error: describeError(error) }),
  );
}

chrome.runtime.onMessage.addListener(({ name, input }: { name: Method; input: Input<Method> }, sender, respond) => {
  const isOurs = [`${ORIGIN}/`, chrome.runtime.getURL("")].some((start) => sender.url?.startsWith(start));
  if (isOurs) void handle(name, input, sender).then(respond);
  return isOurs;
});

// The engine may have turns or deletions left over from before.
function resume(): void {
  void wakeEngine();
  void showHealth();
}

chrome.runtime.onStartup.addListener(resume);
chrome.runtime.onInstalled.addListener(() => {
  resume();
  void joinOpenTabs();
});
chrome.permissions.onAdded.addListener(() => void Promise.all([showHealth(), joinOpenTabs()]));
chrome.permissions.onRemoved.addListener(() => void showHealth());
chrome.storage.local.onChanged.addListener((changes) => void ("paused" in changes && showHealth()));

// Each measure goes through what a user goes through, and returns its times in milliseconds.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";

export const ORG = "0a000000-0000-4000-8000-000000000001";

/** None of them is among the stored sentences. */
const REQUESTS = [
  "what could I cook for my in-laws on Sunday?",
  "help me write the release notes for our mobile app",
  "下个月带孩子去哪里玩比较好？",
  "which laptop would suit the kind of work I do",
  "explain how tides work",
  "我们的接口最近很慢，应该先从哪里查起",
  "draft a polite note asking my manager for two weeks off in July, and mention that the migration will be done by then",
  "suggest a novel for a long flight",
  "how should I train for a hilly 10k",
  "帮我列一个搬家清单",
  "why does our deploy keep timing out",
];

const RECORDS_AT_ONCE = 5000;
const COLD_RUNS = 5;
/** Lets the work that the last step set off finish. */
const SETTLE_MS = 400;

export async function loadStore(session, records) {
  await askEngine(session, { name: "upkeep" });
  await session.killEngine();
  const write = async (lines) => {
    const store = await new Promise(
      (resolve) => (indexedDB.open("memories").onsuccess = ({ target }) => resolve(target.result)),
    );
    const transaction = store.transaction(store.objectStoreNames, "readwrite");
    for (const [table, key, hex] of lines.map((line) => JSON.parse(line))) {
      transaction.objectStore(table).put(Uint8Array.fromHex(hex), key);
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    store.close();
  };
  for (let at = 0; at < records.length; at += RECORDS_AT_ONCE) {
    await session.evaluateInExtension(write, records.slice(at, at + RECORDS_AT_ONCE));
  }
  await session.evaluateInExtension((org) => chrome.storage.local.set({ org }), ORG);
}

/** From an engine that is not running to its first recall. */
export async function timeColdStarts(session) {
  const times = [];
  for (const text of REQUESTS.slice(0, COLD_RUNS)) {
    await session.killEngine();
    await delay(SETTLE_MS);
    times.push(await askEngine(session, recallOf(text)));
  }
  return times;
}

/** From the page's call of fetch to the server's receipt, for a chat's first message. */
export async function timeSends(session, { expectMemories }) {
  const claude = await session.openClaude("/new");
  const sends = [];
  for (const text of REQUESTS) {
    await claude.type(text);
    await delay(SETTLE_MS);
    sends.push(await claude.sendAndWait());
    await claude.newChat();
  }
  assert.equal(
    sends.some(({ untouched }) => !untouched),
    expectMemories,
    "the sends did not go as they should",
  );
  await claude.close();
  return sends.map(({ delayMs }) => delayMs);
}

/** From a query arriving in the popup's search box to its results in the page. */
export async function timeSearches(session) {
  const popup = await session.openExtensionPage("popup.html");
  await popup.evaluate(untilListed);
  const search = async (query) => {
    const [input, list] = [document.querySelector("input[type=search]"), document.querySelector("ul")];
    const done = new Promise((resolve) => {
      new MutationObserver(() => list.ariaBusy === "false" && resolve()).observe(list, { attributes: true });
    });
    const start = performance.now();
    input.value = query;
    input.dispatchEvent(new InputEvent("input"));
    await done;
    return performance.now() - start;
  };
  const times = [];
  for (const query of REQUESTS) {
    await delay(SETTLE_MS);
    times.push(await popup.evaluate(search, query));
  }
  await popup.close();
  return times;
}

/** From the popup starting to load to its first memories, with the engine not running. */
export async function timePopupOpenings(session) {
  const times = [];
  for (let run = 0; run < COLD_RUNS; run++) {
    await session.killEngine();
    await delay(SETTLE_MS);
    const popup = await session.openExtensionPage("popup.html");
    times.push(await popup.evaluate(untilListed));
    await popup.close();
  }
  return times;
}

/** From a whole chat reaching the engine to the last of its messages having been read. */
export async function timeLongChats(session) {
  const texts = readFileSync("models/data/messages/en-1.tsv", "utf8")
    .replace(/\{[^|]*\||[}«»]/g, "")
    .split("\n");
  const replies = ["en-1", "en-2"]
    .map((name) => readFileSync(`models/data/offers/${name}.tsv`, "utf8"))
    .join("")
    .replace(/\t.*|[{}]/g, "")
    .split("\n");
  const message = (_, at) => ({
    id: `message-${at}`,
    parent: at === 0 ? "root" : { message: `message-${at - 1}` },
    role: at % 2 ? "assistant" : "user",
    text:
      at % 2
        ? replies
            .slice(at, at + 20)
            .join("\n\n")
            .replaceAll("\\n", "\n")
        : texts.slice(at, at + 3).join(". "),
    at: Date.now() + at,
    origin: "loaded",
  });
  const seen = { place: "noProject", messages: Array.from({ length: 100 }, message), leaf: null, given: null };
  await askEngine(session, recallOf(REQUESTS[0]));
  const times = [];
  for (const chat of ["long-1", "long-2", "long-3"]) {
    const event = JSON.stringify({ chat: { org: ORG, chat }, at: Date.now(), change: { seen } });
    times.push(await session.evaluateInExtension(passThroughInbox, event));
  }
  return times;
}

async function passThroughInbox(event) {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const inbox = await result(indexedDB.open("inbox"));
  const events = (mode) => inbox.transaction("events", mode).objectStore("events");
  const start = performance.now();
  await result(events("readwrite").add({ lane: "bulk", event, crashes: 0 }));
  new BroadcastChannel("engine").postMessage({ type: "inbox" });
  while (await result(events("readonly").count())) await new Promise((resolve) => setTimeout(resolve, 20));
  return performance.now() - start;
}

function recallOf(text) {
  return { name: "recall", input: { org: ORG, chat: null, place: "noProject", parent: "root", text } };
}

async function untilListed() {
  while (!document.querySelector("li")) await new Promise((resolve) => setTimeout(resolve, 1));
  return performance.now();
}

function askEngine(session, command) {
  return session.evaluateInExtension(async (command) => {
    const [channel, id, start] = [new BroadcastChannel("engine"), crypto.randomUUID(), performance.now()];
    const post = () => channel.postMessage({ type: "request", id, command });
    await new Promise((resolve, reject) => {
      channel.onmessage = ({ data }) => {
        if (data.type === "ready") post();
        if (data.id === id) (data.type === "answer" ? resolve : reject)(data.error);
      };
      post();
      chrome.runtime.sendMessage({ name: "wake", input: { warm: false } });
    });
    channel.close();
    return performance.now() - start;
  }, command);
}

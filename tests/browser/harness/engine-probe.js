// Looks at the engine and its storage from the extension's own origin, as the popup could.
import { waitFor } from "./wait.js";

export class EngineProbe {
  #session;

  constructor(session) {
    this.#session = session;
  }

  /** Starts the engine if need be. */
  ask(name, input) {
    return this.#session.evaluateInExtension(ask, { name, input });
  }

  /** Resolves once a recall would be quick: the live turns are in, and the model is loaded if it is needed. */
  async warmUp(org) {
    await this.ask("recall", { org, chat: null, place: "noProject", parent: "root", text: "warm up" });
  }

  /** Newest first. */
  async list(org) {
    return (await this.ask("list", { org, query: "", limit: 100 })).memories;
  }

  /** The records of one database, or of all, as one text. Bytes are read as UTF-8. */
  storedText(database = null) {
    return this.#session.evaluateInExtension(storedText, database);
  }

  waitForEmptyInbox() {
    return waitFor("the inbox to empty", async () => (await this.storedText("inbox")) === "");
  }

  /** Keeps the engine from opening its store until `unblock`, so it answers nothing. */
  async block() {
    await this.#session.evaluateInExtension(() => {
      const released = new Promise((resolve) => (globalThis.releaseStore = resolve));
      globalThis.storeTaken = new Promise((taken) => navigator.locks.request("store", () => (taken(), released)));
    });
    await this.#session.killEngine();
    await this.#session.evaluateInExtension(() => globalThis.storeTaken);
  }

  unblock() {
    return this.#session.evaluateInExtension(() => globalThis.releaseStore?.());
  }

  /** Starts a new record of the texts that the engine is asked to recall by. */
  watchRecalls() {
    return this.#session.evaluateInExtension(() => {
      globalThis.recalls = [];
      globalThis.overheard ??= new BroadcastChannel("engine");
      globalThis.overheard.onmessage = ({ data: { command } }) => {
        if (command?.name === "recall") globalThis.recalls.push(command.input.text);
      };
    });
  }

  recalls() {
    return this.#session.evaluateInExtension(() => globalThis.recalls);
  }
}

// The rest run in the extension, so each must stand alone.

async function ask(command) {
  const [channel, id] = [new BroadcastChannel("engine"), crypto.randomUUID()];
  const { promise, resolve, reject } = Promise.withResolvers();
  const post = () => channel.postMessage({ type: "request", id, command });
  const wake = () => chrome.runtime.sendMessage({ name: "wake", input: { warm: false } }).catch(() => {});
  channel.onmessage = ({ data }) => {
    if (data.type === "ready") post();
    if (data.id === id && data.type === "answer") resolve(data.answer.output);
    if (data.id === id && data.type === "error") reject(new Error(data.error));
  };
  const waking = setInterval(wake, 300);
  const deadline = setTimeout(reject, 30_000, new Error(`The engine did not answer ${command.name}`));
  post();
  wake();
  return promise.finally(() => {
    clearInterval(waking);
    clearTimeout(deadline);
    channel.close();
  });
}

async function storedText(only) {
  const resultOf = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  const textOf = (value) => (ArrayBuffer.isView(value) ? new TextDecoder().decode(value) : JSON.stringify(value));
  const records = only ? [] : [await chrome.storage.local.get(), await chrome.storage.session.get()];
  for (const { name } of await indexedDB.databases()) {
    if (only && name !== only) continue;
    const database = await resultOf(indexedDB.open(name));
    for (const table of database.objectStoreNames) {
      const store = database.transaction(table).objectStore(table);
      records.push(...(await Promise.all([store.getAllKeys(), store.getAll()].map(resultOf))).flat());
    }
    database.close();
  }
  return records.map(textOf).join("\n");
}

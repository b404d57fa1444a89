import { randomUUID } from "node:crypto";
import { checkOptions, checkScript, defaultOptions } from "./options.js";
import { Account, PROJECTS } from "./server/account.js";
import { Journal } from "./server/journal.js";
import { startProxy, startSite } from "./server/network.js";
import { bundlePage } from "./server/page-host.js";
import { handleRequest } from "./server/router.js";
import { withGate } from "./server/sending.js";

export { PROJECTS };

/** Starts a local claude.ai. A browser reaches it through the proxy on `proxyPort`. */
export async function startStandIn(options = {}) {
  const standIn = new StandIn(options);
  await standIn.listen();
  return standIn;
}

class StandIn {
  #journal = new Journal();
  #startOptions;
  #account;
  #servers;

  projects = PROJECTS;
  sends = this.#journal.sends;
  requests = this.#journal.requests;
  violations = this.#journal.violations;
  refusedHosts = this.#journal.refusedHosts;

  constructor(options) {
    this.#startOptions = options;
    this.reset();
  }

  async listen() {
    const journal = this.#journal;
    const assets = await bundlePage();
    const site = await startSite((...exchange) =>
      handleRequest({ account: this.#account, journal, assets }, ...exchange),
    );
    const proxy = await startProxy(site.port, (host) => journal.refusedHosts.push(host));
    this.#servers = [proxy, site];
    this.proxyPort = proxy.port;
  }

  async close() {
    this.#account.close();
    await Promise.all(this.#servers.map((server) => server.close()));
  }

  /** Starts over with an empty account, empty records and the options given at the start, plus `options`. */
  reset(options = {}) {
    this.#account?.close();
    this.#account = new Account({ ...defaultOptions(), ...checkOptions({ ...this.#startOptions, ...options }) });
    this.#journal.clear();
  }

  get orgs() {
    return this.#account.orgs;
  }

  get options() {
    return { ...this.#account.options };
  }

  configure(options) {
    Object.assign(this.#account.options, checkOptions(options));
  }

  /** Scripts one send. Calls queue up, and a refused send uses up its script too. */
  next(script) {
    this.#account.scripts.push(withGate(checkScript(script)));
  }

  /** Lets held replies go on. */
  release() {
    for (const chat of this.#account.chats.values()) chat.turn?.script.release();
  }

  /** Resolves to the oldest matching send that no earlier call has returned, even one that is already here. */
  waitForSend(matches = () => true, { timeoutMs = 10_000 } = {}) {
    return this.#journal.claimSend(matches, timeoutMs);
  }

  /** The server's own, live copy of a chat. */
  chat(id) {
    return this.#account.chats.get(id);
  }

  seedProject({ id = randomUUID(), org = this.orgs.personal, name }) {
    const project = { id, org, name };
    this.#account.projects.push(project);
    return project;
  }

  seedChat({ messages = [], org = this.orgs.personal, title = "An earlier chat", ...details } = {}) {
    const chat = this.#account.createChat({ org, title, ...details });
    addAll(chat, messages, details.createdAt);
    return chat;
  }

  /** Continues a chat as if on another device: open timelines hear of it, though no send passed through here. */
  addMessages(chatId, messages) {
    const chat = this.#requireChat(chatId);
    const added = addAll(chat, messages);
    this.#account.timelineOf(chatId).publishChanges(chat, added);
    return added;
  }

  /** Deletes a chat as if on another device. */
  deleteChat(chatId) {
    this.#account.deleteChat(this.#requireChat(chatId));
  }

  #requireChat(id) {
    if (!this.chat(id)) throw new Error(`The stand-in has no chat ${id}`);
    return this.chat(id);
  }
}

/** A message is its text, or an object for `Chat.add`. Unless it says otherwise, the speakers take turns. */
function addAll(chat, messages, startTime) {
  return messages.map((message, position) => {
    const details = typeof message === "string" ? { text: message } : message;
    const parent = chat.messages.get(details.parent === undefined ? chat.leaf : details.parent);
    const createdAt = startTime && new Date(startTime).getTime() + position * 1000;
    return chat.add({ role: parent?.role === "user" ? "assistant" : "user", createdAt, ...details });
  });
}

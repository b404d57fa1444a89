import assert from "node:assert/strict";
import { EngineProbe } from "./engine-probe.js";
import { PopupPage } from "./popup-page.js";
import { eventually, waitFor } from "./wait.js";

/** The steps that scenarios are made of. `claude` is the tab in use. */
export class User {
  tabs = [];
  #popups = [];

  constructor(session, standIn) {
    Object.assign(this, { session, standIn, engine: new EngineProbe(session) });
  }

  async openClaude(path) {
    this.claude = await this.session.openClaude(path);
    this.tabs.push(this.claude);
    return this.claude;
  }

  async openPopup() {
    this.#popups.push(await PopupPage.open(this.session));
    return this.#popups.at(-1);
  }

  async closeTabs() {
    const pages = [...this.tabs, ...this.#popups].map(({ page }) => page);
    for (const page of pages) if (page.browser().connected && !page.isClosed()) await page.close();
  }

  /** Marked text is kept word for word, whatever the trained heads make of it. Resolves to the memory. */
  async remember(text, org) {
    await this.claude.sendAndWait(`Remember: ${text}`);
    return this.waitForMemory(text, org);
  }

  /** A pinned memory goes with any message that may have it. */
  async rememberPinned(text, org) {
    const memory = await this.remember(text, org);
    await this.engine.ask("pin", { id: memory.id, pinned: true });
    return memory;
  }

  /** Opens a new chat, and resolves to the server's record of its first message. */
  async askInNewChat(text, where) {
    await this.claude.newChat(where);
    return this.say(text);
  }

  /** Sends once the engine has caught up, so that a slow machine does not make the memories late. */
  async say(text, options) {
    await this.claude.type(text);
    await this.engine.warmUp(this.standIn.orgs.personal);
    return this.claude.sendAndWait("", options);
  }

  /** Past a chat's first message, a send waits only if the recall made during typing has come back. */
  async sayAfterPause(text) {
    // A tab asks about one draft at a time, so a question about the next one shows that it has the answer.
    const typeUntilAsked = async (type, draft) => {
      await this.engine.watchRecalls();
      await type();
      await waitFor("the draft's recall", async () => (await this.engine.recalls()).includes(draft));
    };
    await typeUntilAsked(() => this.claude.type(`${text}?`), `${text}?`);
    await typeUntilAsked(() => this.claude.page.keyboard.press("Backspace"), text);
    return this.say("");
  }

  /** In alphabetical order. */
  async memories(org = this.standIn.orgs.personal) {
    return (await this.engine.list(org)).map(({ text }) => text).sort();
  }

  waitForMemory(words, org = this.standIn.orgs.personal) {
    const find = async () => {
      const memories = await this.engine.list(org);
      return memories.find(({ text }) => text.includes(words)) ?? assert.fail(JSON.stringify(memories));
    };
    return waitFor(`a memory of "${words}"`, find);
  }

  expectMemories(texts, org) {
    return eventually(() => this.memories(org), texts.toSorted());
  }

  /** Resolves once all that the tab has seen so far is in the store, by sending a last message after it. */
  async catchUp() {
    const marker = crypto.randomUUID().slice(0, 4);
    await this.claude.newChat();
    this.standIn.next({ reply: `That is all, ${marker}.` });
    await this.claude.sendAndWait("ok");
    const isStored = async () => (await this.engine.storedText("memories")).includes(`That is all, ${marker}.`);
    await waitFor("the last reply to be stored", isStored);
    await this.engine.waitForEmptyInbox();
  }

  /** The toolbar button for the tab in use. */
  expectToolbar(badge, tooltip) {
    const read = async () => {
      const { text, title } = await this.session.badge(this.claude);
      return [text, tooltip.test(title) ? tooltip : title];
    };
    return eventually(read, [badge, tooltip]);
  }
}

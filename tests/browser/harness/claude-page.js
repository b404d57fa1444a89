import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { installOtherWrapper } from "../../stand-in/page/other-wrapper.js";
import { ORIGIN } from "../../stand-in/wire/constants.js";
import { click, deleteAll, pasteText, typeText } from "./input.js";
import { waitFor } from "./wait.js";

const control = (name) => `[data-control="${name}"]`;
const DRAFT_ATTACHMENTS = `fieldset ${control("attachment")}`;

/** Works a tab of the stand-in as a user would. Each method resolves once the page has done what was asked. */
export class ClaudePage {
  /** The messages of uncaught errors and unhandled rejections in the page. */
  errors = [];
  #standIn;
  #scratchDir;
  #earlyScript = null;

  constructor(page, { standIn, scratchDir }) {
    this.page = page;
    this.#standIn = standIn;
    this.#scratchDir = scratchDir;
    page.on("pageerror", (error) => this.errors.push(error.message));
  }

  /** A full page load, which picks up the stand-in's current options. */
  async load(path) {
    await this.#prepareEarlyScript();
    await this.page.goto(ORIGIN + path);
    await this.#waitForActionAfter(0);
  }

  async reload() {
    await this.load(await this.path());
  }

  close() {
    return this.page.close();
  }

  // Writing

  /** Types at the end of the composer. */
  async type(text) {
    await this.#focusEnd("composer");
    await typeText(this.page, text);
  }

  async paste(text) {
    const draft = async () => `${await this.draftAttachments()}:${await this.composerText()}`;
    const before = await draft();
    await this.#focusEnd("composer");
    await pasteText(this.page, text);
    await waitFor("the paste to arrive", async () => (await draft()) !== before);
  }

  async attach(name, content) {
    const path = join(await mkdtemp(join(this.#scratchDir, "upload-")), name);
    await writeFile(path, content);
    const input = await this.page.evaluateHandle((selector) => document.querySelector(selector), control("file"));
    await this.#act(() => input.uploadFile(path));
  }

  // Turns. Each resolves to the server's record of the send.

  /** Types `text` and sends the composer, by 'enter' or by 'button'. It does not wait for the reply. */
  async send(text = "", { by = "enter" } = {}) {
    await this.type(text);
    return this.#sendWith(() => (by === "button" ? this.#click("send") : this.page.keyboard.press("Enter")));
  }

  async sendAndWait(text, options) {
    return this.#afterReply(await this.send(text, options));
  }

  /** Edits the user's message at `index`. The change is the new text, or `{ append }` to keep what the box holds. */
  async edit(index, change) {
    await this.#act(() => this.#click("edit", index));
    await this.#focusEnd("edit-box");
    if (typeof change === "string") await deleteAll(this.page);
    await typeText(this.page, change.append ?? change);
    return this.#afterReply(await this.#sendWith(() => this.#click("save-edit")));
  }

  async retry() {
    return this.#afterReply(await this.#sendWith(() => this.#click("retry", -1)));
  }

  /** Waits until the turn is over, however it ends. */
  async waitForReply() {
    await waitFor("the turn to end", async () => (await this.turnState()) === "idle");
  }

  async waitForPartialReply() {
    await waitFor("the reply to begin", async () => {
      const last = (await this.messages()).at(-1);
      return last.role === "assistant" && last.text;
    });
  }

  async stop() {
    await this.#act(() => this.#click("stop"));
    await this.waitForReply();
  }

  // Chats, all without a page load

  newChat({ incognito = false, project } = {}) {
    return this.#follow(project ? `/project/${project}` : incognito ? "/new?incognito" : "/new");
  }

  /** The chat must be in the sidebar: one seeded after the page loaded needs `load` or `reload`. */
  openChat(id) {
    return this.#follow(`/chat/${id}`);
  }

  /** Steps to the 'previous' or 'next' branch of the last message that has any. */
  switchBranch(direction) {
    return this.#act(() => this.#click(`${direction}-branch`, -1));
  }

  async deleteChat(id) {
    await this.#act(() => click(this.page, `[data-chat="${id}"] ${control("delete")}`));
  }

  async deleteChats(ids) {
    for (const id of ids) await this.#act(() => click(this.page, `[data-chat="${id}"] ${control("select")}`));
    await this.#act(() => this.#click("delete-selected"));
  }

  switchOrg(org) {
    return this.#act(() => click(this.page, `[data-org="${org}"]`));
  }

  // The extension in the page

  /** A tab that was already open is joined a moment after an install. */
  waitForHook() {
    return waitFor("fetch to be wrapped", () => this.page.evaluate(() => !String(fetch).includes("[native code]")));
  }

  /** Notes go by themselves, so each is recorded as it appears. */
  watchNotes() {
    return this.page.evaluate(() => {
      window.notes = [];
      const record = (note) => {
        window.notes.push({ readableByPage: note.textContent + (note.shadowRoot?.textContent ?? "") });
      };
      new MutationObserver((changes) => {
        const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
        added.filter(({ localName }) => localName === "claude-mem-note").forEach(record);
      }).observe(document.documentElement, { childList: true });
    });
  }

  notes() {
    return this.page.evaluate(() => window.notes);
  }

  // Looking

  /** The mounted rows, as `{ role, text, attachments }`. */
  messages() {
    return this.page.evaluate(() =>
      Array.from(document.querySelectorAll('[data-control="row"]:has([data-control="bubble"])'), (row) => ({
        role: row.classList.contains("user") ? "user" : "assistant",
        text: row.querySelector('[data-control="bubble"]').textContent,
        attachments: Array.from(row.querySelectorAll('[data-control="attachment"]'), (card) => card.textContent),
      })),
    );
  }

  bubbles() {
    return this.#texts(control("bubble"));
  }

  async composerText() {
    return (await this.#texts(`${control("composer")} p`)).join("\n");
  }

  draftAttachments() {
    return this.#texts(DRAFT_ATTACHMENTS);
  }

  async errorText() {
    return (await this.#texts(control("error"))).join("");
  }

  path() {
    return this.page.evaluate(() => location.pathname + location.search);
  }

  async chatId() {
    return (await this.#progress()).chatId;
  }

  async turnState() {
    return (await this.#progress()).turn;
  }

  #texts(selector) {
    const read = (selector) => Array.from(document.querySelectorAll(selector), (element) => element.textContent);
    return this.page.evaluate(read, selector);
  }

  #progress() {
    return this.page.evaluate(() => JSON.parse(document.querySelector("[data-progress]").dataset.progress));
  }

  #click(name, index) {
    return click(this.page, control(name), index);
  }

  #follow(href) {
    return this.#act(() => click(this.page, `nav a[href="${href}"]`));
  }

  // A click would put the caret wherever it landed, so the caret is placed directly.
  async #focusEnd(name) {
    await this.page.bringToFront();
    await this.page.evaluate((selector) => {
      const editor = document.querySelector(selector);
      if (document.activeElement === editor) return;
      editor.focus();
      getSelection().selectAllChildren(editor.lastChild);
      getSelection().collapseToEnd();
    }, control(name));
  }

  async #act(giveInput) {
    const { actionsStarted } = await this.#progress();
    await giveInput();
    await this.#waitForActionAfter(actionsStarted);
  }

  async #waitForActionAfter(count) {
    await waitFor("the page to finish its action", async () => {
      const { actionsStarted, actionsPending } = await this.#progress();
      return actionsStarted > count && actionsPending === 0;
    });
  }

  async #sendWith(giveInput) {
    const { pageId } = await this.#progress();
    const earlierSends = this.#standIn.sends.length;
    await this.#act(giveInput);
    const isOurs = (send, index) => index >= earlierSends && send.pageId === pageId;
    const send = this.#standIn.sends.find(isOurs);
    if (send) return send;
    const violations = this.#standIn.violations.join("; ");
    throw new Error(`No send arrived. The page says: ${(await this.errorText()) || "nothing"}. ${violations}`);
  }

  async #afterReply(send) {
    await this.waitForReply();
    // Claimed, so that a later waitForSend does not hand out this finished one.
    return this.#standIn.waitForSend((candidate) => candidate === send);
  }

  // No script of the page's own can run ahead of an extension's, but one that the browser preloads does.
  async #prepareEarlyScript() {
    if (this.#earlyScript) await this.page.removeScriptToEvaluateOnNewDocument(this.#earlyScript.identifier);
    const isWanted = this.#standIn.options.otherFetchWrapper === "before";
    this.#earlyScript = isWanted ? await this.page.evaluateOnNewDocument(installOtherWrapper) : null;
  }
}

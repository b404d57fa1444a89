import { MODEL } from "../wire/constants.js";
import * as schema from "../wire/schema.js";
import { bytesOf, newRequestId, pageId, RequestFailure } from "./network.js";
import { options } from "./options.js";
import { callJson, orgPath } from "./rest-client.js";
import { callUnary, timelineEvents } from "./rpc-client.js";
import { changed, showError } from "./state.js";
import { TimelineMirror } from "./timeline-mirror.js";

const RECONNECT_AFTER_FAILURE_MS = 500;
const { running, waiting } = schema.Status;
let mutationCount = 0;

/** One chat over Connect-RPC: actions go up one by one, and all that the server says comes on the timeline. */
export class RpcTransport {
  #chat;
  #mirror;
  #leaving = new AbortController();
  #watching = false;
  #connected = false;
  #acks = new Map();
  #waiters = new Set();

  constructor(chat) {
    this.#chat = chat;
    this.#mirror = new TimelineMirror(chat);
  }

  static async listChats(org) {
    const { conversations = [] } = await callUnary(org, "ListConversations", { answerSchema: schema.ChatList });
    return conversations;
  }

  async open() {
    const { org, id, exists } = this.#chat;
    if (!exists) return callUnary(org, "GetNewConversationDefaults");
    await this.#connect();
    await callUnary(org, "ReportViewing", { schema: schema.ChatRequest, message: { chatId: id } });
  }

  close() {
    this.#leaving.abort();
    this.#wakeWaiters();
  }

  async warm(draft) {
    if (options.warmTurn) await this.#post(() => ({ warmTurn: { send: this.#sendMessage(draft) } }));
  }

  /** `draft.parent` is undefined on a plain send, and null for an edit of the first message. */
  async send(draft, onAccepted) {
    draft = { ...draft, attachments: await this.#withContent(draft.attachments) };
    if (!draft.retry) await this.warm(draft);
    if (options.timelineOpens === "before-send") await this.#connect();
    await this.#perform((id) => ({ send: { ...this.#sendMessage(draft), ...schema.sendCanaries(id) } }));
    await this.#until(() => this.#chat.messages.has(draft.assistantId));
    onAccepted();
    await this.#until(() => ![running, waiting].includes(this.#mirror.status));
  }

  stop() {
    return this.#perform(() => ({ stop: {} }));
  }

  switchBranch(messageId) {
    return this.#perform(() => ({ setLeaf: { messageId } }));
  }

  rename(title) {
    return this.#perform(() => ({ rename: { title } }));
  }

  fork(messageId, newChatId) {
    return this.#perform(() => ({ fork: { messageId, newChatId } }));
  }

  async loadOlder() {
    const { update } = await callUnary(this.#chat.org, "ReadConversationHistory", {
      schema: schema.HistoryRequest,
      message: { chatId: this.#chat.id, cursor: this.#mirror.olderCursor },
      answerSchema: schema.HistoryResponse,
    });
    this.#mirror.update(update);
    this.#mirror.setOlderCursor(update.olderCursor);
  }

  // The timeline names a message's attachments but never gives their text.
  #withContent(attachments) {
    if (options.editAttachments === "reference") return attachments;
    const path = `${orgPath(this.#chat.org)}/attachment_text/${this.#chat.id}`;
    const fill = async (file) => (file.id ? { ...file, ...(await callJson("GET", `${path}?file=${file.id}`)) } : file);
    return Promise.all(attachments.map(fill));
  }

  #sendMessage({ userId, assistantId, text, attachments, parent, retry }) {
    const { exists, project, temporary } = this.#chat;
    const inline = attachments.filter((file) => file.content !== undefined);
    return {
      userId,
      assistantId,
      text: text || null,
      parent: parent === null ? "" : parent,
      inputMode: retry ? schema.InputMode.retry : schema.InputMode.text,
      files: attachments.filter((file) => !inline.includes(file)),
      attachments: inline.map((file) => ({ ...file, name: file.name || null, size: bytesOf(file.content).length })),
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      locale: options.locale,
      platform: 1,
      builtInMemory: 1,
      ...(!exists && { model: { id: MODEL }, settings: { thinking: true }, project, temporary: temporary || null }),
    };
  }

  async #post(makeAction) {
    const id = newRequestId();
    const mutationId = { session: pageId, counter: ++mutationCount };
    const header = { mutationId, chatId: this.#chat.id, language: options.locale };
    const message = { header, ...makeAction(id), canary: { requestId: id } };
    await callUnary(this.#chat.org, options.rpcActionMethod, { schema: schema.Action, message, id });
    return mutationId.counter;
  }

  async #perform(makeAction) {
    const counter = await this.#post(makeAction);
    await this.#connect();
    await this.#until(() => this.#acks.has(counter));
    const rejection = this.#acks.get(counter);
    if (rejection) throw new RequestFailure(rejection.type);
  }

  #connect() {
    if (!this.#watching) this.#watch();
    return this.#until(() => this.#connected);
  }

  async #watch() {
    this.#watching = true;
    const { signal } = this.#leaving;
    let resumeFrom;
    while (!signal.aborted) {
      const events = timelineEvents(this.#chat.org, { chatId: this.#chat.id, version: resumeFrom }, signal);
      // After a broken connection the page cannot tell what it missed, so it asks for a snapshot.
      resumeFrom = undefined;
      let version;
      try {
        for await (const event of events) {
          version = event.version?.number ?? version;
          if (event.closed) resumeFrom = version;
          this.#handle(event);
        }
      } catch (error) {
        if (!(error instanceof RequestFailure)) throw error;
        await new Promise((resolve) => setTimeout(resolve, RECONNECT_AFTER_FAILURE_MS));
      }
    }
  }

  #handle({ update, append, ack, error, version, deleted }) {
    const chat = this.#chat;
    if (update) this.#mirror.update(update);
    if (append) this.#mirror.append(append);
    if (ack?.mutationId.session === pageId) this.#acks.set(ack.mutationId.counter, ack.failure?.error);
    if (error) showError(error.type);
    if (version) this.#connected = true;
    if (deleted) chat.messages.clear();
    chat.serverTurn = { [running]: "replying", [waiting]: "waiting" }[this.#mirror.status];
    this.#wakeWaiters();
    changed();
  }

  /** Resolves once the timeline has made `isDone` true, or the user has left the chat. */
  #until(isDone) {
    return new Promise((resolve) => {
      this.#waiters.add({ isDone, resolve });
      this.#wakeWaiters();
    });
  }

  #wakeWaiters() {
    for (const waiter of this.#waiters) {
      if (!waiter.isDone() && !this.#leaving.signal.aborted) continue;
      this.#waiters.delete(waiter);
      waiter.resolve();
    }
  }
}

import { GroupStyle, Role, Status } from "../wire/schema.js";

/** Keeps a ChatModel in step with the timeline's records. */
export class TimelineMirror {
  status = Status.idle;
  olderCursor;
  #chat;
  #groups = new Map();
  #parts = new Map();

  constructor(chat) {
    this.#chat = chat;
  }

  update({ replaceAll, conversation, messages = [], groups = [], blocks = [], deletedMessages = [], olderCursor }) {
    const chat = this.#chat;
    if (replaceAll) {
      chat.messages.clear();
      this.setOlderCursor(olderCursor);
    }
    if (conversation) {
      Object.assign(chat, { title: conversation.title, leaf: conversation.leaf, project: conversation.project });
      this.status = conversation.status;
    }
    for (const id of deletedMessages) chat.messages.delete(id);
    for (const message of messages) this.#upsertMessage(message);
    for (const group of groups) this.#groups.set(group.id, group);
    for (const block of blocks) this.#upsertBlock(block);
  }

  append({ blockId, text }) {
    this.#parts.get(blockId).text += text;
  }

  setOlderCursor(cursor) {
    this.olderCursor = cursor;
    this.#chat.hasOlder = Boolean(cursor);
  }

  #upsertMessage({ id, role, parent = null, complete, files = [], branchLeaves, branchIndex = 0 }) {
    const { messages } = this.#chat;
    const parts = messages.get(id)?.parts ?? [];
    const speaker = role === Role.user ? "user" : "assistant";
    messages.set(id, { id, role: speaker, parent, parts, attachments: files, complete, branchLeaves, branchIndex });
  }

  #upsertBlock({ id, groupId, text = "" }) {
    const { messageId, index = 0, style } = this.#groups.get(groupId);
    const part = { prose: style === GroupStyle.prose, text };
    this.#parts.set(id, part);
    this.#chat.messages.get(messageId).parts[index] = part;
  }
}

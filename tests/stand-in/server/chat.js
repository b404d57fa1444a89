import { randomUUID } from "node:crypto";

/** A conversation: a tree of messages, and the leaf whose branch is on show. A root's parent is null. */
export class Chat {
  messages = new Map();
  leaf = null;
  status = "idle";
  /** The reply being generated, if any. */
  turn = null;

  constructor({ id = randomUUID(), org, title = "", summary = "", project = null, temporary = false, createdAt }) {
    Object.assign(this, { id, org, title, summary, project, temporary });
    this.createdAt = this.updatedAt = new Date(createdAt ?? Date.now());
  }

  add({ id = randomUUID(), role, parent = this.leaf, text, attachments = [], createdAt, complete = true }) {
    const message = {
      id,
      role,
      parent,
      index: this.messages.size,
      blocks: text ? [{ type: "text", text, complete: true }] : [],
      attachments: attachments.map((attachment) => ({ type: "text/plain", ...attachment, id: randomUUID() })),
      createdAt: new Date(createdAt ?? Date.now()),
      complete,
      stopReason: complete && role === "assistant" ? "end_turn" : null,
    };
    this.messages.set(id, message);
    this.leaf = id;
    this.updatedAt = message.createdAt;
    return message;
  }

  /** The messages from a root down to `leaf`. */
  branch(leaf = this.leaf) {
    const path = [];
    for (let message = this.messages.get(leaf); message; message = this.messages.get(message.parent)) {
      path.push(message);
    }
    return path.reverse();
  }

  childrenOf(parent) {
    return [...this.messages.values()].filter((message) => message.parent === parent);
  }

  newestLeafUnder(id) {
    const child = this.childrenOf(id).at(-1);
    return child ? this.newestLeafUnder(child.id) : id;
  }

  findAttachment(id) {
    return [...this.messages.values()].flatMap((message) => message.attachments).find((file) => file.id === id);
  }

  /** A new chat that holds a copy of the branch down to `messageId`. */
  fork(messageId, id, keepIds) {
    const copy = new Chat({ id, org: this.org, title: this.title, project: this.project, temporary: this.temporary });
    for (const { id, role, attachments, createdAt, blocks } of this.branch(messageId)) {
      const message = copy.add({ id: keepIds ? id : undefined, role, attachments, createdAt });
      message.blocks = structuredClone(blocks);
    }
    copy.updatedAt = copy.createdAt;
    return copy;
  }
}

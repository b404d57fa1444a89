import { randomUUID } from "node:crypto";
import { Chat } from "./chat.js";
import { HttpError } from "./http.js";
import { Timeline } from "./timeline.js";

export const PROJECTS = {
  garden: "0b000000-0000-4000-8000-000000000001",
  billing: "0b000000-0000-4000-8000-000000000002",
};

/** All that the server keeps for its one user. */
export class Account {
  sessionKey = randomUUID();
  chats = new Map();
  /** Scripts for the coming turns, first in, first out. */
  scripts = [];
  #timelines = new Map();

  constructor(options) {
    this.options = options;
    // New for each account, so that a browser holds no memories of it.
    this.orgs = { personal: options.personalOrg ?? randomUUID(), work: randomUUID(), apiOnly: randomUUID() };
    // The API-only organisation comes first, to catch code that picks one by position.
    this.organizations = [
      { uuid: this.orgs.apiOnly, name: "Console", capabilities: ["api"] },
      { uuid: this.orgs.personal, name: "Personal", capabilities: ["chat"] },
      { uuid: this.orgs.work, name: "Work", capabilities: ["chat"] },
    ];
    this.projects = [
      { id: PROJECTS.garden, org: this.orgs.personal, name: "Garden" },
      { id: PROJECTS.billing, org: this.orgs.personal, name: "Billing API" },
    ];
  }

  canChatIn(org) {
    return this.organizations.some(({ uuid, capabilities }) => uuid === org && capabilities.includes("chat"));
  }

  createChat(details) {
    return this.#keep(new Chat(details));
  }

  findChat(org, id) {
    const chat = this.chats.get(id);
    return chat?.org === org ? chat : undefined;
  }

  requireChat(org, id) {
    const chat = this.findChat(org, id);
    if (!chat) throw new HttpError(404, "not_found_error", "No such conversation");
    return chat;
  }

  listChats(org) {
    const listed = [...this.chats.values()].filter((chat) => chat.org === org && !chat.temporary);
    return listed.sort((a, b) => b.updatedAt - a.updatedAt);
  }

  renameChat(chat, title) {
    chat.title = title;
    this.timelineOf(chat.id).publishChanges(chat);
  }

  switchBranch(chat, messageId) {
    requireMessage(chat, messageId);
    chat.leaf = chat.newestLeafUnder(messageId);
    this.timelineOf(chat.id).publishSnapshot(chat);
  }

  forkChat(chat, messageId, newId) {
    requireMessage(chat, messageId);
    return this.#keep(chat.fork(messageId, newId, this.options.forkKeepsIds));
  }

  deleteChat(chat) {
    chat.turn?.stop();
    this.chats.delete(chat.id);
    this.timelineOf(chat.id).publish({ deleted: {} });
  }

  /** A timeline can be watched before its chat exists, as the page makes up a new chat's id. */
  timelineOf(chatId) {
    if (!this.#timelines.has(chatId)) this.#timelines.set(chatId, new Timeline(this.options));
    return this.#timelines.get(chatId);
  }

  close() {
    for (const chat of this.chats.values()) chat.turn?.stop();
    for (const timeline of this.#timelines.values()) timeline.closeStreams();
  }

  #keep(chat) {
    if (this.chats.has(chat.id)) throw new HttpError(409, "already_exists", "That conversation exists");
    this.chats.set(chat.id, chat);
    return chat;
  }
}

function requireMessage(chat, id) {
  if (!chat.messages.has(id)) throw new HttpError(404, "not_found_error", "No such message");
}

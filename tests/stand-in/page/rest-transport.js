import { MODEL, ROOT_PARENT } from "../wire/constants.js";
import { prosePart } from "./chat-model.js";
import { bytesOf, request, RequestFailure } from "./network.js";
import { options } from "./options.js";
import { callJson, chatsPath } from "./rest-client.js";
import { sseEvents } from "./sse-reader.js";
import { changed } from "./state.js";

const TREE_QUERY = "tree=True&rendering_mode=messages&render_all_tools=true";

function partOf(block) {
  if (block.type === "text") return prosePart(block.text);
  return { prose: false, text: block.summaries?.[0]?.summary ?? block.content?.[0]?.text ?? block.name ?? "" };
}

function messageOf(record) {
  return {
    id: record.uuid,
    role: record.sender === "human" ? "user" : "assistant",
    parent: record.parent_message_uuid === ROOT_PARENT ? null : record.parent_message_uuid,
    parts: record.content.map(partOf),
    attachments: record.attachments.map((file) => ({
      name: file.file_name,
      type: file.file_type,
      content: file.extracted_content,
    })),
    complete: true,
  };
}

function attachmentRecord({ name, type, content }) {
  return { file_name: name, file_type: type, file_size: bytesOf(content).length, extracted_content: content };
}

/** One chat over JSON and SSE. */
export class RestTransport {
  #chat;
  #path;
  #created = false;
  #completion = null;

  constructor(chat) {
    this.#chat = chat;
    this.#path = `${chatsPath(chat.org)}/${chat.id}`;
  }

  static async listChats(org) {
    const { data } = await callJson("GET", `${chatsPath(org)}_v2?limit=50&offset=0`);
    return data.map(({ uuid, name }) => ({ id: uuid, title: name }));
  }

  async open() {
    const chat = this.#chat;
    if (!chat.exists) return;
    const tree = await callJson("GET", `${this.#path}?${TREE_QUERY}`);
    chat.messages = new Map(tree.chat_messages.map((record) => [record.uuid, messageOf(record)]));
    Object.assign(chat, { title: tree.name, leaf: tree.current_leaf_message_uuid, project: tree.project_uuid });
    this.#linkBranches();
  }

  /** `draft.parent` is undefined on a plain send, and null for an edit of the first message. */
  async send(draft, onAccepted) {
    const chat = this.#chat;
    const isFirst = !chat.exists;
    if (isFirst && options.restNewChat === "create-first" && !this.#created) {
      await callJson("POST", chatsPath(chat.org), { uuid: chat.id, name: "", ...this.#placement() });
      this.#created = true;
    }
    const completion = (this.#completion = { id: crypto.randomUUID(), abort: new AbortController() });
    const response = await request(`${this.#path}/${draft.retry ? "retry_completion" : options.completionPath}`, {
      method: "POST",
      headers: { "content-type": "application/json", accept: "text/event-stream" },
      body: JSON.stringify(this.#completionBody(draft, completion.id)),
      signal: completion.abort.signal,
    });
    const reply = this.#showTurn(draft);
    onAccepted();
    const titled = isFirst && !chat.temporary && this.#askForTitle(draft.text);
    try {
      await this.#readReply(response, reply);
    } catch (error) {
      if (!completion.abort.signal.aborted) throw error;
    } finally {
      reply.complete = true;
      await Promise.all([titled, completion.stopped]);
    }
    if (options.restReadsAfterTurn) await this.open();
  }

  stop() {
    const completion = this.#completion;
    completion.stopped = callJson("POST", `${this.#path}/stop_response`, { completion_request_id: completion.id });
    completion.abort.abort();
    return completion.stopped;
  }

  async switchBranch(leaf) {
    await callJson("PUT", `${this.#path}/current_leaf_message_uuid`, { current_leaf_message_uuid: leaf });
    this.#chat.leaf = leaf;
    this.#linkBranches();
  }

  async rename(name) {
    this.#chat.title = (await callJson("PUT", this.#path, { name })).name;
  }

  fork(messageId, newChatId) {
    return callJson("POST", `${this.#path}/fork`, { message_uuid: messageId, uuid: newChatId });
  }

  #placement() {
    return { project_uuid: this.#chat.project ?? undefined, is_temporary: this.#chat.temporary };
  }

  #completionBody(draft, completionId) {
    const createsChat = !this.#chat.exists && !this.#created;
    const omitsParent = createsChat || (this.#chat.exists && options.restOmitsParent && draft.parent === undefined);
    const creation = { name: "", model: MODEL, chat_memory_mode: "enabled", paprika_mode: null, ...this.#placement() };
    return {
      prompt: draft.text,
      parent_message_uuid: omitsParent ? undefined : (this.#parentOf(draft) ?? ROOT_PARENT),
      timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      locale: options.locale,
      model: MODEL,
      effort: "medium",
      thinking_mode: "auto",
      // A nested "prompt" key, to catch a rewrite that searches the text instead of parsing it.
      tools: [{ name: "draw", input_schema: { type: "object", properties: { prompt: { type: "string" } } } }],
      turn_message_uuids: { human_message_uuid: draft.userId, assistant_message_uuid: draft.assistantId },
      attachments: draft.attachments.map(attachmentRecord),
      files: [],
      sync_sources: [],
      completion_request_id: completionId,
      rendering_mode: "messages",
      create_conversation_params: createsChat ? creation : undefined,
    };
  }

  #parentOf(draft) {
    return draft.parent === undefined ? this.#chat.leaf : draft.parent;
  }

  // The stream does not echo the user's message, so the bubble keeps what was typed until the chat is next read.
  #showTurn(draft) {
    const { userId, assistantId, text, attachments, retry } = draft;
    const { messages } = this.#chat;
    const parent = this.#parentOf(draft);
    const prompt = { id: userId, role: "user", parent, parts: [prosePart(text)], attachments, complete: true };
    const reply = { id: assistantId, role: "assistant", parent: retry ? parent : userId, parts: [], attachments: [] };
    if (!retry) messages.set(userId, prompt);
    messages.set(assistantId, reply);
    this.#chat.leaf = assistantId;
    this.#linkBranches();
    return reply;
  }

  async #readReply(response, reply) {
    let finished = false;
    for await (const { type, index, content_block: block, delta, error } of sseEvents(response)) {
      if (type === "error") throw new RequestFailure(error.type);
      if (type === "content_block_start") reply.parts[index] = partOf(block);
      if (delta?.type === "text_delta") reply.parts[index].text += delta.text;
      if (delta?.type === "thinking_summary_delta") reply.parts[index].text += delta.summary.summary;
      finished ||= type === "message_stop";
      changed();
    }
    if (!finished) throw new RequestFailure("The reply was cut off");
  }

  async #askForTitle(text) {
    const { title } = await callJson("POST", `${this.#path}/title`, { message_content: text, recent_titles: [] });
    this.#chat.title = title;
  }

  #linkBranches() {
    const children = Map.groupBy(this.#chat.messages.values(), (message) => message.parent);
    const newestLeaf = (message) => {
      while (children.has(message.id)) message = children.get(message.id).at(-1);
      return message.id;
    };
    for (const message of this.#chat.branch()) {
      const siblings = children.get(message.parent);
      message.branchLeaves = siblings.length > 1 ? siblings.map(newestLeaf) : [];
      message.branchIndex = siblings.indexOf(message);
    }
  }
}

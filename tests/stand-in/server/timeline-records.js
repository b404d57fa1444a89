// A chat as the timeline shows it. Each block gets a display group of its own.
import { GroupStyle, Role, Status, StopReason } from "../wire/schema.js";

export const blockId = (message, index) => `${message.id}-block-${index}`;
const groupId = (message, index) => `${message.id}-group-${index}`;

export function conversationRecord({ id, title, status, leaf, temporary, summary, project }) {
  return { id, title, status: Status[status], leaf, temporary: temporary || null, summary: summary || null, project };
}

export function messageRecord(chat, message) {
  const siblings = chat.childrenOf(message.parent);
  return {
    id: message.id,
    role: Role[message.role],
    index: message.index || null,
    complete: message.complete || null,
    stopReason: StopReason[message.stopReason],
    parent: message.parent,
    files: message.attachments.map(({ content, ...file }) => ({ ...file, size: Buffer.byteLength(content) })),
    branchLeaves: siblings.length > 1 ? siblings.map(({ id }) => chat.newestLeafUnder(id)) : [],
    branchIndex: siblings.indexOf(message) || null,
  };
}

export function groupRecord(message, index) {
  const style = message.blocks[index].type === "text" ? GroupStyle.prose : GroupStyle.activity;
  return { id: groupId(message, index), messageId: message.id, index: index || null, style };
}

export function blockRecord(message, index) {
  const { type, name, text, complete } = message.blocks[index];
  const shownText = type === "tool_use" ? name : text;
  const ids = { id: blockId(message, index), groupId: groupId(message, index) };
  return { ...ids, complete: complete || null, text: shownText || null };
}

const perBlock = (messages, make) => messages.flatMap((message) => message.blocks.map((_, at) => make(message, at)));

export function updateWith(chat, messages) {
  return {
    conversation: conversationRecord(chat),
    messages: messages.map((message) => messageRecord(chat, message)),
    groups: perBlock(messages, groupRecord),
    blocks: perBlock(messages, blockRecord),
  };
}

export function deletionsOf(messages) {
  return {
    deletedMessages: messages.map(({ id }) => id),
    deletedGroups: perBlock(messages, groupId),
    deletedBlocks: perBlock(messages, blockId),
  };
}

/** The last `count` messages down to `newest`, with a cursor if there are older ones. */
export function historyPage(chat, count, newest = chat.leaf) {
  const messages = chat.branch(newest).slice(-count);
  return { ...updateWith(chat, messages), olderCursor: messages[0]?.parent };
}

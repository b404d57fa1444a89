// A chat as the REST reads show it.
import { MODEL, ROOT_PARENT } from "../wire/constants.js";

const inMicroseconds = (date) => date.toISOString().replace("Z", "000Z");

export function contentBlock({ type, text, toolUseId, name, complete }) {
  switch (type) {
    case "thinking":
      return { type, thinking: "", summaries: text ? [{ summary: text }] : [] };
    case "tool_use":
      return { type, id: toolUseId, name, input: complete ? parseInput(text) : {} };
    case "tool_result":
      return { type, tool_use_id: toolUseId, name, content: [{ type: "text", text }], is_error: false };
    default:
      return { type, text, citations: [] };
  }
}

function parseInput(json) {
  try {
    return JSON.parse(json);
  } catch {
    return {}; // The turn was stopped in the middle of the input.
  }
}

function messageRecord({ id, parent, role, index, blocks, attachments, stopReason, createdAt }) {
  return {
    uuid: id,
    parent_message_uuid: parent ?? ROOT_PARENT,
    sender: role === "user" ? "human" : "assistant",
    index,
    text: "",
    content: blocks.map(contentBlock),
    stop_reason: stopReason ?? undefined,
    attachments: attachments.map(({ id, name, type, content }) => ({
      id,
      file_name: name,
      file_type: type,
      file_size: Buffer.byteLength(content),
      extracted_content: content,
    })),
    files: [],
    sync_sources: [],
    truncated: false,
    created_at: inMicroseconds(createdAt),
    updated_at: inMicroseconds(createdAt),
  };
}

export function chatRow(chat) {
  return {
    uuid: chat.id,
    name: chat.title,
    summary: chat.summary,
    model: MODEL,
    platform: "CLAUDE_AI",
    settings: {},
    project_uuid: chat.project,
    is_starred: false,
    is_temporary: chat.temporary,
    workspace_upgraded: false,
    current_leaf_message_uuid: chat.leaf,
    created_at: inMicroseconds(chat.createdAt),
    updated_at: inMicroseconds(chat.updatedAt),
  };
}

export const chatTree = (chat) => ({ ...chatRow(chat), chat_messages: [...chat.messages.values()].map(messageRecord) });

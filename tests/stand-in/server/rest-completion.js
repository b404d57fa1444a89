import { receiveSend } from "./sending.js";
import { streamTurn } from "./sse.js";
import { checkAttachment, readJson, requireHeader, requireKeys } from "./strictness.js";

const COMPLETION = {
  prompt: "string",
  parent_message_uuid: "string",
  turn_message_uuids: { human_message_uuid: "string", assistant_message_uuid: "string" },
  completion_request_id: "string",
  attachments: [{ file_name: "string", file_type: "string", file_size: "number", extracted_content: "string" }],
  files: ["string"],
  sync_sources: ["any"],
  tools: ["any"],
  model: "string",
  effort: "string",
  thinking_mode: "string",
  rendering_mode: "string",
  locale: "string",
  timezone: "string",
  create_conversation_params: {
    name: "string",
    model: "string",
    project_uuid: "string",
    is_temporary: "boolean",
    chat_memory_mode: "string",
    include_conversation_preferences: "boolean",
    paprika_mode: "any",
  },
};

// The page sends all the other keys every time, so a missing one was dropped on the way.
const OPTIONAL_KEYS = ["prompt", "parent_message_uuid", "create_conversation_params"];
const REQUIRED_KEYS = Object.keys(COMPLETION).filter((key) => !OPTIONAL_KEYS.includes(key));

function decodeAttachment(attachment) {
  requireKeys(attachment, Object.keys(COMPLETION.attachments[0]));
  const { file_name: name, file_type: type, file_size: size, extracted_content: content } = attachment;
  return checkAttachment({ name, type, size, content });
}

export function handleCompletion(context, { retry }) {
  const { account, request, response, org, chatId } = context;
  requireHeader(request, "accept", "text/event-stream");
  const body = readJson(request, COMPLETION, [...REQUIRED_KEYS, retry ? "parent_message_uuid" : "prompt"]);
  const creation = body.create_conversation_params;
  const createsChat = Boolean(creation);
  const turn = receiveSend(context, {
    transport: "rest",
    org,
    chatId,
    userId: body.turn_message_uuids.human_message_uuid ?? null,
    assistantId: body.turn_message_uuids.assistant_message_uuid,
    parent: body.parent_message_uuid ?? null,
    text: body.prompt ?? "",
    attachments: body.attachments.map(decodeAttachment),
    hiddenContext: [],
    project: creation?.project_uuid ?? null,
    temporary: creation?.is_temporary ?? false,
    retry,
    createsChat,
  });
  streamTurn(response, turn, { options: account.options, createsChat });
  turn.play();
}

// The three ways to start a turn: the composer, an edit and a retry.
import { proseOf, prosePart } from "./chat-model.js";
import { Editor } from "./editor.js";
import { label } from "./labels.js";
import { action, refreshChatList, settleNewChat, showFailure } from "./navigation.js";
import { options } from "./options.js";
import { markup } from "./site-markup.js";
import { changed, state } from "./state.js";

const WARM_INTERVAL_MS = 1000;

const newIds = () => ({ userId: crypto.randomUUID(), assistantId: crypto.randomUUID() });

/** Resolves to whether the server took the message, as soon as that is known. The reply goes on afterwards. */
function startTurn(chat, draft) {
  const { promise: verdict, resolve } = Promise.withResolvers();
  const isFirst = !chat.exists;
  const onAccepted = () => {
    Object.assign(chat, { ownTurn: "replying", outgoing: null, failedIds: null });
    if (isFirst) settleNewChat(chat);
    resolve(true);
    changed();
  };
  Object.assign(chat, { ownTurn: "sending", scrolledRows: 0 });
  chat.transport
    .send(draft, onAccepted)
    .then(() => isFirst && refreshChatList())
    .catch(showFailure)
    .finally(() => {
      Object.assign(chat, { ownTurn: null, outgoing: null });
      resolve(false);
      changed();
    });
  return verdict;
}

function warm(chat) {
  chat.warmedAt = performance.now();
  const draft = { ...newIds(), text: composer.text, attachments: chat.draftAttachments };
  return chat.transport.warm?.(draft).catch(showFailure);
}

export const attach = action(async (files) => {
  const { chat } = state;
  for (const file of files) {
    chat.draftAttachments.push({ name: file.name, type: file.type || "text/plain", content: await file.text() });
  }
  await warm(chat);
});

export const send = action(async () => {
  const { chat } = state;
  const { text } = composer;
  if (chat.turn !== "idle" || (!text.trim() && chat.draftAttachments.length === 0)) return;
  const ids = (options.resendKeepsIds && chat.failedIds) || newIds();
  const attachments = chat.draftAttachments.splice(0);
  composer.text = "";
  chat.outgoing = { id: ids.userId, role: "user", parts: [prosePart(text)], attachments, complete: true };
  if (await startTurn(chat, { ...ids, text, attachments })) return;
  Object.assign(chat, { failedIds: ids, draftAttachments: attachments });
  if (chat === state.chat) composer.text = text;
});

export const composer = new Editor({
  attributes: { "data-control": "composer", "aria-label": label("prompt"), ...markup("composer") },
  onSubmit: send,
  onInput() {
    const { warmedAt = -Infinity } = state.chat;
    if (performance.now() - warmedAt > WARM_INTERVAL_MS) warm(state.chat);
  },
  onPaste(content) {
    if (content.length < options.longPasteChars) return false;
    state.chat.draftAttachments.push({ name: "", type: "txt", content });
    warm(state.chat);
    changed();
    return true;
  },
});

function closeEditBox(chat) {
  chat.editing?.editor.destroy();
  chat.editing = null;
}

export const startEdit = action((message) => {
  closeEditBox(state.chat);
  const editor = new Editor({ attributes: { "data-control": "edit-box" }, onSubmit: saveEdit });
  editor.text = proseOf(message);
  state.chat.editing = { message, editor };
});

export const cancelEdit = action(() => closeEditBox(state.chat));

export const saveEdit = action(async () => {
  const { chat } = state;
  const { message, editor } = chat.editing;
  const attachments = options.editAttachments === "drop" ? [] : message.attachments;
  if (chat.turn !== "idle" || (!editor.text.trim() && attachments.length === 0)) return;
  const draft = { ...newIds(), text: editor.text, attachments, parent: message.parent };
  if (await startTurn(chat, draft)) closeEditBox(chat);
});

export const retry = action((reply) =>
  startTurn(state.chat, { assistantId: crypto.randomUUID(), parent: reply.parent, attachments: [], retry: true }),
);

export const stop = action(() => state.chat.transport.stop());

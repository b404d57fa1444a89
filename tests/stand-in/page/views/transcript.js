import { h } from "preact";
import { fork, showEarlier, showNewest, switchBranch } from "../chat-actions.js";
import { proseOf } from "../chat-model.js";
import { label } from "../labels.js";
import { options } from "../options.js";
import { markup } from "../site-markup.js";
import { cancelEdit, retry, saveEdit, startEdit } from "../turns.js";
import { attachmentCards, button } from "./controls.js";

function branchSwitcher({ branchLeaves = [], branchIndex }) {
  const step = (control, arrow, leaf) => button(control, arrow, () => switchBranch(leaf), { disabled: !leaf });
  return (
    branchLeaves.length > 1 && [
      step("previous-branch", "‹", branchLeaves[branchIndex - 1]),
      `${branchIndex + 1} / ${branchLeaves.length}`,
      step("next-branch", "›", branchLeaves[branchIndex + 1]),
    ]
  );
}

function messageTools(chat, message) {
  if (chat.turn !== "idle") return null;
  if (message.role === "user")
    return [branchSwitcher(message), button("edit", label("edit"), () => startEdit(message))];
  return [
    branchSwitcher(message),
    button("retry", label("retry"), () => retry(message)),
    !chat.temporary && button("fork", label("fork"), () => fork(message)),
  ];
}

function editBox({ editor }) {
  const tools = [button("cancel-edit", label("cancel"), cancelEdit), button("save-edit", label("save"), saveEdit)];
  return h("div", { class: "box" }, h("div", { ref: editor.mount }), h("div", { class: "tools" }, tools));
}

function row(chat, message, index) {
  const { id, role, parts, attachments } = message;
  const attributes = { key: id, class: `row ${role}`, "data-control": "row", ...markup("row", message, index) };
  if (chat.editing?.message.id === id) return h("article", { ...attributes, key: `edit-${id}` }, editBox(chat.editing));
  const activity = parts.filter((part) => !part.prose).map(({ text }) => h("div", { class: "activity" }, text));
  return h(
    "article",
    attributes,
    attachmentCards(attachments),
    activity,
    h("div", { "data-control": "bubble", ...markup(role, message) }, proseOf(message)),
    h("div", { class: "tools" }, messageTools(chat, message)),
  );
}

/** Only a window of rows is mounted, as on the real site, so the DOM never holds the whole of a long chat. */
export function transcript(chat) {
  const isCompaction = ({ role, parent }) => role === "assistant" && chat.messages.get(parent)?.role === "assistant";
  const messages = chat.branch().filter((message) => !isCompaction(message));
  if (chat.outgoing && !chat.messages.has(chat.outgoing.id)) messages.push(chat.outgoing);
  if (messages.length === 0) return h("h1", { class: "greeting" }, label("greeting"));
  const end = messages.length - chat.scrolledRows;
  const start = Math.max(0, end - options.mountedRows);
  const rows = h(
    "div",
    { class: "column" },
    (start > 0 || chat.hasOlder) && button("earlier", label("earlier"), showEarlier),
    messages.slice(start, end).map((message, offset) => row(chat, message, start + offset)),
    chat.scrolledRows > 0 && button("newest", label("later"), showNewest),
  );
  return h("section", { class: "transcript" }, rows);
}

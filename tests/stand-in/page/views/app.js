import { h } from "preact";
import { rename, startRename } from "../chat-actions.js";
import { label } from "../labels.js";
import { pageId } from "../network.js";
import { options } from "../options.js";
import { markup } from "../site-markup.js";
import { state } from "../state.js";
import { attach, composer, send, stop } from "../turns.js";
import { attachmentCards, button } from "./controls.js";
import { sidebar } from "./sidebar.js";
import { transcript } from "./transcript.js";

const focus = (input) => input?.focus();

function heading(chat) {
  if (chat.renaming) {
    const onKeyDown = (event) => event.key === "Enter" && rename(event.target.value);
    return h("header", null, h("input", { "data-control": "title-box", ref: focus, onKeyDown }));
  }
  const project = state.projects.find(({ uuid }) => uuid === chat.project);
  return h(
    "header",
    null,
    project && h("span", { class: "card" }, project.name),
    h("span", { "data-control": "title" }, chat.temporary ? label("incognito") : chat.title),
    chat.exists && !chat.temporary && button("rename", label("rename"), startRename),
  );
}

function onFilesChosen({ target }) {
  attach([...target.files]);
  target.value = "";
}

function composerBox(chat) {
  const fileInput = h("input", { type: "file", multiple: true, "data-control": "file", onChange: onFilesChosen });
  const isReplying = chat.turn === "replying" || chat.turn === "waiting";
  const mainButton = isReplying
    ? button("stop", label("stop"), stop, { key: "stop", class: "primary", ...markup("stop") })
    : button("send", label("send"), send, { key: "send", class: "primary", ...markup("send") });
  return h(
    "fieldset",
    { key: "composer", class: "box column" },
    attachmentCards(chat.draftAttachments),
    h("div", { key: "editor", ref: composer.mount }),
    h("div", { class: "tools" }, h("label", null, label("attach"), fileInput), mainButton),
  );
}

export function app() {
  const { chat, error, actionsStarted, actionsPending } = state;
  const progress = { pageId, chatId: chat.id, turn: chat.turn, actionsStarted, actionsPending };
  const notice = `A local stand-in for claude.ai, for tests and demos. Replies are scripted. (${options.transport.toUpperCase()})`;
  return h(
    "div",
    { class: "app", "data-progress": JSON.stringify(progress) },
    h("aside", { class: "notice" }, notice),
    sidebar(),
    h(
      "main",
      null,
      heading(chat),
      transcript(chat),
      error && h("p", { class: "column", role: "alert", "data-control": "error" }, error),
      composerBox(chat),
    ),
  );
}

import { h } from "preact";
import { deleteChat, deleteSelected, toggleSelected } from "../chat-actions.js";
import { label } from "../labels.js";
import { navigate, switchOrg } from "../navigation.js";
import { state } from "../state.js";
import { button } from "./controls.js";

function link(href, text) {
  const onClick = (event) => {
    event.preventDefault();
    navigate(href);
  };
  return h("a", { href, onClick, "aria-current": href === location.pathname + location.search }, text);
}

function chatItem({ id, title }) {
  const checked = state.selectedChats.has(id);
  return h(
    "li",
    { key: id, "data-chat": id },
    h("input", { type: "checkbox", "data-control": "select", checked, onChange: () => toggleSelected(id) }),
    link(`/chat/${id}`, title || label("untitled")),
    button("delete", "×", () => deleteChat(id), { "aria-label": label("delete") }),
  );
}

function orgButton({ uuid, name }) {
  return button("org", name, () => switchOrg(uuid), { "data-org": uuid, "aria-pressed": uuid === state.org });
}

export function sidebar() {
  return h(
    "nav",
    null,
    h("strong", { class: "brand" }, "Stand-in"),
    link("/new", label("newChat")),
    link("/new?incognito", label("incognito")),
    state.projects.length > 0 && h("h2", null, label("projects")),
    state.projects.map(({ uuid, name }) => link(`/project/${uuid}`, name)),
    h("h2", null, label("chats")),
    h("ul", null, state.chats.map(chatItem)),
    state.selectedChats.size > 0 && button("delete-selected", label("deleteSelected"), deleteSelected),
    h("footer", null, state.organizations.map(orgButton)),
  );
}

import { action, goTo, refreshChatList } from "./navigation.js";
import { options } from "./options.js";
import * as rest from "./rest-client.js";
import { state } from "./state.js";

export const switchBranch = action((leaf) => state.chat.transport.switchBranch(leaf));

export const fork = action(async (message) => {
  const newChatId = crypto.randomUUID();
  await state.chat.transport.fork(message.id, newChatId);
  await Promise.all([goTo(`/chat/${newChatId}`), refreshChatList()]);
});

export const startRename = action(() => (state.chat.renaming = true));

export const rename = action(async (title) => {
  state.chat.renaming = false;
  await state.chat.transport.rename(title);
  await refreshChatList();
});

export const toggleSelected = action((id) => state.selectedChats.delete(id) || state.selectedChats.add(id));

async function afterDeleting(ids) {
  for (const id of ids) state.selectedChats.delete(id);
  if (ids.includes(state.chat.id)) await goTo("/new");
  await refreshChatList();
}

export const deleteChat = action(async (id) => {
  await rest.deleteChat(state.org, id);
  await afterDeleting([id]);
});

export const deleteSelected = action(async () => {
  const ids = [...state.selectedChats];
  await rest.deleteChats(state.org, ids);
  await afterDeleting(ids);
});

export const showEarlier = action(async () => {
  const { chat } = state;
  const { mountedRows } = options;
  if (chat.hasOlder && chat.scrolledRows + 2 * mountedRows > chat.branch().length) await chat.transport.loadOlder();
  chat.scrolledRows = Math.max(0, Math.min(chat.scrolledRows + mountedRows, chat.branch().length - mountedRows));
});

export const showNewest = action(() => (state.chat.scrolledRows = 0));

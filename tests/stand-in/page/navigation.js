import { ChatModel } from "./chat-model.js";
import { RequestFailure } from "./network.js";
import { options } from "./options.js";
import { listOrganizations, listProjects } from "./rest-client.js";
import { RestTransport } from "./rest-transport.js";
import { RpcTransport } from "./rpc-transport.js";
import { changed, showError, state } from "./state.js";

const INCOGNITO_KEY = "incognito_temporary_conversation_uuid";

function transportFor({ temporary }) {
  const usesRpc = options.transport === "rpc" && (!temporary || options.incognitoTransport === "rpc");
  return usesRpc ? RpcTransport : RestTransport;
}

export function showFailure(error) {
  if (!(error instanceof RequestFailure)) throw error;
  showError(error.message);
}

/** Wraps something the user can do, so that its failure is shown and its progress can be waited for. */
export function action(perform) {
  return async (...details) => {
    state.error = "";
    state.actionsStarted += 1;
    state.actionsPending += 1;
    try {
      const done = perform(...details);
      changed();
      await done;
    } catch (error) {
      showFailure(error);
    } finally {
      state.actionsPending -= 1;
      changed();
    }
  };
}

export async function refreshChatList() {
  state.chats = await transportFor({}).listChats(state.org);
}

export async function loadSidebar() {
  state.organizations = (await listOrganizations()).filter(({ capabilities }) => capabilities.includes("chat"));
  state.projects = await listProjects(state.org);
  await refreshChatList();
}

export async function showRoute() {
  if (location.pathname === "/") history.replaceState(null, "", `/new${location.search}`);
  const [, section, id] = location.pathname.split("/");
  const temporary = new URLSearchParams(location.search).has("incognito");
  if (!temporary) sessionStorage.removeItem(INCOGNITO_KEY);
  const incognitoId = JSON.parse(sessionStorage.getItem(INCOGNITO_KEY))?.uuid;

  state.chat?.transport.close?.();
  const project = section === "project" ? id : null;
  const chat = new ChatModel({ id: section === "chat" ? id : incognitoId, org: state.org, project, temporary });
  chat.transport = new (transportFor(chat))(chat);
  state.chat = chat;
  await chat.transport.open();
}

export function goTo(path) {
  sessionStorage.removeItem(INCOGNITO_KEY);
  history.pushState(null, "", path);
  return showRoute();
}

/** A new chat gets its address only once its first message is in. An incognito chat never gets one. */
export function settleNewChat(chat) {
  chat.exists = true;
  if (chat !== state.chat) return;
  if (chat.temporary) sessionStorage.setItem(INCOGNITO_KEY, JSON.stringify({ uuid: chat.id }));
  else history.pushState(null, "", `/chat/${chat.id}`);
}

export const navigate = action(goTo);

export const switchOrg = action(async (org) => {
  document.cookie = `lastActiveOrg=${org}; Path=/; Secure; SameSite=Lax; Max-Age=86400`;
  state.org = org;
  state.selectedChats.clear();
  await Promise.all([goTo("/new"), loadSidebar()]);
});

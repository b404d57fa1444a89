const listeners = [];

export const state = {
  org: document.cookie.match(/lastActiveOrg=([^;]+)/)[1],
  organizations: [],
  projects: [],
  chats: [],
  selectedChats: new Set(),
  /** The ChatModel on show. */
  chat: null,
  error: "",
  // The harness waits on these two to know when an action is done.
  actionsStarted: 0,
  actionsPending: 0,
};

export const onChange = (listener) => listeners.push(listener);
export const changed = () => listeners.forEach((listener) => listener());

export function showError(message) {
  state.error = message;
  changed();
}

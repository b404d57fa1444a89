// The few values that the background and the popup share. None holds anything from a chat.

export interface Settings {
  paused: boolean;
  /** The organisation that a claude.ai tab last used. */
  org: string | null;
}

export function readSettings(): Promise<Settings> {
  return chrome.storage.local.get<Settings>({ paused: false, org: null });
}

export function saveSettings(settings: Partial<Settings>): Promise<void> {
  return chrome.storage.local.set(settings);
}

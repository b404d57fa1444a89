import { useEffect, useState } from "preact/hooks";
import { type Settings, readSettings } from "../settings.ts";

/** Undefined until they have been read. */
export function useSettings(): Settings | undefined {
  const [settings, setSettings] = useState<Settings>();
  useEffect(() => {
    const read = (): void => void readSettings().then(setSettings);
    read();
    chrome.storage.local.onChanged.addListener(read);
    return () => chrome.storage.local.onChanged.removeListener(read);
  }, []);
  return settings;
}

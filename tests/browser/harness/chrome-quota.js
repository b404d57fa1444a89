// Chrome holds an extension with unlimitedStorage to no quota, not even an overridden one. So a test of a full disk
// runs on a copy that lacks the permission.
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** The copy's quota while no limit is set. It is small enough for one write to exceed it. */
export const ROOMY_QUOTA = 64 * 1024 * 1024;

export async function limitableCopy(extensionDir, scratchDir) {
  const copy = join(scratchDir, "limitable-extension");
  await cp(extensionDir, copy, { recursive: true, dereference: true });
  const manifestPath = join(copy, "manifest.json");
  const manifest = JSON.parse(await readFile(manifestPath, "utf8"));
  manifest.permissions = manifest.permissions.filter((permission) => permission !== "unlimitedStorage");
  await writeFile(manifestPath, JSON.stringify(manifest));
  return copy;
}

/**
 * Runs in the extension. IndexedDB remembers how much room it had for half a minute, and looks again sooner only
 * for a write that would not fit. This makes such a write, which fails.
 */
export async function refreshQuota(oversize) {
  const name = "harness-quota-probe";
  const settled = (request) => new Promise((resolve) => (request.onsuccess = request.onerror = resolve));
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore("probe");
  await settled(opening);
  if (opening.error) return;
  const transaction = opening.result.transaction("probe", "readwrite");
  // A Blob, because Chrome would compress a plain value.
  transaction.objectStore("probe").put(new Blob([new Uint8Array(oversize)]), 0);
  await new Promise((resolve) => (transaction.onabort = transaction.oncomplete = resolve));
  opening.result.close();
  await settled(indexedDB.deleteDatabase(name));
}

import { existsSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Chrome } from "./chrome.js";
import { Firefox } from "./firefox.js";
import { Session } from "./session.js";

const PLATFORMS = { chrome: Chrome, firefox: Firefox };
export const BROWSER_NAMES = Object.keys(PLATFORMS);

const DIST = process.env.CLAUDE_MEM_DIST ?? fileURLToPath(new URL("../../../dist", import.meta.url));

export const builtExtension = (name) => join(DIST, name);

/**
 * Opens a browser whose only way out is the stand-in, with the built extension installed.
 * `extensionDir: null` installs none.
 * `limitableStorage` lets `limitStorage` work in Chrome, at the price of a changed manifest.
 */
export async function launch(name, options) {
  const { standIn, extensionDir = builtExtension(name), headless = true, limitableStorage } = options;
  if (!PLATFORMS[name]) throw new Error(`Unknown browser ${name}; use ${BROWSER_NAMES.join(" or ")}`);
  if (extensionDir && !existsSync(join(extensionDir, "manifest.json"))) {
    throw new Error(`There is no extension in ${extensionDir}. Run ./build.sh first.`);
  }
  const scratchDir = await mkdtemp(join(tmpdir(), "claude-mem-test-"));
  const session = new Session(name, new PLATFORMS[name](), {
    standIn,
    scratchDir,
    headless,
    limitableStorage,
    extensionDir: extensionDir && resolve(extensionDir),
    profileDir: join(scratchDir, "profile"),
  });
  try {
    await session.start();
  } catch (error) {
    await session.close();
    throw error;
  }
  return session;
}

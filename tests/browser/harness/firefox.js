import { createInterface } from "node:readline";
import puppeteer from "puppeteer-core";
import { manifest } from "../../../extension/manifest.js";
import { findBrowser } from "../../../scripts/browsers.js";
import * as privileged from "./firefox-privileged.js";
import { waitFor } from "./wait.js";

const GECKO_ID = manifest("firefox").browser_specific_settings.gecko.id;
/** Firefox would pick a random one, and the extension's origin, and so its storage, goes by it. */
const EXTENSION_UUID = "5ca1ab1e-0000-4000-8000-000000000001";

function preferences(proxyPort) {
  return {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": proxyPort,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": proxyPort,
    "network.proxy.allow_hijacking_localhost": true,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disablePrefetch": true,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": false,
    "privacy.reduceTimerPrecision": false,
    // Standard output is the one place where an event page's console.error can be had.
    "devtools.console.stdout.content": true,
    "devtools.console.stdout.chrome": false,
    "extensions.webextensions.uuids": JSON.stringify({ [GECKO_ID]: EXTENSION_UUID }),
    // A temporary add-on is uninstalled when the browser closes.
    "extensions.webextensions.keepStorageOnUninstall": true,
    "extensions.webextensions.keepUuidOnUninstall": true,
  };
}

/** All that is particular to Firefox. */
export class Firefox {
  extensionOrigin = `moz-extension://${EXTENSION_UUID}`;
  /** Firefox calls home whatever its preferences say. */
  ownHosts = /(^|\.)(mozilla\.(com|net|org)|firefox\.com)(:\d+)?$/;
  #loggedErrors = [];

  async start({ proxyPort, profileDir, extensionDir, commonOptions }) {
    this.browser = await puppeteer.launch({
      ...commonOptions,
      browser: "firefox",
      executablePath: findBrowser("firefox"),
      userDataDir: profileDir,
      args: ["--remote-allow-system-access"],
      extraPrefsFirefox: preferences(proxyPort),
    });
    createInterface(this.browser.process().stdout).on("line", (line) => {
      // The extension logs nothing but Rust's panics, and Firefox's own errors come this way too.
      if (line.includes("panicked at")) this.#loggedErrors.push(line);
    });
    if (extensionDir) await this.install(extensionDir);
  }

  async install(extensionDir) {
    await this.browser.installExtension(extensionDir);
    await waitFor("the event page to start", () => this.isBackgroundRunning());
  }

  async openExtensionUrl(url) {
    const page = await this.browser.newPage();
    // The page loads, but puppeteer never hears that it has.
    page.goto(url, { timeout: 0 }).catch(() => {});
    const isLoaded = (url) => location.href === url && document.readyState === "complete";
    await waitFor(`${url} to load`, () => page.evaluate(isLoaded, url));
    return page;
  }

  isBackgroundRunning() {
    return this.#run(privileged.isBackgroundRunning);
  }

  stopBackground() {
    return this.#run(privileged.stopBackground);
  }

  killEngine() {
    return this.stopBackground();
  }

  setHostPermission(granted) {
    return this.#run(privileged.setHostPermission, granted);
  }

  async limitStorage(bytes) {
    await this.#run(privileged.limitStorage, bytes);
    // The new limit took a reset of all storage, which has closed the engine's database under it.
    await this.stopBackground();
  }

  async takeErrors() {
    const uncaught = await this.#run(privileged.takeErrors);
    return [...uncaught, ...this.#loggedErrors.splice(0)];
  }

  /** Runs a function in the browser's own window, with the extension's id as its first argument. */
  async #run(script, ...details) {
    const { connection } = this.browser;
    const tree = await connection.send("browsingContext.getTree", { "moz:scope": "chrome", maxDepth: 0 });
    const { result } = await connection.send("script.evaluate", {
      expression: `(async () => JSON.stringify(await (${script})(...${JSON.stringify([GECKO_ID, ...details])}) ?? null))()`,
      target: { context: tree.result.contexts[0].context },
      awaitPromise: true,
    });
    if (result.type === "exception") throw new Error(result.exceptionDetails.text);
    return JSON.parse(result.result.value);
  }
}

import { rm } from "node:fs/promises";
import { ORIGIN } from "../../stand-in/wire/constants.js";
import { ClaudePage } from "./claude-page.js";
import { waitFor } from "./wait.js";

const VIEWPORT = { width: 1200, height: 760 };

/** One browser with the extension in it, and the things that can happen to an extension. */
export class Session {
  #platform;
  #settings;
  #inertPage = null;
  #tabIds = new WeakMap();
  #errors = [];

  constructor(name, platform, settings) {
    this.name = name;
    this.#platform = platform;
    this.#settings = settings;
  }

  get browser() {
    return this.#platform.browser;
  }

  async start() {
    const { standIn, headless } = this.#settings;
    const commonOptions = {
      headless,
      acceptInsecureCerts: true,
      defaultViewport: headless ? VIEWPORT : null,
      // The stand-in records every request, and watching them here too would only slow them down.
      networkEnabled: false,
    };
    await this.#platform.start({ ...this.#settings, proxyPort: standIn.proxyPort, commonOptions });
  }

  /** Closes the browser and opens it again on the same profile. All pages from before are gone. */
  async restart() {
    await this.#leaveExtension();
    await this.browser.close();
    await this.start();
  }

  async close() {
    if (this.browser?.connected) await this.browser.close();
    await rm(this.#settings.scratchDir, { recursive: true, force: true, maxRetries: 3 });
  }

  async openClaude(path = "/new") {
    const claudePage = new ClaudePage(await this.browser.newPage(), this.#settings);
    await claudePage.load(path);
    return claudePage;
  }

  openExtensionPage(path) {
    return this.#platform.openExtensionUrl(`${this.#platform.extensionOrigin}/${path}`);
  }

  /**
   * Runs a function with the extension's origin and APIs. It runs in a tab that shows the manifest, because that
   * starts none of the extension's code, where a real page might wake the background.
   */
  async evaluateInExtension(script, ...details) {
    this.#inertPage ??= this.openExtensionPage("manifest.json");
    return (await this.#inertPage).evaluate(script, ...details);
  }

  stopBackground() {
    return this.#platform.stopBackground();
  }

  killEngine() {
    return this.#platform.killEngine((script) => this.evaluateInExtension(script));
  }

  /** Installs the extension over itself, or a build where there was none. Open tabs stay, with orphaned scripts. */
  async updateExtension(extensionDir = this.#settings.extensionDir) {
    await this.#leaveExtension();
    this.#settings.extensionDir = extensionDir;
    await this.#platform.install(extensionDir);
  }

  /** After an update, resolves once the new version's script runs in the tab. */
  async waitForTabScript(claudePage) {
    const isRunning = async (tabId) => {
      const [{ result }] = await chrome.scripting.executeScript({
        target: { tabId },
        func: () => globalThis.claudeMemIsAlive?.(),
      });
      return result;
    };
    const tabId = await this.tabId(claudePage);
    await waitFor("the tab script to start", () => this.evaluateInExtension(isRunning, tabId));
  }

  revokeHostPermission() {
    return this.#setHostPermission(false);
  }

  grantHostPermission() {
    return this.#setHostPermission(true);
  }

  /** Makes writes fail with a QuotaExceededError until the limit is lifted. */
  limitStorage() {
    return this.#platform.limitStorage(1, (...call) => this.evaluateInExtension(...call));
  }

  liftStorageLimit() {
    return this.#platform.limitStorage(null);
  }

  /** The toolbar button's `{ text, title }` for a tab. */
  async badge(claudePage) {
    const read = async (tabId) => ({
      text: await chrome.action.getBadgeText({ tabId }),
      title: await chrome.action.getTitle({ tabId }),
    });
    return this.evaluateInExtension(read, await this.tabId(claudePage));
  }

  /** Found as the active tab, since two tabs can share an address and the extension may not be allowed to see it. */
  async tabId(claudePage) {
    if (!this.#tabIds.has(claudePage)) {
      const activeTabId = async () => (await chrome.tabs.query({ active: true, lastFocusedWindow: true }))[0].id;
      await this.evaluateInExtension(() => {}); // Opening that tab would take the front again.
      await claudePage.page.bringToFront();
      this.#tabIds.set(claudePage, await this.evaluateInExtension(activeTabId));
    }
    return this.#tabIds.get(claudePage);
  }

  /** The errors that the extension's own code has logged or left uncaught since the last call. */
  async takeExtensionErrors() {
    return [...this.#errors.splice(0), ...(await this.#platform.takeErrors())];
  }

  /** The hosts that the proxy refused, less those that the browser calls by itself. */
  unexpectedHosts() {
    return this.#settings.standIn.refusedHosts.filter((host) => !this.#platform.ownHosts.test(host));
  }

  async #setHostPermission(granted) {
    await this.#platform.setHostPermission(granted);
    const isGranted = () =>
      this.evaluateInExtension((origins) => chrome.permissions.contains({ origins }), [`${ORIGIN}/*`]);
    await waitFor("the permission to change", async () => (await isGranted()) === granted);
  }

  async #leaveExtension() {
    if (this.#settings.extensionDir) this.#errors = await this.takeExtensionErrors();
    await (await this.#inertPage)?.close();
    this.#inertPage = null;
  }
}

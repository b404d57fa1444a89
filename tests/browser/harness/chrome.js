import puppeteer from "puppeteer-core";
import { limitableCopy, refreshQuota, ROOMY_QUOTA } from "./chrome-quota.js";
import { findBrowser } from "../../../scripts/browsers.js";
import { waitFor } from "./wait.js";

/** All that is particular to Chrome. */
export class Chrome {
  /** Chrome calls home whatever its flags say. */
  ownHosts = /(^|\.)(google|googleapis|gstatic|gvt1)\.com(:\d+)?$/;
  #id;
  /** A tab on chrome://extensions, whose API does what a user can do on that page. */
  #settings;
  #devtools;
  #limitableStorage;
  #scratchDir;

  async start({ proxyPort, profileDir, scratchDir, extensionDir, limitableStorage, commonOptions }) {
    this.browser = await puppeteer.launch({
      ...commonOptions,
      executablePath: findBrowser("chrome"),
      userDataDir: profileDir,
      pipe: true,
      enableExtensions: true,
      args: [
        `--proxy-server=http://127.0.0.1:${proxyPort}`,
        "--proxy-bypass-list=<-loopback>",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-domain-reliability",
        "--no-pings",
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
    });
    this.#limitableStorage = limitableStorage;
    this.#scratchDir = scratchDir;
    [this.#settings] = await this.browser.pages();
    await this.#settings.goto("chrome://extensions");
    this.#devtools = await this.#settings.createCDPSession();
    // Chrome collects an extension's errors only in developer mode.
    await this.#callSettings("updateProfileConfiguration", { inDeveloperMode: true });
    if (extensionDir) await this.install(extensionDir);
  }

  get extensionOrigin() {
    return `chrome-extension://${this.#id}`;
  }

  async install(extensionDir) {
    const folder = this.#limitableStorage ? await limitableCopy(extensionDir, this.#scratchDir) : extensionDir;
    this.#id = await this.browser.installExtension(folder);
    if (this.#limitableStorage) await this.#setQuota(ROOMY_QUOTA);
    await waitFor("the service worker to start", () => this.isBackgroundRunning());
  }

  async openExtensionUrl(url) {
    const page = await this.browser.newPage();
    await page.goto(url);
    return page;
  }

  async isBackgroundRunning() {
    const { views } = await this.#callSettings("getExtensionInfo", this.#id);
    return views.some(({ type, renderProcessId }) => type.includes("SERVICE_WORKER") && renderProcessId !== -1);
  }

  async stopBackground() {
    await this.#devtools.send("ServiceWorker.enable");
    await this.#devtools.send("ServiceWorker.stopAllWorkers");
    await this.#devtools.send("ServiceWorker.disable");
  }

  killEngine(inExtension) {
    return inExtension(async () => {
      if (await chrome.offscreen.hasDocument()) await chrome.offscreen.closeDocument();
    });
  }

  setHostPermission(granted) {
    const hostAccess = granted ? "ON_ALL_SITES" : "ON_CLICK";
    return this.#callSettings("updateExtensionConfiguration", { extensionId: this.#id, hostAccess });
  }

  async limitStorage(bytes, inExtension) {
    if (!this.#limitableStorage) throw new Error("To limit storage in Chrome, launch with limitableStorage: true");
    await this.#setQuota(bytes ?? ROOMY_QUOTA);
    if (bytes !== null) await inExtension(refreshQuota, ROOMY_QUOTA);
  }

  async takeErrors() {
    const { runtimeErrors, manifestErrors } = await this.#callSettings("getExtensionInfo", this.#id);
    const all = [...manifestErrors, ...runtimeErrors];
    if (all.length === 0) return [];
    await this.#callSettings("deleteExtensionErrors", { extensionId: this.#id, errorIds: all.map(({ id }) => id) });
    return all.filter(({ severity }) => severity !== "WARN").map(({ message, source }) => `${message} (${source})`);
  }

  #setQuota(quotaSize) {
    return this.#devtools.send("Storage.overrideQuotaForOrigin", { origin: this.extensionOrigin, quotaSize });
  }

  #callSettings(method, argument) {
    return this.#settings.evaluate((method, argument) => chrome.developerPrivate[method](argument), method, argument);
  }
}

// These run in Firefox's own window, where they do what about:addons and about:debugging do. Only their source
// travels there, so each must stand alone.
/* global ChromeUtils, Ci, Services, WebExtensionPolicy */

export function isBackgroundRunning(id) {
  return WebExtensionPolicy.getByID(id).extension.backgroundState === "running";
}

export async function stopBackground(id) {
  const { extension } = WebExtensionPolicy.getByID(id);
  await extension.terminateBackground({ ignoreDevToolsAttached: true, disableResetIdleForTest: true });
}

export async function setHostPermission(id, granted) {
  const { ExtensionPermissions } = ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs");
  const { extension } = WebExtensionPolicy.getByID(id);
  const change = { permissions: [], origins: extension.getManifestOrigins() };
  await ExtensionPermissions[granted ? "add" : "remove"](id, change, extension);
}

export function takeErrors(id) {
  const origin = WebExtensionPolicy.getByID(id).getURL("");
  const errors = Services.console
    .getMessageArray()
    .filter((entry) => entry instanceof Ci.nsIScriptError && entry.logLevel === Ci.nsIConsoleMessage.error)
    .filter(({ sourceName }) => sourceName?.startsWith(origin))
    // Firefox logs this when a page is left while its message to the background is on the way.
    .filter(
      ({ errorMessage }) =>
        !/^Promise (resolved|rejected) (while context is inactive|after context unloaded)/.test(errorMessage),
    );
  Services.console.reset();
  return errors.map(({ errorMessage, sourceName }) => `${errorMessage} (${sourceName})`);
}

/** The limit is the whole profile's, in kilobytes, and is read only when storage starts up. */
export async function limitStorage(id, bytes) {
  const finished = (request) => new Promise((resolve) => (request.callback = resolve));
  const kilobytes = bytes === null ? -1 : Math.ceil(bytes / 1024);
  Services.prefs.setBoolPref("dom.quotaManager.testing", true);
  // Otherwise Firefox would make room by evicting the extension's data.
  await finished(Services.qms.persist(WebExtensionPolicy.getByID(id).extension.principal));
  Services.prefs.setIntPref("dom.quotaManager.temporaryStorage.fixedLimit", kilobytes);
  await finished(Services.qms.reset());
}

// Both browsers' manifests, from one source.

// A browser files the stored memories under the extension's id, which these fix. They must never change.
const CHROME_KEY =
  "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAxRZ272GBMpSojjlWoqfOwHgEUAAF3/3EytghwiZ+NSWJrGXfsdO+LwYjDULtO7gpeQDfsYvflpi5iX4GyQswharIedC28qW1zgBFyMXNj0HqCnXBTL2AwJ/60LZsBrZi7H2fQu/j9Y3dA2b1aq3G6HYzYGgGAZPfDfi7uqDdk3QpVqFj2FR+SVj6x/LKaDUtpRbMnWzbEq99uPQzKUxxE0ckxANKUovGf1B3C0bYlpcuh66cIfvyOMlr7a07aF0Vr18nvfXRE098JeXwIucl/c+GArUfq3abymytx0Yt7wk435DRjvUyxpQuWKmf+GACh21LKDItqe/jXm2w2gMT7QIDAQAB";
const GECKO_ID = "{5bee9cc4-a00c-4e72-b61a-09676c12877c}";

const SITE = ["https://claude.ai/*"];
const ICONS = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/${size}.png`]));

const PERMISSIONS = [
  // The pause switch, and the organisation last used.
  "storage",
  // Keeps the browser from evicting the memories when the disk runs low.
  "unlimitedStorage",
  // Joins claude.ai tabs that were open before an install or update.
  "scripting",
];

// Version 140 of each has the base64 methods of Uint8Array, and wasm SIMD.
const BY_BROWSER = {
  chrome: {
    key: CHROME_KEY,
    minimum_chrome_version: "140",
    background: { service_worker: "background.js" },
    // A service worker cannot start the engine's worker; an offscreen document can.
    permissions: [...PERMISSIONS, "offscreen"],
  },
  firefox: {
    browser_specific_settings: {
      // Memories are added to the user's own messages, on the site they are sent to; nothing goes anywhere else.
      gecko: { id: GECKO_ID, strict_min_version: "140.0", data_collection_permissions: { required: ["none"] } },
    },
    background: { scripts: ["background.js"] },
    permissions: PERMISSIONS,
  },
};

export const BROWSERS = Object.keys(BY_BROWSER);

export function manifest(browser, version) {
  return {
    manifest_version: 3,
    name: "claude-mem",
    version,
    description: "A private long-term memory for claude.ai, kept on your own computer. Unofficial.",
    icons: ICONS,
    action: { default_title: "claude-mem", default_popup: "popup.html", default_icon: ICONS },
    host_permissions: SITE,
    content_scripts: [
      { matches: SITE, js: ["tab.js"], run_at: "document_start" },
      { matches: SITE, js: ["hook.js"], run_at: "document_start", world: "MAIN" },
    ],
    incognito: "not_allowed",
    // The extension's own pages can load nothing from the network, nor send anything to it.
    content_security_policy: { extension_pages: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" },
    ...BY_BROWSER[browser],
  };
}

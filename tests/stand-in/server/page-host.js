import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { cookiesOf, respond } from "./http.js";

const COOKIE_ATTRIBUTES = "Path=/; Secure; SameSite=Lax; Max-Age=86400";

/** Returns the app's script and style sheet, by the paths at which they are served. */
export async function bundlePage() {
  const entry = fileURLToPath(new URL("../page/main.js", import.meta.url));
  // A dependency of protobufjs probes for WebAssembly, which Firefox reports as an error where the CSP forbids it.
  const define = { WebAssembly: "undefined" };
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false, outdir: "assets", define });
  const contentsOf = (extension) => outputFiles.find(({ path }) => path.endsWith(extension)).contents;
  return new Map([
    ["/assets/main.js", { type: "text/javascript; charset=utf-8", body: contentsOf(".js") }],
    ["/assets/main.css", { type: "text/css; charset=utf-8", body: contentsOf(".css") }],
  ]);
}

function contentSecurityPolicy(kind, nonce) {
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${kind === "no-wasm" ? "" : " 'wasm-unsafe-eval'"}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "frame-ancestors 'self'",
    "require-trusted-types-for 'script'",
  ].join("; ");
}

function documentFor(options, nonce) {
  const optionsJson = JSON.stringify(options, (_, value) => (value === Infinity ? Number.MAX_SAFE_INTEGER : value));
  return `<!doctype html>
<html lang="${options.locale}" data-mode="${options.theme}">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width" />
    <title>Stand-in for claude.ai</title>
    <link rel="icon" href="data:," />
    <link rel="stylesheet" href="/assets/main.css" />
    <script type="application/json" id="options">${optionsJson}</script>
    <script nonce="${nonce}" src="/assets/main.js" defer></script>
  </head>
  <body><div id="app"></div></body>
</html>`;
}

/** Every path that is not an asset gets the app, which does its own routing. */
export function servePage({ account, assets, request, response }) {
  const asset = assets.get(request.path);
  if (asset) return respond(response, 200, asset.type, asset.body);

  const { options, sessionKey } = account;
  const nonce = randomBytes(16).toString("base64");
  const headers = {};
  if (options.csp !== "none") headers["content-security-policy"] = contentSecurityPolicy(options.csp, nonce);
  if (cookiesOf(request.headers).sessionKey !== sessionKey) {
    headers["set-cookie"] = [
      `sessionKey=${sessionKey}; HttpOnly; ${COOKIE_ATTRIBUTES}`,
      `lastActiveOrg=${account.orgs.personal}; ${COOKIE_ATTRIBUTES}`,
    ];
  }
  respond(response, 200, "text/html; charset=utf-8", documentFor(options, nonce), headers);
}

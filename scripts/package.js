// Bundles the extension into dist/<browser>/ and zips it. build.sh has made the wasm, the types and the model.

import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";
import { zipSync } from "fflate";
import { BROWSERS, manifest } from "../extension/manifest.js";

const SCRIPTS = {
  hook: "hook/index.ts",
  tab: "tab/index.ts",
  background: "background/index.ts",
  engine: "engine/worker.ts",
  segment: "engine/segment-worker.ts",
  offscreen: "engine/offscreen.ts",
  popup: "popup/index.tsx",
};

const COPIES = {
  ".": "extension/static",
  "engine.wasm": "extension/generated/engine/claude_mem_engine_bg.wasm",
  "site.wasm": "extension/generated/site/claude_mem_site_bg.wasm",
  "model/vocabulary.bin": "models/weights/vocabulary.bin",
  "model/table.bin": "models/weights/table.bin",
  "model/encoder.onnx": "models/weights/encoder.onnx",
  "model/NOTICE.txt": "models/NOTICE.txt",
  "LICENSE.txt": "LICENSE",
};

async function assemble(browser, folder) {
  rmSync(folder, { recursive: true, force: true });
  for (const [target, source] of Object.entries(COPIES)) cpSync(source, join(folder, target), { recursive: true });
  await build({
    entryPoints: Object.entries(SCRIPTS).map(([out, source]) => ({ out, in: `extension/src/${source}` })),
    outdir: folder,
    bundle: true,
    // The hook shares the page's globals, so nothing may be declared at the top level.
    format: "iife",
    target: ["chrome140", "firefox140"],
    minifySyntax: true,
    define: { IS_FIREFOX: String(browser === "firefox") },
  });
  if (browser === "firefox") for (const unused of ["offscreen.html", "offscreen.js"]) rmSync(join(folder, unused));
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest(browser, version), null, 2));
}

function zip(folder, target) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name)).sort();
  const contents = Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
  // A fixed date makes the zip depend on its files alone.
  const bytes = zipSync(contents, { mtime: new Date(2000, 0, 1) });
  writeFileSync(target, bytes);
  return bytes.length;
}

for (const browser of BROWSERS) {
  await assemble(browser, `dist/${browser}`);
  const size = zip(`dist/${browser}`, `dist/claude-mem-${browser}.zip`);
  console.error(`dist/${browser}/ and dist/claude-mem-${browser}.zip (${(size / 1e6).toFixed(1)} MB)`);
}

// Builds one segment of the vector index, away from the worker that answers recalls.

import init, { buildSegment } from "../../generated/engine/claude_mem_engine.js";

self.onmessage = async ({ data: job }: MessageEvent<Uint8Array>) => {
  const built = init({ module_or_path: "/engine.wasm" }).then(() => buildSegment(job));
  self.postMessage(await built.catch(() => null));
};

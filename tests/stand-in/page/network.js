import { Stamp } from "../wire/constants.js";
import { options } from "./options.js";
import { installOtherWrapper } from "./other-wrapper.js";

export const pageId = crypto.randomUUID();
let requestCount = 0;
export const newRequestId = () => `${pageId}/${++requestCount}`;

/** The server said no, or could not be reached. The app shows these; any other error is a bug and is thrown. */
export class RequestFailure extends Error {}

function chooseFetch() {
  if (options.pageFetch === "saved") return window.fetch.bind(window);
  if (options.pageFetch === "window") return (...call) => window.fetch(...call);
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { hidden: true }));
  return frame.contentWindow.fetch.bind(frame.contentWindow);
}

if (options.otherFetchWrapper === "after") installOtherWrapper();
const pageFetch = chooseFetch();

export const bytesOf = (body) => (typeof body === "string" ? new TextEncoder().encode(body) : body);

export async function transform(bytes, stream) {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());
}

async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function fetchArguments(path, init) {
  const url = new URL(path, location.origin);
  if (options.urlForm === "request") return [new Request(url, init)];
  return [{ relative: path, absolute: url.href, url }[options.urlForm], init];
}

export async function request(path, { method, headers, body, signal, compressible = true, id = newRequestId() }) {
  const compress = body !== undefined && compressible && options.bodyForm === "gzip";
  if (options.bodyForm !== "plain") body = bytesOf(body);
  if (compress) body = await transform(body, new CompressionStream("gzip"));
  const stampedHeaders = {
    ...headers,
    ...(compress && { "content-encoding": "gzip" }),
    "anthropic-client-platform": "web_claude_ai",
    [Stamp.requestId]: id,
    [Stamp.digest]: await sha256(bytesOf(body ?? "")),
    [Stamp.sentAt]: String(performance.timeOrigin + performance.now()),
  };
  const init = { method, headers: stampedHeaders, body, signal, credentials: "include" };
  const response = await pageFetch(...fetchArguments(path, init)).catch(asFailure);
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new RequestFailure(`HTTP ${response.status}: ${answer.error?.type ?? answer.code ?? "unknown"}`);
}

export async function* chunksOf(response) {
  const reader = response.body.getReader();
  for (;;) {
    const { done, value } = await reader.read().catch(asFailure);
    if (done) return;
    yield value;
  }
}

function asFailure(error) {
  throw new RequestFailure(error.message);
}

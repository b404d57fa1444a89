// Makes the page's requests without a browser, for the stand-in's own tests.
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import http2 from "node:http2";
import { buffer } from "node:stream/consumers";
import tls from "node:tls";
import { encode } from "./wire/codec.js";
import { MODEL, ORIGIN, Stamp } from "./wire/constants.js";
import { frame } from "./wire/frames.js";
import { Action, InputMode, rpcPath, sendCanaries, TimelineRequest } from "./wire/schema.js";

export const ORG = randomUUID();

export async function openTunnel(proxyPort, target) {
  const request = http.request({ host: "127.0.0.1", port: proxyPort, method: "CONNECT", path: target }).end();
  const [{ statusCode }, socket] = await once(request, "connect");
  if (statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`The proxy answered ${statusCode}`);
}

export async function connectClient(proxyPort) {
  const socket = await openTunnel(proxyPort, "claude.ai:443");
  const createConnection = () => tls.connect({ socket, ALPNProtocols: ["h2"], rejectUnauthorized: false });
  const session = http2.connect(ORIGIN, { createConnection });
  return {
    async call({ path, headers, body }) {
      const stream = session.request({ ":method": "POST", ":path": path, ...headers }).end(body);
      const [responseHeaders] = await once(stream, "response");
      return { status: responseHeaders[":status"], body: await buffer(stream) };
    },
    close: () => session.destroy(),
  };
}

function stamped(path, body, headers, requestId = randomUUID()) {
  const stamps = {
    [Stamp.requestId]: requestId,
    [Stamp.digest]: createHash("sha256").update(body).digest("hex"),
    [Stamp.sentAt]: String(Date.now()),
  };
  const fromBrowser = { origin: ORIGIN, cookie: "sessionKey=test" };
  return {
    path,
    body,
    headers: { ...headers, ...stamps, ...fromBrowser, "anthropic-client-platform": "web_claude_ai" },
  };
}

function rpcHeaders(contentType) {
  return { "content-type": contentType, "connect-protocol-version": "1", "x-organization-uuid": ORG };
}

export function restSend(changes) {
  const body = {
    prompt: "Hello",
    turn_message_uuids: { human_message_uuid: randomUUID(), assistant_message_uuid: randomUUID() },
    completion_request_id: randomUUID(),
    create_conversation_params: { name: "" },
    ...{ attachments: [], files: [], sync_sources: [], tools: [] },
    ...{
      model: MODEL,
      effort: "low",
      thinking_mode: "auto",
      rendering_mode: "messages",
      locale: "en",
      timezone: "UTC",
    },
    ...changes,
  };
  const path = `/api/organizations/${ORG}/chat_conversations/${randomUUID()}/completion`;
  const headers = { "content-type": "application/json", accept: "text/event-stream" };
  return stamped(path, Buffer.from(JSON.stringify(body)), headers);
}

export function rpcSend({ send, action } = {}) {
  const requestId = randomUUID();
  const body = encode(Action, {
    header: { chatId: randomUUID(), mutationId: { session: "test", counter: 1 } },
    send: {
      ...{ userId: randomUUID(), assistantId: randomUUID(), text: "Hello", inputMode: InputMode.text },
      ...{ model: { id: MODEL }, timeZone: "UTC", locale: "en", platform: 1 },
      ...sendCanaries(requestId),
      ...send,
    },
    canary: { requestId },
    ...action,
  });
  return stamped(rpcPath("v1alpha", "PerformAction"), body, rpcHeaders("application/proto"), requestId);
}

export function timelineRequest(chatId = randomUUID()) {
  const body = frame(encode(TimelineRequest, { chatId }));
  return stamped(rpcPath("v1alpha", "StreamTimeline"), body, rpcHeaders("application/connect+proto"));
}

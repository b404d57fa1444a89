import { decode, encode } from "../wire/codec.js";
import { frame, FrameFlag, splitFrames } from "../wire/frames.js";
import { Empty, rpcPath, TimelineFrame, TimelineRequest } from "../wire/schema.js";
import { chunksOf, request, transform } from "./network.js";
import { options } from "./options.js";

function post(org, method, contentType, details) {
  const headers = { "content-type": contentType, "connect-protocol-version": "1", "x-organization-uuid": org };
  return request(rpcPath(options.rpcVersion, method), { method: "POST", headers, ...details });
}

export async function callUnary(org, method, { schema = Empty, message = {}, answerSchema = Empty, id } = {}) {
  const response = await post(org, method, "application/proto", { body: encode(schema, message), id });
  return decode(answerSchema, new Uint8Array(await response.arrayBuffer()));
}

/** Yields the events of one connection, and `{ closed: true }` if the server ended it properly. */
export async function* timelineEvents(org, message, signal) {
  const body = frame(encode(TimelineRequest, message));
  const details = { body, signal, compressible: false };
  const response = await post(org, "StreamTimeline", "application/connect+proto", details);
  let unread = new Uint8Array();
  for await (const chunk of chunksOf(response)) {
    const { frames, rest } = splitFrames(concatenate(unread, chunk));
    unread = rest;
    for (const { flags, payload } of frames) {
      const bytes = flags & FrameFlag.gzip ? await transform(payload, new DecompressionStream("gzip")) : payload;
      yield flags & FrameFlag.last ? { closed: true } : decode(TimelineFrame, bytes).event;
    }
  }
}

function concatenate(first, second) {
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

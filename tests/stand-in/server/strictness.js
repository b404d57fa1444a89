import { gunzipSync } from "node:zlib";
import { decode } from "../wire/codec.js";
import { Stamp } from "../wire/constants.js";
import { FrameFlag, splitFrames } from "../wire/frames.js";
import { cookiesOf, Violation } from "./http.js";

const strictUtf8 = new TextDecoder("utf-8", { fatal: true });

function orViolation(problem, attempt) {
  try {
    return attempt();
  } catch (error) {
    throw new Violation(`${problem}: ${error.message}`);
  }
}

export function requireHeader({ headers }, name, value) {
  if (headers[name] !== value) throw new Violation(`The header ${name} should be ${value}, not ${headers[name]}`);
}

/** Only a send may be rewritten, and even a send must keep the page's headers and cookies. */
export function requirePageRequest(request) {
  const missing = Object.values(Stamp).find((name) => !request.headers[name]);
  if (missing) throw new Violation(`The page's header ${missing} is missing`);
  requireHeader(request, "anthropic-client-platform", "web_claude_ai");
  if (!request.byPage) throw new Violation("One of the page's requests was made a second time");
  if (!cookiesOf(request.headers).sessionKey) throw new Violation("The session cookie is missing", 401);
}

export function requireUntouched(request) {
  if (!request.untouched) throw new Violation("The body was changed, though this is not a send");
}

function plainBody({ headers, rawBody }) {
  const encoding = headers["content-encoding"];
  if (encoding === "gzip") return orViolation("The body is declared as gzip but is not", () => gunzipSync(rawBody));
  if (encoding) throw new Violation(`Unsupported content-encoding ${encoding}`);
  if (rawBody[0] === 0x1f && rawBody[1] === 0x8b) throw new Violation("The body is gzip but is not declared so");
  return rawBody;
}

/** A shape is a `typeof` name ('any' for all), a list of one shape, or an object of shapes. */
function checkShape(value, shape, path) {
  if (shape === "any") return;
  const kindOf = (item) => (Array.isArray(item) ? "list" : item === null ? "null" : typeof item);
  const expected = typeof shape === "string" ? shape : kindOf(shape);
  if (kindOf(value) !== expected) throw new Violation(`${path} should be of type ${expected}`);
  if (expected === "list") value.forEach((item, index) => checkShape(item, shape[0], `${path}[${index}]`));
  if (expected !== "object") return;
  for (const [key, item] of Object.entries(value)) {
    if (!Object.hasOwn(shape, key)) throw new Violation(`Unknown key ${path}.${key}`);
    checkShape(item, shape[key], `${path}.${key}`);
  }
}

export function requireKeys(object, keys) {
  const missing = keys.find((key) => object?.[key] === undefined);
  if (missing) throw new Violation(`${missing} is missing`);
}

export function readJson(request, shape, requiredKeys = Object.keys(shape)) {
  requireHeader(request, "content-type", "application/json");
  const bytes = plainBody(request);
  const body = orViolation("Malformed JSON", () => JSON.parse(strictUtf8.decode(bytes)));
  checkShape(body, shape, "body");
  requireKeys(body, requiredKeys);
  return body;
}

export function readProtobuf(request, schema) {
  requireHeader(request, "content-type", "application/proto");
  const bytes = plainBody(request);
  return orViolation("Malformed protobuf", () => decode(schema, bytes));
}

export function readFrame(request, schema) {
  requireHeader(request, "content-type", "application/connect+proto");
  const { frames, rest } = splitFrames(plainBody(request));
  if (frames.length !== 1 || rest.length > 0 || frames[0].flags > FrameFlag.gzip) {
    throw new Violation("A stream's request must be exactly one message frame");
  }
  const [{ flags, payload }] = frames;
  return orViolation("Malformed frame", () => decode(schema, flags ? gunzipSync(payload) : payload));
}

export function checkAttachment({ name = "", type, size = 0, content = "" }) {
  if (!type) throw new Violation(`The attachment "${name}" has no type`);
  if (size !== Buffer.byteLength(content)) throw new Violation(`The attachment "${name}" misstates its size in bytes`);
  return { name, type, content };
}
